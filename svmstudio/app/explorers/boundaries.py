"""Other machines' boundaries, for drawing over the canvas."""

from collections.abc import Iterable

from PySide6.QtGui import QPainter

from svmstudio.analysis.contours import Curves
from svmstudio.analysis.field import sample_field
from svmstudio.common.progress import Progress
from svmstudio.figure.drawing import Drawing
from svmstudio.figure.frame import Frame
from svmstudio.figure.marks import Stroked
from svmstudio.figure.strokes import stroke
from svmstudio.machines import SingleMachine


def boundary_of(machine: SingleMachine, frame: Frame, progress: Progress) -> Curves:
    return sample_field(machine, frame.bounds, frame.size, progress=progress).curves(0)


def paint_boundaries(
    painter: QPainter, drawing: Drawing, boundaries: Iterable[Curves], style: Stroked
) -> None:
    for curves in boundaries:
        stroke(painter, drawing, curves, style.line(drawing.theme))
