"""Any function sampled on a grid, with its level curves and the regions between them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Self, cast

import numpy as np
from contourpy import ContourGenerator, LineType, contour_generator

from svmstudio.common.arrays import Floats, Mask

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

    @classmethod
    def together(cls, parts: Sequence["Curves"]) -> Self:
        return cls(np.concatenate([c.points for c in parts]), np.concatenate([c.joined for c in parts]))

    def mapped(self, transform: Callable[[Floats], Floats]) -> Self:
        return replace(self, points=transform(self.points))


NO_RINGS = Curves(np.empty((0, 2)), np.empty(0, bool)), np.empty(0, bool)


@lru_cache(maxsize=1)
def _node_numbers(shape: tuple[int, int]) -> Floats:
    return np.indices(shape, float)[::-1]


@dataclass(frozen=True, eq=False)
class Field:
    """A function's value at every (xs[j], ys[i]), indexed [i, j]; NaN or infinite where it is unknown.

    Curves stop up to half a cell short of the grid's edge, so sample a little more than is shown.
    """

    xs: Floats
    ys: Floats
    values: Floats

    def curves(self, level: float) -> Curves:
        """Return the curves along which the function equals `level`."""
        rings, on_rim = self._rings(level)
        joined = rings.joined.copy()
        joined[:-1] &= ~(on_rim[:-1] & on_rim[1:])
        used = joined.copy()
        used[1:] |= joined[:-1]
        return Curves(rings.points[used], joined[used])

    def region(self, low: float, high: float) -> Curves:
        """Closed rings whose even-odd filling is where low < value ≤ high. Either end may be infinite."""
        return Curves.together([self._rings(low)[0], self._rings(high)[0]])

    def tiles(self, cells: int) -> Iterator["Field"]:
        """Split the field into adjoining squares with `cells` cells on each side."""
        for row in range(0, len(self.ys) - 1, cells):
            for column in range(0, len(self.xs) - 1, cells):
                rows, columns = slice(row, row + cells + 1), slice(column, column + cells + 1)
                yield Field(self.xs[columns], self.ys[rows], self.values[rows, columns])

    @cached_property
    def _all_known(self) -> bool:
        return bool(np.isfinite(self.values).all())

    @cached_property
    def _padded(self) -> Floats:
        padded = np.full((len(self.ys) + 2, len(self.xs) + 2), OUTSIDE)
        inner = padded[1:-1, 1:-1]
        self.values.clip(-LARGEST, LARGEST, out=inner)
        if not self._all_known:
            inner[~np.isfinite(self.values)] = OUTSIDE
        return padded

    @cached_property
    def _tracer(self) -> ContourGenerator:
        columns, rows = _node_numbers(self._padded.shape)
        return contour_generator(
            columns, rows, self._padded, line_type=LineType.ChunkCombinedOffset, corner_mask=False
        )

    @cached_property
    def _traced(self) -> dict[float, tuple[Curves, Mask]]:
        return {np.inf: NO_RINGS}

    def _rings(self, level: float) -> tuple[Curves, Mask]:
        """Return the outline of value > level, and a mask of its points that only follow the grid's edge."""
        if level not in self._traced:
            self._traced[level] = self._trace(level)
        return self._traced[level]

    def _trace(self, level: float) -> tuple[Curves, Mask]:
        if level == -np.inf and self._all_known:
            corners = np.column_stack([self.xs[[0, -1, -1, 0, 0]], self.ys[[0, 0, -1, -1, 0]]])
            return Curves(corners, np.arange(5) < 4), np.ones(5, bool)
        (traced,), (offsets,) = cast(Any, self._tracer.lines(max(level, BELOW_ALL)))
        if traced is None or offsets is None:
            return NO_RINGS
        nodes, joined = np.asarray(traced, float), np.ones(len(traced), bool)
        joined[np.asarray(offsets[1:], int) - 1] = False

        # The rim is straight, so most of its points add nothing.
        flat = nodes[1:] == nodes[:-1]
        flat &= ~flat[:, ::-1]  # A corner comes twice, and must stay.
        straight = flat[1:] & flat[:-1]
        width = self._padded.shape[1]
        nearest = np.rint(nodes).astype(int) @ (1, width)
        on_rim = (
            self._padded.take(nearest + np.array([[-1], [1], [-width], [width]]), mode="clip") == OUTSIDE
        ).any(0)
        kept = np.ones(len(nodes), bool)
        kept[1:-1] = ~(
            (straight[:, 0] | straight[:, 1]) & joined[1:-1] & joined[:-2] & on_rim[:-2] & on_rim[2:]
        )

        nodes = nodes[kept]
        for axis, ticks in enumerate((self.xs, self.ys)):
            nodes[:, axis] = np.interp(nodes[:, axis], np.arange(1.0, len(ticks) + 1), ticks)
        return Curves(nodes, joined[kept]), on_rim[kept]
