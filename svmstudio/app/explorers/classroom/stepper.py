"""The controls of an explorer that shows an algorithm step by step."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QPushButton, QWidget

from svmstudio.app.explorers.base.controls import Dial
from svmstudio.app.explorers.base.explorer import Explorer

STEP_MS = 700
MOST_FRAMES = 60
"""A longer run is played faster, so that it takes about as long as this many steps."""


class Stepper:
    def __init__(self, explorer: Explorer, name: str, first: int = 0) -> None:
        self.play, self.next = QPushButton("Play"), QPushButton("Next")
        self.dial = Dial(explorer, name, first, 1)
        reading = self.dial.reading
        reading.setFixedWidth(reading.fontMetrics().horizontalAdvance("0,000 of 0,000 "))
        self.play.setCheckable(True)
        self._explorer, self._clock = explorer, QTimer(explorer)
        self._clock.timeout.connect(self._advance)
        self.play.toggled.connect(self._set_playing)
        self.next.clicked.connect(self._step_once)

    @property
    def widgets(self) -> tuple[QWidget, ...]:
        return self.play, self.next, *self.dial.widgets

    def show_step(self, index: int, last: int) -> None:
        self.dial.show_count(index, last)
        self.next.setEnabled(index < last)

    def pause(self) -> None:
        self.play.setChecked(False)

    def _step_once(self) -> None:
        self.pause()
        self.dial.choose(min(self.dial.wanted + 1, self.dial.slider.maximum()))

    def _set_playing(self, playing: bool) -> None:
        self.play.setText("Pause" if playing else "Play")
        if not playing:
            self._clock.stop()
            return
        last = self.dial.slider.maximum()
        if self.dial.wanted >= last:
            self.dial.choose(0)
        self._clock.start(max(1, STEP_MS * MOST_FRAMES // max(MOST_FRAMES, last)))

    def _advance(self) -> None:
        if self._explorer.computation.complete:  # A slow step is waited for, never skipped.
            last = self.dial.slider.maximum()
            self.dial.choose(min(self.dial.wanted + 1, last))
            self.play.setChecked(self.dial.wanted < last and self._explorer.result is not None)
