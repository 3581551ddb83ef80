"""Text that changes often, and the helpers that keep any text plain."""

import html

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from svmstudio.common.wording import counted as counted
from svmstudio.common.wording import number as number

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def tooltip(text: str) -> str:
    """Plain `text` as a tooltip that wraps."""
    return text and "<p>" + html.escape(text).replace("\n", "<br>") + "</p>"


def set_help(widget: QWidget, name: str, tip: str) -> None:
    widget.setAccessibleName(name)
    widget.setToolTip(tooltip(tip))


def plain_label() -> QLabel:
    """Make a label that wraps its text and never interprets it as markup."""
    return QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)


def heading(text: str) -> QLabel:
    label = QLabel(text)
    label.setObjectName("heading")
    return label


def muted(label: QLabel) -> QLabel:
    label.setObjectName("muted")
    return label


def smaller(font: QFont) -> QFont:
    font = QFont(font)
    font.setPointSizeF(font.pointSizeF() * 0.9)
    return font


def text_colour(palette: QPalette, muted: bool = False, dimmed: bool = False) -> QColor:
    group = QPalette.ColorGroup.Disabled if dimmed else QPalette.ColorGroup.Active
    return palette.color(group, QPalette.ColorRole.PlaceholderText if muted else QPalette.ColorRole.Text)


class Readout(QWidget):
    """Plain text in a fixed number of lines. Unlike a label's, a change of text never redoes the layout."""

    def __init__(self, lines: int = 1, align: Qt.AlignmentFlag = LEFT, muted: bool = False) -> None:
        super().__init__()
        self.dimmed = self.concealed = False
        self._text, self._lines, self._align, self._muted = "", lines, align, muted
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def text(self) -> str:
        return self._text

    def show_text(self, text: str, dimmed: bool = False) -> None:
        if (text, dimmed) != (self._text, self.dimmed):
            self._text, self.dimmed = text, dimmed
            self.setAccessibleDescription("" if self.concealed else text)
            self.update()

    def conceal(self, concealed: bool) -> None:
        """Show no text, but keep its room."""
        self.concealed = concealed
        self.setAccessibleDescription("" if concealed else self._text)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(20, self._lines * self.fontMetrics().lineSpacing() + 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.concealed:
            return
        with QPainter(self) as painter:
            painter.setPen(text_colour(self.palette(), self._muted, self.dimmed))
            if self._lines == 1:
                text = self.fontMetrics().elidedText(self._text, Qt.TextElideMode.ElideRight, self.width())
                painter.drawText(self.rect(), self._align, text)
            else:
                painter.drawText(
                    self.rect(), Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap, self._text
                )
