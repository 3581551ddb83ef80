"""Plays a sweep on the canvas."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from svmstudio.analysis.parameters import Sweep, settings_of
from svmstudio.app.document.document import Document
from svmstudio.app.document.model_edits import set_value
from svmstudio.app.widgets.actions import Action, Entry


class SweepPlayer(QObject):
    """A sweep that plays to its end leaves the scene unchanged. Stopping it early makes one undo step."""

    changed = Signal()

    def __init__(self, document: Document, window: QWidget) -> None:
        super().__init__(window)
        self._document, self._window = document, window
        self._chosen: Sweep | None = None
        self._remaining: Iterator[float] = iter(())
        self._stepping = False
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        document.gesture_ended.connect(self._halt)
        document.scene_changed.connect(self._scene_changed)
        document.results.changed.connect(self._use_the_pause)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    @property
    def sweep(self) -> Sweep:
        """The sweep that was chosen last, or a default one if the model lacks its parameter."""
        offered = list(settings_of(self._document.scene.model))
        return self._chosen if self._chosen and self._chosen.parameter in offered else Sweep.usual(offered[0])

    def entries(self) -> Iterator[Entry]:
        def title() -> str:
            return "Stop" if self.playing else f"Sweep {self.sweep.parameter.symbol}"

        tip = "Play the sweep, or stop it at the value on show"
        yield Action("play_sweep", "Model", title, self.toggle, "A", tip, section=8)
        tip = "Choose what to sweep, then play it or save it as a GIF or as numbered PNGs"
        yield Action("sweep", "Model", "&Animate…", self.open_dialog, "Shift+A", tip, section=8)
        export = partial(Action, section=2, enabled=lambda: not self._document.results.answer_hidden)
        yield export("export_sweep", "File", "Export &Animation…", self.open_dialog, tip=tip)
        tip = "Save one HTML file with the figure, a slider and the numbers, which opens in any browser"
        yield export("export_page", "File", "Export &Web Page…", self.open_page_dialog, tip=tip)

    def choose(self, sweep: Sweep) -> None:
        self._chosen = sweep
        self.changed.emit()

    def toggle(self) -> None:
        if self.playing:
            self.stop()
        else:
            self.play()

    def play(self) -> None:
        self._document.begin_gesture()
        self._remaining = iter(self.sweep.values)
        self._timer.start(round(1000 / self.sweep.rate))
        self._step()
        self.changed.emit()

    def stop(self) -> None:
        if self.playing:
            self._halt()
            self._document.end_gesture()

    def rewind(self) -> None:
        """Stop, and go back to the value from before the sweep."""
        if self.playing:
            self._halt()
            self._document.cancel_gesture()

    def open_dialog(self) -> None:
        from svmstudio.app.presenting.sweep_dialog import SweepDialog

        self.rewind()
        dialog = SweepDialog(self._document, self.sweep, self._window)
        dialog.chosen.connect(self.choose)
        dialog.play_wanted.connect(self.play)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()

    def open_page_dialog(self) -> None:
        from svmstudio.app.presenting.sweep_dialog import SweepDialog
        from svmstudio.figure.export.web_page import usual_sweep

        self.rewind()
        sweep = self.sweep if self.sweep is self._chosen else usual_sweep(self._document.scene.model)
        dialog = SweepDialog(self._document, sweep, self._window, page=True)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()

    def _tick(self) -> None:
        if not self._document.in_gesture:
            self._halt()
        elif not self._document.results.pending:  # A slow solve slows the sweep; no frame is skipped.
            self._step()

    def _step(self) -> None:
        value, self._stepping = next(self._remaining, None), True
        try:
            if value is None or not set_value(self._document, self.sweep.parameter, value):
                self.rewind()
        finally:
            self._stepping = False

    def _use_the_pause(self) -> None:
        """Unlike a drag, a sweep rests between its steps, which is often time enough for the LOO error."""
        if self.playing and not self._document.results.pending:
            self._document.results.analysis.set_paused(False)

    def _scene_changed(self) -> None:
        if not self._stepping:
            self.stop()

    def _halt(self) -> None:
        if self.playing:
            self._timer.stop()
            self.changed.emit()
