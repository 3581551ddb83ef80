"""Generalization bounds, term by term. Each holds with probability 1 − δ over i.i.d. samples.

The margin bounds are for a function without offset, so b is folded in: the kernel is K + 1, and
h = f/√(‖w‖² + b²) has norm 1. Their ρ is a level of yh, not the geometric margin 1/‖w‖.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.common.arrays import Floats, frozen
from svmstudio.common.errors import Refusal
from svmstudio.kernels.gram.spectrum import MOST_POINTS, subsample
from svmstudio.machines import Model, Solution

DELTA = 0.05
PROBES = np.array([[0.37, 0.91], [-0.83, 0.29], [0.59, -0.47]])
ROUNDING, CLEARLY_NONZERO = 1e-14, 1e-9
"""A singular value between these shares of the largest may or may not be 0."""
LEAST_RHO = 1e-4
"""The smallest ρ that is tried, as a share of r. Below it, every bound exceeds 1 up to 10⁸ points."""


def vc_dimension(model: Model, points: Floats = PROBES) -> float:
    """Return the rank of the kernel's features, together with the constant 1 where there is an offset.

    Where rounding leaves the rank in doubt, it is the number of features, which keeps the bound true.
    `points` are as the kernel sees them. They matter for a kernel that is 0 far from its sample.
    """
    if (features := model.kernel.features(PROBES)) is None:
        return math.inf
    spread = np.cos(np.random.default_rng(0).uniform(0, math.pi, (2 * features.shape[1] + 20, 2)))
    sizes, count = _singular_values(model, spread)
    if ((sizes > ROUNDING) & (sizes < CLEARLY_NONZERO)).any():
        return count
    on_sample = _singular_values(model, points[subsample(len(points), MOST_POINTS)])[0]
    return max(int(np.count_nonzero(each >= CLEARLY_NONZERO)) for each in (sizes, on_sample))


def _singular_values(model: Model, points: Floats) -> tuple[Floats, int]:
    """Return the features' singular values as shares of the largest, and the number of features."""
    features = model.kernel.features(points)
    assert features is not None
    features = features[:, features.any(axis=0) & np.isfinite(features).all(axis=0)]
    if model.offset and np.ptp(features, axis=0).all():
        features = np.column_stack([features, np.ones(len(points))])
    sizes = np.linalg.svd(features / np.abs(features).max(axis=0), compute_uv=False)
    return sizes / sizes.max(initial=1e-300), features.shape[1]


@dataclass(frozen=True, eq=False)
class BoundInputs:
    """What the bounds need to know of a trained machine."""

    norm: float
    """The norm √(‖w‖² + b²)."""
    margins: Floats
    """The values of yh at the training points, in ascending order."""
    training_error: float
    radius: float
    radius_is_known: bool
    """Whether K(x, x) is the same everywhere, so that r holds beyond the sample."""
    dimension: float
    complexity: float = math.nan

    @property
    def size(self) -> int:
        return len(self.margins)

    def margin_loss(self, rho: Floats, loss: str) -> Floats:
        """The mean "ramp", "step" or "hinge" loss for each ρ, from running sums of the sorted margins."""
        below = np.searchsorted(self.margins, rho, "right")
        if loss == "step":
            return below / self.size
        sums = np.append(0, np.cumsum(self.margins.clip(0) if loss == "ramp" else self.margins))
        return (below - sums[below] / rho) / self.size


def evidence_of(solution: Solution) -> BoundInputs:
    model, points = solution.model, solution.model.scaled(solution.points)
    if not (norm := math.hypot(solution.w_norm, solution.b)):
        raise Refusal("Here f is 0 everywhere, so there is no margin to build a bound on.")
    longest = model.kernel.diagonal(points).max() + model.offset
    return BoundInputs(
        norm,
        frozen(np.sort(solution.functional_margins) / norm),
        solution.training_errors / len(points),
        math.sqrt(longest),
        bool(np.allclose(model.kernel.diagonal(PROBES) + model.offset, longest, 1e-12, 0)),
        vc_dimension(model, points),
    )


@dataclass(frozen=True)
class Term:
    """A term that a bound adds to the loss on the sample."""

    title: str
    formula: str
    """A letter in braces can be replaced by its value, and `×` shows only between values."""
    value: Callable[[BoundInputs, Floats, Floats, float], ArrayLike]
    """A function of the inputs, ρ, m and δ."""


def _confidence(factor: int, events: int) -> Term:
    return Term(
        "Confidence",
        f"{factor}×" * (factor > 1) + f"√(ln({events}/{{δ}})/(2×{{m}}))",
        lambda seen, rho, m, delta: factor * np.sqrt(math.log(events / delta) / (2 * m)),
    )


def _by_radius(factor: int) -> Term:
    return Term(
        "Complexity",
        f"{factor}×{{r}}/({{ρ}}×√{{m}})",
        lambda seen, rho, m, delta: factor * seen.radius / rho / np.sqrt(m),
    )


def _by_rademacher(factor: int) -> Term:
    # For another sample size, the complexity is assumed to fall as 1/√m, like its trace bound.
    return Term(
        "Complexity",
        f"{factor}×{{ℜ}}/{{ρ}}",
        lambda seen, rho, m, delta: factor * seen.complexity * np.sqrt(seen.size / m) / rho,
    )


def _vc(seen: BoundInputs, rho: Floats, m: Floats, delta: float) -> Floats:
    d = seen.dimension
    with np.errstate(all="ignore"):
        return np.where(m >= d, np.sqrt(2 * d * np.log(math.e * m / d) / m) if d else 0.0, np.inf)


BY_DIMENSION = Term("Complexity", "√(2×{VCdim} ln(e×{m}/{VCdim})/{m})", _vc)
FREE_CHOICE = Term(
    "Choice of ρ",
    "√(ln log₂(2×{r}/{ρ})/{m})",
    lambda seen, rho, m, delta: np.sqrt(np.log(np.log2(2 * seen.radius / rho)).clip(0) / m),
)


@dataclass(frozen=True)
class Bound:
    title: str
    added: tuple[Term, ...]

    def uses(self, letter: str) -> bool:
        return any(f"{{{letter}}}" in term.formula for term in self.added)

    @property
    def for_any_rho(self) -> bool:
        """Whether it holds for all ρ in (0, r] at once, so that it may be minimized over ρ."""
        return FREE_CHOICE in self.added

    def terms(
        self, seen: BoundInputs, rho: ArrayLike, size: ArrayLike, delta: float, loss: str = "ramp"
    ) -> Floats:
        """Return the loss on the sample and then the added terms, along the first axis. ρ is in (0, r]."""
        rho, size = np.broadcast_arrays(np.asarray(rho, float), np.asarray(size, float))
        first = seen.margin_loss(rho, loss) if self.uses("ρ") else seen.training_error
        terms = [first, *(term.value(seen, rho, size, delta) for term in self.added)]
        return np.array([np.broadcast_to(term, rho.shape) for term in terms])

    def best_rho(self, seen: BoundInputs, delta: float, loss: str = "ramp") -> float:
        """Return the best ρ that has two significant digits, so that the bound can be recomputed by hand."""
        tried = np.unique([rounded_rho(rho, seen) for rho in seen.radius * np.geomspace(LEAST_RHO, 1, 1000)])
        return float(tried[self.terms(seen, tried, seen.size, delta, loss).sum(axis=0).argmin()])


def rounded_rho(rho: float, seen: BoundInputs) -> float:
    return min(float(f"{rho:.2g}"), seen.radius)


BOUNDS = {
    "uniform": Bound("Radius r, any ρ", (_by_radius(4), FREE_CHOICE, _confidence(1, 2))),
    "fixed": Bound("Radius r, fixed ρ", (_by_radius(2), _confidence(1, 1))),
    "uniform-empirical": Bound("Rademacher ℜ, any ρ", (_by_rademacher(4), FREE_CHOICE, _confidence(3, 4))),
    "empirical": Bound("Rademacher ℜ, fixed ρ", (_by_rademacher(2), _confidence(3, 2))),
    "vc": Bound("VC dimension", (BY_DIMENSION, _confidence(1, 1))),
}
