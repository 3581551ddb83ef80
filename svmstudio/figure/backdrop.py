"""Regions and curves, rasterised on a worker so that the GUI thread only copies an image."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from svmstudio.analysis.contours import Field
from svmstudio.analysis.field import sample_field
from svmstudio.figure.drawing import Drawing
from svmstudio.figure.frame import Frame
from svmstudio.figure.layers import paint_backdrop
from svmstudio.figure.theme import Theme
from svmstudio.scene import Scene
from svmstudio.solver import Progress, Solution, unwatched

MAX_STRETCH = 50
NO_POINTS = Scene()


def field_for(
    solution: Solution, frame: Frame, layers: frozenset[str], detail: float, progress: Progress
) -> Field:
    """f as `layers` need it, for `detail` output pixels to each of the frame's."""
    size = (frame.width * detail, frame.height * detail)
    return sample_field(solution, frame.bounds, size, "field" in layers, progress)


@dataclass(frozen=True)
class FieldRequest:
    """What a canvas needs drawn, as a value to hand to a worker."""

    frame: Frame
    theme: Theme
    layers: frozenset[str]
    pixel_ratio: float

    def render(self, solution: Solution, progress: Progress = unwatched) -> "Backdrop":
        """Any thread may call this."""
        field = field_for(solution, self.frame, self.layers, math.sqrt(self.pixel_ratio), progress)
        width, height = (math.ceil(side * self.pixel_ratio) for side in self.frame.size)
        image = QImage(width, height, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(self.pixel_ratio)
        image.fill(QColor(self.theme.paper))
        drawing = Drawing(self.frame, self.theme, self.layers, NO_POINTS, solution, field, progress=progress)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_backdrop(painter, drawing)
        return Backdrop(self, image)


@dataclass(frozen=True, eq=False)
class Backdrop:
    request: FieldRequest
    image: QImage

    def paint(self, painter: QPainter, frame: Frame) -> None:
        """Where the view has moved on, the image moves with it until a new one arrives."""
        if frame == self.request.frame:
            painter.drawImage(0, 0, self.image)
            return
        old = self.request.frame.bounds
        first, last = frame.to_pixels(np.array([[old.left, old.top], [old.right, old.bottom]]))
        if (last - first < MAX_STRETCH * np.array(frame.size)).all():
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(QRectF(QPointF(*first), QPointF(*last)), self.image)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
