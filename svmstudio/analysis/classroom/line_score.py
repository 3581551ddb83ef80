"""How good a straight line drawn by hand is, by the machine's own measure."""

import math
from dataclasses import dataclass

import numpy as np

from svmstudio.analysis.classroom.primal import Primal
from svmstudio.common.arrays import Floats, Mask
from svmstudio.common.errors import Refusal
from svmstudio.machines import Solution


@dataclass(frozen=True, eq=False)
class LineScore:
    """A line fixes w and b only up to a factor. It is scored with the factor and sign that suit it best."""

    primal: Primal
    normal: Floats
    """The unit normal that points to the positive side, in the model's scaled coordinates."""
    distances: Floats
    """The distance of each point from the line. It is negative on the wrong side."""
    scale: float
    """The best ‖w‖. It is infinite if the margin is hard and the line does not separate the classes."""
    best: float
    """The optimum's objective."""

    @property
    def wrong(self) -> Mask:
        return self.distances <= 0

    @property
    def errors(self) -> int:
        return int(self.wrong.sum())

    @property
    def margin(self) -> float | None:
        """1/‖w‖: under a hard margin, the distance to the nearest point."""
        return 1 / self.scale if 0 < self.scale < math.inf else None

    @property
    def slack_cost(self) -> float:
        return 0.0 if self.primal.hard else self.primal.slack_cost(self.scale * self.distances)

    @property
    def objective(self) -> float:
        return self.scale * self.scale / 2 + self.slack_cost

    @property
    def closeness(self) -> float:
        """The ratio of the hard margins, or else of the objectives. It runs from 0 to 1 at the optimum."""
        ratio = min(1.0, self.best / self.objective)
        return math.sqrt(ratio) if self.primal.hard else ratio


def score_line(solution: Solution, ends: Floats) -> LineScore:
    """Scores the line through the two `ends`, in the data's units, on the problem of `solution`."""
    primal = Primal.of(solution)
    first, second = solution.model.scaled(np.asarray(ends, float))
    along = second - first
    if not along.any():
        raise Refusal("A line needs two different points.")
    normal = np.array([-along[1], along[0]]) / np.hypot(*along)
    distances = primal.labels * ((primal.points - first) @ normal)
    # The soft objective is convex in the factor, so its slope at 0 gives the sign.
    if (np.sign(distances).sum() if primal.hard else primal.costs @ distances) < 0:
        normal, distances = -normal, -distances
    return LineScore(primal, normal, distances, _best_scale(primal, distances), solution.primal_objective)


def _best_scale(primal: Primal, distances: Floats) -> float:
    if primal.hard:
        return 1 / float(distances.min()) if distances.min() > 0 else math.inf
    # As ‖w‖ grows, slacks reach 0, the farthest point's first. In between, the objective is a parabola.
    order = np.argsort(-distances)
    far, costs = distances[order], primal.costs[order]

    def tail_sums(values: Floats) -> Floats:
        return np.append(np.cumsum(values[::-1])[::-1], 0)

    lowest = tail_sums(costs * far)
    if primal.quadratic:
        lowest = 2 * lowest / (1 + 2 * tail_sums(costs * far**2))
    breakpoints = np.concatenate([[0], 1 / far[far > 0], [math.inf]])
    piece = int(np.argmax(lowest[: len(breakpoints) - 1] <= breakpoints[1:]))
    return float(max(lowest[piece], breakpoints[piece]))
