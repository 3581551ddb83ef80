"""A classifier of two classes, by C or by ν."""

from dataclasses import replace
from typing import ClassVar

from svmstudio.analysis.description import columns as c
from svmstudio.analysis.description import quantities as q
from svmstudio.analysis.description.base import ClassPair, Description, Rows
from svmstudio.arrays import Floats
from svmstudio.solver import Role, Solution
from svmstudio.wording import apart_from, counted, number, percent

ROLES = {
    Role.BEYOND_MARGIN: ("beyond", "past its margin, so α = 0"),
    Role.NOT_NEEDED: ("touches", "on its margin, but not needed"),
    Role.ON_MARGIN: ("margin", "a support vector on its margin"),
    Role.OUTLIER: ("outlier", "a support vector inside the margin"),
    Role.MISCLASSIFIED: ("wrong", "an outlier on the wrong side"),
}


def _bound(solution: Solution) -> str:
    refitted = solution.model.rebalances
    return percent(solution.n_support / len(solution.points)) if solution.w_norm and not refitted else q.NONE


MARGIN = q.Quantity(
    "margin",
    "Margin",
    "1/‖w‖: the distance from the boundary to either margin line, in the kernel's feature space. "
    "The band is twice as wide.",
    lambda s: q.NONE if s.margin is None else number(s.margin),
)
BOUND = q.Quantity(
    "bound",
    "≤ Nₛᵥ/m",
    "The share of the m points that are support vectors. Only they can be leave-one-out errors, so this "
    "bounds the LOO error. It does not hold where w = 0, or where the class weights are balanced.",
    _bound,
)
SHARES = q.nu_between(
    "With slack ≤ ν ≤ SVs",
    "ν lies between two shares of the points: the margin errors, which have slack ξ > 0, "
    "and the support vectors.",
)
EQUIVALENT_C = q.Quantity(
    "equivalent_C",
    "Equivalent C",
    "The C-SVM with this C has the same boundary and margins. α, ξ and the objectives are given as its own.",
    lambda s: number(s.equivalent_C),
)
YF = c.Column(
    "yf",
    "yf",
    "The label times f(x): 1 on the point's own margin, 0 on the boundary, negative on the wrong side.",
    lambda s: s.functional_margins,
)
SHAPE_ROWS = ((MARGIN, q.W_NORM), (q.W, q.B), (q.SUPPORT, q.OUTLIERS), (q.TRAINING, q.SLACK))
NU_SUPPORT = replace(q.SUPPORT, tip="The points with α > 0. They alone appear in f(x).")
NU_ROWS = ((SHARES,), (EQUIVALENT_C,), *SHAPE_ROWS[:2], (NU_SUPPORT, q.OUTLIERS), SHAPE_ROWS[3])


class TwoClass(Description):
    name = "two-class"
    rows: ClassVar[Rows] = (*SHAPE_ROWS, (q.LOO, BOUND), (q.PRIMAL, q.DUAL), (q.KKT,))
    columns = (c.ALPHA, c.SLACK, YF, c.role_column(ROLES), c.LOO)

    @property
    def sides(self) -> ClassPair:
        return self.present[0], self.present[1]

    @property
    def signs(self) -> Floats:
        return self.subject.labels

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


class NuTwoClass(TwoClass):
    rows = (*NU_ROWS, (q.LOO,), (q.PRIMAL, q.DUAL), (q.KKT,))

    def _findings(self) -> list[str]:
        errors, cost = self.subject.margin_errors, number(self.subject.equivalent_C)
        return [counted(errors, "margin error"), f"equivalent C = {cost}", *super()._findings()]

    def _cost_name(self) -> str:
        return "the equivalent C"
