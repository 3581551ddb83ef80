"""What an explorer draws on the canvas."""

import math
from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from svmstudio.analysis.field.contours import Curves
from svmstudio.analysis.field.sampling import sample_field
from svmstudio.common.progress import Progress
from svmstudio.figure.canvas.picture import STALE_OPACITY
from svmstudio.figure.charts.marks import Stroked
from svmstudio.figure.paint.drawing import Drawing, Paint
from svmstudio.figure.paint.frame import Frame
from svmstudio.figure.paint.strokes import stroke
from svmstudio.machines import SingleMachine


class Overlay:
    def __init__(self, paint: Paint) -> None:
        self.stale = False
        self._paint = paint
        self._image = QImage()
        self._made_for: object = None

    def __call__(self, painter: QPainter, drawing: Drawing) -> None:
        if drawing.vector:
            self._paint(painter, drawing)
            return
        ratio = painter.device().devicePixelRatioF()
        if (needed := (drawing.frame, drawing.theme, drawing.layers, ratio)) != self._made_for:
            width, height = (math.ceil(side * ratio) for side in drawing.frame.size)
            self._image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
            self._made_for = needed
            self._image.setDevicePixelRatio(ratio)
            self._image.fill(Qt.GlobalColor.transparent)
            with QPainter(self._image) as into:
                into.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._paint(into, drawing)
        painter.setOpacity(STALE_OPACITY if self.stale else 1)
        painter.drawImage(0, 0, self._image)


def boundary_of(machine: SingleMachine, frame: Frame, progress: Progress, rough: bool = False) -> Curves:
    return sample_field(machine, frame.bounds, frame.size, progress=progress, rough=rough).curves(0)


def paint_boundaries(
    painter: QPainter, drawing: Drawing, boundaries: Iterable[Curves], style: Stroked
) -> None:
    for curves in boundaries:
        stroke(painter, drawing, curves, style.line(drawing.theme))
