"""From a nearly right partition (0, free, C) to a certified optimum."""

import numpy as np

from svmstudio.solver.blocks import MOST_VALUES
from svmstudio.solver.certificate import Optimum, certify
from svmstudio.solver.exchange import exchange
from svmstudio.solver.iterate import Iterate
from svmstudio.solver.pivots import Pivots
from svmstudio.solver.progress import Progress
from svmstudio.solver.rows import Rows

MANY_FREE = 64


class Finish:
    """Counts its pivots over several attempts on one problem."""

    def __init__(self, rows: Rows, progress: Progress) -> None:
        self._rows, self._progress = rows, progress
        self.pivots = 0

    def __call__(self, iterate: Iterate, budget: int) -> Optimum | None:
        """The optimum, or None where `budget` pivots only brought `iterate` nearer to it."""
        for attempt in range(6):
            settled = self._exchange(iterate) or self._pivot(iterate, budget)
            _snap_to_bounds(iterate, self._rows, 1e-10 if attempt == 0 else 1e-13)
            if optimum := certify(iterate, self._rows):
                return optimum
            if not settled:
                break
        return None

    def _exchange(self, iterate: Iterate) -> bool:
        if len(iterate.basis) <= MANY_FREE and not iterate.dual.ridge:
            return False
        before = iterate.basis
        if not exchange(iterate, self._rows, self._progress):
            return False
        self.pivots += len(np.setxor1d(before, iterate.basis, assume_unique=True))
        return True

    def _pivot(self, iterate: Iterate, budget: int) -> bool:
        if len(iterate.basis) * len(iterate.dual) > MOST_VALUES / 3:
            return False
        pivots = Pivots(iterate, self._rows)
        settled = pivots.run(budget, self._progress)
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
