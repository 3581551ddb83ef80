"""The few numbers that a class should see, in large type along the top of the canvas."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent

from svmstudio.analysis.description import NONE, describe, kind_of
from svmstudio.app.document import Document
from svmstudio.app.panels.panel import Panel
from svmstudio.figure.canvas import Canvas
from svmstudio.figure.picture import STALE_OPACITY
from svmstudio.figure.theme import tint

KEY_QUANTITIES = ("margin", "support", "outliers", "training", "outside", "squared_error", "loo")
"""In this order, those that the machine has."""
AWAITED = "…"
WIDEST = "000 (00.0%)"
VALUE_SIZE, GAP = 1.35, 1.1
"""The type of a value, in that of its label; and the room that a number takes, in its own width."""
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
        results = self.document.results
        reading, scene = results.reading, self.document.scene
        found = reading.solution and describe(reading.solution, scene.class_names, scene.view.pair)
        loo = reading.review.loo if reading.review else None
        offered = {each.name: each for row in (found or kind_of(scene)).rows for each in row}
        refused = bool(reading.review and reading.review.refusal)
        missing = AWAITED if results.pending or (found and not refused) else NONE
        self.shown = {
            each.label: (
                (found and found.text(each, loo)) or missing,
                reading.stale or (each.needs_loo and reading.review_stale),
            )
            for each in (offered[name] for name in KEY_QUANTITIES if name in offered)
        }
        self.setAccessibleDescription(", ".join(f"{label} {text}" for label, (text, _) in self.shown.items()))
        self.setFixedHeight(round(1.2 * (1 + VALUE_SIZE) * self._canvas.theme.text_size) + EDGE // 2)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, width = self._canvas.theme, (self.width() - 2 * EDGE) / max(1, len(self.shown))
        # By a typical value and not the present one, so that the type keeps its size as the numbers change.
        needed = max(
            [_width(WIDEST, theme.font(round(VALUE_SIZE * theme.text_size), bold=True))]
            + [_width(label, theme.font()) for label in self.shown]
        )
        size = theme.text_size * min(1, width / (GAP * needed))
        top = (self.height() - 1.2 * (1 + VALUE_SIZE) * size) / 2
        centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
        with QPainter(self) as painter:
            for index, (label, (text, stale)) in enumerate(self.shown.items()):
                row = QRectF(EDGE + index * width, top, width, 1.2 * size)
                painter.setPen(tint(theme.muted, 1))
                painter.setFont(theme.font(round(size)))
                painter.drawText(row, centred, label)
                painter.setPen(tint(theme.ink, STALE_OPACITY if stale else 1))
                painter.setFont(theme.font(round(VALUE_SIZE * size), bold=True))
                painter.drawText(row.translated(0, 0.6 * (1 + VALUE_SIZE) * size), centred, text)


def _width(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text)
