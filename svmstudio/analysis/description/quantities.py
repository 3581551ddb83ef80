"""The numbers that several machines report, as data."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from svmstudio.solver import SingleMachine, Trained
from svmstudio.wording import number, percent

NONE = "—"
# A part of w below this share of its length is rounding error, and reads as 0.
NOISE = 1e-13


@dataclass(frozen=True)
class Quantity:
    name: str
    label: str
    tip: str
    text: Callable[[Any], str]
    """From the machine, or from the `LeaveOneOut` where it `needs_loo`."""
    needs_loo: bool = False
    wide: bool = False
    """Whether it needs a whole row."""


def of_all(count: int, machine: Trained) -> str:
    return f"{count:,} ({percent(count / len(machine.points))})"


def nu_between(label: str, tip: str) -> Quantity:
    """ν between the share of points with slack and the share of support vectors."""

    def text(machine: SingleMachine) -> str:
        below, above = (
            count / len(machine.points) for count in (np.count_nonzero(machine.slack), machine.n_support)
        )
        return " ≤ ".join(number(share, 3) for share in (below, machine.model.nu, above))

    return Quantity("shares", label, tip, text, wide=True)


def _w(machine: SingleMachine) -> str:
    if machine.w is None:
        return "in feature space"
    parts = (each if abs(each) > NOISE * machine.w_norm else 0 for each in machine.w)
    return f"({', '.join(number(each, 3) for each in parts)})"


W_NORM = Quantity(
    "w_norm",
    "‖w‖",
    "The length of the weight vector w. The SVM keeps it small, because the margin is 1/‖w‖.",
    lambda s: number(s.w_norm),
)
W = Quantity(
    "w",
    "w",
    "The weight vector Σ αᵢyᵢΦ(xᵢ), at right angles to the boundary. Only with the linear kernel "
    "does it lie in the plane; with Standardize on, it is in standardized units.",
    _w,
)
B = Quantity(
    "b",
    "b",
    "The offset: the constant term of f(x) = Σ αᵢyᵢK(xᵢ, x) + b.",
    lambda s: number(s.b if abs(s.b) > s.unit * s.optimum.rounding else 0),
)
SUPPORT = Quantity(
    "support",
    "Support vectors",
    "The points with α > 0. Remove any other point and w stays as it is.",
    lambda s: f"{s.n_support:,}",
)
OUTLIERS = Quantity(
    "outliers",
    "Outliers",
    "The support vectors that pay for slack: α = C, or any α > 0 under the quadratic hinge.",
    lambda s: f"{s.n_outliers:,}",
)
TRAINING = Quantity(
    "training",
    "Training error",
    "The points on the wrong side of the boundary, where yf ≤ 0.",
    lambda s: of_all(s.training_errors, s),
)
SLACK = Quantity(
    "slack",
    "Σξ",
    "The total slack: by how much the points fall short of yf = 1, added up. "
    "It is never less than the number of training errors.",
    lambda s: number(s.slack.sum()),
)
LOO = Quantity(
    "loo",
    "LOO error",
    "Leave-one-out: the points that the machine gets wrong when it is trained without them. "
    "It estimates the error on new data.",
    lambda loo: f"{loo.count:,} ({percent(loo.rate)})",
    needs_loo=True,
)
PRIMAL = Quantity(
    "primal",
    "Primal",
    "What the SVM minimises: ½‖w‖² + CΣξ (CΣξ² under the quadratic hinge).",
    lambda s: number(s.primal_objective, 6),
)
DUAL = Quantity(
    "dual",
    "Dual",
    "What the solver maximises over α. At the optimum it equals the primal objective.",
    lambda s: number(s.dual_objective, 6),
)
KKT = Quantity(
    "kkt",
    "KKT residual",
    "The worst violation of the optimality conditions over all points. "
    "A value this small proves that the answer is the optimum.",
    lambda s: number(s.kkt_residual, 1),
)
