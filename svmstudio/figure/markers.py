"""The small shapes that mark points, and a way to stamp thousands of them at once."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap

from svmstudio.arrays import Floats
from svmstudio.figure.drawing import Drawing
from svmstudio.figure.theme import LIGHT, Theme, tint

Shape = Literal["circle", "square", "diamond", "badge"]
CLASS_SHAPES: tuple[Shape, ...] = ("square", "circle")
OUTLINES_PER_BATCH = 100


@dataclass(frozen=True)
class Glyph:
    shape: Shape
    radius: float
    fill: str | None = None
    edge: str | None = None
    edge_width: float = 1.0
    opacity: float = 1.0

    def path(self) -> QPainterPath:
        path, r = QPainterPath(), self.radius
        if self.shape == "square":
            half = 0.87 * r  # About the circle's area.
            path.addRect(QRectF(-half, -half, 2 * half, 2 * half))
        elif self.shape == "diamond":
            path.addPolygon([QPointF(0, -r), QPointF(r, 0), QPointF(0, r), QPointF(-r, 0)])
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


def class_glyph(class_index: int, theme: Theme, scale: float = 1.0) -> Glyph:
    fill, edge = theme.marker_fills[class_index], theme.marker_edges[class_index]
    width = theme.hairline_width * min(scale, 1)
    return Glyph(CLASS_SHAPES[class_index], theme.marker_radius * scale, fill, edge, width)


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
    """Draw glyphs[which[i]] at each pixels[i], in order; without `which`, the first glyph at them all."""
    shown = drawing.frame.holds(pixels, -2 * max(glyph.radius for glyph in glyphs))
    which = np.zeros(len(pixels), int) if which is None else which
    if not shown.all():
        pixels, which = pixels[shown], which[shown]
    if drawing.vector:
        _stamp_outlines(painter, drawing, pixels, glyphs, which)
    elif len(pixels):
        ratio = painter.device().devicePixelRatioF()
        sprites = _sprites(glyphs, ratio)
        side = sprites.height()
        fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
        fragments.resize(len(pixels))
        # Each row: centre, source rectangle, scale, rotation, opacity. Whole pixels keep sprites sharp.
        rows = fragments.ndarray()
        rows[:] = (0, 0, 0, 0, side, side, 1 / ratio, 1 / ratio, 0, 1)
        rows[:, :2] = np.rint(pixels * ratio) / ratio
        rows[:, 2] = which * float(side)
        painter.drawPixmapFragments(*fragments.drawargs(), sprites)  # type: ignore[call-arg]


def _stamp_outlines(
    painter: QPainter, drawing: Drawing, pixels: Floats, glyphs: tuple[Glyph, ...], which: NDArray[np.integer]
) -> None:
    # Every change of pen costs an SVG a group, so like glyphs go together; in batches, or one class would
    # bury the other.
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
    """The glyphs side by side in equal squares, at `ratio` device pixels to a pixel. GUI thread only."""
    side = 2 * math.ceil(ratio * max(glyph.radius + glyph.edge_width for glyph in glyphs))
    sprites = QPixmap(side * len(glyphs), side)
    sprites.fill(QColor(0, 0, 0, 0))
    with QPainter(sprites) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(ratio, ratio)
        for index, glyph in enumerate(glyphs):
            glyph.paint(painter, QPointF(index + 0.5, 0.5) * (side / ratio))
    return sprites
