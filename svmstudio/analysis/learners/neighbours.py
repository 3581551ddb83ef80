"""k nearest neighbours, by the distance in the coordinates that the model sees."""

from dataclasses import dataclass

import numpy as np

from svmstudio.common.arrays import Floats, grid_points
from svmstudio.common.progress import Progress, unwatched
from svmstudio.machines import Solution

MOST_NEIGHBOURS = 49
DISTANCES_PER_STEP = 1 << 16


def neighbour_counts(size: int) -> range:
    """The values of k for so many points. They are odd, so that a vote has no tie."""
    return range(1, min(size, MOST_NEIGHBOURS) + 1, 2)


def vote_margins(solution: Solution, points: Floats, progress: Progress = unwatched) -> Floats:
    """A row for each of the `neighbour_counts`, whose sign at each of `points` is that of the vote.

    A class wins the vote exactly where it is the first to reach (k + 1)/2 neighbours. So this is the
    difference between the two classes' distances to that neighbour. Unlike a count it is continuous, which
    lets the boundary be traced exactly.
    """
    from scipy.spatial.distance import cdist  # It loads slowly, which should happen on the worker.

    model, count = solution.model, len(neighbour_counts(len(solution.points)))
    seen, asked = model.scaled(solution.points), model.scaled(points)
    squares, step = np.full((2, len(points), count), np.inf), 1 + DISTANCES_PER_STEP // len(seen)
    for nearest, label in zip(squares, (-1, 1), strict=True):
        own = seen[solution.labels == label]
        for first in range(0, len(points), step):
            progress(None)
            found = cdist(asked[first : first + step], own, "sqeuclidean")
            found.sort(axis=1)
            nearest[first : first + step, : len(own)] = found[:, :count]
    negative, positive = np.sqrt(squares, out=squares)
    return (negative - positive).T


@dataclass(frozen=True, eq=False)
class NearestNeighbours:
    solution: Solution
    k: int

    def at(self, points: Floats, progress: Progress = unwatched) -> Floats:
        return vote_margins(self.solution, points, progress)[self.k // 2]

    def on_grid(self, xs: Floats, ys: Floats, progress: Progress = unwatched) -> Floats:
        return self.at(grid_points(xs, ys), progress).reshape(len(ys), len(xs))
