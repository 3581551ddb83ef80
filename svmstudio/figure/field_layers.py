"""The layers that show f over the plane. They make up the backdrop, which a worker paints."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from svmstudio.analysis.contours import Curves, Field
from svmstudio.arrays import Floats
from svmstudio.figure.drawing import Drawing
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
    negative, positive = map(tint, theme.classes, theme.region_opacities)
    fill_zones(painter, drawing, drawing.field, [(-np.inf, -edge, negative), (edge, np.inf, positive)])


def paint_band(painter: QPainter, drawing: Drawing) -> None:
    if drawing.field is None:
        return
    theme = drawing.theme
    if "field" in drawing.layers:
        fill_zones(painter, drawing, drawing.field, [(-1, 1, tint(theme.paper, VEIL_OPACITY))])
    elif "regions" in drawing.layers:
        negative, positive = map(tint, theme.classes, theme.band_opacities)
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
        steps = np.diff(drawing.frame.to_pixels(curves.points), axis=0)[curves.joined[:-1]]
        inked = np.abs(steps).sum() * line.width / (drawing.frame.width * drawing.frame.height)
        thinning = float(np.clip(MOST_INK / (inked or 1e-9), 0.45, 1))
        stroke(painter, drawing, curves, replace(line, width=line.width * thinning))


def paint_margins(painter: QPainter, drawing: Drawing) -> None:
    if drawing.field is None or drawing.solution is None:
        return
    theme, font = drawing.theme, drawing.theme.font(drawing.theme.tick_size, bold=True)
    margins = [drawing.field.curves(level) for level, _ in MARGINS]
    for class_index, curves in enumerate(margins):
        stroke(painter, drawing, curves, margin_line(theme, class_index))
    points = drawing.solution.points
    taken = drawing.frame.to_pixels(points[:: 1 + len(points) // 200])
    for (level, text), curves, colour in zip(MARGINS, margins, theme.class_inks, strict=True):
        if (place := _label_place(drawing, curves, taken)) is not None:
            place = place + level * _step_aside(drawing, drawing.field, place)
            paint_tag(painter, theme, tag_rect(text, font, QPointF(*place)), text, font, colour)
            taken = np.vstack([taken, place])


@np.errstate(all="ignore")
def _step_aside(drawing: Drawing, field: Field, place: Floats) -> Floats:
    """How far uphill a label at `place` on a margin must go to clear the boundary, where the band is thin."""
    x, y = drawing.frame.to_data(place)
    column, row = np.searchsorted(field.xs, x), np.searchsorted(field.ys, y)
    (low_left, low_right), (high_left, high_right) = field.values[row - 1 : row + 1, column - 1 : column + 1]
    rise = np.array(
        [low_right + high_right - low_left - high_left, low_left + low_right - high_left - high_right]
    )
    slope = rise / 2 * drawing.frame.pixel_size / (field.xs[1] - field.xs[0], field.ys[1] - field.ys[0])
    steepness = np.hypot(*slope)
    return np.nan_to_num(slope / steepness * max(0, 1.5 * drawing.theme.tick_size - 1 / steepness))


def _label_place(drawing: Drawing, curves: Curves, taken: Floats) -> Floats | None:
    """The highest point of `curves` that is clear of the `taken` pixels, or else the clearest."""
    room = 2.6 * drawing.theme.tick_size
    pixels = drawing.frame.to_pixels(curves.points)
    pixels = pixels[drawing.frame.holds(pixels, room)]
    if not len(pixels):
        return None
    # The slant settles ties along a level line, where the label would jump about.
    pixels = pixels[np.argsort(pixels[:, 1] - 0.2 * pixels[:, 0])][:: 1 + len(pixels) // 32]
    clearance = ((pixels[:, :1] - taken[:, 0]) ** 2 + (pixels[:, 1:] - taken[:, 1]) ** 2).min(axis=1)
    return pixels[np.minimum(clearance, room**2).argmax()]
