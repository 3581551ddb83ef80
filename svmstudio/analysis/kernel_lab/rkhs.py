"""Functions in a kernel's Hilbert space, and what the kernel says about lengths and distances there.

Points are in the data's units throughout; the model's scaling is applied here.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from svmstudio.analysis.field.expansion import Expansion
from svmstudio.analysis.kernel_lab.spectrum import as_seen
from svmstudio.common.arrays import Floats, Indices, grid_points
from svmstudio.common.progress import Progress, unwatched
from svmstudio.machines import Model, Solution

SAMPLE_SIZE = 400
"""The most points whose Gram matrix is formed for a live view. Its eigenpairs take cubic time."""
VALUES_PER_STEP = 1 << 15
"""So many kernel values stay in the processor's cache."""
ROUNDING = 1e-12
"""A negative squared distance counts as 0 if it is within this share of the size of its terms."""


@dataclass(frozen=True, eq=False)
class KernelSum:
    """Σⱼ weights[j] K(centres[j], ·) + b"""

    model: Model
    centres: Floats
    weights: Floats
    b: float = 0.0

    @classmethod
    def of_point(cls, model: Model, point: Floats) -> Self:
        """K(point, ·), which is Φ(point)."""
        return cls(model, point[None], np.ones(1))

    @classmethod
    def of_solution(cls, solution: Solution) -> Self:
        """f, with its terms ordered by their length αᵢ√K(xᵢ, xᵢ), longest first."""
        order = terms_by_size(solution)
        return cls(solution.model, solution.points[order], solution.optimum.beta[order], solution.b)

    def __len__(self) -> int:
        return len(self.centres)

    def __getitem__(self, terms: slice) -> Self:
        return replace(self, centres=self.centres[terms], weights=self.weights[terms])

    def plus(self, other: "KernelSum", times: float = 1.0) -> Self:
        centres = np.concatenate([self.centres, other.centres])
        weights = np.concatenate([self.weights, times * other.weights])
        return replace(self, centres=centres, weights=weights, b=self.b + times * other.b)

    def terms_at(self, points: Floats) -> Floats:
        """The value of each term at `points`, with one row for each term."""
        return self.weights[:, None] * kernel_values(self.model, self.centres, points)

    def at(self, points: Floats, progress: Progress = unwatched) -> Floats:
        return self._expansion(progress).at(as_seen(self.model, points)) + self.b

    def on_grid(self, xs: Floats, ys: Floats, progress: Progress = unwatched) -> Floats:
        """The value at every (xs[j], ys[i]), indexed [i, j]."""
        if not self.model.kernel.factors_by_axis:
            return self.at(grid_points(xs, ys), progress).reshape(len(ys), len(xs))
        across, up = (as_seen(self.model, np.column_stack([ticks, ticks])) for ticks in (xs, ys))
        return self._expansion(progress).on_grid(across[:, 0], up[:, 1]) + self.b

    def _expansion(self, progress: Progress) -> Expansion:
        return Expansion(self.model.kernel, as_seen(self.model, self.centres), self.weights, progress)


@dataclass(frozen=True)
class PointPair:
    """What a Gram matrix says about two points."""

    value: float
    """K(x, z)"""
    bound: float
    """K(x, x)K(z, z), which Cauchy–Schwarz puts at or above K(x, z)²."""
    distance: float
    """The distance in feature space. It is NaN if its square is negative."""

    @classmethod
    def within(cls, gram: Floats, row: int, column: int) -> Self:
        value, first, second = gram[row, column], gram[row, row], gram[column, column]
        return cls(float(value), float(first * second), float(_distances(first + second, value)))

    @property
    def obeys_cauchy_schwarz(self) -> bool:
        return self.value**2 <= self.bound * (1 + ROUNDING)


def values_together(sums: Sequence[KernelSum], points: Floats, progress: Progress = unwatched) -> Floats:
    """A row of values for each of `sums`, which have one model. A shared centre is evaluated once."""
    model, owners = sums[0].model, np.repeat(range(len(sums)), [len(each) for each in sums])
    centres, places = np.unique(
        np.concatenate([each.centres for each in sums]) @ (1, 1j), return_inverse=True
    )
    weights = np.zeros((len(sums), len(centres)))
    np.add.at(weights, (owners, places), np.concatenate([each.weights for each in sums]))
    centres, seen = as_seen(model, np.column_stack((centres.real, centres.imag))), as_seen(model, points)
    values, step = np.empty((len(sums), len(points))), 1 + VALUES_PER_STEP // len(centres)
    for first in range(0, len(points), step):
        progress(None)
        values[:, first : first + step] = weights @ model.kernel.truncated_matrix(
            centres, seen[first : first + step]
        )
    return values + [[each.b] for each in sums]


def terms_by_size(solution: Solution) -> Indices:
    """The support vectors, from the longest term αᵢyᵢK(xᵢ, ·) to the shortest.

    Among the longest terms the classes alternate, so that a partial sum does not favour one class.
    """
    support = solution.support
    lengths = solution.alpha[support] * np.sqrt(
        squared_lengths(solution.model, solution.points[support]).clip(0)
    )
    positive, capped = solution.labels[support] > 0, lengths == lengths.max(initial=0.0)
    turns = np.where(positive, np.cumsum(capped & positive), np.cumsum(capped & ~positive))
    return support[np.lexsort((turns, -lengths))]


def bound_model(model: Model, points: Floats) -> Model:
    """`model` with its kernel ready for use on `points`, as training would make it."""
    return replace(model, kernel=model.kernel.bound_to(as_seen(model, points)))


def kernel_values(model: Model, left: Floats, right: Floats) -> Floats:
    return model.kernel.matrix(as_seen(model, left), as_seen(model, right))


def squared_lengths(model: Model, points: Floats) -> Floats:
    """K(x, x) = ‖Φ(x)‖²"""
    return model.kernel.diagonal(as_seen(model, points))


def kernel_distances(model: Model, origin: Floats, points: Floats) -> Floats:
    """‖Φ(origin) − Φ(x)‖ for each point; NaN where its square is negative, which no true kernel allows."""
    lengths = squared_lengths(model, origin[None]) + squared_lengths(model, points)
    return _distances(lengths, kernel_values(model, origin[None], points)[0])


def _distances(lengths: Floats, products: Floats) -> Floats:
    squares = lengths - 2 * products
    return np.where(squares < -ROUNDING * np.abs(lengths), np.nan, np.sqrt(squares.clip(0)))


def envelope(solution: Solution, points: Floats) -> Floats:
    """‖w‖√K(x, x): how far f can be from b at each point."""
    return solution.w_norm * np.sqrt(squared_lengths(solution.model, points).clip(0))
