"""A box in which a kernel is typed. A mistake is underlined where it stands, and explained below."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QSizePolicy, QTextEdit

from svmstudio.app.widgets.text import plain_label, set_help, smaller
from svmstudio.figure.paint.theme import tint
from svmstudio.kernels import KERNELS, ExpressionError, Kernel

MOST_LINES, MARGIN = 4, 1
PAUSE_MS = 600
TIP = (
    "Type a kernel and press Enter. Esc takes the typing back.\n"
    f"Kernels: {', '.join(KERNELS)}\n"
    "A γ that suits the points: rbf(gamma=scale)\n"
    "Sums, multiples, products: 2*rbf(gamma=3) + linear*rbf\n"
    "Powers: (linear + 1)**2\n"
    "Maps: scale(rbf, x=2, y=0.5), rotate(scale(rbf, x=3), angle=30), polar(rbf)\n"
    "Differences, tested on the points: rbf - 0.1*linear\n"
    "Without the negative eigenvalues: clip(sigmoid)"
)


class KernelEditor(QPlainTextEdit):
    def __init__(self, choose: Callable[[Kernel], object], parse: Callable[[str], Kernel]) -> None:
        """`choose` makes the edit; the owner calls `show_kernel`, and puts `message` below the box."""
        super().__init__(tabChangesFocus=True, placeholderText="2*rbf(gamma=3) + linear")
        self._choose, self._parse, self._shown = choose, parse, ""
        self.message = plain_label()
        self.message.hide()
        self.message.setObjectName("warning")
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        for widget in (self, self.message):
            widget.setFont(smaller(self.message.font()))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(MARGIN)
        set_help(self, "Kernel expression", TIP)
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(lambda: self._read(finished=False))
        self.textChanged.connect(self._typed)

    def show_kernel(self, kernel: Kernel) -> None:
        self._shown = str(kernel)
        self._revert()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._revert()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
            return
        if self._apply():
            self.clearFocus()  # While it has the focus it takes the undo key for itself.

    def event(self, event: QEvent) -> bool:
        escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if escape and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        away = event.reason() in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)
        if not away:
            self._apply()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_height()

    def fit_height(self) -> None:
        # The height stays while a mouse button is down, or a slider below would move during its drag.
        if self.hasFocus() or QApplication.mouseButtons() == Qt.MouseButton.NoButton:
            block = self.document().firstBlock()
            self.blockBoundingRect(block)  # This makes Qt lay out the block.
            lines = min(MOST_LINES, max(1, self.document().lineCount()))
            line, frame = block.layout().lineAt(0).height(), self.contentsMargins()
            self.setFixedHeight(math.ceil(lines * line) + frame.top() + frame.bottom() + 2 * MARGIN + 1)

    def _apply(self) -> bool:
        if self.toPlainText() == self._shown:
            return True
        if kernel := self._read(finished=True):
            self.show_kernel(kernel)
            self._choose(kernel)
        return kernel is not None

    def _revert(self) -> None:
        if self.toPlainText() != self._shown:
            self.setPlainText(self._shown)
        self._pause.stop()

    def _typed(self) -> None:
        self.setExtraSelections([])
        self.message.hide()
        self.fit_height()
        self._pause.start()

    def _read(self, finished: bool) -> Kernel | None:
        self._pause.stop()
        text = self.toPlainText()
        try:
            return self._parse(text)
        except ExpressionError as error:
            # While the user is still typing, an unfinished expression is not marked as a mistake.
            if finished or (error.end < len(text.rstrip()) and text[error.start] != "("):
                self._point_at(error, finished)
        return None

    def _point_at(self, error: ExpressionError, go_there: bool) -> None:
        start = error.start if error.end > error.start else max(0, error.start - 1)
        cursor = QTextCursor(self.document())
        for index, mode in (
            (start, QTextCursor.MoveMode.MoveAnchor),
            (error.end, QTextCursor.MoveMode.KeepAnchor),
        ):
            cursor.setPosition(len(error.source[:index].encode("utf-16-le", "replace")) // 2, mode)
        look = QTextCharFormat()
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        look.setUnderlineColor(self.palette().brightText().color())
        look.setBackground(tint(look.underlineColor().name(), 0.25))
        mark = QTextEdit.ExtraSelection()
        mark.cursor, mark.format = QTextCursor(cursor), look
        self.setExtraSelections([mark])
        self.message.setText(error.reason)
        self.message.show()
        if go_there:
            cursor.clearSelection()
            self.setTextCursor(cursor)
