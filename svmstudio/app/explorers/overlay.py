"""What an explorer draws on the canvas, kept as an image so that it costs a drag next to nothing."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from svmstudio.figure.drawing import Drawing, Paint
from svmstudio.figure.picture import STALE_OPACITY


class Overlay:
    def __init__(self, paint: Paint) -> None:
        self.stale = False
        self._paint = paint
        self._image = QImage()
        self._made_for: object = None

    def __call__(self, painter: QPainter, drawing: Drawing) -> None:
        if drawing.vector:
            if not self.stale:  # An export cannot say that something is outdated.
                self._paint(painter, drawing)
            return
        ratio = painter.device().devicePixelRatioF()
        if (needed := (drawing.frame, drawing.theme, drawing.layers, ratio)) != self._made_for:
            width, height = (math.ceil(side * ratio) for side in drawing.frame.size)
            self._image, self._made_for = (
                QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied),
                needed,
            )
            self._image.setDevicePixelRatio(ratio)
            self._image.fill(Qt.GlobalColor.transparent)
            with QPainter(self._image) as into:
                into.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._paint(into, drawing)
        painter.setOpacity(STALE_OPACITY if self.stale else 1)
        painter.drawImage(0, 0, self._image)
