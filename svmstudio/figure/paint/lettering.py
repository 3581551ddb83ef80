"""Measures and paints a user's text. What stands between two dollar signs is typeset, and the rest is text.

Any thread may use this module. The GUI thread never waits for a formula: it gets the text as typed, and
`typesetter().finished` tells it when to ask again. Other threads wait, and so does code under `waiting()`.
"""

import math
import re
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from PySide6.QtCore import QCoreApplication, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTransform

from svmstudio.common.errors import Refusal
from svmstudio.common.wording import FORMULA, one_line
from svmstudio.figure.paint.typesetting import X_HEIGHT, Layout, typeset

SIGN = re.compile(r"([=<>,]|\\[lg]eq?)\s*((?:[-+]|\\pm\s)\s*[\w.]+(?![\w.]*[_^{]))")
"""In braces, the sign of a number after a relation loses the spaces of an operator."""
LONGEST_TEXT = 1000
MOST_REMEMBERED = 4096
BEARING = 4
"""The room on each side of a formula, in the units of its layout."""

_layouts: dict[str, Layout | None] = {}
_waiting = ContextVar("waiting", default=False)


class Typesetter(QObject):
    """Typesets the formulas that the GUI thread has asked for, in the background."""

    finished = Signal()

    def __init__(self, parent: QObject | None) -> None:
        super().__init__(parent)
        self.pending: set[str] = set()
        self._thread = ThreadPoolExecutor(1, "typesetter")

    def request(self, formula: str) -> None:
        if formula not in self.pending:
            self.pending.add(formula)
            self._thread.submit(self._typeset, formula)

    def _typeset(self, formula: str) -> None:
        _typeset_now(formula)
        self.pending.discard(formula)
        if not self.pending:
            self.finished.emit()


def typesetter() -> Typesetter:
    application = QCoreApplication.instance()
    assert application is not None
    direct = Qt.FindChildOption.FindDirectChildrenOnly
    return application.findChild(Typesetter, options=direct) or Typesetter(application)


@contextmanager
def waiting() -> Iterator[None]:
    """Make the GUI thread wait for formulas too, as an export must."""
    token = _waiting.set(True)
    try:
        yield
    finally:
        _waiting.reset(token)


def _typeset_now(formula: str) -> Layout | None:
    from svmstudio.lessons.live_text import check_formula

    layout: Layout | None
    try:
        check_formula(formula[1:-1])
        layout = typeset(SIGN.sub(r"\1{\2}", formula[1:-1]), inline=True)
    except Refusal:
        layout = None
    if len(_layouts) >= MOST_REMEMBERED:
        _layouts.clear()
    _layouts[formula] = layout = layout if layout and not layout.outline.isEmpty() else None
    return layout


def _layout(formula: str) -> Layout | None:
    """The layout of `formula`, given with its dollar signs, or None if it is faulty or not ready."""
    if formula in _layouts:
        return _layouts.get(formula)
    if _waiting.get() or threading.current_thread() is not threading.main_thread():
        return _typeset_now(formula)
    typesetter().request(formula)
    return None


@dataclass(frozen=True)
class Lettering:
    """One line, ready to paint. Sizes are in the painter's units."""

    runs: tuple[tuple[float, str | Layout], ...]
    """Each piece of text or formula, with its distance from the left end."""
    font: QFont
    width: float
    ascent: float
    descent: float
    formula_scale: float

    @property
    def height(self) -> float:
        return self.ascent + self.descent

    def paint(self, painter: QPainter, start: QPointF, colour: str | QColor) -> None:
        """Paint the line with the left end of its baseline at `start`."""
        painter.setFont(self.font)
        painter.setPen(QColor(colour))
        scale = self.formula_scale
        for offset, run in self.runs:
            x = start.x() + offset
            if isinstance(run, str):
                # An SVG drops the spaces at the start of a text.
                indent = QFontMetricsF(self.font).horizontalAdvance(run.removesuffix(run.lstrip()))
                painter.drawText(QPointF(x + indent, start.y()), run.strip())
            else:
                placed = QTransform(scale, 0, 0, scale, x + scale * (BEARING - run.left), start.y())
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.fillPath(placed.map(run.outline), QColor(colour))

    def paint_centred(self, painter: QPainter, centre: QPointF, colour: str | QColor) -> None:
        self.paint(painter, centre + QPointF(-self.width / 2, self.ascent - self.height / 2), colour)

    def rect(self, centre: QPointF) -> QRectF:
        return QRectF(centre.x() - self.width / 2, centre.y() - self.height / 2, self.width, self.height)


def _pieces(text: str) -> Iterator[str | Layout]:
    for index, part in enumerate(FORMULA.split(one_line(text[:LONGEST_TEXT]))):
        if part:
            yield (_layout(part) if index % 2 else None) or part


def lettered(text: str, font: QFont, width: float = math.inf, ending: str = "") -> Lettering:
    """Lay `text` out on one line. What passes `width` gives way to an ellipsis, but `ending` stays."""
    metrics = QFontMetricsF(font)
    scale, ellipsis = metrics.xHeight() / X_HEIGHT, metrics.horizontalAdvance("…")

    def advance(run: str | Layout) -> float:
        return metrics.horizontalAdvance(run) if isinstance(run, str) else scale * (run.width + 2 * BEARING)

    pieces, width = list(_pieces(text)), width - advance(ending)
    room = width - ellipsis if sum(map(advance, pieces)) > width else math.inf
    runs: list[tuple[float, str | Layout]] = []
    x = 0.0
    for run in pieces:
        if cut := x + advance(run) > room:
            rest = f"{run}……" if isinstance(run, str) else ""
            run = metrics.elidedText(rest, Qt.TextElideMode.ElideRight, width - x) or "…"
        runs.append((x, run))
        x += advance(run)
        if cut:
            break
    if ending:
        runs.append((x, ending))
        x += advance(ending)
    formulas = [run for _, run in runs if isinstance(run, Layout)]
    ascent = max([metrics.ascent(), *(-scale * each.top for each in formulas)])
    descent = max([metrics.descent(), *(scale * (each.top + each.height) for each in formulas)])
    return Lettering(tuple(runs), font, x, ascent, descent, scale)


def wrapped(text: str, font: QFont, width: float, most_lines: int, separator: str = " ") -> list[Lettering]:
    """Break `text` at `separator`, but never inside a formula. The last line may end in an ellipsis."""
    words = [""]
    for index, part in enumerate(FORMULA.split(one_line(text[:LONGEST_TEXT]))):
        first, *rest = [part] if index % 2 else part.split(separator)
        words[-1] += first
        words += rest
    lines: list[str] = []
    for word in filter(None, words):
        if lines and (
            len(lines) == most_lines or lettered(lines[-1] + separator + word, font).width <= width
        ):
            lines[-1] += separator + word
        else:
            lines.append(word)
    return [lettered(line, font, width) for line in lines]
