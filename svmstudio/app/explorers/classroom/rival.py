"""How another algorithm's boundary, and the points that it is working on, are drawn on the canvas."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.analysis.field.contours import Curves
from svmstudio.analysis.field.sampling import sample_function
from svmstudio.common.arrays import Floats
from svmstudio.common.progress import Progress
from svmstudio.figure.charts.marks import colour_in, paint_label
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.frame import Frame
from svmstudio.figure.paint.markers import Glyph, stamp

RIVAL = "purple"


def level_curves(
    on_grid: Callable[[Floats, Floats, Progress], Floats],
    frame: Frame,
    progress: Progress,
    levels: Sequence[float] = (0,),
) -> list[Curves]:
    field = sample_function(lambda xs, ys: on_grid(xs, ys, progress), frame.bounds, frame.size)
    return [field.curves(level) for level in levels]


def paint_working_points(painter: QPainter, drawing: Drawing, points: Floats, rows: Iterable[int]) -> None:
    """Put a halo round each of these points, and its number above it unless all are numbered."""
    theme = drawing.theme
    halo = Glyph("circle", 2.8 * theme.marker_radius, colour_in(theme, RIVAL), opacity=0.4)
    for row in rows:
        pixels = drawing.frame.to_pixels(points[[row]])
        stamp(painter, drawing, pixels, (halo,))
        if "numbers" not in drawing.layers and ((pixels >= 0) & (pixels <= drawing.frame.size)).all():
            above = pixels[0] - np.array([0, halo.radius + theme.text_size])
            paint_label(painter, drawing, above, f"point {row + 1}", RIVAL)
