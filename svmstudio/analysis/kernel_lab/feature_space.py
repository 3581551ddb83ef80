"""Feature space seen along three orthonormal directions: w, and the two that spread the points most."""

from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from svmstudio.analysis.field.contours import Curves
from svmstudio.analysis.field.sampling import LEVELS, sample_field
from svmstudio.analysis.kernel_lab.rkhs import SAMPLE_SIZE, KernelSum, kernel_values, values_together
from svmstudio.common.arrays import Floats, Indices
from svmstudio.common.progress import Progress, unwatched
from svmstudio.kernels.gram.spectrum import CUTOFF, subsample
from svmstudio.machines import Solution
from svmstudio.scene import Bounds

LEAST_SPREAD = 1e-9
"""A direction with less than this share of the points' variance is only rounding error."""
MOST_SHOWN = 2000
MESH_LINES, MESH_STEPS, CURVE_PIXELS = 11, 51, 400


@dataclass(frozen=True, eq=False)
class Projection:
    """x ↦ (u₁, u₂, f/‖w‖). A direction that feature space does not have reads 0."""

    solution: Solution
    sums: tuple[KernelSum, ...]
    """The directions u₁ and u₂, before their components along w are removed."""
    along_w: Floats
    """The component of each of `sums` along w."""
    share: float
    """How much of the sample's variance in feature space the three axes show."""

    @classmethod
    def of(cls, solution: Solution, most: int = SAMPLE_SIZE) -> Self:
        """Requires w ≠ 0. The directions are chosen on a subsample, but are exactly orthonormal."""
        sample = subsample(len(solution.points), most)
        points, heights = solution.points[sample], (solution.decision[sample] - solution.b) / solution.w_norm
        gram, deviations = kernel_values(solution.model, points, points), heights - heights.mean()
        centred = gram - gram.mean(axis=0) - gram.mean(axis=1)[:, None] + gram.mean()
        values, vectors = np.linalg.eigh(centred - np.outer(deviations, deviations))
        least = max(LEAST_SPREAD * np.trace(centred), CUTOFF / 100 * np.trace(gram))
        leading = [index for index in (-1, -2) if values[index] > least]
        vectors = vectors[:, leading] - vectors[:, leading].mean(axis=0)
        # Each direction is made to grow with x₁, so that the picture does not flip between edits.
        weights = vectors * np.where(points[:, 0] @ vectors < 0, -1, 1) / np.sqrt(values[leading])
        means = gram.mean(axis=0) @ weights - heights.mean() * (heights @ weights)
        sums = tuple(KernelSum(solution.model, points, a, -b) for a, b in zip(weights.T, means, strict=True))
        shown, total = values[leading].sum() + deviations @ deviations, np.trace(centred)
        return cls(solution, sums, heights @ weights, float(shown / total) if total > 0 else 1.0)

    def at(self, points: Floats, progress: Progress = unwatched, level: float | None = None) -> Floats:
        """Pass the `level` where f is known to have that value at all the points."""
        solution, places = self.solution, np.zeros((len(points), 3))
        f = KernelSum.of_solution(solution).at(points, progress) if level is None else level
        places[:, 2] = f / solution.w_norm
        if self.sums:
            along_w = np.outer(places[:, 2] - solution.b / solution.w_norm, self.along_w)
            places[:, : len(self.sums)] = values_together(self.sums, points, progress).T - along_w
        return places


@dataclass(frozen=True, eq=False)
class Lift:
    """Points and curves of the plane with their images in feature space. Each row is (x₁, x₂, u₁, u₂, f/‖w‖).

    x is as the kernel sees it, centred, and scaled to fill the square from −1 to 1.
    """

    projection: Projection
    shown: Indices
    points: Floats
    mesh: Curves
    levels: tuple[Curves, ...]
    """The curves on which f is −1, 0 and 1."""

    @classmethod
    def of(cls, solution: Solution, progress: Progress = unwatched) -> Self:
        projection, model = Projection.of(solution), solution.model
        low, high = solution.points.min(axis=0), solution.points.max(axis=0)
        middle, half = (low + high) / 2, np.maximum(high - low, 1e-9 * np.abs(high).max()) / 2
        half = np.where(high > low, half, half.max() or 1.0)
        units = half / (seen := half / (model.scaling.deviation if model.scaling else 1.0)) * seen.max()
        units = np.minimum(units, 10 * half)  # As on the canvas, very unequal ranges are scaled apart.

        def lifted(points: Floats, level: float | None = None) -> Floats:
            return np.hstack([(points - middle) / units, projection.at(points, progress, level)])

        (left, bottom), (right, top) = middle - half, middle + half
        bounds, size = Bounds(left, right, bottom, top), (CURVE_PIXELS, CURVE_PIXELS)
        field = sample_field(solution, bounds, size, everywhere=True, progress=progress)
        levels = tuple(field.curves(level).mapped(partial(lifted, level=level)) for level in LEVELS)
        shown = subsample(len(solution.points), MOST_SHOWN)
        mesh = _mesh().mapped(lambda square: lifted(middle + half * square))
        return cls(projection, shown, lifted(solution.points[shown]), mesh, levels)


def _mesh() -> Curves:
    """Lines both ways across the square from −1 to 1."""
    along, across = np.meshgrid(np.linspace(-1, 1, MESH_STEPS), np.linspace(-1, 1, MESH_LINES))
    rows = np.column_stack([along.ravel(), across.ravel()])
    return Curves(np.vstack([rows, rows[:, ::-1]]), np.tile(along.ravel() < 1, 2))
