"""Any function sampled on a grid, with its level curves and the regions between them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from contourpy import ContourGenerator, LineType, contour_generator

from svmstudio.arrays import Floats, Mask

# The grid is ringed with a value below every level, which closes each curve. One tracing then gives both
# the curve and the region inside it. Values that overflowed are treated like that ring.
LARGEST, BELOW_ALL, OUTSIDE = 1e100, -1e150, -1e200


@dataclass(frozen=True, eq=False)
class Curves:
    """Any number of polylines in one array."""

    points: Floats
    joined: Mask
    """Whether a line runs from each point to the next."""

    def __len__(self) -> int:
        return len(self.points)

    @classmethod
    def segments(cls, starts: Floats, ends: Floats) -> Self:
        return cls(np.hstack([starts, ends]).reshape(-1, 2), np.tile([True, False], len(starts)))

    def mapped(self, transform: Callable[[Floats], Floats]) -> Self:
        return replace(self, points=transform(self.points))


NO_CURVES = Curves(np.empty((0, 2)), np.empty(0, bool))


@dataclass(frozen=True, eq=False)
class Field:
    """A function's value at every (xs[j], ys[i]), indexed [i, j]; NaN or infinite where it is unknown.

    Curves stop up to half a cell short of the grid's edge, so sample a little more than is shown.
    """

    xs: Floats
    ys: Floats
    values: Floats

    def curves(self, level: float) -> Curves:
        """Where the function equals `level`."""
        rings = self._rings(level)
        if not len(rings):
            return rings
        column, row = np.rint(rings.points).astype(int).T
        node, width = row * self._padded.shape[1] + column, self._padded.shape[1]
        around = self._padded.take(node + np.array([[-1], [1], [-width], [width]]), mode="clip")
        on_rim = (around == OUTSIDE).any(axis=0)
        joined = rings.joined & ~(on_rim & np.roll(on_rim, -1))
        used = joined | np.roll(joined, 1)
        return Curves(self._positions(rings.points[used]), joined[used])

    def region(self, low: float, high: float) -> Curves:
        """Closed rings whose even-odd filling is where low < value ≤ high. Either end may be infinite."""
        below, above = self._rings(low), self._rings(high)
        points = np.concatenate([below.points, above.points])
        return Curves(self._positions(points), np.concatenate([below.joined, above.joined]))

    def tiles(self, cells: int) -> Iterator["Field"]:
        """The field in abutting squares of `cells` cells a side."""
        for row in range(0, len(self.ys) - 1, cells):
            for column in range(0, len(self.xs) - 1, cells):
                rows, columns = slice(row, row + cells + 1), slice(column, column + cells + 1)
                yield Field(self.xs[columns], self.ys[rows], self.values[rows, columns])

    @cached_property
    def _padded(self) -> Floats:
        padded = np.full((len(self.ys) + 2, len(self.xs) + 2), OUTSIDE)
        inner = padded[1:-1, 1:-1]
        np.clip(self.values, -LARGEST, LARGEST, out=inner)
        inner[~np.isfinite(self.values)] = OUTSIDE
        return padded

    @cached_property
    def _tracer(self) -> ContourGenerator:
        return contour_generator(z=self._padded, line_type=LineType.ChunkCombinedOffset, corner_mask=False)

    @cached_property
    def _traced(self) -> dict[float, Curves]:
        return {np.inf: NO_CURVES}

    def _rings(self, level: float) -> Curves:
        """The outline of value > level, in units of the padded grid's cells."""
        if level not in self._traced:
            self._traced[level] = self._trace(level)
        return self._traced[level]

    def _trace(self, level: float) -> Curves:
        if level == -np.inf and np.isfinite(self.values).all():
            right, top = len(self.xs), len(self.ys)
            corners = np.array([(1, 1), (right, 1), (right, top), (1, top), (1, 1)], float)
            return Curves(corners, np.arange(5) < 4)
        (points,), (offsets,) = self._tracer.lines(max(level, BELOW_ALL))
        if points is None or offsets is None:
            return NO_CURVES
        joined = np.ones(len(points), bool)
        joined[np.asarray(offsets[1:], int) - 1] = False
        return Curves(np.asarray(points, float), joined)

    def _positions(self, nodes: Floats) -> Floats:
        positions = np.empty_like(nodes)
        for axis, ticks in enumerate((self.xs, self.ys)):
            positions[:, axis] = np.interp(nodes[:, axis], np.arange(1, len(ticks) + 1), ticks)
        return positions
