"""Finds room for labels. It keeps a coarse map of what is drawn, and adds each label that it places."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.analysis.field.contours import Curves
from svmstudio.common.arrays import Floats, Indices, Mask
from svmstudio.figure.paint.frame import Frame

CELLS_PER_TEXT_SIZE = 6
MOST_PLACES_ON_CURVE = 120
# The first directions suit a reader best: above right, above left, and so on. Angles turn clockwise.
AROUND = np.radians([-45, -135, 45, 135, 0, 180, -90, 90, -22, -158, 22, 158, -68, -112, 68, 112])
DIRECTIONS = np.column_stack([np.cos(AROUND), np.sin(AROUND)])


class Obstacle(IntEnum):
    """What a cell holds. The value is the cost of covering the cell."""

    NONE = 0
    NEAR = 1
    """This cell is empty, but so near a marker or a label that other places look better."""
    CURVE = 12
    MARKER = 80
    LABEL = 255
    """Another label, or the edge of the plot. It is never covered."""


@dataclass(frozen=True)
class Box:
    """The rectangle of a label, in pixels. It is turned clockwise about its centre by `angle` radians."""

    centre: Floats
    size: Floats
    angle: float = 0.0
    covers: bool = False
    """Whether it lies over a curve or a marker, and so needs a patch of background."""
    leader: Floats | None = None
    """The ends of a thin line to the point that it is about, if it had to stand farther off."""


class Placer:
    """Block what is drawn, then ask for the labels, the most important first. Lengths are in pixels."""

    def __init__(self, frame: Frame, text_size: float) -> None:
        self._frame, self._cell = frame, text_size / CELLS_PER_TEXT_SIZE
        self._last = np.maximum(np.array(frame.size) // self._cell - 1, 0).astype(np.intp)
        self._map = np.full(self._last[::-1] + 1, Obstacle.LABEL, np.uint8)
        self._map[1:-1, 1:-1] = Obstacle.NONE

    def block_discs(self, centres: Floats, radius: float, obstacle: Obstacle = Obstacle.MARKER) -> None:
        reach = radius / self._cell
        steps = np.arange(-int(reach), int(reach) + 1)
        across, down = (steps[part] for part in np.nonzero(np.hypot(steps[:, None], steps) <= reach))
        column, row = (centres[self._frame.holds(centres, -radius)] // self._cell).astype(np.intp).T
        self._block(self._clipped(column[:, None] + across, row[:, None] + down), obstacle)

    def block_curves(self, curves: Curves) -> None:
        self.block_discs(self._dots(curves, 2 * self._cell)[0], 1.2 * self._cell, Obstacle.CURVE)

    def block_box(self, box: Box) -> None:
        cells = self._covered(box.centre[None], box.size + self._cell, np.array([box.angle]), 0.7)
        self._block(cells, Obstacle.LABEL)
        room = box.size + 3 * CELLS_PER_TEXT_SIZE * self._cell
        self._block(self._covered(box.centre[None], room, np.array([box.angle]), 0.9), Obstacle.NEAR)

    def covers(self, box: Box) -> bool:
        """Whether `box` lies over a curve or a marker."""
        costs = self._map.take(self._covered(box.centre[None], box.size, np.array([box.angle]), 2))
        return bool(np.isin(costs, (Obstacle.CURVE, Obstacle.MARKER)).any())

    def best_of(
        self, centres: Floats, size: Floats, angles: ArrayLike = 0.0, over: Obstacle = Obstacle.NEAR
    ) -> Box | None:
        """Take the first of the emptiest places, among those that cover nothing worse than `over`."""
        angles = np.broadcast_to(angles, len(centres))
        costs = self._map.take(self._covered(centres, size, angles, 2))
        worst = costs.max(axis=1)
        if not len(allowed := np.flatnonzero(worst <= over.value)):
            return None
        best = allowed[costs[allowed].sum(axis=1).argmin()]
        box = Box(centres[best], size, float(angles[best]), int(worst[best]) >= Obstacle.CURVE)
        self.block_box(box)
        return box

    def along(
        self, curves: Curves, size: Floats, side: int, turned: bool, over: Obstacle = Obstacle.NEAR
    ) -> Box | None:
        """Place a label as high up the curves as there is room, and parallel to them if it is `turned`.

        A `side` of 1 or −1 is where the contoured function is higher or lower, and 0 is on the curve.
        """
        places, tangents = self._dots(curves, 3 * self._cell)
        # The slant breaks ties along a horizontal line, where the label would otherwise jump about.
        order = np.argsort(places[:, 1] - 0.2 * places[:, 0])
        order = order[self._frame.holds(places[order], 2 * size[1])]
        order = order[:: 1 + len(order) // MOST_PLACES_ON_CURVE]
        normals = tangents[order, ::-1] * (1, -1)
        # Text never stands on its head, and an upright line is read upwards.
        angles = (np.arctan2(tangents[order, 1], tangents[order, 0]) + 1.6) % math.pi - 1.6
        reach = (size[1] if turned else np.abs(normals) @ size[:, None]) / 2 + 2.9 * self._cell
        return self.best_of(places[order] + side * reach * normals, size, angles * turned, over)

    def beside(self, centres: Floats, radii: Floats, sizes: Floats, gap: float = 0) -> Iterator[Box | None]:
        """Place a label next to each disc in turn, or give None where there is no room.

        Across a `gap`, a leader joins the two. It may cross a curve, but no marker or label.
        """
        places = around(centres, radii + self._cell + gap, sizes)
        low, high = (
            np.clip((places + way * sizes[:, None] / 2) // self._cell, 0, self._last).astype(np.intp)
            for way in (-1, 1)
        )
        corners = np.concatenate([low, high + 1], axis=2)
        # Most places are ruled out at once. The rest are checked again, as the labels take their room.
        empty, cells = self._empty(corners), corners.tolist()
        for row, centre in enumerate(centres):
            box = None
            for choice in np.flatnonzero(empty[row]).tolist():
                left, top, right, bottom = cells[row][choice]
                if int(self._map[top:bottom, left:right].max()) > Obstacle.NEAR:
                    continue
                leader = self._leader(centre, DIRECTIONS[choice], radii[row], gap) if gap else None
                if leader is not None or not gap:
                    self._map[top:bottom, left:right] = Obstacle.LABEL.value
                    box = Box(places[row, choice], sizes[row], leader=leader)
                    break
            yield box

    def _empty(self, corners: Indices) -> Mask:
        """Say which rectangles of cells hold nothing, from a summed-area table."""
        totals = np.zeros(np.add(self._map.shape, 1), np.int32)
        totals[1:, 1:] = (self._map > Obstacle.NEAR.value).cumsum(1, np.int32).cumsum(0, np.int32)
        left, top, right, bottom = np.moveaxis(corners, -1, 0)
        return totals[bottom, right] - totals[bottom, left] == totals[top, right] - totals[top, left]

    def _leader(self, centre: Floats, direction: Floats, radius: float, length: float) -> Floats | None:
        """Take the room for a leader and return its ends, unless a marker or a label is in its way."""
        distances = radius + np.arange(2 * self._cell, length + self._cell, self._cell)
        crossed = self._cells(*(centre + distances[:, None] * direction).T)
        if int(self._map.take(crossed).max()) > Obstacle.CURVE:
            return None
        self._block(crossed, Obstacle.MARKER)
        return centre + np.array([[radius], [radius + length]]) * direction

    def with_room(self, centres: Floats, distance: float) -> Indices:
        """Return the centres that stand apart: most of the circle at `distance` from them is empty."""
        x, y = (centres[:, axis, None] + distance * DIRECTIONS[:8, axis] for axis in (0, 1))
        return np.flatnonzero((self._map.take(self._cells(x, y)) <= Obstacle.NEAR.value).mean(axis=1) > 0.7)

    def _block(self, cells: Indices, obstacle: Obstacle) -> None:
        self._map.put(cells, np.maximum(self._map.take(cells), np.uint8(obstacle.value)))

    def _cells(self, x: Floats, y: Floats) -> Indices:
        return self._clipped((x / self._cell).astype(np.intp), (y / self._cell).astype(np.intp))

    def _clipped(self, column: Indices, row: Indices) -> Indices:
        """Return flat indices into the map. What lies outside it is put on its edge."""
        return np.ravel_multi_index((row, column), self._map.shape, mode="clip")

    def _covered(self, centres: Floats, size: Floats, angles: Floats, stride: float) -> Indices:
        """Return a row of cells for each rectangle, sampled every `stride` cells."""
        along, across = (
            np.linspace(-side / 2, side / 2, 2 + int(side / stride / self._cell)) for side in size
        )
        samples = np.exp(1j * angles)[:, None] * (along + 1j * across[:, None]).ravel()
        return self._cells(centres[:, :1] + samples.real, centres[:, 1:] + samples.imag)

    def _dots(self, curves: Curves, spacing: float) -> tuple[Floats, Floats]:
        """Return evenly spaced places on the curves, and the unit tangent at each."""
        starts, ends = curves.points[:-1], curves.points[1:]
        # Segments that reach far outside belong to an earlier view, and would need millions of dots.
        near = self._frame.holds(curves.points, -max(self._frame.size))
        kept = curves.joined[:-1] & near[:-1] & near[1:]
        starts, steps = starts[kept], (ends - starts)[kept]
        lengths = np.hypot(*steps.T)
        travelled = np.cumsum(lengths)
        stops = np.arange(0, lengths.sum() - 1e-6, spacing)
        index = travelled.searchsorted(stops, "right")
        tangents = steps[index] / lengths[index, None]
        return starts[index] + tangents * (stops - (travelled - lengths)[index])[:, None], tangents


def around(centres: Floats, radii: Floats, sizes: Floats) -> Floats:
    """Return, for each disc, the centres of the rectangles that touch it in each of the `DIRECTIONS`."""
    corners = np.clip(DIRECTIONS * math.sqrt(2), -1, 1)
    return centres[:, None] + radii[:, None, None] * DIRECTIONS + sizes[:, None] / 2 * corners
