"""Safe screening: it proves, without a refit, that many support vectors stay on their side when left out.

Let h(s) be the dual's optimum with point i's own target and ridge removed and αᵢ fixed at s. h is convex, and
h′(s) is the point's yf in that machine, so h′(0) is its leave-one-out yf. The tangent at the true αᵢ gives
h(0) ≥ h(αᵢ) − αᵢ·yf, and any feasible β with αᵢ = −λ gives an upper bound on h(−λ). Where that lies below the
tangent's value, h′(0) > 0. A few ADMM steps on one shared factorisation find such a β for all points at once.
How well they converge decides only how many points are cleared, never whether the proof holds.
"""

from typing import NamedTuple

import numpy as np

from svmstudio.common.arrays import Floats, Indices, Mask
from svmstudio.common.progress import Progress
from svmstudio.dual.certificate import Optimum
from svmstudio.dual.finish.factorisations import Dense, bordered

STEPS = 10
ROUNDS = 3
RELAXATION = 1.7
LEAST_PENALTY, PENALTY_PER_RESIDUAL = 0.12, 3.0


class _Batch(NamedTuple):
    """One row for each point left out, one column for each member of the pool."""

    indices: Indices
    rows: Floats
    lower: Floats
    upper: Floats
    base: Floats
    state: Floats


class Screen:
    """The test for a classifier's optimum.

    A pool of points near the margins makes up for the one left out.
    """

    def __init__(self, optimum: Optimum, pool: Indices) -> None:
        dual, alpha = optimum.dual, np.abs(optimum.beta)
        self._optimum, self.pool, self._residual = optimum, pool, optimum.residual[pool]
        self._block = Dense.on(dual.kernel, dual.points[pool])
        # A variable that presses hard on its bound is held there more stiffly.
        self._penalty = (
            (LEAST_PENALTY + PENALTY_PER_RESIDUAL * np.abs(self._residual))
            * np.count_nonzero(alpha)
            / alpha.sum()
        )
        diagonal = self._penalty + dual.ridge[pool] + 100 * dual.jitter[pool]
        self._solve = bordered(self._block.factorise(diagonal), dual.groups[:, pool])
        self._inverse = self._solve(np.diag(self._penalty), np.zeros(len(dual.groups)))[0]

    def stay_correct(self, indices: Indices, progress: Progress) -> Mask:
        """True for those of `indices` that are proved to be no leave-one-out error."""
        batch = self._batch(indices)
        for _ in range(ROUNDS):
            if len(batch.indices):
                left = ~self._proves(batch.indices, batch.rows, self._advance(batch, progress))
                batch = _Batch._make(part[left] for part in batch)
        return ~np.isin(indices, batch.indices)

    def _batch(self, indices: Indices) -> _Batch:
        """The problems of making up for the removal of twice each point's β."""
        optimum, dual, pool = self._optimum, self._optimum.dual, self.pool
        rows = dual.kernel.matrix(dual.points[indices], dual.points[pool])
        removed = 2 * optimum.beta[indices, None]
        base = self._solve(self._residual + removed * rows, removed * dual.groups.T[indices])[0]
        others = indices[:, None] != pool
        lower, upper = (
            np.where(others, end[pool] - optimum.beta[pool], 0.0) for end in (dual.lower, dual.upper)
        )
        state = np.tile(self._residual / self._penalty, (len(indices), 1))
        return _Batch(indices, rows, lower, upper, base, state)

    def _advance(self, batch: _Batch, progress: Progress) -> Floats:
        """Takes ADMM steps, and returns each problem's change of the pool's β, which lies in the box."""
        state = batch.state
        for _ in range(STEPS):
            progress(None)
            step = np.minimum(np.maximum(state, batch.lower), batch.upper)
            state += RELAXATION * ((2 * step - state) @ self._inverse + batch.base - step)
        return np.minimum(np.maximum(state, batch.lower), batch.upper)

    def _proves(self, indices: Indices, rows: Floats, step: Floats) -> Mask:
        optimum, dual = self._optimum, self._optimum.dual
        beta, sign = optimum.beta[indices], dual.target[indices]
        # The point itself takes up whatever the others leave, so the equality holds exactly.
        own = -step.sum(axis=1) if len(dual.groups) else -2 * beta
        beyond = -sign * (beta + own)
        value = sign - optimum.residual[indices] - dual.ridge[indices] * beta
        slopes = (
            (self._block.times(step) + dual.ridge[self.pool] * step) / 2
            + own[:, None] * rows
            - self._residual
        )
        rise = np.einsum("ij,ij->i", step, slopes) + own * (own * dual.diagonal[indices] / 2 + value)
        allowance = 100 * optimum.tolerance * (beyond + np.abs(beta) + np.abs(step).sum(axis=1))
        return (beyond > 0) & (rise + beta * value < -allowance)
