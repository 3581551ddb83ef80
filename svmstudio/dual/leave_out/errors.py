"""Which support vectors a classifier gets wrong once they are left out."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from svmstudio.common.arrays import Floats, Indices, Mask
from svmstudio.common.progress import Progress
from svmstudio.dual.certificate import TOLERANCE, Optimum, certify_folds
from svmstudio.dual.leave_out.refit import Refits
from svmstudio.dual.leave_out.screening import Screen
from svmstudio.dual.leave_out.tableau import Tableau
from svmstudio.dual.solve import Solved
from svmstudio.kernels.quick_sums.tiles import tiles
from svmstudio.kernels.standard import squared_distances

SPARE_POOL, MOST_POOL = 40, 500
"""A screen's pool holds the free variables and at least so many more, and at most so many in all."""
LEAST_TABLEAU, MOST_TABLEAU = 300, 3200
"""The same for the variables of a tableau."""
FEWEST_FOLDS = 6
"""Fewer folds are refitted more quickly one by one."""
BATCH = 128
CLEAR = 1000 * TOLERANCE
"""A fold whose yf is nearer to 0 than this is refitted alone, which measures its rounding."""


def wrong_when_left_out(solved: Solved, indices: Indices, progress: Progress) -> Mask:
    """For each of `indices`, whether yf ≤ 0 in the machine without it: by proof or by a certified refit."""
    optimum, refits = solved.optimum, Refits(solved)
    wrong, free = np.zeros(len(optimum.dual), bool), int(optimum.free.sum())
    left = len(indices)

    def report(_: float | None) -> None:
        progress(1 - left / len(indices))

    # A small pool clears most points cheaply, unless most of them are free.
    doubtful = indices
    if free < min(MOST_POOL / 2, len(wrong) / 4):
        doubtful = _unproved(optimum, doubtful, free + SPARE_POOL, report)
    if len(doubtful) > 2 * BATCH and (10 * free < len(wrong) or not _suits_a_tableau(solved, doubtful)):
        doubtful = _unproved(optimum, doubtful, min(50 + 15 * free // 2, MOST_POOL), report)
    left = len(doubtful)
    for index, margin, estimate in _folds(solved, doubtful, report):
        report(None)
        if abs(margin) > CLEAR:
            wrong[index] = margin < 0
        else:
            fold = refits.without(np.array([index]), report, estimate)
            wrong[index] = 1 - fold.dual.target[index] * fold.residual[index] <= fold.rounding
        left -= 1
    return wrong[indices]


def _suits_a_tableau(solved: Solved, indices: Indices) -> bool:
    basis = solved.basis.variables
    return len(indices) >= FEWEST_FOLDS and len(basis) > 0 and len(np.union1d(basis, indices)) <= MOST_TABLEAU


def _folds(
    solved: Solved, indices: Indices, progress: Progress
) -> Iterator[tuple[int, float, Floats | None]]:
    """Each index with its certified yf, or 0 where there is none yet, and any estimate of its fold's β."""
    optimum, dual, basis = solved.optimum, solved.optimum.dual, solved.basis.variables
    waiting = set(indices.tolist())
    if _suits_a_tableau(solved, indices):
        distances = np.abs(optimum.residual)
        distances[indices] = distances[basis] = -1.0
        size = min(len(indices) + 8 * len(basis) + LEAST_TABLEAU, MOST_TABLEAU)
        with suppress(np.linalg.LinAlgError):
            tableau = Tableau(optimum, basis, np.setdiff1d(np.argsort(distances)[:size], basis))
            for tile in tiles(dual.points[indices], BATCH):
                part = indices[tile]
                betas, offsets = tableau.without_each(part, progress)
                margins = np.nan_to_num(dual.target[part] * certify_folds(dual, part, betas, offsets))
                waiting -= set(part.tolist())
                yield from zip(part.tolist(), margins.tolist(), betas, strict=True)
    yield from ((index, 0.0, None) for index in waiting)


def _unproved(optimum: Optimum, indices: Indices, size: int, progress: Progress) -> Indices:
    """Those of `indices` that screening cannot clear with a pool of `size` points to make up for them.

    The pool is the points nearest to the margins. Where those are too many, it is those nearest to a batch.
    """
    points, size = optimum.dual.points, min(size, len(optimum.dual))
    order = np.argsort(np.abs(optimum.residual))
    free = int(optimum.free.sum())
    crowded = free > 0.8 * size and len(points) > size
    candidates = order[: 3 * free // 2 + size]
    screen, cleared = None, np.zeros(len(indices), bool)
    for tile in tiles(points[indices], BATCH):
        part = indices[tile]
        if crowded:
            distances = squared_distances(points[part], points[candidates]).min(axis=0)
            screen = Screen(optimum, candidates[np.argsort(distances)[:size]])
        screen = screen or Screen(optimum, order[:size])
        cleared[tile] = screen.stay_correct(part, progress)
    return indices[~cleared]
