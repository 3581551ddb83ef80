"""Regions and curves, rasterised on a worker so that the GUI thread only copies an image."""

import math
from dataclasses import dataclass, replace
from typing import cast

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from svmstudio.analysis.field.sampling import sample_field
from svmstudio.analysis.field.vote import sample_vote
from svmstudio.common.progress import Progress, unwatched
from svmstudio.figure.canvas.layers import Depth, paint_depth
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.frame import Frame
from svmstudio.figure.paint.theme import Theme, tint
from svmstudio.machines import Description, Vote
from svmstudio.scene import Scene, View

MAX_STRETCH = 50


def sampled(drawing: Drawing, detail: float) -> Drawing:
    """Add the fields that the layers need, sampled at `detail` output pixels per pixel of the frame."""
    if not (description := drawing.description):
        return drawing
    frame, subject, vote, progress = drawing.frame, description.subject, description.trained, drawing.progress
    view, size = frame.bounds, (frame.width * detail, frame.height * detail)
    shaded = "field" in drawing.drawn
    field = sample_field(subject, view, size, shaded, progress) if description.has_one_f else None
    votes = sample_vote(cast(Vote, vote), view, size, progress) if description.votes else None
    return replace(drawing, field=field, votes=votes)


@dataclass(frozen=True)
class FieldRequest:
    """This value tells a worker what to draw for a canvas."""

    frame: Frame
    theme: Theme
    layers: frozenset[str]
    pixel_ratio: float

    def render(self, description: Description, progress: Progress = unwatched) -> "Backdrop":
        """Draw the backdrop. Any thread may call this."""
        scene = Scene(class_names=description.class_names, view=View(pair=description.pair))
        drawing = Drawing(self.frame, self.theme, self.layers, scene, description, progress=progress)
        drawing = sampled(drawing, math.sqrt(self.pixel_ratio))
        images = {depth: self._image(drawing, depth) for depth in (Depth.GROUND, Depth.CURVES)}
        return Backdrop(self, description, images, drawing)

    def _image(self, drawing: Drawing, depth: Depth) -> QImage:
        width, height = (math.ceil(side * self.pixel_ratio) for side in self.frame.size)
        opaque = depth is Depth.GROUND
        image = QImage(
            width, height, QImage.Format.Format_RGB32 if opaque else QImage.Format.Format_ARGB32_Premultiplied
        )
        image.setDevicePixelRatio(self.pixel_ratio)
        image.fill(tint(self.theme.paper, opaque))
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_depth(painter, drawing, depth)
        return image


@dataclass(frozen=True, eq=False)
class Backdrop:
    request: FieldRequest
    description: Description
    images: dict[Depth, QImage]
    drawing: Drawing
    """What the images were painted from, with its sampled fields."""

    def paint(self, painter: QPainter, frame: Frame, depth: Depth) -> None:
        """Paint the image. If the view has changed, the image moves with it until a new one arrives."""
        if frame == self.request.frame:
            painter.drawImage(0, 0, self.images[depth])
            return
        old = self.request.frame.bounds
        first, last = frame.to_pixels(np.array([[old.left, old.top], [old.right, old.bottom]]))
        if (last - first < MAX_STRETCH * np.array(frame.size)).all():
            painter.drawImage(QRectF(QPointF(*first), QPointF(*last)).toRect(), self.images[depth])
