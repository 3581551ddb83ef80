"""A list of sliders that changes with the model. Past a few, they scroll."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from svmstudio.app.document.document import Document
from svmstudio.app.widgets.parameter_control import ParameterControl
from svmstudio.kernels import Kernel, Parameter

SPACING = 5


class SliderList(QScrollArea):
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

    def build(
        self, parameters: Mapping[Any, Parameter], choose: Callable[[Any, float], object], after: QWidget
    ) -> None:
        """Build sliders that call `choose` with a key and a value. They follow `after` in the tab order."""
        for control in self.controls.values():
            control.discard()
        self.controls = {
            key: ParameterControl(each, self._document, partial(choose, key))
            for key, each in parameters.items()
        }
        row = 0
        for control in self.controls.values():
            self._rows.addWidget(control)
            control.follow_in_tab_order(after)
            control.ensurePolished()
            after, row = control.field, control.sizeHint().height() + SPACING
        self.setFixedHeight(max(0, min(len(parameters), self._most_rows) * row - SPACING))
        self.setVisible(bool(parameters))


MOST_ROWS = 4


class KernelParameters(SliderList):
    def __init__(self, document: Document, choose: Callable[[str, float], object]) -> None:
        super().__init__(document, MOST_ROWS)
        self._choose = choose
        self._listed: list[Parameter] | None = None

    def show_kernel(self, kernel: Kernel, after: QWidget, afresh: bool) -> bool:
        """Show the kernel's sliders after `after` in the tab order, and return whether they are new."""
        settings = kernel.settings()
        if rebuilt := afresh or list(settings) != self._listed:
            self._listed = list(settings)
            self.build({each.name: each for each in settings}, self._choose, after)
        for parameter, value in settings.items():
            self.controls[parameter.name].show_value(value)
        return rebuilt
