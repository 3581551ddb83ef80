"""What the panels and captions say about ν-SVC, where that differs from the C-SVM."""

from svmstudio.common.wording import counted, number
from svmstudio.machines.c_svm.words import FIRST_ROWS, PROOF_ROWS, TwoClass
from svmstudio.machines.quantities import panel_rows
from svmstudio.machines.vote.words import PAIR_LOO, PairOfVote

SUPPORT_TIP = "The points with α > 0. They alone appear in f(x)."


class NuTwoClass(TwoClass):
    rows = panel_rows(*FIRST_ROWS, "shares", n_support=SUPPORT_TIP)
    more_rows = panel_rows("w w_norm", "equivalent_C n_outliers", *PROOF_ROWS)

    def _findings(self) -> list[str]:
        errors, cost = self.subject.margin_errors, number(self.subject.equivalent_C)
        return [counted(errors, "margin error"), f"equivalent C = {cost}", *super()._findings()]

    def _cost_name(self) -> str:
        return "the equivalent C"


class NuPairOfVote(PairOfVote, NuTwoClass):
    rows = panel_rows(*FIRST_ROWS, "shares", n_support=SUPPORT_TIP, loo_errors=PAIR_LOO)
    more_rows = NuTwoClass.more_rows
