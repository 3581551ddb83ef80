"""A function orthogonal to the span of the K(xᵢ, ·), which the representer theorem says is never needed."""

import math
from dataclasses import dataclass

import numpy as np

from svmstudio.analysis.kernel_lab.rkhs import KernelSum, squared_lengths
from svmstudio.analysis.kernel_lab.spectrum import as_seen
from svmstudio.common.arrays import Floats, Indices
from svmstudio.common.progress import Progress, unwatched
from svmstudio.kernels.gram.spectrum import CUTOFF
from svmstudio.machines import Solution

MOST_DIRECTIONS = 500
LEAST_OUTSIDE = 1e-6
"""If less than this share of K(z, z) lies outside the span, rounding error would dominate h."""
FALLBACK_WEIGHT = 1e-3


@dataclass(frozen=True, eq=False)
class OrthogonalPart:
    h: KernelSum
    """The component of some K(z, ·) that is orthogonal to the span, scaled to length 1."""
    at_points: Floats
    """h(xᵢ) as computed, which is 0 to rounding."""
    w_dot: float
    """⟨w, h⟩ as computed."""
    held: int
    """The number of points that h is orthogonal to. It is all of them, up to a rank of `MOST_DIRECTIONS`."""

    def squared_norm(self, solution: Solution, length: float) -> float:
        """‖w + length·h‖²"""
        return solution.w_norm**2 + 2 * length * self.w_dot + length**2


def orthogonal_part(
    solution: Solution, wanted: Floats, fallback: Floats, progress: Progress = unwatched
) -> OrthogonalPart | None:
    """Builds h from the point z farthest from the span, preferring points of `wanted` to `fallback`.

    h has the opposite sign to f at z. The result is None if every candidate lies in the span.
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
    projection = np.linalg.solve(np.triu(rows[:, pivots]), rows[:, chosen])
    length = math.sqrt(outside[chosen] * squared_lengths(model, z)[0])
    sign = -1.0 if solution.decision_function(z)[0] > 0 else 1.0
    h = KernelSum(model, places[[chosen, *pivots]], np.append(1.0, -projection) * (sign / length))
    at_points = h.at(solution.points, progress)
    w_dot = float(solution.optimum.beta @ at_points)
    return OrthogonalPart(h, at_points, w_dot, count if complete else len(pivots))


def _span(solution: Solution, places: Floats, progress: Progress) -> tuple[Indices, Floats, Floats, bool]:
    """Runs pivoted Gram–Schmidt on the solution's points, which are the first rows of `places`.

    Returns the pivots, the coordinates, each share of K(x, x) outside the span, and whether it finished.
    """
    model, count = solution.model, len(solution.points)
    lengths, seen = squared_lengths(model, places), as_seen(model, places)
    units = np.where(lengths > 0, lengths, np.inf)
    left, rows = lengths.copy(), np.empty((min(count, MOST_DIRECTIONS), len(places)))
    pivots: list[int] = []
    while (shares := left[:count] / units[:count]).max() > CUTOFF and len(pivots) < len(rows):
        progress(None)
        pivot, done = int(shares.argmax()), rows[: len(pivots)]
        row = model.kernel.matrix(seen[pivot : pivot + 1], seen)[0] - done[:, pivot] @ done
        rows[len(pivots)] = row / math.sqrt(left[pivot])
        left -= rows[len(pivots)] ** 2
        left[pivot] = 0.0
        pivots.append(pivot)
    return np.array(pivots, np.intp), rows[: len(pivots)], left / units, bool(shares.max() <= CUTOFF)
