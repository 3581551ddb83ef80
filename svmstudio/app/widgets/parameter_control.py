"""A slider with a typed value, for any `Parameter`."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QLineEdit, QWidget

from svmstudio.app.document.document import Document
from svmstudio.app.widgets.gesture_slider import GestureSlider
from svmstudio.app.widgets.text import set_help
from svmstudio.common.errors import Refusal
from svmstudio.kernels import Parameter

STEPS_PER_DECADE = 20
LINEAR_STEPS = 100


def read_number(text: str, name: str) -> float:
    """A typed number, with either minus sign and either decimal mark."""
    whole, comma, rest = text.strip().lstrip("+-−").partition(",")
    if comma and len(rest) == 3 and rest.isdigit() and whole.strip("0"):
        raise Refusal(f"Is the comma in “{text}” a decimal mark? Type {name} without it, or with a point.")
    try:
        return float(text.replace("−", "-").replace(",", ".").replace("∞", "inf"))
    except ValueError:
        raise Refusal(f"{name} must be a number, not “{text}”.") from None


class _NumberField(QLineEdit):
    """Escape takes the typing back, before any command can apply it."""

    abandoned = Signal()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape and self.isModified():
            if event.type() == QEvent.Type.KeyPress:
                self.abandoned.emit()
            event.accept()
            return True
        return super().event(event)


class ParameterControl(QWidget):
    def __init__(self, parameter: Parameter, document: Document, choose: Callable[[float], object]) -> None:
        """`choose` makes the edit; the owner calls `show_value` when the document has changed."""
        super().__init__()
        self._parameter, self._document, self._choose = parameter, document, choose
        self._value = math.nan
        self.label, self.slider, self.field = (
            QLabel(parameter.symbol),
            GestureSlider(document),
            _NumberField(),
        )
        self.slider.setRange(*map(self._position, parameter.slider))
        self.slider.setPageStep(STEPS_PER_DECADE if parameter.logarithmic else 1 if parameter.whole else 10)
        self.field.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._fit_field()
        set_help(self, parameter.name, parameter.help)
        self.slider.setAccessibleName(f"{parameter.name} slider")
        self.field.setAccessibleName(f"{parameter.name} value")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.label)
        row.addWidget(self.slider, 1)
        row.addWidget(self.field)
        self.slider.valueChanged.connect(self._slid)
        self.field.editingFinished.connect(self._typed)
        self.field.abandoned.connect(self._revert)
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

    @property
    def value(self) -> float:
        return self._value

    def enter(self, value: float) -> None:
        """Choose `value`, as typing it would."""
        self._choose(value)

    def follow_in_tab_order(self, before: QWidget) -> None:
        self.setTabOrder(before, self.slider)
        self.setTabOrder(self.slider, self.field)

    def discard(self) -> None:
        self.field.blockSignals(True)  # Any half-typed text was meant for the old parameter.
        self.hide()
        self.deleteLater()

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

    def _revert(self) -> None:
        shown, self._value = self._value, math.nan
        self.show_value(shown)

    def _typed(self) -> None:
        if not self.field.isModified():
            return
        text = self.field.text()
        self._revert()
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
