"""The marks that a chart is drawn from: curves, rules, bands, bars, dots and tags.

Unlike pyqtgraph's items, a mark is an immutable value that gives its colour by name. An export can
therefore paint it on a worker thread and in any theme.
"""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, Protocol

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from svmstudio.analysis.field.contours import Curves
from svmstudio.common.arrays import Floats
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.legend import Key
from svmstudio.figure.paint.markers import Glyph, class_glyph, stamp
from svmstudio.figure.paint.pyqtgraph_private import draw_all, polygon_through
from svmstudio.figure.paint.strokes import Line, paint_tag, stroke, tag_rect
from svmstudio.figure.paint.theme import Theme, tint

Colour = int | Literal["ink", "muted", "faint", "paper", "badge", "selection", "green", "purple"]
"""A colour is given by its name in the theme, or by the index of a class."""


def colour_in(theme: Theme, colour: Colour) -> str:
    if not isinstance(colour, str):
        return theme.classes[colour]
    accents = dict(zip(("green", "purple"), theme.accents, strict=True))
    return accents.get(colour) or getattr(theme, colour)


@dataclass(frozen=True)
class ChartArea:
    """The area inside a chart's axes. On a logarithmic scale, the drawing's frame holds logarithms."""

    drawing: Drawing
    across: AxisScale
    up: AxisScale

    def places(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        xs, ys = self.across.place(xs), self.up.place(ys)
        places = np.empty((*np.broadcast(xs, ys).shape, 2))
        places[..., 0], places[..., 1] = xs, ys
        return places.reshape(-1, 2)

    def pixels(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        return self.drawing.frame.to_pixels(self.places(xs, ys))


class Mark(Protocol):
    def paint(self, painter: QPainter, area: ChartArea) -> None: ...

    def keys(self, theme: Theme) -> Sequence[Key]: ...


def patch(colour: str, opacity: float = 1.0) -> Callable[[QPainter, QRectF], None]:
    """A legend's swatch for a filled area."""
    return lambda painter, rect: painter.fillRect(rect, tint(colour, opacity))


@dataclass(frozen=True, eq=False)
class Stroked:
    _: KW_ONLY
    colour: Colour = "ink"
    label: str = ""
    weight: float = 1.0
    """The line's width, as a multiple of the decision boundary's width."""
    dashed: bool = False
    opacity: float = 1.0

    def line(self, theme: Theme) -> Line:
        return Line(
            colour_in(theme, self.colour), self.weight * theme.boundary_width, self.dashed, self.opacity
        )

    def keys(self, theme: Theme) -> list[Key]:
        return [Key(self.label, self.line(theme))] if self.label else []


@dataclass(frozen=True, eq=False)
class Curve(Stroked):
    """One line, or one for each row of `ys`. A value that is not finite leaves a gap."""

    xs: ArrayLike
    ys: ArrayLike

    def paint(self, painter: QPainter, area: ChartArea) -> None:
        places = area.places(self.xs, self.ys)
        if len(places):
            known = np.isfinite(places).all(axis=1)
            joined = known & np.roll(known, -1)
            joined.reshape(-1, np.shape(self.ys)[-1])[:, -1] = False
            stroke(painter, area.drawing, Curves(places[known], joined[known]), self.line(area.drawing.theme))


@dataclass(frozen=True, eq=False)
class Rule(Stroked):
    """A line right across the chart at `x` or at `y`. With a `tag` at its top it makes a cursor."""

    x: float | None = None
    y: float | None = None
    tag: str = ""

    def paint(self, painter: QPainter, area: ChartArea) -> None:
        theme, (width, height) = area.drawing.theme, area.drawing.frame.size
        x, y = area.pixels(self.x or 0, self.y or 0)[0].clip(1, (width - 1, height - 1)).tolist()
        ends = ((0, y), (width, y)) if self.x is None else ((x, 0), (x, height))
        painter.setPen(self.line(theme).pen())
        painter.drawLine(QPointF(*ends[0]), QPointF(*ends[1]))
        if self.tag:
            paint_label(painter, area.drawing, ends[0], self.tag, self.colour, inset=0)


@dataclass(frozen=True, eq=False)
class Band:
    """The area between `lows` and `highs`."""

    xs: ArrayLike
    lows: ArrayLike
    highs: ArrayLike
    colour: Colour = "ink"
    label: str = ""
    opacity: float = 0.25

    def paint(self, painter: QPainter, area: ChartArea) -> None:
        lows, highs = area.pixels(self.xs, self.lows), area.pixels(self.xs, self.highs)
        known, path = np.isfinite(lows + highs).all(axis=1), QPainterPath()
        path.addPolygon(polygon_through(np.vstack([lows[known], highs[known][::-1]])))
        painter.fillPath(path, tint(colour_in(area.drawing.theme, self.colour), self.opacity))

    def keys(self, theme: Theme) -> list[Key]:
        return [Key(self.label, patch(colour_in(theme, self.colour), self.opacity))] if self.label else []


@dataclass(frozen=True, eq=False)
class Bars:
    """Bars that are centred on `xs` and reach from 0 to `heights`."""

    xs: Floats
    heights: Floats
    width: float
    colour: Colour = "ink"
    opacity: float = 1.0

    def paint(self, painter: QPainter, area: ChartArea) -> None:
        ends = np.column_stack([np.maximum(self.heights, 0), np.minimum(self.heights, 0)])
        rects = area.pixels(self.xs[:, None] + (-self.width / 2, self.width / 2), ends).reshape(-1, 4)
        rects[:, 2:] -= rects[:, :2]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # Smoothing leaves seams between bars.
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(tint(colour_in(area.drawing.theme, self.colour), self.opacity))
        draw_all(painter.drawRects, QRectF, rects)

    def keys(self, theme: Theme) -> list[Key]:
        return []


@dataclass(frozen=True, eq=False)
class Dots:
    """A scatter plot. Dots in a class's colour also take that class's marker shape."""

    xs: ArrayLike
    ys: ArrayLike
    colour: Colour = "ink"
    label: str = ""
    size: float = 0.7
    """This is a multiple of the theme's marker radius."""

    def glyph(self, theme: Theme) -> Glyph:
        if not isinstance(self.colour, str):
            return class_glyph(int(self.colour), theme, self.size)
        return Glyph("circle", self.size * theme.marker_radius, colour_in(theme, self.colour))

    def paint(self, painter: QPainter, area: ChartArea) -> None:
        stamp(painter, area.drawing, area.pixels(self.xs, self.ys), (self.glyph(area.drawing.theme),))

    def keys(self, theme: Theme) -> list[Key]:
        return [Key(self.label, self.glyph(theme))] if self.label else []


@dataclass(frozen=True)
class Tag:
    """Text centred on a place, and kept inside the chart."""

    x: float
    y: float
    text: str
    colour: Colour = "ink"

    def paint(self, painter: QPainter, area: ChartArea) -> None:
        paint_label(painter, area.drawing, area.pixels(self.x, self.y)[0], self.text, self.colour, inset=0)

    def keys(self, theme: Theme) -> list[Key]:
        return []


def paint_label(
    painter: QPainter, drawing: Drawing, pixel: ArrayLike, text: str, colour: Colour, inset: float = 4
) -> None:
    """Draw `text` centred on `pixel`, but at least `inset` pixels inside the view."""
    font = drawing.theme.font(bold=True)
    rect = tag_rect(text, font, QPointF())
    half = np.array([rect.width(), rect.height()]) / 2 + inset
    rect.moveCenter(QPointF(*np.maximum(half, np.minimum(pixel, drawing.frame.size - half))))
    paint_tag(painter, drawing.theme, rect, text, font, colour_in(drawing.theme, colour))
