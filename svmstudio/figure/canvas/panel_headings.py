"""The words of a panel: its setting and its key numbers above it, and the reason why it has no solution."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from svmstudio.common.wording import counted
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.strokes import elided
from svmstudio.figure.paint.theme import Theme, tint

SEPARATOR = ", "
DIGITS = 3
SMALLEST = 0.62
COUNTS = {
    "n_support": "SV",
    "training_errors": "error",
    "n_outside": "outside point",
    "loo_errors": "LOO error",
}
MEASURES = {"squared_error": "MSE", "loo_squared_error": "LOO MSE", "margin": "margin"}
"""A heading has those of the counts and measures that its machine has. A narrow one loses the last."""
CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip


@dataclass(frozen=True)
class Heading:
    setting: str = ""
    numbers: str = ""
    shrink: float = 1.0
    """The factor on the setting's type size, which a long setting needs."""

    def paint(self, painter: QPainter, rect: QRectF, theme: Theme, opacity: float = 1.0) -> None:
        """`opacity` is that of the numbers."""
        top = rect.bottom()
        lines = (self.numbers, tint(theme.muted, opacity)), (self.setting, tint(theme.ink, 1))
        for font, (text, colour) in zip(reversed(_fonts(theme, self.shrink)), lines, strict=True):
            height = QFontMetricsF(font).height()
            top -= height
            painter.setFont(font)
            painter.setPen(colour)
            line = QRectF(rect.left(), top, rect.width(), height)
            painter.drawText(line, CENTRED, elided(text, font, rect.width()))


def heading_height(theme: Theme) -> int:
    return round(sum(QFontMetricsF(font).height() for font in _fonts(theme))) + 2


def headings(
    settings: Sequence[str], drawings: Sequence[Drawing], theme: Theme, width: float
) -> list[Heading]:
    """Each panel's heading. All list the same numbers: as many as fit in `width`."""
    numbers, metrics = [key_numbers(drawing) for drawing in drawings], QFontMetricsF(_fonts(theme)[1])
    count = max(map(len, numbers))
    while (
        count > 1 and max(metrics.horizontalAdvance(SEPARATOR.join(each[:count])) for each in numbers) > width
    ):
        count -= 1
    longest = max(map(QFontMetricsF(_fonts(theme)[0]).horizontalAdvance, settings))
    shrink = min(1.0, max(SMALLEST, width / longest))
    return [
        Heading(text, SEPARATOR.join(each[:count]), shrink)
        for text, each in zip(settings, numbers, strict=True)
    ]


def key_numbers(drawing: Drawing) -> list[str]:
    if not (found := drawing.description):
        return []
    loo = drawing.loo if "loo" in drawing.layers else None
    offered = {each.key: each for each in found.quantities() if loo or not each.needs_loo}
    counts = (
        counted(offered[key].value(loo if offered[key].needs_loo else found.subject), noun)
        for key, noun in COUNTS.items()
        if key in offered
    )
    measures = (
        f"{name} {found.text(offered[key], loo, DIGITS)}" for key, name in MEASURES.items() if key in offered
    )
    return [*counts, *measures]


def paint_reason(painter: QPainter, reason: str, plane: QRectF, theme: Theme) -> None:
    """Write `reason` along the foot of a panel."""
    font = theme.font(theme.tick_size)
    gap, flags = theme.tick_size / 2, Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
    room = plane.adjusted(2 * gap, 2 * gap, -2 * gap, -2 * gap)
    text = QFontMetricsF(font).boundingRect(room, flags, reason)
    text.moveTop(max(room.top(), room.bottom() - text.height()))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tint(theme.paper, 0.9))
    painter.drawRoundedRect(text.adjusted(-gap, -gap, gap, gap), gap, gap)
    painter.setFont(font)
    painter.setPen(tint(theme.ink, 1))
    painter.drawText(QRectF(room.left(), text.top(), room.width(), text.height()), flags, reason)


class ReasonNote(QWidget):
    """Says why a canvas has no solution. It lies over the points, and lets the mouse through."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.reason, self._canvas = "", canvas
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        canvas.view_changed.connect(self._place)

    def show_reason(self, reason: str) -> None:
        self.reason = reason
        self.setAccessibleName(reason)
        self.setVisible(bool(reason))
        self._place()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_reason(painter, self.reason, QRectF(self.rect()), self._canvas.theme)

    def _place(self) -> None:
        self.setGeometry(self._canvas.plot_rect.toRect())
        self.update()


def _fonts(theme: Theme, shrink: float = 1.0) -> tuple[QFont, QFont]:
    return theme.font(int(shrink * theme.text_size), bold=True), theme.font(theme.tick_size)
