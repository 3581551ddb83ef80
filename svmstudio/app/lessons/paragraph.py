"""A label for a lesson's text. What stands between dollar signs is typeset, and nothing is markup."""

import re
from collections.abc import Iterator

from PySide6.QtCore import QEvent, QPointF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from svmstudio.app.widgets.key_names import with_native_keys
from svmstudio.common.wording import FORMULA
from svmstudio.figure.paint.lettering import Lettering, lettered, typesetter
from svmstudio.lessons.live_text import spoken

LEADING = 1
"""The pixels between lines, which keep one formula from touching the next."""

Line = list[Lettering]


class ParagraphLabel(QLabel):
    def __init__(self, name: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setObjectName(name)
        # A word wider than the column must not widen it.
        self.setMinimumWidth(1)
        self._source = ""
        self._words: list[Line] = []
        """The words of each paragraph. It is empty for text without formulas, which Qt lays out."""
        self._lettered: dict[str, Lettering] = {}
        typesetter().finished.connect(self._letter_afresh)

    def show_text(self, text: str) -> None:
        """Show `text`, or hide the label if there is none."""
        if (text := with_native_keys(text)) != self._source:
            self._source = text
            self.setText(spoken(text))
            self._letter()
        self.setVisible(bool(text))

    def heightForWidth(self, width: int) -> int:
        if not self._words:
            return super().heightForWidth(width)
        return round(sum(sum(self._extent(line)) for line in self._lines(width))) + 1

    def sizeHint(self) -> QSize:
        return QSize(self.width(), self.heightForWidth(self.width())) if self._words else super().sizeHint()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._letter_afresh()
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._words:
            super().paintEvent(event)
            return
        colour, space, y = self.palette().color(self.foregroundRole()), self._space, 0.0
        with QPainter(self) as painter:
            for line in self._lines(self.width()):
                (above, below), x = self._extent(line), 0.0
                painter.resetTransform()
                painter.translate(0, round(y + above))
                if line and line[0].width > self.width():  # A formula cannot break, so it shrinks.
                    painter.scale(*[self.width() / line[0].width] * 2)
                for word in line:
                    word.paint(painter, QPointF(x, 0), colour)
                    x += word.width + space
                y += above + below

    @property
    def _space(self) -> float:
        return self.fontMetrics().horizontalAdvance(" ")

    def _letter_afresh(self) -> None:
        self._lettered = {}
        self._letter()

    def _letter(self) -> None:
        paragraphs = self._source.split("\n") if FORMULA.search(self._source) else []
        words, known = [_words(each) for each in paragraphs], self._lettered
        self._lettered = {word: known.get(word) or self._word(word) for each in words for word in each}
        self._words = [[self._lettered[word] for word in each] for each in words]
        self.updateGeometry()
        self.update()

    def _word(self, word: str) -> Lettering:
        """A formula that is faulty, or not yet typeset, is written as plain text."""
        made = lettered(word, self.font())
        if any(isinstance(run, str) and FORMULA.search(run) for _, run in made.runs):
            return lettered(spoken(word), self.font())
        return made

    def _lines(self, width: int) -> Iterator[Line]:
        space = self._space
        for words in self._words:
            line: Line = []
            x = 0.0
            for word in words:
                if line and x + word.width > width:
                    yield line
                    line, x = [], 0.0
                line.append(word)
                x += word.width + space
            yield line

    def _extent(self, line: Line) -> tuple[float, float]:
        metrics = self.fontMetrics()
        above = max([metrics.ascent(), *(word.ascent for word in line)])
        return above, LEADING + max([metrics.descent(), *(word.descent for word in line)])


def _words(text: str) -> list[str]:
    """Split at the spaces that are outside formulas."""
    return [found[0] for found in re.finditer(f"(?:{FORMULA.pattern}|[^ ])+", text)]
