"""Finds room for labels. It keeps a coarse map of what is drawn, and adds each label that it places."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.analysis.field.contours import Curves
from svmstudio.common.arrays import Floats, Indices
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
        x, y = centres[self._frame.holds(centres, -radius)].T
        self._block(self._cells(x[:, None] + across * self._cell, y[:, None] + down * self._cell), obstacle)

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
        if not len(allowed := np.flatnonzero(worst <= over)):
            return None
        best = allowed[costs[allowed].sum(axis=1).argmin()]
        box = Box(centres[best], size, float(angles[best]), bool(worst[best] >= Obstacle.CURVE))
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
        corners = np.concatenate([low, high + 1], axis=2).tolist()
        for row, choices in enumerate(corners):
            box = None
            for choice, (left, top, right, bottom) in enumerate(choices):
                if self._map[top:bottom, left:right].max() > Obstacle.NEAR:
                    continue
                leader = None
                if gap:
                    distances = radii[row] + np.linspace(0, gap, 2 + int(gap / self._cell))
                    path = centres[row] + distances[:, None] * DIRECTIONS[choice]
                    if self._map.take(crossed := self._cells(*path[2:].T)).max() > Obstacle.CURVE:
                        continue
                    self._block(crossed, Obstacle.MARKER)
                    leader = path[[0, -1]]
                self._map[top:bottom, left:right] = Obstacle.LABEL
                box = Box(places[row, choice], sizes[row], leader=leader)
                break
            yield box

    def with_room(self, centres: Floats, distance: float) -> Indices:
        """Return the centres that have an empty cell at `distance`. This is quick for any number of them."""
        x, y = (centres[:, axis, None] + distance * DIRECTIONS[:8, axis] for axis in (0, 1))
        return np.flatnonzero((self._map.take(self._cells(x, y)) <= Obstacle.NEAR).any(axis=1))

    def _block(self, cells: Indices, obstacle: Obstacle) -> None:
        self._map.put(cells, np.maximum(self._map.take(cells), np.uint8(obstacle)))

    def _cells(self, x: Floats, y: Floats) -> Indices:
        column, row = ((part / self._cell).astype(np.intp) for part in (x, y))
        return row.clip(0, self._last[1]) * self._map.shape[1] + column.clip(0, self._last[0])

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
