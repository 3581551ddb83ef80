"""A first guess at the partition, so that cvxopt needs only the points near the margins.

Adding ε to the ridge smooths the hinge. On a low-rank factor of K the smooth primal has few unknowns, and
Newton's method solves it in a few steps. ε then shrinks until few points are left in the smoothed zone.
"""

import math
from typing import NamedTuple

import numpy as np

from svmstudio.arrays import Floats, Mask
from svmstudio.solver.blocks import MOST_VALUES, Thin, solve_definite
from svmstudio.solver.dual import Dual
from svmstudio.solver.interior_point import solve_working_set
from svmstudio.solver.iterate import Iterate
from svmstudio.solver.low_rank import Factor
from svmstudio.solver.progress import Progress

SHRINK = 3.0
NEWTON_STEPS = 40


def guess(dual: Dual, progress: Progress) -> Iterate:
    """An iterate for `solve_working_set`: its residual may be only the smooth problem's."""
    factor = Factor(dual.kernel, dual.points, min(len(dual) // 3, 1200, MOST_VALUES // 2 // len(dual)))
    width = float((dual.upper - dual.lower).max())
    smoothing = max(1.4 / width, dual.typical / 50)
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
            return _by_cvxopt(dual, factor, max(least, 1e-13 * dual.diagonal.max()), progress)
        if better is None:
            break
        fit = better
        # From here cvxopt is quicker than another round.
        if np.count_nonzero(fit.undecided) <= 30 + 1.3 * factor.rank or smoothing <= least:
            break
        if not complete and smoothing < factor.leftover.mean():
            break
        # While few points reach C, the partition hardly depends on ε.
        smoothing /= min(max(SHRINK, smoothing * width / 2), 30) if complete else SHRINK
    beta, offsets = np.clip(fit.beta, dual.lower, dual.upper), fit.weights[: len(dual.groups)].copy()
    estimate = fit.residual - dual.ridge * beta
    return Iterate(dual, beta, offsets, estimate, 0.0, np.flatnonzero(fit.undecided))


def _by_cvxopt(dual: Dual, factor: Factor, tolerance: float, progress: Progress) -> Iterate:
    """Newton's method stalls where C·K is huge. cvxopt, on all points with the factor for K, does not."""
    factor.grow(tolerance, progress)
    iterate = Iterate.smallest(dual)
    solve_working_set(iterate, Thin(factor.rows), np.arange(len(dual)), progress)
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
    # The first step keeps the last partition: with a smaller ε nearly every point would seem decided.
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
    for _ in range(20):
        slope = slope_at(length)
        if abs(slope) <= -0.2 * first or (slope < 0 and length == 1) or first >= 0:
            break
        if slope < 0:
            low, low_slope = length, slope
        else:
            high, high_slope = length, slope
        length = low + (high - low) * min(0.8, max(0.1, low_slope / (low_slope - high_slope)))
    return length
