"""The layers that show f over the plane. They make up the backdrop, which a worker paints."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QPainter

from svmstudio.analysis.field.contours import Curves, Field
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.strokes import Line, fill_zones, shade, stroke
from svmstudio.figure.paint.theme import Theme, blend, tint
from svmstudio.machines import NEGATIVE, POSITIVE, ClassPair, Description

BAND_OPACITY, VEIL_OPACITY = 0.1, 0.3
MAX_BOUNDARY_COVER = 0.032
"""The share of the view that the boundary may cover before it is drawn thinner."""


def boundary_line(theme: Theme) -> Line:
    return Line(theme.ink, theme.boundary_width)


def margin_line(theme: Theme, class_index: int) -> Line:
    return Line(theme.class_inks[class_index], theme.line_width, dashed=True)


def _tints(drawing: Drawing, description: Description, opacities: tuple[float, ...]) -> list[QColor]:
    """Return the tints of the negative side and of the positive side."""
    sides = zip(description.sides, description.tinted, strict=True)
    return [_tint(drawing, side, opacities[side] * tinted) for side, tinted in sides]


def _tint(drawing: Drawing, class_index: int, opacity: float) -> QColor:
    """On screen nothing lies under a tint, so mix it with the background and paint it opaque."""
    colour = drawing.theme.classes[class_index]
    return tint(colour, opacity) if drawing.vector else QColor(blend(drawing.theme.paper, colour, opacity))


def paint_regions(painter: QPainter, drawing: Drawing) -> None:
    description, theme = drawing.description, drawing.theme
    if description is None or "field" in drawing.drawn:
        return
    if drawing.field:
        edge = description.edge if "band" in drawing.drawn else 0
        negative, positive = _tints(drawing, description, theme.region_opacities)
        fill_zones(painter, drawing, drawing.field, [(-np.inf, -edge, negative), (edge, np.inf, positive)])
    elif drawing.votes:
        for place, region in drawing.votes.regions.items():
            winner = description.present[place]
            colour = _tint(drawing, winner, theme.region_opacities[winner])
            fill_zones(painter, drawing, region, [(0, np.inf, colour)])


def paint_band(painter: QPainter, drawing: Drawing) -> None:
    description, theme = drawing.description, drawing.theme
    if drawing.field is None or description is None:
        return
    edge = description.edge
    if "field" in drawing.drawn:
        zones = [(-edge, edge, tint(theme.paper, VEIL_OPACITY))]
    elif "regions" in drawing.drawn:
        negative, positive = _tints(drawing, description, theme.band_opacities)
        zones = [(-edge, 0, negative), (0, edge, positive)]
    else:
        zones = [(-edge, edge, tint(theme.muted, BAND_OPACITY))]
    fill_zones(painter, drawing, drawing.field, zones)


def paint_graded(painter: QPainter, drawing: Drawing) -> None:
    if (field := drawing.field) and (description := drawing.description):
        # A classifier's scale is fixed, so that one shade means one value of f in every picture.
        shares = np.tanh(field.values / (2.5 * description.shade_unit))
        squashed = np.where(np.isfinite(field.values), (1 + shares) / 2, np.nan)
        shade(
            painter, drawing, Field(field.xs, field.ys, squashed), _palette(drawing.theme, description.sides)
        )


def graded_colour(theme: Theme, share: float, sides: ClassPair = (NEGATIVE, POSITIVE)) -> QColor:
    """Return the shade for `share`, which runs from −1 (deepest negative) to 1 (deepest positive)."""
    side = sides[share > 0]
    return tint(theme.classes[side], abs(share) * theme.field_opacities[side])


@lru_cache(maxsize=8)
def _palette(theme: Theme, sides: ClassPair) -> NDArray[np.uint32]:
    shares = np.linspace(-1, 1, 255).tolist()
    return np.array([graded_colour(theme, share, sides).rgba() for share in shares], np.uint32)


def paint_boundary(painter: QPainter, drawing: Drawing) -> None:
    field, votes, theme = drawing.field, drawing.votes, drawing.theme
    if votes:
        line = Line(theme.muted, theme.hairline_width, opacity=0.55) if field else boundary_line(theme)
        _stroke_thinning(painter, drawing, votes.borders, line)
    if field:
        _stroke_thinning(painter, drawing, field.curves(0), boundary_line(theme))


def _stroke_thinning(painter: QPainter, drawing: Drawing, curves: Curves, line: Line) -> None:
    """Draw a long boundary thinner, because at full width it would hide the points that it winds round."""
    chords = np.diff(curves.points, axis=0)[curves.joined[:-1]] / drawing.frame.pixel_size
    inked = (np.hypot(*chords.T).sum() + 1) * line.width / (drawing.frame.width * drawing.frame.height)
    thinning = min(max(MAX_BOUNDARY_COVER / inked, 0.45), 1)
    stroke(painter, drawing, curves, replace(line, width=line.width * thinning))


def paint_margins(painter: QPainter, drawing: Drawing) -> None:
    field, description = drawing.field, drawing.description
    if field is None or description is None or not description.edge:
        return
    theme = drawing.theme
    levels = (-description.edge, description.edge)
    for level, side in zip(levels, description.sides, strict=True):
        stroke(painter, drawing, field.curves(level), margin_line(theme, side))
