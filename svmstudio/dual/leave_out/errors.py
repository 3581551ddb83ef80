"""Which support vectors a classifier gets wrong once they are left out."""

from collections.abc import Iterator

import numpy as np

from svmstudio.common.arrays import Indices, Mask
from svmstudio.common.progress import Progress
from svmstudio.dual.certificate import Optimum
from svmstudio.dual.leave_out.refit import Refits
from svmstudio.dual.leave_out.screening import Screen
from svmstudio.dual.solve import Solved
from svmstudio.kernels.quick_sums.tiles import tiles
from svmstudio.kernels.standard import squared_distances

SPARE_POOL, MOST_POOL = 40, 500
"""A pool holds the free variables and at least so many more, and at most so many in all."""
BATCH = 128


def wrong_when_left_out(solved: Solved, indices: Indices, progress: Progress) -> Mask:
    """For each of `indices`, whether yf ≤ 0 in the machine without it: by proof or by a certified refit."""
    optimum, refits = solved.optimum, Refits(solved)
    wrong = np.zeros(len(optimum.dual), bool)
    left = len(indices)

    def report(_: float | None) -> None:
        progress(1 - left / len(indices))

    # A small pool clears most points cheaply. The rest are worth a large one, which also starts their refits.
    doubtful, free = indices, int(optimum.free.sum())
    if free < MOST_POOL / 2:
        parts = [
            part[~screen.stay_correct(part, report)]
            for part, screen in _screens(optimum, indices, free + SPARE_POOL)
        ]
        doubtful = np.concatenate(parts)
    left = len(doubtful)
    for part, screen in _screens(optimum, doubtful, min(50 + 15 * free // 2, MOST_POOL)):
        unproved = part[~screen.stay_correct(part, report)]
        left -= len(part) - len(unproved)
        for index, estimate in zip(unproved.tolist(), screen.estimates(unproved, report), strict=True):
            report(None)
            beta = optimum.beta.copy()
            beta[screen.pool] = estimate
            fold = refits.without(np.array([index]), report, beta)
            wrong[index] = 1 - fold.dual.target[index] * fold.residual[index] <= fold.rounding
            left -= 1
    return wrong[indices]


def _screens(optimum: Optimum, indices: Indices, size: int) -> Iterator[tuple[Indices, Screen]]:
    """Batches of `indices`, each with a pool of `size` points that may make up for them.

    The pool is the points nearest to the margins. Where those are too many, it is the ones nearest to the
    batch.
    """
    points, size = optimum.dual.points, min(size, len(optimum.dual))
    order = np.argsort(np.abs(optimum.residual))
    free = int(optimum.free.sum())
    crowded = free > 0.8 * size and len(points) > size
    candidates = order[: 3 * free // 2 + size]
    screen = None
    for tile in tiles(points[indices], BATCH):
        part = indices[tile]
        if crowded:
            distances = squared_distances(points[part], points[candidates]).min(axis=0)
            screen = Screen(optimum, candidates[np.argsort(distances)[:size]])
        screen = screen or Screen(optimum, order[:size])
        yield part, screen
