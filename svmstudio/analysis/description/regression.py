"""ε-regression: a curve with a tube round it. The negative side is below the curve."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from svmstudio.analysis.description import columns as c
from svmstudio.analysis.description import quantities as q
from svmstudio.analysis.description.base import Description
from svmstudio.arrays import Floats
from svmstudio.solver import LeaveOneOut, RegressionSolution, Role
from svmstudio.wording import apart_from, number

ROLES = {
    Role.BEYOND_MARGIN: ("inside", "inside the tube, so α = 0"),
    Role.NOT_NEEDED: ("touches", "on the tube's edge, but not needed"),
    Role.ON_MARGIN: ("edge", "a support vector on the tube's edge"),
    Role.OUTLIER: ("outlier", "α = C: outside the tube, or just on its edge"),
}
UNITS = "With Standardize on, it is in standardized units."


def _above(machine: RegressionSolution) -> Floats:
    return np.where(machine.beta > 0, machine.slack, 0.0)


def _below(machine: RegressionSolution) -> Floats:
    return np.where(machine.beta < 0, machine.slack, 0.0)


class Regression(Description):
    name = "regression"
    labelled = False
    shape = "wave"
    edge_names = ("−ε", "+ε")
    depth_name = "side and distance"
    rows = (
        (
            q.Quantity(
                "w",
                "w",
                f"The weight vector Σ (αᵢ − αᵢ*)Φ(xᵢ): with the linear kernel, the slope. {UNITS}",
                lambda s: "in feature space" if s.w is None else number(s.w[0]),
            ),
            replace(q.B, tip=f"The offset: the constant term of f(x) = Σ (αᵢ − αᵢ*)K(xᵢ, x) + b. {UNITS}"),
        ),
        (
            replace(
                q.SUPPORT,
                tip="The points on or outside the tube that have a weight. They alone decide the curve.",
            ),
            replace(q.W_NORM, tip="The length of w. The machine keeps it small, which keeps the curve flat."),
        ),
        (
            q.Quantity(
                "outside",
                "Outside the tube",
                "The points more than ε from the curve. Each pays C for a unit of slack.",
                lambda s: f"{np.count_nonzero(s.slack):,}",
            ),
        ),
        (
            q.Quantity(
                "squared_error",
                "Squared error",
                "The mean squared distance of the points above or below the curve, in the data's units.",
                lambda s: number(s.squared_error),
            ),
            q.Quantity(
                "slack_above",
                "Σξ",
                f"The total slack above the tube. {UNITS}",
                lambda s: number(_above(s).sum()),
            ),
        ),
        (
            q.Quantity(
                "loo",
                "LOO sq. error",
                "Leave-one-out: the mean squared error when each point is predicted by the machine trained "
                "without it. It estimates the squared error on new data.",
                lambda loo: number(loo.squared_error),
                needs_loo=True,
            ),
            q.Quantity(
                "slack_below",
                "Σξ*",
                f"The total slack below the tube. {UNITS}",
                lambda s: number(_below(s).sum()),
            ),
        ),
        (replace(q.PRIMAL, tip="What the machine minimises: ½‖w‖² + CΣ(ξ + ξ*)."), q.DUAL),
        (q.KKT,),
    )
    columns = (
        c.Column(
            "coefficient",
            "α−α*",
            "The point's weight in f(x): positive where it pulls the curve up, negative where down.",
            lambda s: s.beta,
            width=46,
        ),
        c.Column(
            "slack_above", "ξ", f"Slack: how far the point is above the tube. {UNITS}", _above, width=34
        ),
        c.Column(
            "slack_below", "ξ*", f"Slack: how far the point is below the tube. {UNITS}", _below, width=34
        ),
        c.role_column(ROLES),
        c.Column(
            "loo_residual",
            "LOO",
            "Leave-one-out: how far the point is above the curve trained without it, in the data's units.",
            lambda loo: loo.residuals,
            width=44,
            needs_loo=True,
        ),
    )

    @property
    def edge(self) -> float:
        return self.subject.tube

    @property
    def signs(self) -> Floats:
        # With ε = 0 a support vector's residual is only rounding, so its weight decides.
        return np.where(np.where(self.subject.beta, self.subject.beta, self.subject.residuals) < 0, -1.0, 1.0)

    @cached_property
    def depths(self) -> Floats:
        return -np.abs(self.subject.residuals)

    @property
    def rise(self) -> Floats:
        scaling = self.trained.model.scaling
        return np.array([0.0, -scaling.deviation[1] if scaling else -1.0])

    def readout(self, place: Floats) -> str:
        with np.errstate(all="ignore"):
            value = self.subject.predict([place])[0]
        return f"f(x) = {number(value, 5)}" if np.isfinite(value) else "f(x) overflows"

    def _findings(self) -> list[str]:
        return [f"squared error {number(self.subject.squared_error, 3)}"]

    def _loo_finding(self, loo: LeaveOneOut) -> str:
        return f"LOO squared error {number(loo.squared_error or 0, 3)}"

    def _why(self, index: int) -> str:
        machine = self.subject
        side, way, star = ("above", "up", "") if self.signs[index] > 0 else ("below", "down", "*")
        match Role(machine.roles[index]):
            case Role.BEYOND_MARGIN:
                away = apart_from(abs(machine.residuals[index]), machine.tube)
                return (
                    f"lies inside the tube, {away} {side} the curve, so it costs nothing and has no say in it"
                )
            case Role.NOT_NEEDED:
                return "touches the tube's edge but is not needed: other points hold the tube, so α = 0"
            case Role.ON_MARGIN:
                pull = f"α{star} = {number(machine.alpha[index], 3)}"
                return f"is a support vector on the tube's edge: it pulls the curve {way} with {pull} < C"
        if not machine.slack[index]:
            return f"lies on the tube's edge, but counts as an outlier because α{star} has reached C"
        slack = f"ξ{star} = {number(machine.slack[index], 3)}"
        return f"lies {side} the tube, so it has slack {slack} and pulls the curve {way} with α{star} = C"
