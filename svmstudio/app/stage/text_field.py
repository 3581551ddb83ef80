"""A field that floats over the canvas, for editing a text where it stands."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

LEAST_WIDTH, PADDING = 22, 4
"""These are multiples of the width of a digit."""
PASSING = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)


class TextField(QLineEdit):
    """Enter or a click elsewhere gives the text to `done`, and Esc discards it. Either closes the field."""

    closed = Signal()

    def __init__(self, parent: QWidget, centre: QPointF, text: str, done: Callable[[str], object]) -> None:
        super().__init__(text, parent)
        self._centre, self._done, self._open = centre, done, True
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setAccessibleName("Text")
        self.setPlaceholderText("Text, or $formula$")
        self.textChanged.connect(self._fit)
        self._fit()
        self.selectAll()
        self.show()
        self.setFocus()

    def finish(self, keep: bool = True) -> None:
        if self._open:
            self._open = False
            if self.hasFocus() and (parent := self.parentWidget()):
                parent.setFocus()
            self.hide()
            self.deleteLater()
            self.closed.emit()
            if keep:
                self._done(self.text().strip())

    def discard(self) -> None:
        self.finish(keep=False)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if event.key() == Qt.Key.Key_Escape:
                event.accept()
                return True
            if event.matches(QKeySequence.StandardKey.Save):  # What was typed must be in the saved scene.
                self.finish()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.finish(keep=event.key() != Qt.Key.Key_Escape)
        else:
            super().keyPressEvent(event)
            event.accept()  # The canvas would take the arrows for itself.

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        # The field's own menu, or a visit to another program for a formula, does not end the editing.
        if event.reason() not in PASSING:
            self.finish()

    def _fit(self) -> None:
        parent, metrics = self.parentWidget(), self.fontMetrics()
        assert parent
        digit, height = metrics.horizontalAdvance("0"), self.sizeHint().height()
        width = min(
            max(metrics.horizontalAdvance(self.text()) + PADDING * digit, LEAST_WIDTH * digit), parent.width()
        )
        left = min(max(self._centre.x() - width / 2, 0), parent.width() - width)
        top = min(max(self._centre.y() - height / 2, 0), parent.height() - height)
        self.setGeometry(round(left), round(top), width, height)
