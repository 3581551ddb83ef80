"""The few numbers that a class should see, in large type along the top of the canvas."""

import math

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent, QResizeEvent

from svmstudio.app.document.document import Document
from svmstudio.app.panels.panel import Panel
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.canvas.picture import STALE_OPACITY
from svmstudio.figure.paint.theme import tint
from svmstudio.machines import NO_VALUE
from svmstudio.machines.key_quantities import key_quantities

AWAITED = "…"
WIDEST = "000 (00.0%)"
VALUE_SIZE, GAP = 1.35, 1.1
"""A value's font size relative to its label's, and a column's width relative to its text's."""
ROW_HEIGHT = 1.2 * (1 + VALUE_SIZE)
SMALLEST = 0.75
"""The smallest font scale that is used before the numbers wrap onto a second row."""
EDGE = 12


class KeyNumbers(Panel):
    title = "Key numbers"

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document)
        self._canvas = canvas
        self.shown: dict[str, tuple[str, bool]] = {}
        """For each label, the value and whether it is outdated."""
        self.follow(document.results.changed, document.view_changed)

    def refresh(self) -> None:
        results, shown = self.document.results, self.document.results.shown
        found = shown.description
        refused = bool(shown.diagnostics and shown.diagnostics.refusal)
        missing = AWAITED if results.pending or (found and not refused) else NO_VALUE
        self.shown = {
            each.heading: (
                (found and found.text(each, shown.loo)) or missing,
                shown.stale or (each.needs_loo and shown.diagnostics_stale),
            )
            for each in key_quantities(shown.kind)
        }
        self.setAccessibleDescription(", ".join(f"{label} {text}" for label, (text, _) in self.shown.items()))
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, (across, size) = self._canvas.theme, self._grid()
        width = (self.width() - 2 * EDGE) / across
        centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
        with QPainter(self) as painter:
            for index, (label, (text, stale)) in enumerate(self.shown.items()):
                row, column = divmod(index, across)
                line = QRectF(EDGE + column * width, EDGE / 2 + row * ROW_HEIGHT * size, width, 1.2 * size)
                painter.setPen(tint(theme.muted, 1))
                painter.setFont(theme.font(round(size)))
                painter.drawText(line, centred, label)
                painter.setPen(tint(theme.ink, STALE_OPACITY if stale else 1))
                painter.setFont(theme.font(round(VALUE_SIZE * size), bold=True))
                painter.drawText(line.translated(0, ROW_HEIGHT * size / 2), centred, text)

    def _grid(self) -> tuple[int, float]:
        """How many numbers go in a row, and the size of their labels' type."""
        theme, count = self._canvas.theme, max(1, len(self.shown))
        # Measure a typical value, so that the font keeps its size as the numbers change.
        needed = GAP * max(
            [_width(WIDEST, theme.font(round(VALUE_SIZE * theme.text_size), bold=True))]
            + [_width(label, theme.font()) for label in self.shown]
        )
        fitting = (self.width() - 2 * EDGE) / needed
        across = count if fitting >= SMALLEST * count else math.ceil(count / 2)
        return across, max(1, theme.text_size * min(1, fitting / across))

    def _arrange(self) -> None:
        across, size = self._grid()
        self.setFixedHeight(round(math.ceil(len(self.shown) / across) * ROW_HEIGHT * size) + EDGE // 2)
        self.update()


def _width(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text)
