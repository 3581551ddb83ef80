"""What the panels and captions say about a one-class SVM."""

from dataclasses import replace

import numpy as np

from svmstudio.common.wording import number
from svmstudio.machines.columns import ALPHA_COLUMN, LOO_COLUMN, SLACK_COLUMN, PointColumn, role_column
from svmstudio.machines.description import Description, LayerChoice, LayerWords
from svmstudio.machines.quantities import panel_rows
from svmstudio.machines.single_machine import Role
from svmstudio.machines.trained import LeaveOneOut

ROLES = {
    Role.BEYOND_MARGIN: ("inside", "inside the region, so α = 0"),
    Role.NOT_NEEDED: ("touches", "on the region's edge, but not needed"),
    Role.ON_MARGIN: ("edge", "a support vector on the edge"),
    Role.OUTLIER: ("outlier", "α = 1: outside the region, or just on its edge"),
}
SLACK_TIP = "by how much f falls short of 0, outside the region"
LOO_TIP = "the region trained without"


class OneClassRegion(Description):
    no_classes = "a one-class SVM"
    labelled = False
    has_cost = False
    depth_name = "f"
    rows = panel_rows(
        "n_support b",
        "loo_errors total_slack",
        "n_outside",
        "shares",
        shares={
            "title": "Outside ≤ ν ≤ SVs",
            "meaning": "ν lies between two shares of the points: "
            "those outside the region, and the support vectors.",
        },
        b={"label": "b = −ρ", "meaning": "The region is where f(x) = Σ αᵢK(xᵢ, x) − ρ is at least 0."},
        n_support="The points with α > 0. Each α is at most 1, and they add up to νm.",
        total_slack=f"The total slack: {SLACK_TIP}, added up.",
        loo_errors={
            "title": "Leave-one-out points outside",
            "label": "LOO outside",
            "meaning": f"Leave-one-out: the points that fall outside {LOO_TIP} them. "
            "It estimates how often a new point of the same kind would be rejected.",
        },
    )
    more_rows = panel_rows(
        "w w_norm",
        "primal_objective dual_objective",
        "kkt_residual",
        w="The weight vector Σ αᵢΦ(xᵢ). Only with the linear kernel does it lie in the plane.",
        w_norm="The length of w. In feature space the edge is ρ/‖w‖ from the origin.",
        primal_objective="What the one-class SVM minimises: ½‖w‖² + Σξ − νmρ.",
    )
    layers = LayerChoice(
        frozenset({"band", "margins", "w"}),
        {
            "regions": LayerWords(
                "Region", "Tints the region f(x) ≥ 0, which holds all but at most ν of the points."
            ),
            "boundary": LayerWords("Edge", "The region's edge f(x) = 0.", "edge"),
            "slack": LayerWords(
                "Slack ξ", "Joins each point outside to the nearest place on the edge.", "slack"
            ),
            "outliers": LayerWords(
                "Outliers",
                "Shades the ring of each point with α = 1, which all those outside have.",
                "outlier",
            ),
            "loo": LayerWords(
                "LOO outside",
                "Puts a badge on each point that is outside the region trained without it.",
                "outside when left out",
            ),
        },
    )
    columns = (
        ALPHA_COLUMN,
        replace(SLACK_COLUMN, tip=f"Slack: {SLACK_TIP}."),
        PointColumn(
            "f",
            "f",
            "f(x): positive inside the region, 0 on its edge, negative outside.",
            lambda s: np.where(np.abs(s.decision) > s.unit * s.optimum.rounding, s.decision, 0.0),
        ),
        role_column(ROLES),
        replace(LOO_COLUMN, tip=f"Leave-one-out: ✗ where the point is outside {LOO_TIP} it."),
    )

    @property
    def edge(self) -> float:
        return 0.0

    @property
    def tinted(self) -> tuple[bool, bool]:
        return False, True

    @property
    def shade_unit(self) -> float:
        return max(abs(self.subject.b), np.abs(self.subject.decision).max()) / 6 or 1.0

    def flaw(self) -> str | None:
        if self.subject.w_norm:
            return None
        return "The optimum is w = 0: the points surround the kernel's origin, so the region has no edge."

    def _findings(self) -> list[str]:
        return [f"{self.subject.n_outside:,} outside"]

    def _loo_finding(self, loo: LeaveOneOut) -> str:
        return f"{loo.count:,} outside when left out"

    def _why(self, index: int) -> str:
        machine = self.subject
        alpha, f = number(machine.alpha[index], 3), number(machine.decision[index], 3)
        match Role(machine.roles[index]):
            case Role.BEYOND_MARGIN:
                return f"lies inside the region (f = {f} > 0), so α = 0 and it has no part in f"
            case Role.NOT_NEEDED:
                return "touches the edge (f = 0) but is not needed: other points hold the edge, so α = 0"
            case Role.ON_MARGIN:
                return f"is a support vector: it holds the edge (f = 0) with α = {alpha}, less than 1"
        if not machine.slack[index]:
            return "lies on the edge (f = 0), but counts as an outlier because its weight has reached α = 1"
        return f"is an outlier: it lies outside the region (f = {f}), so it has slack ξ = −f and α = 1"
