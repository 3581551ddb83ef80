"""A list of sliders that changes with the model. Past a few, they scroll."""

from collections import deque
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from svmstudio.app.document.document import Document
from svmstudio.app.widgets.parameter_control import ParameterControl
from svmstudio.kernels import Kernel, Parameter
from svmstudio.machines import MAX_CLASSES

SPACING = 5
ROWS_AT_ONCE = MAX_CLASSES
"""A row takes a millisecond to make, so a longer list grows in batches. One of classes is whole at once."""


class SliderList(QScrollArea):
    grown = Signal()
    """More of the sliders have been made since `build` returned."""

    def __init__(self, document: Document, most_rows: int) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._document, self._most_rows = document, most_rows
        self.controls: dict[Any, ParameterControl] = {}
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        body = QWidget()
        self._rows = QVBoxLayout(body)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setSpacing(SPACING)
        self.setWidget(body)
        self._unmade: deque[tuple[Any, Parameter, Callable[[float], object]]] = deque()
        self._later = QTimer(self, singleShot=True, interval=1)
        self._later.timeout.connect(self._grow)

    def build(
        self, parameters: Mapping[Any, Parameter], choose: Callable[[Any, float], object], after: QWidget
    ) -> None:
        """Build sliders that call `choose` with a key and a value. They follow `after` in the tab order."""
        for control in self.controls.values():
            control.discard()
        self.controls, self._last = {}, after
        self._unmade = deque((key, each, partial(choose, key)) for key, each in parameters.items())
        self._add_rows()
        row = max((each.sizeHint().height() + SPACING for each in self.controls.values()), default=0)
        self.setFixedHeight(max(0, min(len(parameters), self._most_rows) * row - SPACING))
        self.setVisible(bool(parameters))

    def _add_rows(self) -> None:
        for _ in range(min(ROWS_AT_ONCE, len(self._unmade))):
            key, parameter, choose = self._unmade.popleft()
            control = self.controls[key] = ParameterControl(parameter, self._document, choose)
            self._rows.addWidget(control)
            control.follow_in_tab_order(self._last)
            control.ensurePolished()
            self._last = control.field
        if self._unmade:
            self._later.start()

    def _grow(self) -> None:
        self._add_rows()
        self.grown.emit()


MOST_ROWS = 4


class KernelParameters(SliderList):
    def __init__(self, document: Document, choose: Callable[[str, float], object]) -> None:
        super().__init__(document, MOST_ROWS)
        self._choose = choose
        self._settings: dict[Parameter, float] = {}
        self.grown.connect(self._show_values)

    def show_kernel(self, kernel: Kernel, after: QWidget, afresh: bool) -> bool:
        """Show the kernel's sliders after `after` in the tab order, and return whether they are new."""
        listed, self._settings = list(self._settings), kernel.settings()
        if rebuilt := afresh or list(self._settings) != listed:
            self.build({each.name: each for each in self._settings}, self._choose, after)
        self._show_values()
        return rebuilt

    def _show_values(self) -> None:
        for control, value in zip(self.controls.values(), self._settings.values(), strict=False):
            control.show_value(value)
