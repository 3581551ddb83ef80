"""A strip of keys above a plot, where it hides no data."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from svmstudio.figure.markers import Glyph
from svmstudio.figure.strokes import Line
from svmstudio.figure.text import elided
from svmstudio.figure.theme import Theme

LONGEST_TEXT = 16
"""In type sizes."""


@dataclass(frozen=True)
class Key:
    text: str
    swatch: Glyph | Line | Callable[[QPainter, QRectF], None]


class Legend(pg.GraphicsWidget):
    def __init__(self, parent: pg.GraphicsWidget, theme: Theme) -> None:
        super().__init__(parent)
        self._theme = theme
        self._placed: list[tuple[Key, QRectF, QRectF]] = []
        self.setCacheMode(self.CacheMode.DeviceCoordinateCache)

    def arrange(self, keys: Sequence[Key], theme: Theme, width: float) -> int:
        """Lay `keys` out in centred rows no wider than `width`, and return their height."""
        size, font = theme.text_size, theme.font()
        metrics, row_height, gap = QFontMetricsF(font), math.ceil(1.75 * size), 1.1 * size
        rows: list[list[tuple[Key, float, float]]] = []
        free: list[float] = []
        for key in keys:
            text = elided(key.text, font, min(LONGEST_TEXT * size, width - 3 * size))
            swatch = 2 * key.swatch.radius + 2 if isinstance(key.swatch, Glyph) else 1.5 * size
            needed = swatch + 0.4 * size + metrics.horizontalAdvance(text)
            if not rows or needed + gap > free[-1]:
                rows.append([])
                free.append(width + gap)
            rows[-1].append((Key(text, key.swatch), swatch, needed))
            free[-1] -= needed + gap
        self._theme, self._placed = theme, []
        for count, row in enumerate(rows):
            x, y = free[count] / 2, count * row_height
            for key, swatch, needed in row:
                self._placed.append((key, QRectF(x, y, swatch, row_height), QRectF(x, y, needed, row_height)))
                x += needed + gap
        self.resize(width, len(rows) * row_height)
        self.update()
        return len(rows) * row_height

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self._theme.font())
        for key, swatch, whole in self._placed:
            middle = swatch.center()
            if isinstance(key.swatch, Glyph):
                key.swatch.paint(painter, middle)
            elif isinstance(key.swatch, Line):
                painter.setPen(key.swatch.pen())
                painter.drawLine(QPointF(swatch.left(), middle.y()), QPointF(swatch.right(), middle.y()))
            else:
                key.swatch(painter, swatch.adjusted(0, swatch.height() / 4, 0, -swatch.height() / 4))
            painter.setPen(QColor(self._theme.ink))
            place = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
            painter.drawText(whole, place, key.text)
