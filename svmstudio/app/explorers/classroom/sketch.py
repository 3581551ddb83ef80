"""Straight lines, polygons and tags on the canvas. Places are in the data's units."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from svmstudio.common.arrays import Floats
from svmstudio.figure.canvas.measure_layers import segments_within
from svmstudio.figure.charts.marks import Colour, Stroked, colour_in
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.strokes import paint_tag, stroke, tag_rect
from svmstudio.machines import Model


def unscaled(model: Model, places: Floats) -> Floats:
    """From the space that the model sees to the data's units."""
    return places * model.scaling.deviation + model.scaling.mean if model.scaling else places


def paint_segments(painter: QPainter, drawing: Drawing, starts: Floats, ends: Floats, style: Stroked) -> None:
    stroke(painter, drawing, segments_within(drawing.frame, starts, ends), style.line(drawing.theme))


def paint_line(painter: QPainter, drawing: Drawing, ends: Floats, style: Stroked) -> None:
    """The whole line through the two `ends`."""
    frame = drawing.frame
    along = (ends[1] - ends[0]) / frame.extent
    along /= np.hypot(*along)
    nearest = ends[0] + ((frame.centre - ends[0]) / frame.extent @ along) * along * frame.extent
    reach = along * frame.extent
    paint_segments(painter, drawing, np.array([nearest - reach]), np.array([nearest + reach]), style)


def paint_words(painter: QPainter, drawing: Drawing, pixel: Floats, text: str, colour: Colour) -> None:
    """`text` centred on `pixel`, and kept in view."""
    theme = drawing.theme
    font = theme.font(bold=True)
    rect = tag_rect(text, font, QPointF())
    half = np.array([rect.width(), rect.height()]) / 2 + 4
    rect.moveCenter(QPointF(*np.maximum(half, np.minimum(pixel, drawing.frame.size - half))))
    paint_tag(painter, theme, rect, text, font, colour_in(theme, colour))
