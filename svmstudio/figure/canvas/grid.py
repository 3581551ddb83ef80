"""The grid, which points snap to. Every tick of an axis lies on one of its lines."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from svmstudio.common.arrays import Floats
from svmstudio.figure.paint.axis import least_tick_step
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.theme import tint
from svmstudio.figure.paint.ticks import dates_between, multiples, round_step, step_on_grid

USUAL_PIXELS, LEAST_PIXELS = 18, 5


def grid_step(drawing: Drawing) -> Floats:
    """The spacing along each axis, in the data's units. A chosen step that is too fine to see is thinned."""
    axes = zip(drawing.scene.style.grid_steps, drawing.frame.pixel_size.tolist(), strict=True)
    return np.array(
        [
            step_on_grid(LEAST_PIXELS * pixel, own) if own else round_step(USUAL_PIXELS * pixel)
            for own, pixel in axes
        ]
    )


def _lines(drawing: Drawing, axis: int, low: float, high: float) -> list[float]:
    if drawing.scene.date_axes[axis]:
        least = least_tick_step(high - low, drawing.frame.size[axis], drawing.theme, bool(axis), dates=True)
        return dates_between(low, high, least).values
    return multiples(grid_step(drawing)[axis], low, high)


def paint_grid(painter: QPainter, drawing: Drawing) -> None:
    frame, colour = drawing.frame, tint(drawing.theme.muted, 0.18)
    view, width = frame.bounds, drawing.theme.hairline_width
    columns = [(x - view.left) / frame.pixel_size[0] for x in _lines(drawing, 0, view.left, view.right)]
    rows = [(view.top - y) / frame.pixel_size[1] for y in _lines(drawing, 1, view.bottom, view.top)]
    # On screen each line keeps to whole pixels, or some would look bolder than others.
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, drawing.vector)
    for x in columns:
        painter.fillRect(QRectF(x - width / 2, 0, width, frame.height), colour)
    for y in rows:
        painter.fillRect(QRectF(0, y - width / 2, frame.width, width), colour)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
