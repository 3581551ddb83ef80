"""The labelled scale of colours that stands to the right of a heat map."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from svmstudio.figure.charts.heat_map import Cells
from svmstudio.figure.paint.lettering import lettered
from svmstudio.figure.paint.theme import Theme

STRIPES, GAP, TICK = 96, 8, 3


class ColourBar(pg.GraphicsObject):
    def __init__(self, parent: pg.GraphicsWidget, theme: Theme) -> None:
        super().__init__(parent)
        self._cells: Cells | None = None
        self._theme, self._height, self.room = theme, 0.0, 0.0
        """The width that the bar and its labels need."""

    def describe(self, cells: Cells | None, theme: Theme) -> None:
        self.prepareGeometryChange()
        self._cells, self._theme = cells, theme
        metrics = QFontMetricsF(theme.font(theme.tick_size))
        # Room for a usual label is always kept, so that the map does not move as its values change.
        widest = max(map(metrics.horizontalAdvance, ["−0.00", *self.labels(5)]))
        self.room = round(GAP + 2 * TICK + widest + 2.4 * theme.text_size) if cells else 0
        self.update()

    def stand_beside(self, area: QRectF) -> None:
        self.prepareGeometryChange()
        self._height = area.height()
        self.setPos(area.topRight())

    def labels(self, count: int) -> list[str]:
        """The values at `count` even steps from the bottom to the top."""
        if not (self._cells and self._cells.describe):
            return []
        values = np.linspace(self._cells.low, self._cells.high, count)
        return [self._cells.describe(value) for value in values.tolist()]

    def boundingRect(self) -> QRectF:
        size = self._theme.text_size
        return QRectF(0, -size, self.room, self._height + 2 * size) if self._cells else QRectF()

    def paint(self, painter: QPainter, *_: object) -> None:
        cells, theme, height = self._cells, self._theme, self._height
        if cells is None:
            return
        right = GAP + theme.text_size
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        shades = cells.shades(np.linspace(cells.high, cells.low, STRIPES), theme).tolist()
        for index, shade in enumerate(shades):
            # Each stripe runs to the bottom, under the later ones, so that no seam shows in an export.
            corner = QPointF(GAP, height * index / STRIPES)
            painter.fillRect(QRectF(corner, QPointF(right, height)), QColor.fromRgba(shade))
        painter.setPen(pg.mkPen(theme.muted, width=theme.hairline_width))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(QRectF(GAP, 0, theme.text_size, height))
        painter.setFont(theme.font(theme.tick_size))
        labels = self.labels(5 if height > 9 * theme.tick_size else 3)
        for y, label in zip(np.linspace(height, 0, len(labels)).tolist(), labels, strict=True):
            painter.drawLine(QPointF(right, y), QPointF(right + TICK, y))
            painter.drawText(QPointF(right + 2 * TICK, y + 0.35 * theme.tick_size), label)
        painter.translate(self.room - 0.6 * theme.text_size, height / 2)
        painter.rotate(-90)
        lettered(cells.name, theme.font(), max(1, height)).paint_centred(painter, QPointF(), theme.ink)
