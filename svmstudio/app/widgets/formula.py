"""A typeset formula whose numbers can change at the pace of a slider."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QByteArray, QEvent, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from svmstudio.app.document.document import Document
from svmstudio.app.document.results import Overdue
from svmstudio.app.widgets.text import text_colour
from svmstudio.common.progress import Progress
from svmstudio.figure.paint import typesetting

FIRST_DELAY_MS = 500
"""Loading ziamath competes for the interpreter, so it waits until the boundary is drawn and no drag is on."""
DRAG_INTERVAL_MS = 150
"""During a drag the formula is typeset only this often, which leaves the interpreter to the boundary."""
LINE, GAP = 1.45, 0.25
"""The height of a line and the space between two pieces, in units of the font size."""
SMALLEST = 0.62
"""A formula shrinks to this share of its size to fit. If that is not enough, it is shown as plain text."""

Renderers = dict[typesetting.Layout, QSvgRenderer]


class Formula(QWidget):
    """Shows plain text until the formula is typeset. Screen readers always get the plain text."""

    def __init__(
        self,
        document: Document,
        most_lines: int = 1,
        zoom: float = 1.1,
        delay_ms: int = FIRST_DELAY_MS,
        typeset: Callable[[str], typesetting.Layout] = typesetting.typeset,
    ) -> None:
        super().__init__()
        self._document, self._most_lines, self._zoom = document, most_lines, zoom
        self._text, self._lines = "", 1.0
        self._pieces: tuple[str, ...] = ()
        self._drawn: list[tuple[typesetting.Layout, QSvgRenderer]] = []
        self._delay_ms, self._typeset = delay_ms, typeset
        self._worker = document.chores.worker()
        self._worker.finished.connect(self._show_layouts)
        self._worker.failed.connect(document.report)
        self._due = Overdue(self, self.update)
        self._delay = QTimer(self, singleShot=True)
        self._delay.timeout.connect(self._request)
        document.gesture_ended.connect(self._fit)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._fit()

    def text(self) -> str:
        return self._text

    @property
    def is_typeset(self) -> bool:
        return bool(self._drawn) and not (self._due.late or self._due.isActive() or self._delay.isActive())

    def show_formula(self, pieces: Sequence[str], text: str) -> None:
        """`pieces` are LaTeX that the program wrote or checked. Lines break only between them."""
        if (tuple(pieces), text) == (self._pieces, self._text):
            return
        self._pieces, self._text = tuple(pieces), text
        self.setAccessibleDescription(text)
        if self._drawn and not self._document.in_gesture:
            self._request()
        elif not self._delay.isActive():
            self._delay.start(DRAG_INTERVAL_MS if self._drawn else self._delay_ms)
        self.update()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._draw([layout for layout, _ in self._drawn])
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            size, rows = self._arranged()
            if not rows or self._due.late:
                painter.setPen(text_colour(self.palette()))
                room = self.width() * (self._lines - 0.4 * (self._lines > 1))
                text = self.fontMetrics().elidedText(self._text, Qt.TextElideMode.ElideRight, int(room))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, text)
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            scale = size / typesetting.SIZE
            top = (self.height() - self._height(rows) * size) / 2
            for row in rows:
                baseline = top + size * self._extent(row)[0]
                x = (self.width() - size * self._width(row)) / 2
                for layout, renderer in (self._drawn[index] for index in row):
                    box = QRectF(
                        x, baseline + scale * layout.top, scale * layout.width, scale * layout.height
                    )
                    renderer.render(painter, box)
                    x = box.right() + GAP * size
                top += size * self._height([row])

    def _request(self) -> None:
        busy = self._document.results.pending or QApplication.mouseButtons() != Qt.MouseButton.NoButton
        if busy and not self._drawn:
            self._delay.start(self._delay_ms)
            return
        pieces = self._pieces

        def typeset(progress: Progress) -> list[typesetting.Layout]:
            layouts = []
            for piece in pieces:
                progress(None)
                layouts.append(self._typeset(piece))
            return layouts

        self._delay.stop()
        self._due.expect()
        self._worker.submit(typeset)

    def _show_layouts(self, layouts: list[typesetting.Layout]) -> None:
        self._due.arrive()
        self._draw(layouts, dict(self._drawn))

    def _draw(self, layouts: list[typesetting.Layout], kept: Renderers | None = None) -> None:
        ink, kept = text_colour(self.palette()).name().encode(), kept or {}
        self._drawn = [
            (each, kept.get(each) or QSvgRenderer(QByteArray(each.svg.replace(b"black", ink))))
            for each in layouts
        ]
        self._fit()
        self.update()

    def _fit(self) -> None:
        if not self._document.in_gesture:  # A new height would move the slider that is being dragged.
            rows = self._arranged(self._most_lines)[1]
            self._lines = self._height(rows) / LINE or (self._most_lines if self._drawn else 1)
        self.setFixedHeight(round(self._lines * LINE * self._zoom * self.fontInfo().pixelSize()) + 2)

    def _arranged(self, lines: float | None = None) -> tuple[float, list[list[int]]]:
        """Returns the font size and the pieces of each row. There are no rows if the formula cannot fit."""
        full, lines = self._zoom * self.fontInfo().pixelSize(), lines or self._lines
        everything = list(range(len(self._drawn)))
        if everything and (snug := self.width() / self._width(everything)) > 0.85 * full:
            return min(full, snug), [everything]
        size = full
        while everything and size >= SMALLEST * full:
            rows: list[list[int]] = []
            for index in everything:
                if rows and size * self._width([*rows[-1], index]) <= self.width():
                    rows[-1].append(index)
                else:
                    rows.append([index])
            fits = self._height(rows) * size <= lines * LINE * full + 1e-6
            if fits and size * max(map(self._width, rows)) <= self.width():
                return size, rows
            size *= 0.95
        return full, []

    def _extent(self, row: list[int]) -> tuple[float, float]:
        """How far a row extends above and below its baseline. Fractions and sums need more than a line."""
        layouts = [self._drawn[index][0] for index in row]
        above = max(-each.top for each in layouts) / typesetting.SIZE
        below = max(each.top + each.height for each in layouts) / typesetting.SIZE
        return (1.0, LINE - 1) if above + below <= LINE else (above + GAP / 2, below + GAP / 2)

    def _height(self, rows: list[list[int]]) -> float:
        return sum(sum(self._extent(row)) for row in rows)

    def _width(self, row: list[int]) -> float:
        return sum(self._drawn[index][0].width / typesetting.SIZE + GAP for index in row) - GAP
