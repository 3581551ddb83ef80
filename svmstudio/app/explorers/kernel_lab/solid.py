"""Feature space in three dimensions, drawn with a plain painter so that it exports like any plot.

The view is orthographic and the three planes are level, so painting slab by slab hides things correctly.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from svmstudio.analysis.field.contours import Curves
from svmstudio.analysis.kernel_lab.feature_space import Lift
from svmstudio.common.arrays import Floats, Mask
from svmstudio.figure.canvas.field_layers import boundary_line, margin_line
from svmstudio.figure.canvas.point_layers import support_ring
from svmstudio.figure.charts.marks import ChartArea, patch
from svmstudio.figure.paint.legend import Key
from svmstudio.figure.paint.markers import Glyph, class_glyph, stamp
from svmstudio.figure.paint.strokes import Line, paint_tag, stroke, tag_rect
from svmstudio.figure.paint.theme import Theme, tint
from svmstudio.machines import Role

HALF_SIDE, HALF_HEIGHT = 1.08, 0.85
"""These are the dimensions of the box that the planes span and the points fill."""
RADIUS = 1.62
PLANE_OPACITIES = (0.1, 0.16, 0.1)
CORNERS = HALF_SIDE * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)], float)


@dataclass(frozen=True)
class Camera:
    """The angles are in degrees. From above, at a turn of 0, the plane looks as it does on the canvas."""

    turn: float = 25.0
    tilt: float = 10.0

    def moved(self, turn: float, tilt: float) -> "Camera":
        return Camera((self.turn + turn) % 360, min(max(self.tilt + tilt, -90.0), 90.0))

    @cached_property
    def axes(self) -> Floats:
        """The directions to the right, upwards and towards the viewer, as the columns of a matrix."""
        turn, tilt = math.radians(self.turn), math.radians(self.tilt)
        right = np.array([math.cos(turn), -math.sin(turn), 0])
        away = np.array([math.sin(turn), math.cos(turn), 0])
        up = away * math.sin(tilt) + (0, 0, math.cos(tilt))
        return np.column_stack([right, up, np.cross(right, up)])


class LiftBox:
    """Fits the lifted points into the box. They first rise by f, and then slide to u₁ and u₂."""

    def __init__(self, lift: Lift) -> None:
        self.lift, self.margin = lift, 1 / lift.projection.solution.w_norm
        plane, sideways, heights = lift.points[:, :2], lift.points[:, 2:4], lift.points[:, 4]
        # Turning u about the upright axis changes no distance, and keeps the slide short.
        left, _, right = np.linalg.svd(sideways.T @ plane)
        self.turning = left @ right
        sideways = sideways @ self.turning
        self._middle = (sideways.min(axis=0) + sideways.max(axis=0)) / 2
        self._width = float(np.ptp(sideways, axis=0).max()) / 2 or self.margin
        low, high = min(heights.min(), -self.margin), max(heights.max(), self.margin)
        self._level, self._height = (low + high) / 2, (high - low) / 2 / HALF_HEIGHT

    @property
    def stretch(self) -> float:
        """How much taller a length is drawn along w than across it."""
        return self._width / self._height

    def heights(self, distances: Floats, amount: float) -> Floats:
        return min(1, 2 * amount) * (distances - self._level) / self._height

    def places(self, rows: Floats, amount: float) -> Floats:
        slid, sideways = max(0, 2 * amount - 1), (rows[:, 2:4] @ self.turning - self._middle) / self._width
        return np.column_stack([(1 - slid) * rows[:, :2] + slid * sideways, self.heights(rows[:, 4], amount)])


@dataclass(frozen=True, eq=False)
class Solid:
    """A mark that fills its chart with the 3D view."""

    box: LiftBox
    camera: Camera
    amount: float
    with_mesh: bool
    selected: Mask

    def pixels(self, places: Floats, size: tuple[float, float]) -> Floats:
        unit = min(size[0] / (2 * RADIUS), size[1] / (2 * self._half_height))
        return np.divide(size, 2) + places @ self.camera.axes[:, :2] * (unit, -unit)

    @property
    def _sides(self) -> tuple[int, int]:
        return self.box.lift.projection.solution.classes

    @property
    def _half_height(self) -> float:
        tilt = math.radians(abs(self.camera.tilt))
        return max(1.3, 1.03 * (HALF_HEIGHT * math.cos(tilt) + math.sqrt(2) * HALF_SIDE * math.sin(tilt)))

    def paint(self, painter: QPainter, area: ChartArea) -> None:
        margins = self.box.margin * np.array([-1.0, 0.0, 1.0])
        edges, slabs = np.array([-np.inf, *margins, np.inf]), [0, 1, 2, 3]
        for slab in slabs if self.camera.tilt >= 0 else slabs[::-1]:
            self._paint_slab(painter, area, edges[slab], edges[slab + 1])
            if 0 <= (plane := slab - (self.camera.tilt < 0)) < 3:
                self._paint_plane(painter, area, plane, margins[plane])
        self._paint_compass(painter, area)

    def keys(self, theme: Theme) -> list[Key]:
        return [
            Key("f = −1", margin_line(theme, self._sides[0])),
            Key("Separating plane", patch(theme.muted, 2 * PLANE_OPACITIES[1])),
            Key("f = +1", margin_line(theme, self._sides[1])),
            Key("Boundary", boundary_line(theme)),
        ]

    def _paint_slab(self, painter: QPainter, area: ChartArea, low: float, high: float) -> None:
        drawing, theme, lift = area.drawing, area.drawing.theme, self.box.lift
        if self.with_mesh:
            middles = (lift.mesh.points[:, 4] + np.roll(lift.mesh.points[:, 4], -1)) / 2
            within = Curves(lift.mesh.points, lift.mesh.joined & (low < middles) & (middles <= high))
            self._stroke_lifted(painter, area, within, Line(theme.muted, theme.hairline_width, opacity=0.4))
        # A point on a margin counts as being on the viewer's side of it, whatever its rounding.
        heights = lift.points[:, 4] + math.copysign(1e-6, self.camera.tilt) * self.box.margin
        chosen = np.flatnonzero((low < heights) & (heights <= high))
        places = self.box.places(lift.points[chosen], self.amount)
        order = np.argsort(places @ self.camera.axes[:, 2])
        pixels, chosen = self.pixels(places[order], drawing.frame.size), chosen[order]
        scale, solution = 0.85 if len(lift.points) <= 500 else 0.5, lift.projection.solution
        halo = Glyph("circle", 2.2 * theme.marker_radius, theme.selection, opacity=0.7)
        stamp(painter, drawing, pixels[self.selected[chosen]], (halo,))
        glyphs = tuple(class_glyph(side, theme, scale) for side in self._sides)
        stamp(painter, drawing, pixels, glyphs, (solution.labels[lift.shown[chosen]] > 0).astype(int))
        ringed = solution.roles[lift.shown[chosen]] == Role.ON_MARGIN
        stamp(painter, drawing, pixels[ringed], (support_ring(theme, scale),))

    def _paint_plane(self, painter: QPainter, area: ChartArea, index: int, distance: float) -> None:
        theme = area.drawing.theme
        corners = np.column_stack([CORNERS, self.box.heights(np.full(5, distance), self.amount)])
        line = (
            margin_line(theme, self._sides[index // 2]) if index != 1 else Line(theme.muted, theme.line_width)
        )
        painter.setPen(line.pen())
        painter.setBrush(tint(line.colour, PLANE_OPACITIES[index] * min(1, 0.3 + 2 * self.amount)))
        painter.drawPolygon(
            [QPointF(x, y) for x, y in self.pixels(corners, area.drawing.frame.size).tolist()]
        )
        if index == 1:
            self._stroke_lifted(painter, area, self.box.lift.levels[1], boundary_line(theme))

    def _stroke_lifted(self, painter: QPainter, area: ChartArea, curves: Curves, line: Line) -> None:
        """Draw only the parts inside the box, since far from the points a curve's image can leave it."""
        places, frame = self.box.places(curves.points, self.amount), area.drawing.frame
        inside = (np.abs(places) <= (HALF_SIDE, HALF_SIDE, 1.25 * HALF_HEIGHT)).all(axis=1)
        joined = curves.joined & inside & np.roll(inside, -1)
        kept = joined | np.roll(joined, 1)
        curves = Curves(frame.to_data(self.pixels(places[kept], frame.size)), joined[kept])
        stroke(painter, area.drawing, curves, line)

    def _paint_compass(self, painter: QPainter, area: ChartArea) -> None:
        theme, font = area.drawing.theme, area.drawing.theme.font(area.drawing.theme.tick_size)
        ways, names = np.eye(3), ["x₁", "x₂", "f/‖w‖"]
        if self.amount == 1:
            count = len(self.box.lift.projection.sums)
            ways[:2, :2], names[:2] = self.box.turning, ("u₁" * (count > 0), "u₂" * (count > 1))
        elif self.amount > 0.5:
            names[:2] = "", ""
        length = 2.2 * theme.text_size
        origin = QPointF(1.8 * length, area.drawing.frame.height - 1.3 * length)
        for (x, y), name in zip((length * ways @ self.camera.axes[:, :2]).tolist(), names, strict=True):
            if name and (drawn := math.hypot(x, y)) > length / 10:
                painter.setPen(Line(theme.ink, theme.line_width).pen())
                painter.drawLine(origin, origin + QPointF(x, -y))
                place = origin + QPointF(x, -y) * (1 + 0.9 * theme.text_size / drawn)
                paint_tag(painter, theme, tag_rect(name, font, place), name, font, theme.ink)
