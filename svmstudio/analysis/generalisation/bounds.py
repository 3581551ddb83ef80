"""Generalisation bounds, term by term. Each holds with probability 1 − δ over i.i.d. samples.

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
from svmstudio.common.progress import Progress
from svmstudio.machines import Model, Solution

DRAWS = 256
"""The number of random sign vectors that are drawn. For up to 8 points, that is all of them."""
BLOCK_VALUES = 1 << 17
PROBES = np.array([[0.37, 0.91], [-0.83, 0.29], [0.59, -0.47]])


def ramp(margins: ArrayLike, rho: ArrayLike) -> Floats:
    return (1 - np.divide(margins, rho)).clip(0, 1)


def vc_dimension(model: Model) -> float:
    """Return the VC dimension, which is the dimension of the span of the model's functions."""
    if (features := model.kernel.features(PROBES)) is None:
        return math.inf
    used = features[:, features.any(axis=0)]
    return used.shape[1] + (model.offset and bool(np.ptp(used, axis=0).all()))


def rademacher_complexity(points: Floats, model: Model, progress: Progress) -> float:
    """Estimate E√(σᵀKσ)/m for the unit ball, with b folded in, from seeded draws of σ (all, if few)."""
    points, size = model.scaled(points), len(points)
    if 2**size <= DRAWS:
        signs = 2.0 * (np.arange(2**size) >> np.arange(size)[:, None] & 1) - 1
    else:
        signs = np.random.default_rng(0).choice([-1.0, 1.0], (size, DRAWS))
    squares = model.offset * signs.sum(axis=0) ** 2
    if (features := model.kernel.features(points)) is not None:
        squares += ((features.T @ signs) ** 2).sum(axis=0)
    else:
        step = max(16, BLOCK_VALUES // size)
        for first in range(0, size, step):
            progress(1 - (1 - first / size) ** 2)
            # K is symmetric, so what lies right of the diagonal block counts twice.
            block = model.kernel.matrix(points[first : first + step], points[first:])
            block[:, step:] *= 2
            squares += (signs[first : first + step] * (block @ signs[first:])).sum(axis=0)
    return float(np.sqrt(squares.clip(0)).mean() / size)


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
    trace_bound: float
    complexity: float = math.nan

    @property
    def size(self) -> int:
        return len(self.margins)

    def margin_loss(self, rho: ArrayLike) -> Floats:
        """The mean ramp loss for each ρ."""
        positive = self.margins.clip(0)
        below = np.searchsorted(positive, rho)
        return (below - np.append(0, np.cumsum(positive))[below] / rho) / self.size


def evidence_of(solution: Solution) -> BoundInputs:
    model, size = solution.model, len(solution.points)
    if not (norm := math.hypot(solution.w_norm, solution.b)):
        raise Refusal("Here f is 0 everywhere, so there is no margin to build a bound on.")
    diagonal = model.kernel.diagonal(model.scaled(solution.points)) + model.offset
    return BoundInputs(
        norm,
        frozen(np.sort(solution.functional_margins) / norm),
        solution.training_errors / size,
        math.sqrt(diagonal.max()),
        bool(np.allclose(model.kernel.diagonal(PROBES) + model.offset, diagonal.max(), 1e-12, 0)),
        vc_dimension(model),
        math.sqrt(diagonal.sum()) / size,
    )


Terms = tuple[ArrayLike, ArrayLike, ArrayLike]
"""The loss on the sample, the complexity term and the confidence term."""


def _confidence(odds: float, m: Floats) -> Floats:
    return np.sqrt(math.log(odds) / (2 * m))


def _vc(seen: BoundInputs, rho: Floats, m: Floats, delta: float) -> Terms:
    d = seen.dimension
    with np.errstate(all="ignore"):
        complexity = np.where(m >= d, np.sqrt(2 * d * np.log(math.e * m / d) / m), np.inf)
    return seen.training_error, complexity, _confidence(1 / delta, m)


def _fixed(seen: BoundInputs, rho: Floats, m: Floats, delta: float) -> Terms:
    return seen.margin_loss(rho), 2 * seen.radius / rho / np.sqrt(m), _confidence(1 / delta, m)


def _uniform(seen: BoundInputs, rho: Floats, m: Floats, delta: float) -> Terms:
    for_every_rho = np.sqrt(np.log(np.log2(2 * seen.radius / rho)).clip(0) / m)
    complexity = 4 * seen.radius / rho / np.sqrt(m)
    return seen.margin_loss(rho), complexity, for_every_rho + _confidence(2 / delta, m)


def _empirical(seen: BoundInputs, rho: Floats, m: Floats, delta: float) -> Terms:
    # For another sample size, the complexity is assumed to fall as 1/√m, like its trace bound.
    complexity = seen.complexity * np.sqrt(seen.size / m)
    return seen.margin_loss(rho), 2 * complexity / rho, 3 * _confidence(2 / delta, m)


@dataclass(frozen=True)
class Bound:
    title: str
    formula: str
    _terms: Callable[[BoundInputs, Floats, Floats, float], Terms]
    uses_radius: bool = False
    fixes_rho: bool = False
    """Whether it holds only for a ρ that was chosen before the points were seen."""

    def terms(self, seen: BoundInputs, rho: ArrayLike, size: ArrayLike, delta: float) -> Floats:
        """Return the terms along the first axis. Their sum is the bound. ρ must be in (0, r]."""
        rho, size = np.broadcast_arrays(np.asarray(rho, float), np.asarray(size, float))
        return np.array([np.broadcast_to(term, rho.shape) for term in self._terms(seen, rho, size, delta)])


BOUNDS = {
    "uniform": Bound(
        "Margin, any ρ", "margin loss + 4r/(ρ√m) + √(log log₂(2r/ρ)/m) + √(log(2/δ)/2m)", _uniform, True
    ),
    "fixed": Bound("Margin, fixed ρ", "margin loss + 2r/(ρ√m) + √(log(1/δ)/2m)", _fixed, True, True),
    "empirical": Bound(
        "Rademacher, fixed ρ", "margin loss + 2ℜ/ρ + 3√(log(2/δ)/2m)", _empirical, False, True
    ),
    "vc": Bound("VC dimension", "training error + √(2d·log(em/d)/m) + √(log(1/δ)/2m)", _vc),
}
