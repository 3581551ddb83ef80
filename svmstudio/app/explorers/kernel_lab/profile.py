"""The line on the canvas along which a function is plotted, and how the mouse drags it."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QHideEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QPushButton, QSizePolicy

from svmstudio.analysis.field.contours import Curves
from svmstudio.analysis.kernel_lab.rkhs import terms_by_size
from svmstudio.app.document.document import Document
from svmstudio.app.explorers.base.marks import class_dots, classes_in
from svmstudio.app.explorers.kernel_lab.lab import LabExplorer
from svmstudio.app.stage.gestures import DRAG_PIXELS
from svmstudio.app.widgets.text import set_help
from svmstudio.common.arrays import Floats, spans
from svmstudio.common.errors import Refusal
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.charts.marks import Dots, Mark, Rule
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.figure.paint.drawing import Drawing, Paint
from svmstudio.figure.paint.markers import Glyph
from svmstudio.figure.paint.strokes import Line, stroke, tag_rect
from svmstudio.machines import Solution
from svmstudio.scene import Scene

STEPS = 241
HANDLE_RADIUS = 1.8
"""This is a multiple of the marker's radius."""
ALONG = AxisScale("Along the line", 0, 1, labels={0: "A", 1: "B"})


def levels(solution: Solution) -> list[Mark]:
    margins = zip((-1, 1), solution.classes, strict=True)
    rules = [Rule(y=level, colour=side, weight=0.5, dashed=True) for level, side in margins]
    return [Rule(y=0, colour="muted", weight=0.4), *rules]


@dataclass(frozen=True)
class Segment:
    a: tuple[float, float]
    b: tuple[float, float]

    @classmethod
    def through_classes(cls, solution: Solution) -> "Segment":
        """Return a line that spans all the points and passes through each class's largest term."""
        points, order = solution.points, terms_by_size(solution)
        low, high = points.min(axis=0), points.max(axis=0)
        room = 0.06 * spans(points)
        start, end = (points[order[(solution.labels[order] == label).argmax()]] for label in (-1, 1))
        step = end - start if (end != start).any() else room * (1, 0)
        moving = step != 0
        exits = np.sort((np.array([low - room, high + room]) - start)[:, moving] / step[moving], axis=0)
        return cls(*(tuple((start + share * step).tolist()) for share in (exits[0].max(), exits[1].min())))

    @cached_property
    def shares(self) -> Floats:
        return np.linspace(0, 1, STEPS)

    @cached_property
    def points(self) -> Floats:
        return self.a + np.outer(self.shares, np.subtract(self.b, self.a))

    def dots(self, solution: Solution, pixel_size: Floats) -> list[Dots]:
        """f at the training points that the line runs through, to within a pixel."""
        offsets, step = (solution.points - self.a) / pixel_size, np.subtract(self.b, self.a) / pixel_size
        shares = offsets @ step / (step @ step or 1.0)
        met = np.hypot(*(offsets - np.outer(shares.clip(0, 1), step)).T) <= 0.5
        return class_dots(shares[met], solution.decision[met], classes_in(solution)[met], size=1.0)

    def paint(self, painter: QPainter, drawing: Drawing, letters: str = "AB") -> None:
        theme, ends = drawing.theme, np.array([self.a, self.b])
        line = Line(theme.accents[0], theme.boundary_width)
        stroke(painter, drawing, Curves.segments(ends[:1], ends[1:]), line)
        for letter, end in zip(letters, (self.a, self.b), strict=True):
            paint_handle(painter, drawing, end, letter)


def paint_handle(painter: QPainter, drawing: Drawing, place: tuple[float, float], letter: str) -> None:
    theme, centre = drawing.theme, QPointF(*drawing.frame.to_pixels(np.array([place]))[0])
    Glyph("circle", HANDLE_RADIUS * theme.marker_radius, theme.accents[0]).paint(painter, centre)
    painter.setFont(font := theme.font(bold=True))
    painter.setPen(theme.paper)
    painter.drawText(tag_rect(letter, font, centre), Qt.AlignmentFlag.AlignCenter, letter)


class ProfileExplorer(LabExplorer):
    """An explorer with a line whose ends can be dragged. After `draw_button`, a drag draws a new line."""

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.line: Segment | None = None
        self.draw_button = QPushButton("Draw a Line", checkable=True)  # type: ignore[call-overload]
        set_help(self.draw_button, "Draw a line", "Then drag on the canvas. Its ends can be dragged too.")
        self.draw_button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._held: tuple[str, Segment, QPointF] | None = None
        """The end that follows the mouse, the line it belongs to, and where the button went down."""
        canvas.viewport().installEventFilter(self)
        document.reframed.connect(self._forget_line)

    def inputs(self, scene: Scene) -> tuple:
        results = self.document.results
        if self.line is None and (results.following or not results.pending):  # Whenever a job may start.
            with suppress(Refusal):
                self.line = self.first_line()
        return (*super().inputs(scene), self.line, self.canvas.drawing.frame)

    def first_line(self) -> Segment:
        return Segment.through_classes(self.machine)

    def movable_ends(self) -> str:
        return "ab"

    def line_painter(self, line: Segment) -> Paint | None:
        return line.paint

    def forget(self) -> None:
        self._forget_line()
        self.changed()

    def annotate(self, result: Any) -> None:
        self.mark_canvas(self.line_painter(self.line) if self.line else None)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._let_go()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QMouseEvent) and self.isVisible() and self.result and self.line):
            return False
        position = event.position()
        if self._held is None:
            if event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick):
                self._take_hold(self.line, event)
            elif self.draw_button.isChecked():
                self.canvas.viewport().setCursor(Qt.CursorShape.CrossCursor)
                return event.buttons() == Qt.MouseButton.NoButton
            return self._held is not None
        end, line, pressed = self._held
        if event.type() == QEvent.Type.MouseButtonRelease:
            self._let_go()
        elif (position - pressed).manhattanLength() >= DRAG_PIXELS and self.canvas.plot_rect.contains(
            position
        ):
            place = self._place(position)
            self.line = Segment(place, line.b) if end == "a" else Segment(line.a, place)
            self.annotate(self.result)
            self.changed()
        return True

    def _take_hold(self, line: Segment, event: QMouseEvent) -> None:
        position = event.position()
        if event.button() != Qt.MouseButton.LeftButton or not self.canvas.plot_rect.contains(position):
            return
        away = np.hypot(*(self.canvas.to_pixels([line.a, line.b]) - position.toTuple()).T)
        away[[end not in self.movable_ends() for end in "ab"]] = np.inf
        if self.draw_button.isChecked():
            self._held = "b", Segment(self._place(position), line.b), position
        elif away.min() <= HANDLE_RADIUS * self.canvas.theme.marker_radius:
            self._held = "ab"[away.argmin()], line, position

    def _place(self, position: QPointF) -> tuple[float, float]:
        x, y = self.canvas.to_data(position).tolist()
        return x, y

    def _let_go(self) -> None:
        self._held = None
        self.draw_button.setChecked(False)

    def _forget_line(self) -> None:
        self.line = None
        self._let_go()
        if self.isVisible():
            self.mark_canvas(None)
