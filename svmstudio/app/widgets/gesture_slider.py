"""Makes a drag of a slider, or a held key, one undo step."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QSlider, QStyle, QWidget

from svmstudio.app.document.document import Document

HANDLE_PIXELS = 14


class HeldKeys(QObject):
    """Makes a held key one gesture on `widget`, however often it repeats."""

    def __init__(self, widget: QWidget, document: Document, keys: set[Qt.Key]) -> None:
        super().__init__(widget)
        self._document, self._keys, self._held = document, keys, False
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        turned = isinstance(event, QKeyEvent) and event.key() in self._keys and not event.isAutoRepeat()
        if turned and event.type() == QEvent.Type.KeyPress and not self._document.in_gesture:
            self._held = True
            self._document.begin_gesture()
        elif self._held and event.type() == (QEvent.Type.KeyRelease if turned else QEvent.Type.FocusOut):
            self._held = False
            self._document.end_gesture()
        return False


class GestureSlider(QSlider):
    """A slider that jumps to a click, and whose every drag is one undo step."""

    def __init__(self, document: Document) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._document = document
        key = Qt.Key
        keys = {key.Key_Left, key.Key_Right, key.Key_Up, key.Key_Down, key.Key_PageUp, key.Key_PageDown}
        HeldKeys(self, document, keys)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._document.begin_gesture()
        span, x = self.width() - HANDLE_PIXELS, round(event.position().x()) - HANDLE_PIXELS // 2
        handle = QStyle.sliderPositionFromValue(self.minimum(), self.maximum(), self.value(), span)
        if event.button() == Qt.MouseButton.LeftButton and abs(x - handle) > HANDLE_PIXELS // 2:
            self.setValue(QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), x, span))
        super().mousePressEvent(event)
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._document.end_gesture()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.isSliderDown():  # The release will never come.
            self._document.end_gesture()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # The wheel should scroll the panel, and not change a value by accident.
