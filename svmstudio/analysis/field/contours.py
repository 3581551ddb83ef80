"""Any function sampled on a grid, with its level curves and the regions between them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self, cast

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

from svmstudio.common.arrays import Floats, Mask

LARGEST = 1e100
"""Values are clipped to this, so that their differences cannot overflow."""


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

    @classmethod
    def together(cls, parts: Sequence["Curves"]) -> Self:
        return cls(np.concatenate([c.points for c in parts]), np.concatenate([c.joined for c in parts]))

    def mapped(self, transform: Callable[[Floats], Floats]) -> Self:
        return replace(self, points=transform(self.points))

    def straightened(self) -> "Curves":
        """Leave out the points inside a level or upright run, such as one along the edge of a grid."""
        x, y = self.points.T
        kept = np.ones(len(self), bool)
        straight = (x[:-2] == x[1:-1]) & (x[2:] == x[1:-1]) | (y[:-2] == y[1:-1]) & (y[2:] == y[1:-1])
        kept[1:-1] = ~(straight & self.joined[:-2] & self.joined[1:-1])
        return Curves(self.points[kept], self.joined[kept])


def _polylines(traced: Any) -> Curves:
    """Convert what contourpy returns for a grid of one chunk."""
    (points,), (offsets,) = traced
    if points is None:
        return Curves(np.empty((0, 2)), np.empty(0, bool))
    joined = np.ones(len(points), bool)
    joined[offsets[1:] - 1] = False
    return Curves(points, joined)


@dataclass(frozen=True, eq=False)
class Field:
    """A function's value at every (xs[j], ys[i]), indexed [i, j]; NaN or infinite where it is unknown."""

    xs: Floats
    ys: Floats
    values: Floats

    def curves(self, level: float) -> Curves:
        """Return the curves along which the function equals `level`."""
        if level not in self._traced:
            self._traced[level] = _polylines(self._tracer.lines(level))
        return self._traced[level]

    def region(self, low: float, high: float) -> Curves:
        """Closed rings whose even-odd filling is where low < value ≤ high. Either end may be infinite."""
        if (low, high) not in self._traced:
            ends = max(low, -2 * LARGEST), min(high, 2 * LARGEST)
            self._traced[low, high] = _polylines(
                self._tracer.filled(*ends) if low < high else ([None], [None])
            )
        return self._traced[low, high]

    def tiles(self, cells: int) -> Iterator["Field"]:
        """Split the field into adjoining squares with `cells` cells on each side."""
        for row in range(0, len(self.ys) - 1, cells):
            for column in range(0, len(self.xs) - 1, cells):
                rows, columns = slice(row, row + cells + 1), slice(column, column + cells + 1)
                yield Field(self.xs[columns], self.ys[rows], self.values[rows, columns])

    @cached_property
    def _traced(self) -> dict[float | tuple[float, float], Curves]:
        return {}

    @cached_property
    def _tracer(self) -> SerialContourGenerator:
        """`contour_generator` would spend longer on a masked array than the tracing takes."""
        known, (x, y) = np.isfinite(self.values), np.empty((2, *self.values.shape))
        x[:], y[:] = self.xs, self.ys[:, None]
        return SerialContourGenerator(
            x,
            y,
            self.values.clip(-LARGEST, LARGEST),
            cast(Any, None if known.all() else ~known),
            corner_mask=False,
            line_type=LineType.ChunkCombinedOffset,
            fill_type=FillType.ChunkCombinedOffset,
            quad_as_tri=False,
            z_interp=ZInterp.Linear,
        )
