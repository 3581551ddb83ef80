"""Pinned boundaries: solved again from their own points and model, traced, and named in the legend."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self
from weakref import WeakKeyDictionary

from PySide6.QtGui import QPainter

from svmstudio.analysis.field.contours import Curves
from svmstudio.analysis.field.sampling import sample_field
from svmstudio.analysis.field.vote import sample_vote
from svmstudio.common.errors import NoSolution
from svmstudio.common.progress import Progress, unwatched
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.frame import Frame
from svmstudio.figure.paint.legend import Key
from svmstudio.figure.paint.strokes import Line, stroke
from svmstudio.figure.paint.theme import Theme
from svmstudio.machines import Description
from svmstudio.scene import Pin, Scene

OVERLAY = "pins"
EXPORT_DETAIL = 2
_SOLUTIONS: WeakKeyDictionary[Scene, Description | None] = WeakKeyDictionary()
"""Each pin's solution, so that an export or a frame of a sweep does not solve it again."""


@dataclass(frozen=True, eq=False)
class SolvedPin:
    pin: Pin
    description: Description | None
    """None where the pin has no solution, which only a file written by hand can bring about."""
    boundary: Curves | None = None
    margins: tuple[Curves, ...] = ()
    frame: Frame | None = None
    """The view for which the curves were traced."""

    @classmethod
    def of(cls, pin: Pin, progress: Progress = unwatched, known: Sequence[Self] = ()) -> Self:
        """Solve `pin`, unless that was done before or one of the `known` is the same boundary."""
        scene = pin.scene
        for each in known:
            if each.pin.keeps(scene):
                _SOLUTIONS[scene] = each.description
                return replace(each, pin=pin)
        if scene not in _SOLUTIONS:
            try:
                _SOLUTIONS[scene] = scene.describe(scene.solve(progress=progress))
            except NoSolution:
                _SOLUTIONS[scene] = None
        return cls(pin, _SOLUTIONS[scene])

    def traced(self, frame: Frame, progress: Progress, detail: int = 1) -> Self:
        if not (found := self.description) or (frame == self.frame and detail == 1):
            return self
        size = frame.width * detail, frame.height * detail
        if not found.has_one_f:
            borders = sample_vote(found.subject, frame.bounds, size, progress).borders
            return replace(self, boundary=borders, frame=frame)
        field = sample_field(found.subject, frame.bounds, size, progress=progress)
        margins = (field.curves(-found.edge), field.curves(found.edge)) if found.edge else ()
        return replace(self, boundary=field.curves(0), margins=margins, frame=frame)


def show_pins(canvas: Canvas, pins: Sequence[SolvedPin]) -> None:
    canvas.set_overlay(OVERLAY, partial(_paint, pins) if pins else None)
    canvas.set_overlay_keys(partial(_keys, pins), OVERLAY)


def _line(theme: Theme, index: int) -> Line:
    """Pins take three colours in turn, first with a heavy line and then with a light one."""
    colours = (*theme.accents, theme.muted)
    return Line(colours[index % len(colours)], (0.75 if index < len(colours) else 0.4) * theme.boundary_width)


def _keys(pins: Sequence[SolvedPin], theme: Theme) -> list[Key]:
    return [
        Key(each.pin.label if each.description else f"no solution: {each.pin.label}", _line(theme, index))
        for index, each in enumerate(pins)
    ]


def _paint(pins: Sequence[SolvedPin], painter: QPainter, drawing: Drawing) -> None:
    for index, each in enumerate(pins):
        if drawing.vector:  # An export has a view of its own, and runs on a worker.
            each = each.traced(drawing.frame, drawing.progress, EXPORT_DETAIL)
        line = _line(drawing.theme, index)
        for margin in each.margins if each.pin.margins else ():
            stroke(painter, drawing, margin, Line(line.colour, drawing.theme.hairline_width, dashed=True))
        if each.boundary is not None:
            stroke(painter, drawing, each.boundary, line)
