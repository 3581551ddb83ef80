"""A function orthogonal to the span of the K(xᵢ, ·), which the representer theorem says is never needed."""

import math
from dataclasses import dataclass

import numpy as np

from svmstudio.analysis.kernel_lab.rkhs import KernelSum, kernel_values, squared_lengths
from svmstudio.common.arrays import Floats, Indices
from svmstudio.common.progress import Progress, unwatched
from svmstudio.kernels.gram.spectrum import CUTOFF
from svmstudio.machines import Solution

MOST_DIRECTIONS = 500
LEAST_OUTSIDE = 1e-6
"""A smaller share could not be scaled up to length 1 without its rounding showing."""
FALLBACK_WEIGHT = 1e-3


@dataclass(frozen=True, eq=False)
class OrthogonalPart:
    h: KernelSum
    """What is left of some K(z, ·) outside the span, at length 1."""
    at_points: Floats
    """h(xᵢ) as computed, which is 0 to rounding."""
    w_dot: float
    """⟨w, h⟩ as computed."""
    held: int
    """How many of the points h is orthogonal to: all, unless they span over `MOST_DIRECTIONS`."""

    def squared_norm(self, solution: Solution, length: float) -> float:
        """‖w + length·h‖²"""
        return solution.w_norm**2 + 2 * length * self.w_dot + length**2


def orthogonal_part(
    solution: Solution, wanted: Floats, fallback: Floats, progress: Progress = unwatched
) -> OrthogonalPart | None:
    """Built on the place farthest from the span, among `wanted` if one will do, and else among `fallback`.

    Its sign opposes f there. None where the points span all of these places.
    """
    model, count = solution.model, len(solution.points)
    places = np.concatenate([solution.points, wanted, fallback])
    pivots, rows, outside, complete = _span(solution, places, progress)
    preference = np.repeat([1.0, FALLBACK_WEIGHT], [len(wanted), len(fallback)])
    scores = np.where(outside[count:] > LEAST_OUTSIDE, outside[count:] * preference, 0.0)
    if not scores.any():
        return None
    chosen = count + int(scores.argmax())
    z = places[chosen : chosen + 1]
    shadow = np.linalg.solve(np.triu(rows[:, pivots]), rows[:, chosen])
    length = math.sqrt(outside[chosen] * squared_lengths(model, z)[0])
    sign = -1.0 if solution.decision_function(z)[0] > 0 else 1.0
    h = KernelSum(model, places[[chosen, *pivots]], np.append(1.0, -shadow) * (sign / length))
    at_points = h.at(solution.points, progress)
    w_dot = float(solution.optimum.beta @ at_points)
    return OrthogonalPart(h, at_points, w_dot, count if complete else len(pivots))


def _span(solution: Solution, places: Floats, progress: Progress) -> tuple[Indices, Floats, Floats, bool]:
    """Gram–Schmidt over the solution's points, which lead `places`, always taking the one farthest out.

    Gives those taken, each place's coordinates, its share of K(x, x) outside, and whether all are spanned.
    """
    model, count = solution.model, len(solution.points)
    lengths = squared_lengths(model, places)
    units = np.where(lengths > 0, lengths, np.inf)
    left, rows = lengths.copy(), np.empty((min(count, MOST_DIRECTIONS), len(places)))
    pivots: list[int] = []
    while (shares := left[:count] / units[:count]).max() > CUTOFF and len(pivots) < len(rows):
        progress(None)
        pivot, done = int(shares.argmax()), rows[: len(pivots)]
        row = kernel_values(model, places[pivot : pivot + 1], places)[0] - done[:, pivot] @ done
        rows[len(pivots)] = row / math.sqrt(left[pivot])
        left -= rows[len(pivots)] ** 2
        left[pivot] = 0.0
        pivots.append(pivot)
    return np.array(pivots, np.intp), rows[: len(pivots)], left / units, bool(shares.max() <= CUTOFF)
