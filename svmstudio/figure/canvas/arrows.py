"""Arrows, and the layer that uses them to show w and the band's width."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from svmstudio.common.arrays import Floats
from svmstudio.common.wording import styled
from svmstudio.figure.canvas.label import Label, LabelText
from svmstudio.figure.canvas.placer import Obstacle, Placer, around
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.strokes import Line

# These are fractions of the visible boundary's length from its lower end, with the best first.
W_PLACES = np.array([0.3, 0.36, 0.24, 0.42, 0.48, 0.54, 0.6])
WIDTH_PLACES = np.array([0.16, 0.1, 0.22, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8])
W_LENGTH = 5.5
"""This is a multiple of the text's size."""

Mark = Callable[[QPainter], None]
"""Something that has been laid out, and only has to be painted."""


@dataclass(frozen=True)
class Arrow:
    tail: Floats
    tip: Floats
    line: Line

    def __call__(self, painter: QPainter) -> None:
        if not (length := np.hypot(*self.tip - self.tail)):
            return
        head = (self.tip - self.tail) * min((4 + 3 * self.line.width) / length, 1)
        neck, barb = self.tip - head, 0.36 * head[::-1] * (1, -1)
        painter.setPen(self.line.pen())
        painter.drawLine(QPointF(*self.tail), QPointF(*neck))
        path = QPainterPath()
        path.addPolygon([QPointF(*corner) for corner in (self.tip, neck + barb, neck - barb, self.tip)])
        painter.fillPath(path, QColor(self.line.colour))


def w_marks(drawing: Drawing, placer: Placer) -> Iterator[Mark]:
    """Draw w from the boundary, and a double arrow across the band, where they cross fewest points."""
    description, frame, theme = drawing.description, drawing.frame, drawing.theme
    if description is None or drawing.field is None or (rise := description.rise) is None:
        return
    boundary = frame.to_pixels(drawing.field.curves(0).points)
    half_width = rise / frame.pixel_size * (1, -1)
    length = np.hypot(*half_width)
    if len(boundary) < 2 or not 0 < length < np.inf:
        return
    ends = boundary[np.argsort(boundary[:, np.ptp(boundary, axis=0).argmax()])[[0, -1]]]
    low, high = ends[np.argsort(0.2 * ends[:, 0] - ends[:, 1])]
    direction, size = half_width / length, theme.text_size
    angle = np.arctan2(direction[1], direction[0])

    def foot(shares: Floats, start: float, end: float) -> Floats:
        """Choose the place on the boundary for a line from `start` to `end` pixels along w."""
        feet, middle = low + shares[:, None] * (high - low), direction * (start + end) / 2
        box = placer.best_of(feet + middle, np.array([end - start, size / 2]), angle, Obstacle.MARKER)
        return box.centre - middle if box else feet[0]

    def named(words: LabelText, places: Floats) -> Iterator[Label]:
        if box := placer.best_of(places, words.size, over=Obstacle.MARKER):
            yield Label(words, box)

    reach = min(length, frame.width + frame.height)
    middle = foot(WIDTH_PLACES, -reach, reach)
    for way in (direction, -direction):
        yield Arrow(middle, middle + reach * way, Line(theme.ink, theme.line_width))
    width = LabelText(((f"2/‖w‖ = {styled(2 / description.subject.w_norm)}", theme.ink),), theme, size)
    stops = middle + np.array([[0.5], [-0.5], [1], [-1], [0]]) * reach * direction
    yield from named(width, around(stops, np.full(5, 0.7 * size), np.tile(width.size, (5, 1))).reshape(-1, 2))

    tail = foot(W_PLACES, 0, W_LENGTH * size)
    tip = tail + W_LENGTH * size * direction
    yield Arrow(tail, tip, Line(theme.ink, theme.boundary_width))
    name = LabelText((("w", theme.ink),), theme, size + 2, bold=True)
    places = around(tip[None], np.array([size / 2]), name.size[None])[0]
    yield from named(name, places[np.argsort(-places @ direction)])
