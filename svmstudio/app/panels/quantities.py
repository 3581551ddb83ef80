"""The numbers and remarks of the Solution panel, as data."""

from collections.abc import Callable
from dataclasses import dataclass

from svmstudio.app.answers import Review
from svmstudio.app.widgets.text import number
from svmstudio.kernels.clip import has_clip, sampling_remark
from svmstudio.solver import Solution

NONE, AWAITED = "—", "…"
# A part of w below this share of its length is rounding error, and reads as 0.
NOISE = 1e-13


@dataclass(frozen=True)
class Quantity:
    name: str
    label: str
    tip: str
    text: Callable[..., str]
    """From the `Solution`, or from the `Review` where `reviewed`."""
    reviewed: bool = False


def percent(share: float) -> str:
    return f"{100 * share:.3g}%"


def _of_all(count: int, solution: Solution) -> str:
    return f"{count:,} ({percent(count / len(solution.points))})"


def _w(solution: Solution) -> str:
    if solution.w is None:
        return "in feature space"
    parts = (each if abs(each) > NOISE * solution.w_norm else 0 for each in solution.w)
    return f"({', '.join(number(each, 3) for each in parts)})"


def _loo(review: Review) -> str:
    return _of_all(review.loo.count, review.solution) if review.loo else NONE if review.refusal else AWAITED


def _bound(solution: Solution) -> str:
    return percent(solution.n_support / len(solution.points)) if solution.w_norm else NONE


ROWS = (
    (
        Quantity(
            "margin",
            "Margin",
            "1/‖w‖: the distance from the boundary to either margin line, in the kernel's feature space. "
            "The band is twice as wide.",
            lambda s: NONE if s.margin is None else number(s.margin),
        ),
        Quantity(
            "w_norm",
            "‖w‖",
            "The length of the weight vector w. The SVM keeps it small, because the margin is 1/‖w‖.",
            lambda s: number(s.w_norm),
        ),
    ),
    (
        Quantity(
            "w",
            "w",
            "The weight vector Σ αᵢyᵢΦ(xᵢ), at right angles to the boundary. Only with the linear kernel "
            "does it lie in the plane; with Standardize on, it is in standardized units.",
            _w,
        ),
        Quantity(
            "b",
            "b",
            "The offset: the constant term of f(x) = Σ αᵢyᵢK(xᵢ, x) + b.",
            lambda s: number(s.b if abs(s.b) > s.optimum.rounding else 0),
        ),
    ),
    (
        Quantity(
            "support",
            "Support vectors",
            "The points with α > 0. Remove any other point and w stays as it is.",
            lambda s: f"{s.n_support:,}",
        ),
        Quantity(
            "outliers",
            "Outliers",
            "The support vectors that pay for slack: α = C, or any α > 0 under the quadratic hinge.",
            lambda s: f"{s.n_outliers:,}",
        ),
    ),
    (
        Quantity(
            "training",
            "Training error",
            "The points on the wrong side of the boundary, where yf ≤ 0.",
            lambda s: _of_all(s.training_errors, s),
        ),
        Quantity(
            "slack",
            "Σξ",
            "The total slack: by how much the points fall short of yf = 1, added up. "
            "It is never less than the number of training errors.",
            lambda s: number(s.slack.sum()),
        ),
    ),
    (
        Quantity(
            "loo",
            "LOO error",
            "Leave-one-out: the points that the machine gets wrong when it is trained without them. "
            "It estimates the error on new data.",
            _loo,
            reviewed=True,
        ),
        Quantity(
            "bound",
            "≤ Nₛᵥ/m",
            "The share of the m points that are support vectors. Only they can be leave-one-out errors, "
            "so this bounds the LOO error. It does not hold where w = 0.",
            _bound,
        ),
    ),
    (
        Quantity(
            "primal",
            "Primal",
            "What the SVM minimises: ½‖w‖² + CΣξ (CΣξ² under the quadratic hinge).",
            lambda s: number(s.primal_objective, 6),
        ),
        Quantity(
            "dual",
            "Dual",
            "What the solver maximises over α. At the optimum it equals the primal objective.",
            lambda s: number(s.dual_objective, 6),
        ),
    ),
    (
        Quantity(
            "kkt",
            "KKT residual",
            "The worst violation of the optimality conditions over all points, in units of yf. "
            "A value this small proves that the answer is the optimum.",
            lambda s: number(s.kkt_residual, 1),
        ),
    ),
)


def remarks(solution: Solution, review: Review | None) -> list[tuple[str, str]]:
    """What is unusual about this optimum: each in a line, and at length."""
    found = []
    if solution.b_interval:
        low, high = map(number, solution.b_interval)
        why = "No support vector has 0 < α < C, so nothing pins b. The middle of the interval is used."
        found.append((f"Any b from {low} to {high} is optimal.", why))
    if review and not review.alpha_is_unique:
        why = "Points repeat, or more lie on the margins than are needed. w is the same for all these α."
        found.append(("α is not unique: other α give the same f.", why))
    if review and review.loo and review.loo.majority_flips:
        why = "The classes are equally large, so leaving a point out hands the other class the majority."
        found.append(("LOO reads high: the majority flips.", why))
    if review and has_clip(review.solution.model.kernel):
        why = "clip is built from the points. Leaving one out does not build it again."
        found.append(("LOO holds the clipped kernel fixed.", why))
    if review and (sampled := sampling_remark(review.solution.model.kernel)):
        found.append((sampled, "The spectrum on all of them would take too long. All are trained on."))
    if review and review.refusal:
        found.append(("No LOO error: a refit has no solution.", str(review.refusal)))
    return found
