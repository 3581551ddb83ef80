"""The one-class SVM: a region round most of the points."""

from dataclasses import replace

import numpy as np

from svmstudio.analysis.description import columns as c
from svmstudio.analysis.description import quantities as q
from svmstudio.analysis.description.base import Description
from svmstudio.arrays import Floats
from svmstudio.solver import LeaveOneOut, Role
from svmstudio.wording import number

ROLES = {
    Role.BEYOND_MARGIN: ("inside", "inside the region, so α = 0"),
    Role.NOT_NEEDED: ("touches", "on the region's edge, but not needed"),
    Role.ON_MARGIN: ("edge", "a support vector on the edge"),
    Role.OUTLIER: ("outlier", "α = 1: outside the region, or just on its edge"),
}
SLACK_TIP = "by how much f falls short of 0, outside the region"
LOO_TIP = "the region trained without"


class OneClassRegion(Description):
    name = "one-class"
    labelled = False
    has_cost = False
    depth_name = "f"
    rows = (
        (
            q.nu_between(
                "Outside ≤ ν ≤ SVs",
                "ν lies between two shares of the points: those outside the region, and the support vectors.",
            ),
        ),
        (
            replace(
                q.W, tip="The weight vector Σ αᵢΦ(xᵢ). Only with the linear kernel does it lie in the plane."
            ),
            replace(q.B, label="b = −ρ", tip="The region is where f(x) = Σ αᵢK(xᵢ, x) − ρ is at least 0."),
        ),
        (
            replace(q.SUPPORT, tip="The points with α > 0. Each α is at most 1, and they add up to νm."),
            replace(q.W_NORM, tip="The length of w. In feature space the edge is ρ/‖w‖ from the origin."),
        ),
        (
            q.Quantity("outside", "Outside", "The points where f < 0.", lambda s: q.of_all(s.n_outside, s)),
            replace(q.SLACK, tip=f"The total slack: {SLACK_TIP}, added up."),
        ),
        (
            replace(
                q.LOO,
                label="LOO outside",
                tip=f"Leave-one-out: the points that fall outside {LOO_TIP} them. "
                "It estimates how often a new point of the same kind would be rejected.",
            ),
        ),
        (replace(q.PRIMAL, tip="What the one-class SVM minimises: ½‖w‖² + Σξ − νmρ."), q.DUAL),
        (q.KKT,),
    )
    columns = (
        c.ALPHA,
        replace(c.SLACK, tip=f"Slack: {SLACK_TIP}."),
        c.Column(
            "f",
            "f",
            "f(x): positive inside the region, 0 on its edge, negative outside.",
            lambda s: np.where(np.abs(s.decision) > s.optimum.rounding, s.decision, 0.0),
        ),
        c.role_column(ROLES),
        replace(c.LOO, tip=f"Leave-one-out: ✗ where the point is outside {LOO_TIP} it."),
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

    @property
    def signs(self) -> Floats:
        return np.ones(len(self.trained.points))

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
