"""From a nearly right partition (0, free, C) to a certified optimum."""

import numpy as np

from svmstudio.solver.blocks import MOST_VALUES
from svmstudio.solver.certificate import Optimum, certify
from svmstudio.solver.exchange import Exchange
from svmstudio.solver.iterate import Iterate
from svmstudio.solver.pivots import Pivots
from svmstudio.solver.progress import Progress
from svmstudio.solver.rows import Rows

MANY_FREE = 128


class Finish:
    """Counts its pivots over several attempts on one problem."""

    def __init__(self, rows: Rows, progress: Progress) -> None:
        self._rows, self._progress = rows, progress
        self.pivots = 0

    def __call__(self, iterate: Iterate, effort: int) -> Optimum | None:
        """The optimum, or None where `iterate` only came nearer. `effort` is in units of one cvxopt solve."""
        for attempt in range(8):
            settled = self._settle(iterate, effort)
            _snap_to_bounds(iterate, self._rows, 1e-10 if attempt == 0 else 1e-13)
            if optimum := certify(iterate):
                return optimum
            if not settled:
                break
        return None

    def _settle(self, iterate: Iterate, effort: int) -> bool:
        before = iterate.basis
        if len(before) > MANY_FREE or (iterate.dual.has_ridge and len(before) > 8):
            free, urgency = iterate.interior(), iterate.violations()
            violators = int((~free & (urgency > iterate.aim)).sum())
            if not iterate.dual.has_ridge:  # Neighbours violate together, and freeing a few mends them all.
                violators = min(violators, 30 + len(before) // 8)
            # With a few near misses, since the step may turn them into violators.
            size = min(len(free), int(free.sum()) + violators + 12 + len(before) // 16)
            try:
                exchange = Exchange(iterate, iterate.most_urgent(size), self._progress)
                settled = exchange.run(30 * effort, self._rows)
            except ArithmeticError:
                if len(before) * len(iterate.dual) > MOST_VALUES / 3:
                    return False
            else:
                self.pivots += len(np.setxor1d(before, iterate.basis, assume_unique=True))
                if settled or len(iterate.basis) > MANY_FREE:
                    return settled
        pivots = Pivots(iterate, self._rows)
        # A cvxopt round ends by recomputing every residual, so on more points it is worth more pivots.
        settled = pivots.run((60 + len(iterate.dual) // 50) * effort, self._progress)
        self.pivots += pivots.count
        return settled


def _snap_to_bounds(iterate: Iterate, rows: Rows, share: float) -> None:
    """A basic variable that ends within rounding of a bound is at that bound, and not free."""
    dual, basis = iterate.dual, iterate.basis
    beta, lower, upper = iterate.beta[basis], dual.lower[basis], dual.upper[basis]
    room = np.minimum(beta - lower, upper - beta)
    # Small beside the others and too small to move f: kernel values can differ by many powers of ten.
    near = (room <= share * np.abs(iterate.beta).max()) & (room * dual.row_bounds[basis] <= 1e3 * iterate.aim)
    near |= room <= 0
    if near.any():
        iterate.move(basis[near], np.where(beta - lower < upper - beta, lower, upper)[near], rows)
        iterate.basis = basis[~near]
