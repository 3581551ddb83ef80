"""Functions over the plane, sampled on the worker and drawn on the canvas."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from svmstudio.analysis.field.contours import Field
from svmstudio.analysis.field.sampling import sample_field, sample_function
from svmstudio.common.arrays import Floats
from svmstudio.common.progress import Progress
from svmstudio.common.wording import styled
from svmstudio.figure.canvas.equations import level_label
from svmstudio.figure.canvas.field_layers import paint_boundary, paint_graded
from svmstudio.figure.canvas.placer import Placer
from svmstudio.figure.canvas.point_layers import paint_outliers
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.frame import Frame
from svmstudio.figure.paint.legend import Key
from svmstudio.figure.paint.markers import Glyph
from svmstudio.figure.paint.strokes import Line, shade, stroke
from svmstudio.figure.paint.theme import Theme, tint
from svmstudio.machines import Solution

OnGrid = Callable[[Floats, Floats, Progress], Floats]
Keys = Callable[[Theme], list[Key]]
FADE_OPACITY, COMPARISON_OPACITY, DEEPEST_SHADE = 0.85, 0.6, 0.5
EXPORT_DETAIL = 2


@dataclass(frozen=True, eq=False)
class Surface:
    on_grid: OnGrid
    field: Field

    @classmethod
    def over(cls, frame: Frame, on_grid: OnGrid, progress: Progress, detail: int = 1) -> Self:
        size = (detail * frame.width, detail * frame.height)
        return cls(on_grid, sample_function(lambda xs, ys: on_grid(xs, ys, progress), frame.bounds, size))

    def field_for(self, drawing: Drawing) -> Field:
        """Return the field for `drawing`. An export has its own frame, so the field is sampled again."""
        if drawing.vector:
            return self.over(drawing.frame, self.on_grid, drawing.progress, EXPORT_DETAIL).field
        return self.field


@dataclass(frozen=True, eq=False)
class Comparison:
    """Another decision function, to be compared with the machine's own."""

    surface: Surface
    own: Field | None
    """The machine's own f, whose boundary is drawn again over the other function's shades."""

    def paint(self, painter: QPainter, drawing: Drawing) -> None:
        field = self.surface.field_for(drawing)
        fade_regions(painter, drawing)
        painter.setOpacity(COMPARISON_OPACITY)
        paint_graded(painter, replace(drawing, field=field))
        painter.setOpacity(1)
        stroke(painter, drawing, field.curves(0), _comparison_line(drawing.theme))
        if "boundary" in drawing.layers:
            paint_boundary(painter, drawing if drawing.vector else replace(drawing, field=self.own))


def own_field(solution: Solution | None, frame: Frame, progress: Progress) -> Field | None:
    return sample_field(solution, frame.bounds, frame.size, progress=progress) if solution else None


def no_keys(theme: Theme) -> list[Key]:
    return []


def comparison_keys(name: str) -> Keys:
    return lambda theme: [Key(name, _comparison_line(theme))]


def _comparison_line(theme: Theme) -> Line:
    """Return a line wider than the boundary, so that both are visible where they coincide."""
    return Line(theme.accents[1], 2.3 * theme.boundary_width)


def fade_regions(painter: QPainter, drawing: Drawing) -> None:
    """Fade the machine's regions, whose colours would mix with a function's shades."""
    painter.fillRect(QRectF(0, 0, *drawing.frame.size), tint(drawing.theme.paper, FADE_OPACITY))
    if "outliers" in drawing.layers:  # The canvas draws these under the overlay too.
        paint_outliers(painter, drawing)


def paint_signed(painter: QPainter, drawing: Drawing, field: Field, deepest: float) -> None:
    """Shade positive values purple and negative ones green, at full strength beyond ±`deepest`."""
    accents, shares = drawing.theme.accents, np.linspace(-1, 1, 255).tolist()
    palette = [tint(accents[share > 0], DEEPEST_SHADE * abs(share)).rgba() for share in shares]
    scaled = replace(field, values=(1 + field.values / (deepest or 1)) / 2)
    shade(painter, drawing, scaled, np.array(palette, np.uint32))


def signed_keys(name: str) -> Keys:
    return lambda theme: [
        Key(f"{name} {sign} 0", Glyph("square", theme.text_size / 2, colour, opacity=DEEPEST_SHADE))
        for sign, colour in zip("<>", theme.accents, strict=True)
    ]


def contour_line(theme: Theme) -> Line:
    return Line(theme.accents[1], theme.line_width)


def paint_contours(painter: QPainter, drawing: Drawing, field: Field, levels: Sequence[float]) -> None:
    """Draw the contour at each level, and label it with its value."""
    theme = drawing.theme
    for level in levels:
        stroke(painter, drawing, field.curves(level), contour_line(theme))
    placer = Placer(drawing.frame, theme.text_size)
    placer.block_discs(drawing.pixels, 2 * theme.marker_radius * drawing.marker_scale)
    for level in levels:
        placer.block_curves(field.curves(level).mapped(drawing.frame.to_pixels))
    for level in levels:
        if label := level_label(drawing, placer, field, level, styled(level), theme.accents[1]):
            label(painter)
