"""What the panels and captions say about ν-SVC, where that differs from the C-SVM."""

from svmstudio.common.wording import counted, number
from svmstudio.machines.c_svm.words import PROOF_ROWS, SHAPE_ROWS, TwoClass
from svmstudio.machines.quantities import panel_rows
from svmstudio.machines.vote.words import PAIR_ROWS, PairOfVote

NU_ROWS = panel_rows(
    "shares", "equivalent_C", *SHAPE_ROWS, n_support="The points with α > 0. They alone appear in f(x)."
)


class NuTwoClass(TwoClass):
    rows = (*NU_ROWS, *panel_rows("loo_errors", *PROOF_ROWS))

    def _findings(self) -> list[str]:
        errors, cost = self.subject.margin_errors, number(self.subject.equivalent_C)
        return [counted(errors, "margin error"), f"equivalent C = {cost}", *super()._findings()]

    def _cost_name(self) -> str:
        return "the equivalent C"


class NuPairOfVote(PairOfVote, NuTwoClass):
    rows = (*NU_ROWS, *PAIR_ROWS)
