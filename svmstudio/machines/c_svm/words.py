"""What the panels and captions say about a classifier of two classes."""

from typing import ClassVar

from svmstudio.common.wording import apart_from, counted, number
from svmstudio.machines.columns import ALPHA_COLUMN, LOO_COLUMN, SLACK_COLUMN, PointColumn, role_column
from svmstudio.machines.description import ClassPair, Description
from svmstudio.machines.model import NEGATIVE, POSITIVE
from svmstudio.machines.quantities import Rows, panel_rows
from svmstudio.machines.single_machine import Role

ROLES = {
    Role.BEYOND_MARGIN: ("beyond", "past its margin, so α = 0"),
    Role.NOT_NEEDED: ("touches", "on its margin, but not needed"),
    Role.ON_MARGIN: ("margin", "a support vector on its margin"),
    Role.OUTLIER: ("outlier", "a support vector inside the margin"),
    Role.MISCLASSIFIED: ("wrong", "an outlier on the wrong side"),
}


YF = PointColumn(
    "yf",
    "yf",
    "The label times f(x): 1 on the point's own margin, 0 on the boundary, negative on the wrong side.",
    lambda s: s.functional_margins,
)
FIRST_ROWS = ("n_support b", "loo_errors total_slack", "training_errors margin")
PROOF_ROWS = ("primal_objective dual_objective", "kkt_residual")


class TwoClass(Description):
    rows: ClassVar[Rows] = panel_rows(*FIRST_ROWS)
    more_rows: ClassVar[Rows] = panel_rows("w w_norm", "n_outliers loo_bound", *PROOF_ROWS)
    columns = (ALPHA_COLUMN, SLACK_COLUMN, YF, role_column(ROLES), LOO_COLUMN)

    @property
    def sides(self) -> ClassPair:
        return self.present[0], self.present[1]

    def class_lines(self) -> list[tuple[str, str]]:
        return [
            ("Positive class", self.class_with_size(POSITIVE)),
            ("Negative class", self.class_with_size(NEGATIVE)),
        ]

    def flaw(self) -> str | None:
        if self.subject.w_norm:
            return None
        return (
            "The optimum is w = 0: with this kernel no boundary does better than giving every point "
            "the same answer, so there is no boundary and no margin."
        )

    def _findings(self) -> list[str]:
        margin = self.subject.margin
        return [
            "w = 0" if margin is None else f"margin {number(margin, 3)}",
            counted(self.subject.training_errors, "training error"),
        ]

    def _cost_name(self) -> str:
        return "its class's C" if self.trained.model.class_weights else "C"

    def _why(self, index: int) -> str:
        solution, cost = self.subject, self._cost_name()
        model, margin = solution.model, solution.functional_margins[index]
        alpha, slack, yf = (
            number(solution.alpha[index], 3),
            number(solution.slack[index], 3),
            apart_from(margin, 1),
        )
        capped = "α = C" if cost == "C" else f"α = {alpha}, {cost}"
        pays = f"so it has slack ξ = {slack} and " + (f"α = 2Cξ = {alpha}" if model.quadratic else capped)
        match Role(solution.roles[index]):
            case Role.BEYOND_MARGIN:
                return f"lies beyond its margin (yf = {yf} > 1), so α = 0 and it has no say in the boundary"
            case Role.NOT_NEEDED:
                return "touches its margin (yf = 1) but is not needed: other points hold the margin, so α = 0"
            case Role.ON_MARGIN:
                limit = "" if model.hard_margin else f", less than {cost}"
                holds = f"holds it with α = {alpha}{limit}"
                return f"is a support vector: it lies on its margin (yf = 1) and {holds}"
            case Role.OUTLIER if not solution.slack[index]:
                because = f"because its weight has reached {capped}"
                return f"lies on its margin (yf = 1), but counts as an outlier {because}"
            case Role.OUTLIER:
                return f"is an outlier: it lies inside the margin (yf = {yf} < 1), {pays}"
        where = f"on the wrong side (yf = {yf})" if margin < -solution.optimum.rounding else "where f = 0"
        return f"is misclassified: it lies {where}, {pays}"
