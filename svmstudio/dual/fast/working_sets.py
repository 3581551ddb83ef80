"""Decomposition, or chunking: cvxopt solves for a working set of variables while the rest are held.

The set holds the free variables and the worst violators, and it grows from round to round.
"""

import math
from collections.abc import Iterator
from itertools import count

import numpy as np

from svmstudio.common.arrays import Indices
from svmstudio.common.progress import Progress
from svmstudio.dual.fast.subproblem import solve_subproblem
from svmstudio.dual.finish.factorisations import block_of
from svmstudio.dual.finish.iterate import Iterate
from svmstudio.dual.problem import WORST_FLOOR, PrecisionLost
from svmstudio.kernels.quick_sums.tiles import tiles

FIRST_SET = 60
"""How many violators the first round may add. Each later round may add twice as many as the one before."""
MOST_ADDED = 1200
MOST_KEPT = 1800
"""A set up to this size stays whole in the next round, because variables that are dropped tend to return."""
NEAR_MISSES = 12
MOST_ROUNDS = 14
TILE = 300
FEWEST_FREE_TO_TILE = 1500


def is_near_optimum(start: Iterate) -> bool:
    """Whether one working set is likely to mend a warm start, so that a first guess would be a waste."""
    unbalanced = np.abs(start.imbalance()).sum() / start.dual.C.max()
    return np.count_nonzero(start.violations() > start.aim) + 4 * unbalanced <= FIRST_SET + len(start.basis)


def working_set_rounds(iterate: Iterate, progress: Progress) -> Iterator[tuple[int, int]]:
    """Improves `iterate` round by round.

    After each it yields the effort that the finish is worth, and the size of the working set. That size is
    0 where cvxopt's answer was of no use.
    """
    dual = iterate.dual
    if not dual.has_ridge and dual.dimensions == math.inf:
        _settle_tiles(iterate, progress)
    members = np.empty(0, np.intp)
    for attempt in range(MOST_ROUNDS):
        kept = members if len(members) <= MOST_KEPT else members[:0]
        members = np.union1d(kept, _working_set(iterate, min(FIRST_SET << attempt, MOST_ADDED)))
        used = solve_subproblem(iterate, *block_of(dual, members), progress)
        _refresh(iterate)
        free = np.flatnonzero(iterate.interior())
        # Of far more free variables than dimensions, the finish picks the few that it needs.
        iterate.basis = free if dual.has_ridge or len(free) <= FIRST_SET + dual.dimensions else free[:0]
        yield 1 << attempt, len(members) * used


def _settle_tiles(iterate: Iterate, progress: Progress) -> None:
    """Block coordinate descent over tiles of neighbours, for as long as it shrinks a large working set.

    A solve costs the cube of its size, so many small ones are cheaper than one large one.
    """
    before = math.inf
    for sweep in count():
        if np.count_nonzero(iterate.interior()) < FEWEST_FREE_TO_TILE:
            return
        members = _working_set(iterate, MOST_ADDED)
        if len(members) > 0.9 * before:
            return
        for tile in tiles(iterate.dual.points[members], TILE, angle=sweep):
            solve_subproblem(iterate, *block_of(iterate.dual, members[tile]), progress)
        _refresh(iterate)
        before = len(members)


def _refresh(iterate: Iterate) -> None:
    iterate.refresh()
    if not iterate.noise < WORST_FLOOR:
        raise PrecisionLost


def _working_set(iterate: Iterate, extra: int) -> Indices:
    """The free variables, and about `extra` more: the worst violators and those nearest to the margins."""
    if len(iterate.dual) <= FIRST_SET:
        return np.arange(len(iterate.dual))
    free = iterate.interior()
    size, violators = int(free.sum()), int((~free & (iterate.violations() > iterate.aim)).sum())
    size += min(extra + size // 2, 2 * violators + NEAR_MISSES + size // 8)
    return iterate.most_urgent(min(size, len(free)))
