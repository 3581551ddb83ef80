"""A slider for each of a kernel's parameters. Past a few, they scroll."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from svmstudio.app.document import Document
from svmstudio.app.widgets.parameter_control import ParameterControl
from svmstudio.kernels import Kernel, Parameter

MOST_ROWS, SPACING = 4, 5


class KernelParameters(QScrollArea):
    def __init__(self, document: Document, choose: Callable[[str, float], object]) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._document, self._choose = document, choose
        self._listed: list[Parameter] | None = None
        self.controls: dict[str, ParameterControl] = {}
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        body = QWidget()
        self._rows = QVBoxLayout(body)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setSpacing(SPACING)
        self.setWidget(body)

    def show_kernel(self, kernel: Kernel, after: QWidget, afresh: bool) -> bool:
        """Whether the controls are new. In the tab order they come `after` that widget."""
        settings = kernel.settings()
        if rebuilt := afresh or list(settings) != self._listed:
            self._listed = list(settings)
            self._build(self._listed, after)
        for parameter, value in settings.items():
            self.controls[parameter.name].show_value(value)
        return rebuilt

    def _build(self, parameters: list[Parameter], before: QWidget) -> None:
        for control in self.controls.values():
            control.field.blockSignals(True)  # What is half typed in it was meant for the old kernel.
            control.hide()
            control.deleteLater()
        self.controls = {
            each.name: ParameterControl(each, self._document, partial(self._choose, each.name))
            for each in parameters
        }
        row = 0
        for control in self.controls.values():
            self._rows.addWidget(control)
            self.setTabOrder(before, control.slider)
            self.setTabOrder(control.slider, control.field)
            control.ensurePolished()
            before, row = control.field, control.sizeHint().height() + SPACING
        self.setFixedHeight(max(0, min(len(parameters), MOST_ROWS) * row - SPACING))
        self.setVisible(bool(parameters))
