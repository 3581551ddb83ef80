"""A title or an axis's name, as an item of a plot."""

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from svmstudio.figure.paint.lettering import Lettering


class Inscription(pg.GraphicsObject):
    """One line that is centred on the item's position. An `upright` one reads from the bottom up."""

    def __init__(self, parent: pg.GraphicsWidget, upright: bool = False) -> None:
        super().__init__()
        self.lettering: Lettering | None = None
        self._colour = ""
        self.setParentItem(parent)
        self.setRotation(-90 * upright)

    def write(self, lettering: Lettering, colour: str) -> None:
        if (lettering, colour) != (self.lettering, self._colour):
            self.prepareGeometryChange()
            self.lettering, self._colour = lettering, colour
            self.update()

    def boundingRect(self) -> QRectF:
        if self.lettering and self.lettering.runs:
            return self.lettering.rect(QPointF()).adjusted(-3, -1, 3, 1)
        return QRectF()

    def paint(self, painter: QPainter, *_: object) -> None:
        if self.lettering:
            self.lettering.paint_centred(painter, QPointF(), self._colour)
