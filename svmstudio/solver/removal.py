"""Which support vectors a classifier gets wrong once they are left out."""

import numpy as np

from svmstudio.arrays import Floats, Indices, Mask
from svmstudio.solver.certificate import Optimum, Swamped
from svmstudio.solver.errors import ValuesTooLarge
from svmstudio.solver.progress import Progress
from svmstudio.solver.rows import Rows
from svmstudio.solver.screening import Screen
from svmstudio.solver.solve import solve


def wrong_when_left_out(optimum: Optimum, indices: Indices, progress: Progress) -> Mask:
    """For each of `indices`, whether yf ≤ 0 in the machine without it: by proof or by a certified refit."""
    wrong, rows = np.zeros(len(optimum.dual), bool), Rows(optimum.dual)
    done = 0

    def report(_: float | None) -> None:
        progress(done / len(indices))

    screen = Screen(optimum)
    for first in range(0, len(indices), screen.batch_size):
        batch = indices[first : first + screen.batch_size]
        doubtful = batch[~screen.stay_correct(batch, report)]
        done += len(batch) - len(doubtful)
        if not len(doubtful):
            continue
        for index, estimate in zip(doubtful.tolist(), screen.estimates(doubtful, report), strict=True):
            report(None)
            beta = optimum.beta.copy()
            beta[screen.pool] = estimate
            refit = _refit(optimum, index, beta, rows, report)
            wrong[index] = 1 - refit.dual.target[index] * refit.residual[index] <= refit.rounding
            done += 1
    return wrong[indices]


def _refit(optimum: Optimum, index: int, beta: Floats, rows: Rows, progress: Progress) -> Optimum:
    """The optimum with variable `index` held at 0, from the estimate `beta`. The point keeps its residual."""
    start, full = optimum.copy(), optimum.dual
    beta[index] = 0.0
    moved = np.flatnonzero(beta != optimum.beta)
    start.move(moved, beta[moved], rows)
    start.dual = full.holding_at_zero(index)
    if len(optimum.basis) == np.count_nonzero(optimum.interior()):
        start.basis = np.flatnonzero(start.interior())
    start.basis = start.basis[start.basis != index]
    try:
        return solve(start.dual, start, progress, rows)[0]
    except Swamped:
        raise ValuesTooLarge(
            f"Without point {index + 1}, rounding would swamp the margins, so there is no exact "
            "leave-one-out error. Standardize the data or use a smaller C."
        ) from None
