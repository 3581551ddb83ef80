"""A slider for each of a kernel's parameters."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from svmstudio.app.document import Document
from svmstudio.app.panels.slider_list import SliderList
from svmstudio.kernels import Kernel, Parameter

MOST_ROWS = 4


class KernelParameters(SliderList):
    def __init__(self, document: Document, choose: Callable[[str, float], object]) -> None:
        super().__init__(document, MOST_ROWS)
        self._choose = choose
        self._listed: list[Parameter] | None = None

    def show_kernel(self, kernel: Kernel, after: QWidget, afresh: bool) -> bool:
        """Whether the controls are new. In the tab order they come `after` that widget."""
        settings = kernel.settings()
        if rebuilt := afresh or list(settings) != self._listed:
            self._listed = list(settings)
            self.build({each.name: each for each in settings}, self._choose, after)
        for parameter, value in settings.items():
            self.controls[parameter.name].show_value(value)
        return rebuilt
