"""Regions and curves, rasterised on a worker so that the GUI thread only copies an image."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from svmstudio.analysis.contours import Field
from svmstudio.analysis.field import sample_field
from svmstudio.figure.drawing import Drawing
from svmstudio.figure.frame import Frame
from svmstudio.figure.layers import Stage, paint_stage
from svmstudio.figure.theme import Theme, tint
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
        drawing = Drawing(self.frame, self.theme, self.layers, NO_POINTS, solution, field, progress=progress)
        return Backdrop(self, {stage: self._image(drawing, stage) for stage in (Stage.GROUND, Stage.CURVES)})

    def _image(self, drawing: Drawing, stage: Stage) -> QImage:
        width, height = (math.ceil(side * self.pixel_ratio) for side in self.frame.size)
        opaque = stage is Stage.GROUND
        image = QImage(
            width, height, QImage.Format.Format_RGB32 if opaque else QImage.Format.Format_ARGB32_Premultiplied
        )
        image.setDevicePixelRatio(self.pixel_ratio)
        image.fill(tint(self.theme.paper, opaque))
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_stage(painter, drawing, stage)
        return image


@dataclass(frozen=True, eq=False)
class Backdrop:
    request: FieldRequest
    images: dict[Stage, QImage]

    def paint(self, painter: QPainter, frame: Frame, stage: Stage) -> None:
        """Where the view has moved on, the image moves with it until a new one arrives."""
        if frame == self.request.frame:
            painter.drawImage(0, 0, self.images[stage])
            return
        old = self.request.frame.bounds
        first, last = frame.to_pixels(np.array([[old.left, old.top], [old.right, old.bottom]]))
        if (last - first < MAX_STRETCH * np.array(frame.size)).all():
            painter.drawImage(QRectF(QPointF(*first), QPointF(*last)).toRect(), self.images[stage])
