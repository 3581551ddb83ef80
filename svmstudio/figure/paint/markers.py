"""The small shapes that mark points, and a way to stamp thousands of them at once."""

import cmath
import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle
from typing import Literal, cast

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap

from svmstudio.common.arrays import Floats
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.pyqtgraph_private import draw_all
from svmstudio.figure.paint.theme import LIGHT, Theme, tint

Shape = Literal["circle", "square", "badge", "triangle", "plus", "wedge", "star", "cross", "hourglass"]
OUTLINES_PER_BATCH = 100


def _around(radii: tuple[float, ...], corners: int, turn: float = 0.0) -> list[complex]:
    """Return evenly spaced corners, the first at the top, at distances that cycle through `radii`."""
    angles = (math.tau * (corner / corners + turn - 0.25) for corner in range(corners))
    return list(map(cmath.rect, cycle(radii), angles))


_PLUS = [corner * 1j**arm for arm in range(4) for corner in (1.2 - 0.45j, 1.2 + 0.45j, 0.45 + 0.45j)]
# These corners are for a radius of 1. The classes' shapes have about the same area as the circle.
POLYGONS: dict[Shape, list[complex]] = {
    "triangle": _around((1.38,), 3),
    "wedge": _around((1.38,), 3, 0.5),
    "star": _around((1.45, 0.7), 10),
    "plus": _PLUS,
    "cross": [corner * cmath.rect(1, math.tau / 8) for corner in _PLUS],
    "hourglass": [-1.05 - 1j, 1.05 - 1j, 0.35, 1.05 + 1j, -1.05 + 1j, -0.35],
}


@dataclass(frozen=True)
class Glyph:
    shape: Shape
    radius: float
    fill: str | None = None
    edge: str | None = None
    edge_width: float = 1.0
    opacity: float = 1.0

    @property
    def reach(self) -> float:
        """How far the glyph extends from its centre, along either axis."""
        corners = POLYGONS.get(self.shape, [1])
        return self.radius * max(max(abs(each.real), abs(each.imag)) for each in corners) + self.edge_width

    def path(self) -> QPainterPath:
        path, r = QPainterPath(), self.radius
        if self.shape == "square":
            half = 0.87 * r  # About the circle's area.
            path.addRect(QRectF(-half, -half, 2 * half, 2 * half))
        elif self.shape in POLYGONS:
            path.addPolygon([QPointF(r * corner.real, r * corner.imag) for corner in POLYGONS[self.shape]])
            path.closeSubpath()
        else:
            path.addEllipse(QPointF(), r, r)
        if self.shape == "badge":
            for arm in (QPointF(0.4 * r, 0.4 * r), QPointF(0.4 * r, -0.4 * r)):
                path.moveTo(-arm)
                path.lineTo(arm)
        return path

    def prepare(self, painter: QPainter) -> None:
        pen = QPen(tint(self.edge, self.opacity), self.edge_width) if self.edge else QPen(Qt.PenStyle.NoPen)
        pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
        painter.setPen(pen)
        painter.setBrush(QBrush(tint(self.fill, self.opacity)) if self.fill else QBrush())

    def paint(self, painter: QPainter, centre: QPointF) -> None:
        self.prepare(painter)
        painter.drawPath(self.path().translated(centre))


@lru_cache(maxsize=256)
def class_glyph(class_index: int, theme: Theme, scale: float = 1.0) -> Glyph:
    fill, edge = theme.marker_fills[class_index], theme.marker_edges[class_index]
    width = theme.hairline_width * min(scale, 1)
    return Glyph(cast(Shape, theme.shapes[class_index]), theme.marker_radius * scale, fill, edge, width)


def class_icon(class_index: int, theme: Theme = LIGHT) -> QIcon:
    """The class's marker, for buttons and tables."""
    glyph = class_glyph(class_index, theme)
    return QIcon(_sprites((glyph,), 64 / (2 * glyph.radius + 4)))


def stamp(
    painter: QPainter,
    drawing: Drawing,
    pixels: Floats,
    glyphs: tuple[Glyph, ...],
    which: NDArray[np.integer] | None = None,
) -> None:
    """Draw glyphs[which[i]] at each pixels[i], in order. Without `which`, draw the first glyph at all."""
    # A file must not keep the place of a point that is out of view, even under its clip.
    shown = drawing.frame.holds(
        pixels, -0.5 if drawing.vector else -2 * max(glyph.radius for glyph in glyphs)
    )
    which = np.zeros(len(pixels), int) if which is None else which
    if not shown.all():
        pixels, which = pixels[shown], which[shown]
    if drawing.vector:
        _stamp_outlines(painter, drawing, pixels, glyphs, which)
    elif len(pixels):
        ratio = painter.device().devicePixelRatioF()
        sprites = _sprites(glyphs, ratio)
        side = sprites.height()
        # A row holds centre, source rectangle, scale, rotation and opacity. Whole pixels keep it sharp.
        rows = np.empty((len(pixels), 10))
        rows[:] = (0, 0, 0, 0, side, side, 1 / ratio, 1 / ratio, 0, 1)
        rows[:, :2] = np.rint(pixels * ratio) / ratio
        rows[:, 2] = which * float(side)
        draw_all(painter.drawPixmapFragments, QPainter.PixmapFragment, rows, sprites)


def _stamp_outlines(
    painter: QPainter, drawing: Drawing, pixels: Floats, glyphs: tuple[Glyph, ...], which: NDArray[np.integer]
) -> None:
    # Each change of pen adds a group to an SVG, so equal glyphs are drawn together. They go in batches,
    # because otherwise one class would cover the other.
    paths = [glyph.path() for glyph in glyphs]
    for first in range(0, len(pixels), OUTLINES_PER_BATCH):
        drawing.progress(None)
        batch = slice(first, first + OUTLINES_PER_BATCH)
        for index in np.unique(which[batch]):
            glyphs[index].prepare(painter)
            for x, y in pixels[batch][which[batch] == index].tolist():
                painter.drawPath(paths[index].translated(x, y))


@lru_cache(maxsize=64)
def _sprites(glyphs: tuple[Glyph, ...], ratio: float) -> QPixmap:
    """Draw the glyphs in a row of equal squares, at the device pixel `ratio`. Call it on the GUI thread."""
    side = 2 * math.ceil(ratio * max(glyph.reach for glyph in glyphs))
    sprites = QPixmap(side * len(glyphs), side)
    sprites.fill(QColor(0, 0, 0, 0))
    with QPainter(sprites) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(ratio, ratio)
        for index, glyph in enumerate(glyphs):
            glyph.paint(painter, QPointF(index + 0.5, 0.5) * (side / ratio))
    return sprites
