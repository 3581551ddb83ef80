"""The optimum without some of its variables, by a warm start from the optimum with them."""

import numpy as np

from svmstudio.common.arrays import Floats, Indices, Mask
from svmstudio.common.progress import Progress
from svmstudio.dual.certificate import Optimum
from svmstudio.dual.finish.finish import Finish
from svmstudio.dual.finish.iterate import Iterate
from svmstudio.dual.rows import Rows
from svmstudio.dual.solve import Solved, solve_from


class Refits:
    """Refits of one optimum, which share their rows of K."""

    def __init__(self, solved: Solved) -> None:
        self.optimum, self._basis = solved.optimum, solved.basis.variables
        self._rows = Rows(solved.optimum.dual)

    def matters(self) -> Mask:
        """The variables without which f could differ: those with β ≠ 0, and those of a loose offset."""
        groups = self.optimum.dual.groups
        return (self.optimum.beta != 0) | ((groups @ self.optimum.free == 0) @ groups > 0)

    def without(self, variables: Indices, progress: Progress, estimate: Floats | None = None) -> Optimum:
        """The certified optimum with `variables` held at 0. They keep their places and their residuals."""
        optimum = self.optimum
        arrays = optimum.beta.copy(), optimum.offsets.copy(), optimum.residual.copy()
        start = Iterate(optimum.dual, *arrays, optimum.uncertainty - optimum.violation, self._basis)
        beta = optimum.beta.copy() if estimate is None else estimate
        beta[variables] = 0.0
        moved = np.flatnonzero(beta != optimum.beta)
        start.move(moved, beta[moved], self._rows)
        start.dual = optimum.dual.holding_at_zero(variables)
        free = start.interior()
        all_basic = len(self._basis) == np.count_nonzero(optimum.free)
        start.basis = np.flatnonzero(free) if all_basic else start.basis[free[start.basis]]
        return solve_from(start, Finish(self._rows, progress, optimum.sums))
