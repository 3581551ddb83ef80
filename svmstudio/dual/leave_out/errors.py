"""Which support vectors a classifier gets wrong once they are left out."""

import numpy as np

from svmstudio.common.arrays import Indices, Mask
from svmstudio.common.progress import Progress, at_share
from svmstudio.dual.certificate import Optimum
from svmstudio.dual.leave_out.folds import BATCH, folds_without, suits_a_tableau
from svmstudio.dual.leave_out.screening import Screen
from svmstudio.dual.solve import Solved
from svmstudio.kernels.quick_sums.tiles import tiles
from svmstudio.kernels.standard import squared_distances

SPARE_POOL, MOST_POOL = 40, 500
"""A screen's pool holds the free variables and at least so many more, and at most so many in all."""


def wrong_when_left_out(solved: Solved, indices: Indices, progress: Progress) -> Mask:
    """For each of `indices`, whether yf ≤ 0 in the machine without it: by proof or by a certified refit."""
    optimum, report = solved.optimum, at_share(progress, 0.0)
    wrong, free = np.zeros(len(optimum.dual), bool), int(optimum.free.sum())
    # A small pool clears most points cheaply, unless most of them are free.
    doubtful = indices
    if free < min(MOST_POOL / 2, len(wrong) / 4):
        doubtful = _unproved(optimum, doubtful, free + SPARE_POOL, report)
    if len(doubtful) > 2 * BATCH and (10 * free < len(wrong) or not suits_a_tableau(solved, doubtful)):
        doubtful = _unproved(optimum, doubtful, min(50 + 15 * free // 2, MOST_POOL), report)
    wrong[doubtful] = optimum.dual.y[doubtful] * folds_without(solved, doubtful[:, None], progress).f <= 0
    return wrong[indices]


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
