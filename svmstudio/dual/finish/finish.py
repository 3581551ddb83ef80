"""Takes a nearly right partition of α into 0, free and C, and makes it exact.

cvxopt leaves every α a little inside its bounds. Once the partition is known, the free α and the offsets
solve one linear system. A variable that then breaks a bound or a KKT condition changes sides, which is a
pivot.
"""

import math

import numpy as np

from svmstudio.common.arrays import greatest
from svmstudio.common.progress import Progress
from svmstudio.dual.certificate import Optimum, certify
from svmstudio.dual.finish.block_pivots import FEW_FREE, block_pivots
from svmstudio.dual.finish.iterate import AIM, Iterate
from svmstudio.dual.finish.single_pivots import SinglePivots
from svmstudio.dual.kernel_sums import Earlier, KernelSums
from svmstudio.dual.problem import WORST_FLOOR, PrecisionLost
from svmstudio.dual.rows import Rows

MANY_FREE = 60
"""With more free variables than this, block pivots are quicker than single ones."""
MANY_FREE_WITH_RIDGE = 8
ATTEMPTS = 8
BLOCK_STEPS, SINGLE_STEPS = 30, 450
"""About as many steps as a first guess and a round of cvxopt cost."""
FIRST_SNAP, LATER_SNAP = 1e-10, 1e-13
"""A variable this near to a bound, as a share of the largest α, may be put on it."""


class Finish:
    """The finish for one problem. It counts its pivots over all its attempts."""

    def __init__(self, rows: Rows, progress: Progress, sums: KernelSums | None = None) -> None:
        """The certificate may update its earlier `sums`, where they are given."""
        self.rows, self._earlier = rows, Earlier(sums, rows) if sums else None
        self.progress = progress
        self.pivots = 0

    def __call__(self, iterate: Iterate, effort: int) -> Optimum | None:
        """The optimum, or None where `iterate` only came nearer. `effort` is in rounds of cvxopt."""
        passed = None
        for attempt in range(ATTEMPTS):
            if not iterate.noise <= WORST_FLOOR:
                iterate.refresh()
                if not iterate.noise <= WORST_FLOOR:
                    raise PrecisionLost
            settled = self._settle(iterate, effort)
            _snap_to_bounds(iterate, self.rows, LATER_SNAP if attempt else FIRST_SNAP)
            _centre_loose_offsets(iterate)
            if near := settled or iterate.violations().max() <= 4 * iterate.aim:
                optimum = certify(iterate.dual, iterate.beta, iterate.offsets, self._earlier)
                # The finish can nearly always get far below the tolerance, so it tries again until it does.
                if optimum and optimum.violation <= 4 * AIM * iterate.dual.largest_target + 8 * optimum.noise:
                    return optimum
                passed = optimum or passed
                iterate.refresh()
            # With K(x, x) = 0, a variable can run off along a flat direction without raising the floor.
            if not passed and not (np.abs(iterate.beta) * iterate.dual.jitter).max() <= 0.1:
                raise PrecisionLost
            if not near and iterate.noise <= WORST_FLOOR:
                break
        return passed

    def _settle(self, iterate: Iterate, effort: int) -> bool:
        """Pivot for a while, and say whether no violator is left.

        A basis at β = 0 is the start for a narrow kernel, and is about to grow large.
        """
        dual, before = iterate.dual, iterate.basis
        many = len(before) > (MANY_FREE_WITH_RIDGE if dual.has_ridge else MANY_FREE)
        if many or (len(before) and not iterate.beta[before[0]] and not iterate.beta.any()):
            steps = (BLOCK_STEPS + len(before) // 8) * effort
            settled = block_pivots(iterate, self.rows, steps, self.progress)
            self.pivots += len(set(before.tolist()).symmetric_difference(iterate.basis.tolist()))
            if settled or len(iterate.basis) > FEW_FREE * (2 if effort > 4 else 1):
                return settled
        pivots = SinglePivots(iterate, self.rows)
        # A round of cvxopt ends by recomputing every residual, so on more points it is worth more pivots.
        settled = pivots.run((SINGLE_STEPS + len(dual) // 50) * effort, self.progress)
        self.pivots += pivots.count
        return settled


def _snap_to_bounds(iterate: Iterate, rows: Rows, share: float) -> None:
    """A basic variable that ends within rounding of a bound is at that bound, and is not free."""
    dual, basis = iterate.dual, iterate.basis
    beta, lower, upper = iterate.beta.take(basis), dual.lower.take(basis), dual.upper.take(basis)
    room = np.minimum(beta - lower, upper - beta)
    # Where the optimum is β = 0, the largest α is itself mere rounding.
    usual = dual.largest_target / dual.largest_value if dual.largest_value else 0.0
    near = room <= share * max(greatest(np.abs(iterate.beta)), min(1e-6 * usual, dual.C.item(0)))
    if np.count_nonzero(near):
        # It must also be too small to move f, because kernel values can differ by many powers of ten.
        near &= room * (dual.row_bounds[basis] + dual.ridge[basis]) <= share / LATER_SNAP * iterate.aim
        iterate.move(basis[near], np.where(beta - lower < upper - beta, lower, upper)[near], rows)
        iterate.basis = basis[~near]


def _centre_loose_offsets(iterate: Iterate) -> None:
    """An offset that no free variable pins takes the middle of its interval, as in LIBSVM."""
    if len(iterate.offsets) == 1 and len(iterate.basis):
        return
    dual = iterate.dual
    for group in np.flatnonzero(dual.groups @ iterate.interior() == 0):
        step = np.zeros(len(iterate.offsets))
        step[group] = middle(*dual.offset_interval(int(group), iterate.beta, iterate.residual))
        iterate.move_offsets(step)


def middle(low: float, high: float) -> float:
    """The middle of an interval. Of one that is open on one side it is the other end."""
    ends = [end for end in (low, high) if math.isfinite(end)]
    return sum(ends) / len(ends) if ends else 0.0
