"""Marks a signed weight on each point: a disc where it is positive, a ring where it is negative."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from svmstudio.common.arrays import Floats
from svmstudio.common.wording import styled
from svmstudio.figure.drawing import Drawing
from svmstudio.figure.markers import Glyph, stamp
from svmstudio.figure.text import paint_tag, tag_rect

STEPS = 8
LABELLED = 6


def paint_weights(weights: Floats, painter: QPainter, drawing: Drawing) -> None:
    """The area beyond the marker grows with the weight's size, and the largest carry their values."""
    if len(weights) != len(drawing.scene):
        return
    theme, sizes = drawing.theme, np.abs(weights)
    steps = np.rint(sizes / sizes.max() * STEPS).astype(np.intp)
    radii = theme.marker_radius * max(drawing.marker_scale, 0.6) * np.sqrt(1.5 + 1.3 * np.arange(STEPS + 1))
    plus, minus = theme.accents[:2]
    glyphs = [Glyph("circle", float(radius), plus, opacity=0.35) for radius in radii]
    glyphs += [Glyph("circle", float(radius), None, minus, theme.line_width) for radius in radii]
    shown = np.flatnonzero(steps)
    stamp(painter, drawing, drawing.pixels[shown], tuple(glyphs), (steps + len(radii) * (weights < 0))[shown])
    font, taken = theme.font(theme.tick_size), list[QRectF]()
    for index in np.argsort(-sizes)[: min(LABELLED, len(shown))]:
        (x, y), text = drawing.pixels[index], styled(weights[index], "+.2g")
        rect = tag_rect(text, font, QPointF(x, y - radii[steps[index]] - 0.8 * theme.tick_size))
        if not any(rect.intersects(other) for other in taken):
            taken.append(rect)
            paint_tag(painter, theme, rect, text, font, plus if weights[index] > 0 else minus)
