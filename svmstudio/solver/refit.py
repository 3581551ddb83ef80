"""The optimum with a point left out."""

import numpy as np

from svmstudio.arrays import Floats, Indices, Mask
from svmstudio.solver.certificate import Optimum, Swamped
from svmstudio.solver.errors import ValuesTooLarge
from svmstudio.solver.progress import Progress
from svmstudio.solver.rows import Rows
from svmstudio.solver.solve import solve


def refit_without(
    optimum: Optimum, variables: Indices, rows: Rows, progress: Progress, estimate: Floats | None = None
) -> Optimum:
    """The certified optimum with `variables` held at 0. They keep their places and their residuals."""
    start, beta = optimum.copy(), optimum.beta.copy() if estimate is None else estimate
    beta[variables] = 0.0
    moved = np.flatnonzero(beta != optimum.beta)
    start.move(moved, beta[moved], rows)
    start.dual = optimum.dual.holding_at_zero(variables)
    free = start.interior()
    all_basic = len(optimum.basis) == np.count_nonzero(optimum.interior())
    start.basis = np.flatnonzero(free) if all_basic else start.basis[free[start.basis]]
    try:
        return solve(start.dual, start, progress, rows)[0]
    except Swamped:
        raise ValuesTooLarge(
            "With a point left out, rounding would swamp the margins, so there is no exact "
            "leave-one-out error. Standardize the data or use a smaller C."
        ) from None


def matters_when_left_out(optimum: Optimum) -> Mask:
    """The variables without which f could differ: those with β ≠ 0, and all where an offset is not pinned."""
    loose = optimum.dual.groups @ optimum.interior() == 0
    return (optimum.beta != 0) | (loose @ optimum.dual.groups > 0)
