"""Lines, filled regions, shaded fields and tags of plain text, for any layer or overlay."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from pyqtgraph import arrayToQPath
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath, QPen

from svmstudio.analysis.field.contours import Curves, Field
from svmstudio.common.arrays import Floats
from svmstudio.common.wording import one_line
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.pyqtgraph_private import draw_all
from svmstudio.figure.paint.theme import Theme, tint

DASH, GAP = 4.5, 3.0
"""The lengths of a dash and of a gap, as multiples of the line's width."""
SEGMENTS_PER_CALL, VERTICES_PER_PATH, VERTICES_PER_FILL = 2000, 500, 12_000
TILE_CELLS = 96
OVERLAP = 0.2
"""Segments overlap by this many pixels, because segments that only touch leave a pale seam.

Dimmed ones do not, because each overlap would be a dark bead.
"""


@dataclass(frozen=True)
class Line:
    colour: str
    width: float
    dashed: bool = False
    opacity: float = 1.0

    def pen(self) -> QPen:
        pen = QPen(tint(self.colour, self.opacity), self.width)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap if self.dashed else Qt.PenCapStyle.RoundCap)
        if self.dashed:
            pen.setDashPattern([DASH, GAP])
        return pen


def stroke(painter: QPainter, drawing: Drawing, curves: Curves, line: Line) -> None:
    """Draw `curves`, given in the data's units."""
    curves, pen = curves.mapped(drawing.frame.to_pixels), line.pen()
    if drawing.vector:
        for first in range(0, len(curves) - 1, VERTICES_PER_PATH):
            drawing.progress(None)
            part = slice(first, first + VERTICES_PER_PATH + 1)
            painter.strokePath(_path(Curves(curves.points[part], curves.joined[part])), pen)
    elif curves.joined.any():
        # Separate solid segments take a fifth of the time of a wide or dashed path.
        pen.setStyle(Qt.PenStyle.SolidLine)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        painter.setPen(pen)
        segments = _segments(curves, line, OVERLAP if painter.opacity() == 1 else 0)
        for first in range(0, len(segments), SEGMENTS_PER_CALL):
            drawing.progress(None)
            draw_all(painter.drawLines, QLineF, segments[first : first + SEGMENTS_PER_CALL])


def _segments(curves: Curves, line: Line, overlap: float) -> Floats:
    """Return the segments to draw, as rows of x₁, y₁, x₂, y₂."""
    points = curves.points[:, 0] + 1j * curves.points[:, 1]
    steps = points[1:] - points[:-1]
    drawn = curves.joined[:-1] & (steps != 0)
    starts, steps = points[:-1][drawn], steps[drawn]
    lengths = np.abs(steps)
    directions = steps / lengths
    if line.dashed and len(starts):
        dash, period = DASH * line.width, (DASH + GAP) * line.width
        along = np.concatenate([[0], np.cumsum(lengths)])
        dashes = np.arange(0, along[-1], period)
        cuts = np.sort(np.concatenate([along, dashes, np.minimum(dashes + dash, along[-1])]))
        inked = ((cuts[:-1] + cuts[1:]) / 2 % period < dash) & (cuts[1:] > cuts[:-1])
        begins, lengths = cuts[:-1][inked], np.diff(cuts)[inked]
        index = np.searchsorted(along, begins, "right") - 1
        directions = directions[index]
        starts = starts[index] + directions * (begins - along[index])
    ends = np.empty((len(starts), 2), complex)
    ends[:, 0], ends[:, 1] = starts - overlap * directions, starts + (lengths + overlap) * directions
    return ends.view(float)


def _path(curves: Curves) -> QPainterPath:
    return arrayToQPath(*curves.points.T, connect=curves.joined, finiteCheck=False)


def fill_zones(
    painter: QPainter, drawing: Drawing, field: Field, zones: Sequence[tuple[float, float, QColor]]
) -> None:
    """For each (low, high, colour), fill where `field` is between the two."""
    regions = [(field.region(low, high), colour) for low, high, colour in zones if colour.alpha()]
    intricate = any(len(region) > VERTICES_PER_FILL for region, _ in regions)
    if intricate and max(field.values.shape) > TILE_CELLS + 1:
        for tile in field.tiles(TILE_CELLS):
            drawing.progress(None)
            fill_zones(painter, drawing, tile, zones)
        return
    # Without antialiasing, neighbouring regions meet with no seam, and a pale tint shows no jagged edge.
    smooth = painter.testRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for region, colour in regions:
        if len(region):
            outline = region.straightened() if drawing.vector else region
            painter.fillPath(_path(outline.mapped(drawing.frame.to_pixels)), colour)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)


def shade(painter: QPainter, drawing: Drawing, field: Field, palette: NDArray[np.uint32]) -> None:
    """Show `field`, on an even grid, as an image: values from 0 to 1 run through the ARGB `palette`."""
    known = np.isfinite(field.values)
    steps = np.rint(np.where(known, field.values, 0).clip(0, 1) * (len(palette) - 1)).astype(np.intp)
    colours = np.ascontiguousarray((palette[steps] * known)[::-1])
    rows, columns = colours.shape
    image = QImage(colours.data, columns, rows, QImage.Format.Format_ARGB32)
    first, last = drawing.frame.to_pixels(
        np.array([[field.xs[0], field.ys[-1]], [field.xs[-1], field.ys[0]]])
    )
    half = (last - first) / (columns - 1, rows - 1) / 2
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(
        QRectF(QPointF(*(first - half)), QPointF(*(last + half))),
        image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied),
    )


def elided(text: str, font: QFont, width: float) -> str:
    return QFontMetricsF(font).elidedText(one_line(text[:1000]), Qt.TextElideMode.ElideRight, width)


def tag_rect(text: str, font: QFont, centre: QPointF) -> QRectF:
    metrics = QFontMetricsF(font)
    rect = QRectF(0, 0, metrics.horizontalAdvance(text) + 0.7 * metrics.height(), 1.15 * metrics.height())
    rect.moveCenter(centre)
    return rect


def paint_tag(painter: QPainter, theme: Theme, rect: QRectF, text: str, font: QFont, colour: str) -> None:
    """Draw `text` on a rounded patch of background, so that it is legible over curves and points."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tint(theme.paper, 0.92))
    painter.drawRoundedRect(rect, rect.height() / 3, rect.height() / 3)
    painter.setFont(font)
    painter.setPen(tint(colour, 1))
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
