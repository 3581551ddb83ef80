"""A first guess at the partition, so that cvxopt needs only the points near the margins.

It is Newton's method on the primal with a smoothed (Huber) hinge, over an incomplete Cholesky factor of K.
That primal has few unknowns, so a few steps solve it. The smoothing then shrinks, round by round, until few
points are left in the smoothed zone.
"""

import math
from typing import NamedTuple

import numpy as np

from svmstudio.common.arrays import Floats, Mask
from svmstudio.common.progress import Progress
from svmstudio.dual.fast.subproblem import solve_subproblem
from svmstudio.dual.finish.factorisations import MOST_VALUES, Thin, solve_definite
from svmstudio.dual.finish.iterate import Iterate
from svmstudio.dual.problem import Dual
from svmstudio.kernels.gram.low_rank import LowRankFactor

LEAST_SHRINK, MOST_SHRINK = 3.0, 30.0
"""By how much the smoothing may shrink in one round."""
MOST_RANK = 1200
FEW_UNDECIDED = 30
LINE_SEARCH_STEPS = 20
NEWTON_STEPS = 40


def first_guess(dual: Dual, progress: Progress) -> Iterate:
    """An iterate to choose a working set from. Its residual may be that of the smoothed problem only."""
    factor = LowRankFactor(
        dual.kernel, dual.points, min(len(dual) // 3, MOST_RANK, MOST_VALUES // 2 // len(dual))
    )
    width = float(dual.C.max())
    smoothing = max(0.4 / width, dual.typical / 50)
    least = max(1e-4 / width, 1e-11 * dual.typical, dual.ridge.min() / 50)
    # With a small C, what the factor misses hardly matters to one point, but many points add it up.
    fineness = min(0.5, width * dual.typical / 10)
    fit = _Fit(np.zeros(len(dual.groups)), np.zeros(len(dual)), dual.target, np.ones(len(dual), bool))
    while True:
        complete = factor.grow(fineness * max(smoothing, dual.ridge.min()), progress)
        # What the factor misses of K(x, x) acts on that point alone, like more ridge.
        ridge = smoothing + dual.ridge + np.maximum(factor.leftover, 0)
        better = _minimise(dual, factor.rows, ridge, fit, progress)
        if better is None and complete and math.isfinite(width) and len(dual) > 300 and factor.rank < 400:
            return _by_cvxopt(dual, factor, max(least, 1e-13 * dual.largest_value), progress)
        if better is None:
            break
        fit = better
        # From here cvxopt is quicker than another round.
        if np.count_nonzero(fit.undecided) <= FEW_UNDECIDED + 1.3 * factor.rank or smoothing <= least:
            break
        if not complete and smoothing < factor.leftover.mean():
            break
        # While few points reach C, the partition hardly depends on the smoothing.
        smoothing /= min(max(LEAST_SHRINK, smoothing * width / 2), MOST_SHRINK) if complete else LEAST_SHRINK
    beta, offsets = np.clip(fit.beta, dual.lower, dual.upper), fit.weights[: len(dual.groups)].copy()
    estimate = fit.residual - dual.ridge * beta
    return Iterate(dual, beta, offsets, estimate, 0.0, np.flatnonzero(fit.undecided))


def _by_cvxopt(dual: Dual, factor: LowRankFactor, tolerance: float, progress: Progress) -> Iterate:
    """Newton's method stalls where C·K is huge. cvxopt, on all points with the factor for K, does not."""
    factor.grow(tolerance, progress)
    iterate = Iterate.smallest(dual)
    solve_subproblem(iterate, Thin(factor.rows), np.arange(len(dual)), progress)
    iterate.refresh()
    return iterate


class _Fit(NamedTuple):
    weights: Floats
    """The offsets, then w."""
    beta: Floats
    residual: Floats
    undecided: Mask
    """Where β is strictly inside the box."""


def _minimise(dual: Dual, features: Floats, ridge: Floats, start: _Fit, progress: Progress) -> _Fit | None:
    """Newton's method on ½‖w‖² + Σ smoothed loss, whose β is the residual over the ridge, clipped."""
    offsets = len(dual.groups)
    rows = np.concatenate((dual.groups, features))
    weights, linear, penalty = np.zeros(len(rows)), np.zeros(len(rows)), np.ones(len(rows))
    weights[: len(start.weights)], linear[:offsets], penalty[:offsets] = start.weights, dual.totals, 0.0
    damping = np.where(penalty, 1.0, 1e-3 / ridge.max())
    wanted = (dual.target - weights @ rows) / ridge
    # The first step keeps the last partition: with less smoothing nearly every point would seem decided.
    undecided = start.undecided
    beta = np.where(undecided, wanted, start.beta)
    for _ in range(NEWTON_STEPS):
        progress(None)
        curved = rows.compress(undecided, axis=1)
        curved *= ridge[undecided] ** -0.5
        hessian = curved @ curved.T
        hessian.ravel()[:: len(rows) + 1] += damping + 1e-13 * hessian.diagonal()
        steady = penalty * weights + linear
        descent = rows @ beta - steady
        try:
            direction = solve_definite(hessian, descent)
        except ArithmeticError:
            return None
        change = direction @ rows
        rate = change / ridge
        length = _line_search(
            dual, wanted, rate, change, float(steady @ direction), float(penalty @ direction**2)
        )
        weights += length * direction
        wanted -= length * rate
        beta = np.minimum(np.maximum(wanted, dual.lower), dual.upper)
        before, undecided = undecided, beta == wanted
        if length > 0.7 and np.count_nonzero(before != undecided) <= np.count_nonzero(undecided) // 4:
            return _Fit(weights, beta, wanted * ridge, undecided)
    return None if start.beta.any() else _Fit(weights, beta, wanted * ridge, undecided)


def _line_search(
    dual: Dual, wanted: Floats, rate: Floats, change: Floats, steady: float, curvature: float
) -> float:
    """Roughly where the objective's slope along the direction, which rises with the length, reaches 0."""

    def slope_at(length: float) -> float:
        beta = np.minimum(np.maximum(wanted - length * rate, dual.lower), dual.upper)
        return float(steady + length * curvature - beta @ change)

    first = slope_at(0.0)
    low, low_slope, high, high_slope, length = 0.0, first, 1.0, 0.0, 1.0
    for _ in range(LINE_SEARCH_STEPS):
        slope = slope_at(length)
        if abs(slope) <= -0.2 * first or (slope < 0 and length == 1) or first >= 0:
            break
        if slope < 0:
            low, low_slope = length, slope
        else:
            high, high_slope = length, slope
        length = low + (high - low) * min(0.8, max(0.1, low_slope / (low_slope - high_slope)))
    return length
