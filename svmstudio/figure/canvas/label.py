"""A label's text and how it is drawn. Its numbers change in every frame of a drag, too often to typeset."""

import math
import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from svmstudio.common.arrays import Floats
from svmstudio.figure.canvas.placer import Box
from svmstudio.figure.paint.strokes import Line
from svmstudio.figure.paint.theme import Theme, tint

VARIABLE = re.compile(r"(?<![A-Za-z0-9])([A-Za-zα-ω])(?![A-Za-z])")
LINE_SPACING, CAPITAL_HEIGHT, INK_HEIGHT = 1.2, 0.73, 0.9
"""These are multiples of the text's size."""
PATCH_OPACITY = 0.9


@dataclass(frozen=True)
class LabelText:
    """Lines of text, each with its colour."""

    lines: tuple[tuple[str, str], ...]
    theme: Theme
    text_size: int
    bold: bool = False
    maths: bool = True
    """Whether single letters are variables, to be set in italics."""

    @property
    def size(self) -> Floats:
        width = max(self._runs(text)[1] for text, _ in self.lines)
        return np.array([width, self.text_size * (INK_HEIGHT + LINE_SPACING * (len(self.lines) - 1))])

    def paint(self, painter: QPainter, centre: QPointF) -> None:
        left = centre.x() - self.size[0] / 2
        baseline = centre.y() + self.text_size * (CAPITAL_HEIGHT - LINE_SPACING * (len(self.lines) - 1)) / 2
        for text, colour in self.lines:
            painter.setPen(QColor(colour))
            for run, font, offset in self._runs(text)[0]:
                painter.setFont(font)
                painter.drawText(QPointF(left + offset, baseline), run)
            baseline += LINE_SPACING * self.text_size

    def _runs(self, text: str) -> tuple[list[tuple[str, QFont, float]], float]:
        return _runs(text, self.theme, self.text_size, self.bold, self.maths)


@lru_cache(maxsize=2048)
def _runs(
    text: str, theme: Theme, size: int, bold: bool, maths: bool
) -> tuple[list[tuple[str, QFont, float]], float]:
    """Return the upright and italic parts of `text`, each with its font and its offset, and the width."""
    runs, width = [], 0.0
    for index, run in enumerate(VARIABLE.split(text) if maths else [text]):
        font = theme.font(size, bold)
        font.setItalic(index % 2 == 1)
        if word := run.strip():
            # An SVG viewer would drop the spaces at the ends of a run.
            indent = QFontMetricsF(font).horizontalAdvance(run[: run.index(word)])
            runs.append((word, font, width + indent))
        width += QFontMetricsF(font).horizontalAdvance(run)
    return runs, width


@dataclass(frozen=True)
class Label:
    words: LabelText
    box: Box

    def __call__(self, painter: QPainter) -> None:
        theme, box = self.words.theme, self.box
        if box.leader is not None:
            painter.setPen(Line(theme.muted, 0.8 * theme.hairline_width).pen())
            painter.drawLine(*(QPointF(*end) for end in box.leader))
        painter.save()
        # Without this, the letters of a slanted line each snap to a row of pixels, and wobble.
        painter.setRenderHint(QPainter.RenderHint.VerticalSubpixelPositioning, bool(box.angle))
        painter.translate(*box.centre)
        painter.rotate(math.degrees(box.angle))
        if box.covers:
            paint_patch(painter, theme, QRectF(*-box.size / 2, *box.size))
        self.words.paint(painter, QPointF())
        painter.restore()


def paint_patch(painter: QPainter, theme: Theme, rect: QRectF) -> None:
    """Put some background under the text in `rect`, so that it is legible over curves and points."""
    edge = theme.text_size / 4
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tint(theme.paper, PATCH_OPACITY))
    painter.drawRoundedRect(rect.adjusted(-edge, -edge, edge, edge), edge, edge)
