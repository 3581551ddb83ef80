"""k nearest neighbours, by the distance in the coordinates that the model sees."""

import numpy as np
from scipy.spatial import KDTree

from svmstudio.common.arrays import Floats, grid_points
from svmstudio.common.progress import Progress, unwatched
from svmstudio.machines import Solution

MOST_NEIGHBOURS = 49
POINTS_PER_STEP = 2000


def neighbour_counts(size: int) -> range:
    """The values of k for so many points. They are odd, so that a vote has no tie."""
    return range(1, min(size, MOST_NEIGHBOURS) + 1, 2)


class NearestNeighbours:
    """A class wins the vote exactly where it is the first to reach (k + 1)/2 neighbours.

    So the difference between the two classes' distances to that neighbour has the sign of the vote.
    Unlike a count it is continuous, which lets the boundary be traced exactly.
    """

    def __init__(self, solution: Solution, k: int) -> None:
        self._model, self._majority = solution.model, (k + 1) // 2
        seen = solution.model.scaled(solution.points)
        self._trees = [KDTree(seen[solution.labels == label]) for label in (-1, 1)]

    def at(self, points: Floats, progress: Progress = unwatched) -> Floats:
        parts = []
        for part in np.array_split(self._model.scaled(points), 1 + len(points) // POINTS_PER_STEP):
            progress(None)
            negative, positive = (tree.query(part, [self._majority])[0][:, 0] for tree in self._trees)
            parts.append(negative - positive)
        return np.concatenate(parts)

    def on_grid(self, xs: Floats, ys: Floats, progress: Progress = unwatched) -> Floats:
        return self.at(grid_points(xs, ys), progress).reshape(len(ys), len(xs))
