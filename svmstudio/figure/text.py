"""Text in a figure. Names and titles come from users, so nothing here reads markup."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from svmstudio.figure.theme import Theme, tint


def one_line(text: str) -> str:
    """`text` with spaces for line breaks and for the control characters that an SVG file cannot hold."""
    return "".join(character if character.isprintable() else " " for character in text)


def elided(text: str, font: QFont, width: float) -> str:
    return QFontMetricsF(font).elidedText(one_line(text[:1000]), Qt.TextElideMode.ElideRight, width)


def number(value: float, style: str = ".3g") -> str:
    """`value` with a true minus sign."""
    return format(value + 0.0, style).replace("-", "−")


def tag_rect(text: str, font: QFont, centre: QPointF) -> QRectF:
    metrics = QFontMetricsF(font)
    rect = QRectF(0, 0, metrics.horizontalAdvance(text) + 0.7 * metrics.height(), 1.15 * metrics.height())
    rect.moveCenter(centre)
    return rect


def paint_tag(painter: QPainter, theme: Theme, rect: QRectF, text: str, font: QFont, colour: str) -> None:
    """`text` on a rounded patch of paper, so that it reads over curves and points."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tint(theme.paper, 0.92))
    painter.drawRoundedRect(rect, rect.height() / 3, rect.height() / 3)
    painter.setFont(font)
    painter.setPen(tint(colour, 1))
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
