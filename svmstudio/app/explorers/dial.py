"""An explorer's slider over whole numbers."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider

from svmstudio.app.explorers.explorer import Explorer
from svmstudio.app.widgets.gesture_slider import GestureSlider
from svmstudio.app.widgets.text import Readout


class Dial:
    """A slider and its reading. It remembers what was asked for, even while the range is too short for it."""

    def __init__(self, explorer: Explorer, name: str, wanted: int, most: int, least: int = 0) -> None:
        self.wanted = wanted
        self.slider, self.reading = (
            GestureSlider(explorer.document),
            Readout(align=Qt.AlignmentFlag.AlignRight),
        )
        self.reading.setFixedWidth(self.reading.fontMetrics().horizontalAdvance("000 of 0000"))
        self.slider.setAccessibleName(name)
        self.slider.setRange(least, most)
        self.slider.setValue(wanted)
        self.slider.valueChanged.connect(self.choose)
        self._changed = explorer.changed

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
