"""Solves a dual: the last partition first, then cvxopt on working sets until the certificate holds."""

from collections.abc import Iterator

import numpy as np

from svmstudio.arrays import Indices
from svmstudio.solver.certificate import Optimum, Swamped
from svmstudio.solver.dual import Dual
from svmstudio.solver.finish import Finish
from svmstudio.solver.guess import guess
from svmstudio.solver.interior_point import solve_working_set
from svmstudio.solver.iterate import Iterate
from svmstudio.solver.progress import Progress
from svmstudio.solver.rows import Rows
from svmstudio.solver.threads import one_blas_thread

WARM_PIVOTS = 60
"""About as many as cost one cvxopt solve of a small working set."""
SMALL = 60
MOST_ROUNDS = 14


def solve(
    dual: Dual, start: Iterate | None, progress: Progress, rows: Rows | None = None
) -> tuple[Optimum, str]:
    """The certified optimum and what produced it. Raises `Swamped` where rounding rules one out."""
    finish = Finish(rows or Rows(dual), progress)
    with one_blas_thread(), np.errstate(all="ignore"):
        if start is not None:
            try:
                if optimum := finish(start, WARM_PIVOTS):
                    return optimum, f"warm start, {_counted(finish.pivots, 'pivot')}"
            except Swamped:
                start = None
        for iterate in _beginnings(dual, start, progress):
            try:
                return _by_working_sets(iterate, finish, progress)
            except Swamped:
                continue
    raise Swamped


def _beginnings(dual: Dual, start: Iterate | None, progress: Progress) -> Iterator[Iterate]:
    """The quickest first. Only the walk from 0 is sure to keep α near its final size, so it has the last word."""
    if start is not None and np.count_nonzero(start.violations() > start.aim) <= SMALL + len(start.basis):
        yield start
    if len(dual) > SMALL:
        yield guess(dual, progress)
    yield Iterate.at(dual, np.clip(0.0, dual.lower, dual.upper), np.zeros(len(dual.groups)))


def _by_working_sets(iterate: Iterate, finish: Finish, progress: Progress) -> tuple[Optimum, str]:
    for attempt in range(MOST_ROUNDS):
        if not iterate.noise < 1e-2:
            break
        members = _working_set(iterate, SMALL << attempt)
        solve_working_set(iterate, members, progress)
        if optimum := finish(iterate, WARM_PIVOTS << attempt):
            return optimum, f"cvxopt on {_counted(len(members), 'point')}"
    raise Swamped


def _working_set(iterate: Iterate, extra: int) -> Indices:
    """The free variables, then up to `extra` more: the worst violators and the nearest to the margins."""
    if len(iterate.dual) <= extra:
        return np.arange(len(iterate.dual))
    free, urgency = iterate.interior(), iterate.violations()
    count, violators = np.count_nonzero(free), np.count_nonzero(~free & (urgency > iterate.aim))
    size = min(len(urgency), count + min(extra + count // 2, 2 * violators + 12 + count // 8))
    urgency[free] = np.inf
    return np.argpartition(-urgency, size - 1)[:size]


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"
