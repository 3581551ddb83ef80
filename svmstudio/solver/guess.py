"""A first guess at the partition, so that cvxopt needs only the points near the margins.

Adding ε to the ridge smooths the hinge. On a low-rank factor of K the smooth primal has few unknowns, and
Newton's method solves it in a few steps. ε then shrinks until few points are left in the smoothed zone.
"""

import numpy as np

from svmstudio.arrays import Floats
from svmstudio.solver.dual import Dual
from svmstudio.solver.iterate import Iterate
from svmstudio.solver.low_rank import Factor
from svmstudio.solver.progress import Progress

SHRINK = 5.0
FEW_UNDECIDED = 40
NEWTON_STEPS = 12


def guess(dual: Dual, progress: Progress) -> Iterate:
    factor = Factor(dual.kernel, dual.points, min(len(dual) // 4, 400))
    typical = float(np.median(dual.diagonal)) + 1e-100
    width = float((dual.upper - dual.lower).max())
    smoothing = max(2 / width, typical / 50)
    least = max(1e-4 / width, 1e-11 * typical, dual.ridge / 50)
    primal = _SmoothPrimal(dual)
    while True:
        complete = factor.grow(max(smoothing, dual.ridge) / 10, progress)
        # What the factor misses of K(x, x) acts on that point alone, like more ridge.
        ridge = smoothing + dual.ridge + np.maximum(factor.leftover, 0)
        undecided = primal.minimise(factor.rows, ridge, progress)
        if undecided <= FEW_UNDECIDED or smoothing <= least:
            break
        if not complete and smoothing < factor.leftover.mean():
            break
        smoothing /= SHRINK
    return Iterate.at(dual, primal.beta, primal.weights[: len(dual.groups)].copy())


class _SmoothPrimal:
    """½‖w‖² + Σ smoothed loss, over `weights` = (offsets, w). Its β is the residual over ε, clipped."""

    def __init__(self, dual: Dual) -> None:
        self._dual = dual
        self.weights = np.zeros(len(dual.groups))
        self.beta = np.zeros(len(dual))
        self._between = np.ones(len(dual), bool)

    def minimise(self, features: Floats, ridge: Floats, progress: Progress) -> int:
        """Returns how many variables end strictly inside the box."""
        dual, offsets = self._dual, len(self._dual.groups)
        rows = np.concatenate((dual.groups, features))
        weights = np.concatenate((self.weights, np.zeros(len(rows) - len(self.weights))))
        penalty = np.ones(len(rows))
        penalty[:offsets] = 0.0
        linear = np.zeros(len(rows))
        linear[:offsets] = dual.totals
        wanted = (dual.target - weights @ rows) / ridge
        between = self._between
        # The first step keeps the last partition: with a smaller ε nearly every point would seem decided.
        beta = np.where(between, wanted, self.beta)
        for count in range(NEWTON_STEPS):
            progress(None)
            curved = rows.compress(between, axis=1) / np.sqrt(ridge[between])
            hessian = curved @ curved.T
            hessian.ravel()[:: len(rows) + 1] *= 1 + 1e-13
            hessian.ravel()[:: len(rows) + 1] += np.where(penalty, 1.0, 1e-3 / ridge.max())
            steady = penalty * weights + linear
            descent = rows @ beta - steady
            direction = np.linalg.solve(hessian, descent)
            change = direction @ rows
            length = 1.0
            if count:
                slopes = -descent @ direction, steady @ direction, (penalty * direction) @ direction
                length = self._line_search(wanted, change, ridge, *slopes)
            weights += length * direction
            wanted -= length * change / ridge
            beta = np.minimum(np.maximum(wanted, dual.lower), dual.upper)
            before, between = between, beta == wanted
            inside = np.count_nonzero(between)
            if length > 0.7 and np.count_nonzero(before != between) <= inside // 8:
                break
        self.weights, self.beta, self._between = weights, beta, between
        return inside

    def _line_search(
        self, wanted: Floats, change: Floats, ridge: Floats, first: float, steady: float, curvature: float
    ) -> float:
        """Roughly where the slope along the direction, `first` at 0 and rising, reaches 0."""
        rate = change / ridge
        low, low_slope, high, high_slope, length = 0.0, first, 1.0, 0.0, 1.0
        for _ in range(20):
            beta = np.minimum(np.maximum(wanted - length * rate, self._dual.lower), self._dual.upper)
            slope = steady + length * curvature - beta @ change
            if abs(slope) <= -0.3 * first or (slope < 0 and length == 1) or first >= 0:
                break
            if slope < 0:
                low, low_slope = length, slope
            else:
                high, high_slope = length, slope
            length = low + (high - low) * min(0.8, max(0.1, low_slope / (low_slope - high_slope)))
        return length
