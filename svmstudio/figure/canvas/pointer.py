"""What the mouse and the selection add to the canvas. None of it is exported."""

from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from svmstudio.common.arrays import Floats, Indices
from svmstudio.common.dates import date_text
from svmstudio.common.wording import styled
from svmstudio.figure.canvas.notes import Handle, outlines
from svmstudio.figure.canvas.probes import answer_shown
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.markers import Glyph, stamp
from svmstudio.figure.paint.strokes import Line, elided, paint_tag, tag_rect
from svmstudio.figure.paint.theme import tint

GRAB_RADIUS = 2.0
"""This is a multiple of the marker's radius."""
SPOT_COLOUR = "#f0203c"


def distances(drawing: Drawing, pixel: QPointF) -> Floats:
    x, y = drawing.pixels.T
    return np.sqrt((x - pixel.x()) ** 2 + (y - pixel.y()) ** 2)


def point_under(drawing: Drawing, pixel: QPointF) -> int | None:
    """Return the nearest point within reach. If several coincide, return the one that is drawn on top."""
    if not len(drawing.scene):
        return None
    away = distances(drawing, pixel)
    nearest = len(away) - 1 - int(away[::-1].argmin())
    reach = GRAB_RADIUS * drawing.theme.marker_radius * max(drawing.marker_scale, 0.6)
    return nearest if away[nearest] <= reach else None


def readout(drawing: Drawing, pixel: QPointF) -> str:
    """Describe the coordinates and the machine's output at `pixel`, or at the point under it."""
    frame, font = drawing.frame, drawing.theme.font()
    index = point_under(drawing, pixel)
    place = frame.to_data(pixel.toTuple()) if index is None else drawing.scene.points[index]
    parts = []
    scene = drawing.scene
    for name, value, step, dated in zip(
        scene.axis_names, place, frame.pixel_size, scene.date_axes, strict=True
    ):
        decimals = -int(np.floor(np.log10(step)))
        digits = np.clip(np.log10(max(abs(value), step)) + decimals + 1, 1, 16)
        style = f"z.{max(decimals, 0)}f" if -9 < decimals < 9 and abs(value) < 1e12 else f".{int(digits)}g"
        text = date_text(value, step) if dated else styled(value, style)
        parts.append(f"{elided(name, font, frame.width / 6)} = {text}")
    if description := answer_shown(drawing):
        parts.append(elided(description.readout(place), font, frame.width / 2.5))
    return "    ".join(parts)


@dataclass
class Pointer:
    """The selection and the mouse's tools. Positions are in the frame's pixels."""

    selection: Indices = field(default_factory=lambda: np.empty(0, np.intp))
    hover: QPointF | None = None
    rubber_band: QRectF | None = None
    brush: QPointF | None = None
    brush_radius: float = 0.0
    crosshair: QPointF | None = None
    picked: Handle | None = None
    """The selected annotation."""
    spot: QPointF | None = None
    """Where the presenter's pointer is."""

    def paint_halos(self, painter: QPainter, drawing: Drawing) -> None:
        if self.picked:
            area = QPainterPath()
            for handle, outline in outlines(drawing):
                area |= outline if handle[:2] == self.picked[:2] else QPainterPath()
            painter.fillPath(area, tint(drawing.theme.selection, 0.45))
        selected = self.selection[self.selection < len(drawing.scene)]
        hovered = None if self.hover is None else point_under(drawing, self.hover)
        if len(selected) or hovered is not None:
            theme = drawing.theme
            radius = theme.marker_radius * (2.2 * drawing.marker_scale + 0.6)
            for indices, opacity in ((selected, 0.7), ([] if hovered is None else [hovered], 0.3)):
                halo = Glyph("circle", radius, theme.selection, opacity=opacity)
                stamp(painter, drawing, drawing.pixels[indices], (halo,))

    def paint_tools(self, painter: QPainter, drawing: Drawing) -> None:
        theme = drawing.theme
        if self.rubber_band is not None or self.brush is not None:
            painter.setPen(Line(theme.muted, theme.hairline_width).pen())
            painter.setBrush(tint(theme.selection, 0.14))
        if self.rubber_band is not None:
            painter.drawRect(self.rubber_band)
        if self.brush is not None:
            painter.drawEllipse(self.brush, self.brush_radius, self.brush_radius)
        if self.crosshair is not None:
            arms = [QPointF(*way) * theme.marker_radius for way in ((1, 0), (0, 1), (-1, 0), (0, -1))]
            for colour, width in ((theme.paper, 3.5), (theme.ink, 1.4)):
                painter.setPen(Line(colour, width * theme.line_width).pen())
                for arm in arms:
                    painter.drawLine(self.crosshair + arm, self.crosshair + arm * 3)
        if self.spot is not None:
            Glyph("circle", 3.4 * theme.marker_radius, SPOT_COLOUR, opacity=0.2).paint(painter, self.spot)
            ring = Glyph("circle", 3.4 * theme.marker_radius, None, SPOT_COLOUR, theme.boundary_width)
            ring.paint(painter, self.spot)
        if self.hover is not None:
            text, font = readout(drawing, self.hover), theme.font()
            rect = tag_rect(text, font, QPointF())
            rect.moveBottomLeft(QPointF(6, drawing.frame.height - 6))
            if rect.adjusted(-20, -20, 20, 20).contains(self.hover):
                rect.moveTop(6)
            paint_tag(painter, theme, rect, text, font, theme.ink)
