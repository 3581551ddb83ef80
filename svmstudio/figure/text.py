"""Text in a figure. Names and titles come from users, so nothing here reads markup."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from svmstudio.common.wording import one_line
from svmstudio.figure.theme import Theme, tint


def elided(text: str, font: QFont, width: float) -> str:
    return QFontMetricsF(font).elidedText(one_line(text[:1000]), Qt.TextElideMode.ElideRight, width)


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
