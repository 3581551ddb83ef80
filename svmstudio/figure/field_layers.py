"""The layers that show f over the plane. They make up the backdrop, which a worker paints."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from svmstudio.analysis.contours import Field
from svmstudio.figure.drawing import Drawing
from svmstudio.figure.margin_labels import label_place
from svmstudio.figure.strokes import Line, fill_zones, shade, stroke
from svmstudio.figure.text import paint_tag, tag_rect
from svmstudio.figure.theme import Theme, tint

BAND_OPACITY, VEIL_OPACITY = 0.1, 0.3
MOST_INK = 0.04
"""The share of the view that the boundary may cover before it is drawn thinner."""
MARGINS = ((-1.0, "−1"), (1.0, "+1"))


def boundary_line(theme: Theme) -> Line:
    return Line(theme.ink, theme.boundary_width)


def margin_line(theme: Theme, class_index: int) -> Line:
    return Line(theme.class_inks[class_index], theme.line_width, dashed=True)


def paint_regions(painter: QPainter, drawing: Drawing) -> None:
    if drawing.field is None or "field" in drawing.layers:
        return
    theme, edge = drawing.theme, 1 if "band" in drawing.layers else 0
    negative, positive = map(tint, theme.classes[:2], theme.region_opacities)
    fill_zones(painter, drawing, drawing.field, [(-np.inf, -edge, negative), (edge, np.inf, positive)])


def paint_band(painter: QPainter, drawing: Drawing) -> None:
    if drawing.field is None:
        return
    theme = drawing.theme
    if "field" in drawing.layers:
        fill_zones(painter, drawing, drawing.field, [(-1, 1, tint(theme.paper, VEIL_OPACITY))])
    elif "regions" in drawing.layers:
        negative, positive = map(tint, theme.classes[:2], theme.band_opacities)
        fill_zones(painter, drawing, drawing.field, [(-1, 0, negative), (0, 1, positive)])
    else:
        fill_zones(painter, drawing, drawing.field, [(-1, 1, tint(theme.muted, BAND_OPACITY))])


def paint_graded(painter: QPainter, drawing: Drawing) -> None:
    if field := drawing.field:
        # The scale is fixed, so that one shade means one value of f in every picture.
        squashed = np.where(np.isfinite(field.values), (1 + np.tanh(field.values / 2.5)) / 2, np.nan)
        shade(painter, drawing, Field(field.xs, field.ys, squashed), _palette(drawing.theme))


def graded_colour(theme: Theme, share: float) -> QColor:
    """From the negative class's deepest shade at −1 to the positive class's at 1."""
    return tint(theme.classes[share > 0], abs(share) * theme.field_opacities[share > 0])


@lru_cache(maxsize=8)
def _palette(theme: Theme) -> NDArray[np.uint32]:
    return np.array(
        [graded_colour(theme, share).rgba() for share in np.linspace(-1, 1, 255).tolist()], np.uint32
    )


def paint_boundary(painter: QPainter, drawing: Drawing) -> None:
    if drawing.field:
        curves, line = drawing.field.curves(0), boundary_line(drawing.theme)
        # At full width, a boundary that winds round hundreds of points would bury them.
        cell = (drawing.field.xs[1] - drawing.field.xs[0]) / drawing.frame.pixel_size[0]
        inked = (len(curves) + 1) * cell * line.width / (drawing.frame.width * drawing.frame.height)
        thinning = min(max(MOST_INK / inked, 0.45), 1)
        stroke(painter, drawing, curves, replace(line, width=line.width * thinning))


def paint_margins(painter: QPainter, drawing: Drawing) -> None:
    if drawing.field is None or drawing.solution is None:
        return
    theme, font = drawing.theme, drawing.theme.font(drawing.theme.tick_size, bold=True)
    for class_index, (level, _) in enumerate(MARGINS):
        stroke(painter, drawing, drawing.field.curves(level), margin_line(theme, class_index))
    taken = drawing.frame.to_pixels(drawing.solution.points)
    for (level, text), colour in zip(MARGINS, theme.class_inks, strict=False):
        if (place := label_place(drawing.frame, drawing.field, level, taken, theme.tick_size)) is not None:
            paint_tag(painter, theme, tag_rect(text, font, QPointF(*place)), text, font, colour)
            taken = np.vstack([taken, place])
