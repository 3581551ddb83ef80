"""Controls that several explorers use."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider

from svmstudio.app.explorers.base.explorer import Explorer
from svmstudio.app.explorers.base.settings import Setting
from svmstudio.app.widgets.controls import DropDown
from svmstudio.app.widgets.gesture_slider import GestureSlider
from svmstudio.app.widgets.text import Readout
from svmstudio.kernels import Parameter


class Dial:
    """A slider and its reading. It remembers what was asked for, even while the range is too short for it."""

    def __init__(self, explorer: Explorer, name: str, wanted: int, most: int, least: int = 0) -> None:
        self.wanted = wanted
        self.slider = GestureSlider(explorer.document)
        self.reading = Readout(align=Qt.AlignmentFlag.AlignRight)
        self.reading.setFixedWidth(self.reading.fontMetrics().horizontalAdvance("000 of 0000"))
        self.slider.setAccessibleName(name)
        self.slider.setRange(least, most)
        self.slider.setValue(wanted)
        self.slider.valueChanged.connect(self.choose)
        self._changed = explorer.changed
        explorer.add_setting(name, lambda: self.wanted, lambda value: self.choose(int(value)))

    @property
    def widgets(self) -> tuple[QSlider, Readout]:
        return self.slider, self.reading

    def show_count(self, count: int, most: int) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(most)
            self.slider.setValue(self.wanted)
        self.reading.show_text(f"{count:,} of {most:,}")

    def choose(self, value: int) -> None:
        self.wanted = max(value, self.slider.minimum())
        with QSignalBlocker(self.slider):
            self.slider.setValue(value)
        self._changed()


class ParameterChoice(DropDown):
    def __init__(self, name: str, changed: Callable[[object], None]) -> None:
        """Each entry shows `name` followed by the parameter's symbol."""
        super().__init__({}, changed)
        self.setAccessibleName(name)
        self._offered: list[Parameter] | None = None

    def setting(self) -> Setting:
        return Setting(lambda: self.currentData() or "", self._prefer, self.currentIndexChanged)

    def _prefer(self, name: str) -> None:
        """The list depends on the scene, so the next `offer` looks the name up."""
        self._offered = None
        self.set_titles({name: ""})
        self._choose(name)

    def offer(self, parameters: list[Parameter], usual: Parameter | None) -> Parameter | None:
        """List `parameters` and return the chosen one, which is `usual` if the last choice is gone."""
        if parameters != self._offered:
            chosen, self._offered = self.currentData(), parameters
            self.blockSignals(True)
            self.clear()
            for parameter in parameters:
                self.addItem(f"{self.accessibleName()} {parameter.symbol}", parameter.name)
            self.setCurrentIndex(
                self.findData(chosen if self.findData(chosen) >= 0 else usual and usual.name)
            )
            self.blockSignals(False)
            self.setEnabled(len(parameters) > 1)
        return parameters[self.currentIndex()] if parameters else None
