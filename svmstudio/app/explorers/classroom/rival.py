"""How another algorithm's boundary, and the points that it is working on, are drawn on the canvas."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtGui import QPainter

from svmstudio.analysis.field.contours import Curves
from svmstudio.analysis.field.sampling import ROUGH_CELL, sample_function
from svmstudio.common.arrays import Floats
from svmstudio.common.progress import Progress
from svmstudio.figure.charts.marks import Colour, colour_in
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.frame import Frame
from svmstudio.figure.paint.markers import Glyph, stamp

RIVAL: Colour = "purple"


def level_curves(
    on_grid: Callable[[Floats, Floats, Progress], Floats],
    frame: Frame,
    progress: Progress,
    levels: Sequence[float] = (0,),
    rough: bool = False,
) -> list[Curves]:
    coarseness = ROUGH_CELL if rough else 1
    size = frame.width / coarseness, frame.height / coarseness
    field = sample_function(lambda xs, ys: on_grid(xs, ys, progress), frame.bounds, size)
    return [field.curves(level) for level in levels]


def paint_working_points(painter: QPainter, drawing: Drawing, points: Floats, rows: Iterable[int]) -> None:
    theme = drawing.theme
    halo = Glyph("circle", 3.2 * theme.marker_radius, colour_in(theme, RIVAL), opacity=0.5)
    stamp(painter, drawing, drawing.frame.to_pixels(points[list(rows)]), (halo,))
