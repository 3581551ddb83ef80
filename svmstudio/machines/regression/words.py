"""What the panels and captions say about a regression. Its negative side is below the curve."""

from functools import cached_property

import numpy as np

from svmstudio.common.arrays import Floats
from svmstudio.common.wording import apart_from, number
from svmstudio.machines.columns import PointColumn, role_column
from svmstudio.machines.description import Description, LayerChoice, LayerWords
from svmstudio.machines.quantities import panel_rows
from svmstudio.machines.single_machine import Role
from svmstudio.machines.trained import LeaveOneOut

ROLES = {
    Role.BEYOND_MARGIN: ("inside", "inside the tube, so α = 0"),
    Role.NOT_NEEDED: ("touches", "on the tube's edge, but not needed"),
    Role.ON_MARGIN: ("edge", "a support vector on the tube's edge"),
    Role.OUTLIER: ("outlier", "α = C: outside the tube, or just on its edge"),
}
UNITS = "With Standardize on, it is in standardized units."


class Regression(Description):
    no_classes = "a regression"
    labelled = False
    shape = "wave"
    edge_names = ("−ε", "+ε")
    depth_name = "side and distance"
    rows = panel_rows(
        "n_support b",
        "loo_squared_error slack_above",
        "squared_error slack_below",
        b=f"The offset: the constant term of f(x) = Σ (αᵢ − αᵢ*)K(xᵢ, x) + b. {UNITS}",
        n_support="The points on or outside the tube that have a weight. They alone decide the curve.",
    )
    more_rows = panel_rows(
        "w w_norm",
        "n_outside_tube",
        "primal_objective dual_objective",
        "kkt_residual",
        w=f"The weight vector Σ (αᵢ − αᵢ*)Φ(xᵢ). With the linear kernel it is the slope. {UNITS}",
        w_norm="The length of w. The machine keeps it small, which keeps the curve flat.",
        primal_objective="What the machine minimises: ½‖w‖² + CΣ(ξ + ξ*).",
    )
    layers = LayerChoice(
        frozenset({"regions", "field", "slack", "w"}),
        {
            "band": LayerWords(
                "Tube", "Sets off the tube within ε of the curve, where a point costs nothing."
            ),
            "boundary": LayerWords(
                "Curve", "The prediction f(x) of the second coordinate from the first.", "f(x)"
            ),
            "margins": LayerWords(
                "Tube edges ±ε", "f(x) + ε and f(x) − ε. Support vectors with 0 < α < C lie on them.", "tube"
            ),
            "support": LayerWords(
                "Support vectors",
                "Rings the points with a weight. They alone decide the curve.",
                "support vector",
            ),
            "outliers": LayerWords(
                "Outliers and slack",
                "Shades the ring of each point with α = C, and draws its slack: ξ above, ξ* below.",
                "outlier",
            ),
            "loo": LayerWords(
                "LOO outside",
                "Puts a badge on each point that is outside the tube trained without it.",
                "outside when left out",
            ),
        },
        brings={"outliers": "slack"},
    )
    columns = (
        PointColumn(
            "coefficient",
            "α−α*",
            "The point's weight in f(x): positive where it pulls the curve up, negative where down.",
            lambda s: s.beta,
            width=46,
        ),
        PointColumn(
            "slack_above",
            "ξ",
            f"Slack: how far the point is above the tube. {UNITS}",
            lambda s: s.slack_above,
            width=34,
        ),
        PointColumn(
            "slack_below",
            "ξ*",
            f"Slack: how far the point is below the tube. {UNITS}",
            lambda s: s.slack_below,
            width=34,
        ),
        role_column(ROLES),
        PointColumn(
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
