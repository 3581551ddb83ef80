"""Solves a dual: the last partition first, then cvxopt on working sets until the certificate holds."""

import math
from collections.abc import Iterator
from itertools import count

import numpy as np

from svmstudio.arrays import Indices
from svmstudio.kernels.tiles import tiles
from svmstudio.solver.blocks import block_of
from svmstudio.solver.certificate import Optimum, Swamped
from svmstudio.solver.dual import Dual
from svmstudio.solver.finish import Finish
from svmstudio.solver.guess import guess
from svmstudio.solver.interior_point import solve_working_set
from svmstudio.solver.iterate import WORST_FLOOR, Iterate
from svmstudio.solver.progress import Progress
from svmstudio.solver.rows import Rows
from svmstudio.solver.threads import one_blas_thread
from svmstudio.wording import counted

TILE = 300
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
                if optimum := finish(start, 1):
                    return optimum, f"warm start, {counted(finish.pivots, 'pivot')}"
            except Swamped:
                start = None
        for iterate in _beginnings(dual, start, progress):
            try:
                return _by_working_sets(iterate, finish, progress)
            except Swamped:
                if _beats_zero(iterate):
                    break
    raise Swamped


def _beats_zero(iterate: Iterate) -> bool:
    """Whether the objective shows that the optimum's α is at least about as large as this iterate's."""
    dual, size = iterate.dual, np.abs(iterate.beta).sum()
    gain = iterate.beta @ (dual.target + iterate.residual + iterate.offsets @ dual.groups) / 2
    return bool(gain > size * (0.2 + iterate.noise) and np.abs(iterate.imbalance()).sum() < 1e-6 * size)


def _beginnings(dual: Dual, start: Iterate | None, progress: Progress) -> Iterator[Iterate]:
    """The quickest first. The last, from the least α, is sure to keep α near its final size."""
    if start is not None:
        unbalanced = np.abs(start.imbalance()).sum() / (dual.upper - dual.lower).max()
        if np.count_nonzero(start.violations() > start.aim) + 4 * unbalanced <= SMALL + len(start.basis):
            yield start
    if len(dual) > SMALL:
        yield guess(dual, progress)
    yield Iterate.smallest(dual)


def _by_working_sets(iterate: Iterate, finish: Finish, progress: Progress) -> tuple[Optimum, str]:
    dual = iterate.dual
    dimensions = math.inf if (sample := dual.kernel.features(dual.points[:1])) is None else sample.size
    if not dual.has_ridge and dimensions == math.inf:
        _thin_out(iterate, progress)
    members = np.empty(0, np.intp)
    for attempt in range(MOST_ROUNDS):
        # Points that were dropped tend to come back, so the last set stays while it is affordable.
        kept = members if len(members) <= 6 * TILE else members[:0]
        members = np.union1d(kept, _working_set(iterate, min(SMALL << attempt, 4 * TILE)))
        solve_working_set(iterate, *block_of(dual, members), progress)
        _refresh(iterate)
        free = np.flatnonzero(iterate.interior())
        # Of far more free points than dimensions, the finish picks the few that it needs.
        iterate.basis = free if dual.has_ridge or len(free) <= SMALL + dimensions else free[:0]
        if optimum := finish(iterate, 1 << attempt):
            return optimum, f"cvxopt on {counted(len(members), 'variable')}"
    raise Swamped


def _thin_out(iterate: Iterate, progress: Progress) -> None:
    """Settle a large working set tile by tile while that shrinks it, since a solve costs its size cubed."""
    before = math.inf
    for sweep in count():
        members = _working_set(iterate, 4 * TILE)
        if np.count_nonzero(iterate.interior()) < 5 * TILE or len(members) > 0.9 * before:
            return
        for tile in tiles(iterate.dual.points[members], TILE, angle=sweep):
            solve_working_set(iterate, *block_of(iterate.dual, members[tile]), progress)
        _refresh(iterate)
        before = len(members)


def _refresh(iterate: Iterate) -> None:
    iterate.refresh()
    if not iterate.noise < WORST_FLOOR:
        raise Swamped


def _working_set(iterate: Iterate, extra: int) -> Indices:
    """The free variables, then up to `extra` more: the worst violators and the nearest to the margins."""
    if len(iterate.dual) <= SMALL:
        return np.arange(len(iterate.dual))
    free = iterate.interior()
    size, violators = int(free.sum()), int((~free & (iterate.violations() > iterate.aim)).sum())
    size += min(extra + size // 2, 2 * violators + 12 + size // 8)
    return iterate.most_urgent(min(size, len(free)))
