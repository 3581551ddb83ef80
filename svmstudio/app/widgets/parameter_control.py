"""A slider with a typed value, for any `Parameter`."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QLineEdit, QSlider, QStyle, QWidget

from svmstudio.app.document import Document
from svmstudio.app.widgets.text import describe
from svmstudio.errors import Refusal
from svmstudio.kernels import Parameter

STEPS_PER_DECADE = 20
LINEAR_STEPS = 100
HANDLE_PIXELS = 14


def read_number(text: str, name: str) -> float:
    """A typed number, with either minus sign and either decimal mark."""
    whole, comma, rest = text.strip().lstrip("+-−").partition(",")
    if comma and len(rest) == 3 and rest.isdigit() and whole.strip("0"):
        raise Refusal(f"Is the comma in “{text}” a decimal mark? Type {name} without it, or with a point.")
    try:
        return float(text.replace("−", "-").replace(",", ".").replace("∞", "inf"))
    except ValueError:
        raise Refusal(f"{name} must be a number, not “{text}”.") from None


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
        HeldKeys(
            self,
            document,
            {key.Key_Left, key.Key_Right, key.Key_Up, key.Key_Down, key.Key_PageUp, key.Key_PageDown},
        )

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
        event.ignore()  # The wheel scrolls the panel; it must not retrain in passing.


class ParameterControl(QWidget):
    def __init__(self, parameter: Parameter, document: Document, choose: Callable[[float], object]) -> None:
        """`choose` makes the edit; the owner calls `show_value` when the document has changed."""
        super().__init__()
        self._parameter, self._document, self._choose = parameter, document, choose
        self._value = math.nan
        self.label, self.slider, self.field = QLabel(parameter.symbol), GestureSlider(document), QLineEdit()
        self.slider.setRange(*map(self._position, parameter.slider))
        self.slider.setPageStep(STEPS_PER_DECADE if parameter.logarithmic else 1 if parameter.whole else 10)
        self.field.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._fit_field()
        describe(self, parameter.name, parameter.help)
        self.slider.setAccessibleName(f"{parameter.name} slider")
        self.field.setAccessibleName(f"{parameter.name} value")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.label)
        row.addWidget(self.slider, 1)
        row.addWidget(self.field)
        self.slider.valueChanged.connect(self._slid)
        self.field.editingFinished.connect(self._typed)
        # While the field has the focus it takes the undo key for itself.
        self.field.returnPressed.connect(self.field.clearFocus)

    def show_value(self, value: float) -> None:
        if value == self._value:
            return
        self._value = value
        self.field.setText(
            "∞" if value == math.inf else f"{value:.15g}" if self._parameter.whole else f"{value:g}"
        )
        self.field.setCursorPosition(0)
        low, high = self._parameter.slider
        if value != self._value_at(self.slider.value()):
            self.slider.blockSignals(True)
            self.slider.setValue(self._position(min(max(value, low), high)))
            self.slider.blockSignals(False)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit_field()

    def _fit_field(self) -> None:
        self.field.setFixedWidth(self.fontMetrics().horizontalAdvance("0.00056") + 12)

    def _position(self, value: float) -> int:
        if self._parameter.logarithmic:
            return round(STEPS_PER_DECADE * math.log10(value))
        return round(value if self._parameter.whole else LINEAR_STEPS * value / self._parameter.slider[1])

    def _value_at(self, position: int) -> float:
        if self._parameter.logarithmic:
            value = float(f"{10 ** (position / STEPS_PER_DECADE):.2g}")
            return round(value) if self._parameter.whole else value
        return position if self._parameter.whole else position * self._parameter.slider[1] / LINEAR_STEPS

    def _slid(self, position: int) -> None:
        self._choose(self._value_at(position))

    def _typed(self) -> None:
        if not self.field.isModified():
            return
        text, shown, self._value = self.field.text(), self._value, math.nan
        self.show_value(shown)
        try:
            self._choose(read_number(text, self._parameter.name))
        except Refusal as refusal:
            self._document.report(refusal)


def align_labels(controls: list[ParameterControl]) -> None:
    labels = [control.label for control in controls]
    width = max(
        label.fontMetrics().horizontalAdvance(label.text()) or label.sizeHint().width() for label in labels
    )
    for control in controls:
        control.label.setFixedWidth(width + 1)
