"""A strip of keys above a plot, where it hides no data."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter

from svmstudio.figure.paint.lettering import Lettering, lettered
from svmstudio.figure.paint.markers import Glyph
from svmstudio.figure.paint.strokes import Line
from svmstudio.figure.paint.theme import Theme

LONGEST_TEXT = 20
"""This is a multiple of the font size."""


@dataclass(frozen=True)
class Key:
    text: str
    swatch: Glyph | Line | Callable[[QPainter, QRectF], None]
    drawn: bool = True
    """A key that is not drawn is left out. On screen it keeps its room, so that the plot does not jump."""
    usual_text: str = ""
    """The text that it had before the user renamed it."""


def _rows(widths: Sequence[float], gap: float, limit: float) -> list[list[int]]:
    rows: list[list[int]] = []
    used = math.inf
    for index, width in enumerate(widths):
        if used + width > limit:
            rows.append([])
            used = 0
        rows[-1].append(index)
        used += width + gap
    return rows


class Legend(pg.GraphicsWidget):
    def __init__(self, parent: pg.GraphicsWidget, theme: Theme) -> None:
        super().__init__(parent)
        self._theme = theme
        self._placed: list[tuple[Key, Lettering, QRectF, QRectF]] = []
        self.setCacheMode(self.CacheMode.DeviceCoordinateCache)

    def arrange(self, keys: Sequence[Key], theme: Theme, width: float) -> int:
        """Lay `keys` out in centred rows no wider than `width`, and return their height."""
        size, font = theme.text_size, theme.font()
        texts = [lettered(key.text, font, min(LONGEST_TEXT * size, width - 3 * size)) for key in keys]
        row_height, gap = math.ceil(max([1.75 * size, *(text.height for text in texts)])), 1.1 * size
        swatches = [
            2 * key.swatch.radius + 2 if isinstance(key.swatch, Glyph) else 1.5 * size for key in keys
        ]
        needs = [w + 0.4 * size + t.width for w, t in zip(swatches, texts, strict=True)]
        rows = _rows(needs, gap, width)
        # Narrow the rows as far as possible without adding one, so that the last has more than one key.
        limit = width
        while len(rows) > 1 and limit > 0 and len(even := _rows(needs, gap, limit)) == len(rows):
            rows, limit = even, limit - size
        self._theme, self._placed = theme, []
        for count, row in enumerate(rows):
            x, y = (width + gap - sum(needs[index] + gap for index in row)) / 2, count * row_height
            for index in row:
                swatch, whole = (QRectF(x, y, side[index], row_height) for side in (swatches, needs))
                self._placed.append((keys[index], texts[index], swatch, whole))
                x += needs[index] + gap
        self.resize(width, len(rows) * row_height)
        self.update()
        return len(rows) * row_height

    def entries(self) -> list[tuple[Key, QRectF]]:
        """Each key on show, with its place in the plot."""
        return [(key, self.mapRectToScene(whole)) for key, _, _, whole in self._placed]

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        metrics = QFontMetricsF(self._theme.font())
        drop = (metrics.ascent() - metrics.descent()) / 2
        for key, text, swatch, whole in self._placed:
            middle = swatch.center()
            if isinstance(key.swatch, Glyph):
                key.swatch.paint(painter, middle)
            elif isinstance(key.swatch, Line):
                painter.setPen(key.swatch.pen())
                painter.drawLine(QPointF(swatch.left(), middle.y()), QPointF(swatch.right(), middle.y()))
            else:
                key.swatch(painter, swatch.adjusted(0, swatch.height() / 4, 0, -swatch.height() / 4))
            text.paint(painter, QPointF(whole.right() - text.width, middle.y() + drop), self._theme.ink)
