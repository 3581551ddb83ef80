"""Which support vectors a classifier gets wrong once they are left out."""

from collections.abc import Iterator

import numpy as np

from svmstudio.arrays import Indices, Mask
from svmstudio.kernels.standard import squared_distances
from svmstudio.kernels.tiles import tiles
from svmstudio.solver.certificate import Optimum
from svmstudio.solver.progress import Progress
from svmstudio.solver.refit import refit_without
from svmstudio.solver.rows import Rows
from svmstudio.solver.screening import Screen

MOST_POOL = 500


def wrong_when_left_out(optimum: Optimum, indices: Indices, progress: Progress) -> Mask:
    """For each of `indices`, whether yf ≤ 0 in the machine without it: by proof or by a certified refit."""
    wrong, rows = np.zeros(len(optimum.dual), bool), Rows(optimum.dual)
    left = len(indices)

    def report(_: float | None) -> None:
        progress(1 - left / len(indices))

    # A small pool clears most points cheaply. The rest are worth a large one, which also starts their refits.
    doubtful, free = indices, len(optimum.basis)
    if free < MOST_POOL / 2:
        parts = [
            part[~screen.stay_correct(part, report)] for part, screen in _screens(optimum, indices, free + 40)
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
            fold = refit_without(optimum, np.array([index]), rows, report, beta)
            wrong[index] = 1 - fold.dual.target[index] * fold.residual[index] <= fold.rounding
            left -= 1
    return wrong[indices]


def _screens(optimum: Optimum, indices: Indices, size: int) -> Iterator[tuple[Indices, Screen]]:
    """Batches of `indices`, each with a pool of `size`: nearest the margins or, among many, the batch."""
    points, size = optimum.dual.points, min(size, len(optimum.dual))
    order = np.argsort(np.abs(optimum.residual))
    crowded = len(optimum.basis) > 0.8 * size and len(points) > size
    candidates = order[: 3 * len(optimum.basis) // 2 + size]
    screen = None
    for tile in tiles(points[indices], 128):
        part = indices[tile]
        if crowded:
            distances = squared_distances(points[part], points[candidates]).min(axis=0)
            screen = Screen(optimum, candidates[np.argsort(distances)[:size]])
        screen = screen or Screen(optimum, order[:size])
        yield part, screen
