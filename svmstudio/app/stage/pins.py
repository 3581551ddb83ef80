"""The commands that pin boundaries, and the worker that solves and traces the scene's pins."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject, Signal

from svmstudio.app.document.document import Document
from svmstudio.app.document.results import DRAG_PATIENCE
from svmstudio.app.widgets.actions import Action, Entry
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.canvas.pins import SolvedPin, show_pins
from svmstudio.scene import Pin
from svmstudio.scene.comparing import pinned, with_pinned_margins, without_pins


class Pins(QObject):
    changed = Signal()
    """`shown` changed."""

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._document, self._canvas = document, canvas
        self.shown: tuple[SolvedPin, ...] = ()
        self._wanted: tuple[Pin, ...] = ()
        self._solved: tuple[SolvedPin, ...] = ()
        self._solver, self._tracer = document.chores.worker(), document.chores.worker()
        self._solver.finished.connect(self._trace_solved)
        self._tracer.finished.connect(self._show)
        for worker in (self._solver, self._tracer):
            worker.failed.connect(document.report)
        document.scene_changed.connect(self._follow)
        document.results.changed.connect(self._follow)
        canvas.view_changed.connect(self._trace)
        self._follow()

    @property
    def settled(self) -> bool:
        return not (self._solver.busy or self._tracer.busy)

    def entries(self) -> Iterator[Entry]:
        document = self._document
        action = partial(Action, menu="View", section=1)
        of_pins = partial(action, enabled=lambda: bool(document.scene.pins))

        def has_margins() -> bool:
            return any(pin.margins for pin in document.scene.pins)

        def toggle_margins() -> None:
            document.edit("Pinned Margins", partial(with_pinned_margins, shown=not has_margins()))

        tip = "Keep this boundary on the canvas, to compare it with the next"
        clear = partial(document.edit, "Clear the Pins", without_pins)
        yield action("pin_boundary", text="Pin the &Boundary", run=self.pin, shortcut="Ctrl+G", tip=tip)
        yield of_pins("pinned_margins", text="Pinned &Margins", run=toggle_margins, checked=has_margins)
        yield of_pins("clear_pins", text="C&lear the Pins", run=clear, shortcut="Ctrl+Shift+G")

    def pin(self) -> None:
        document, results = self._document, self._document.results
        found = None if results.pending else results.shown.description
        if found is None or found.flaw():
            document.notify("There is no boundary on show to pin.")
        else:
            document.edit("Pin the Boundary", partial(pinned, solved=found))

    def _follow(self) -> None:
        results = self._document.results
        if (wanted := results.shown.pins) == self._wanted:
            return
        self._wanted, known = wanted, list(self._solved)
        if results.solution:
            found = results.shown.description
            known += [SolvedPin(pin, found) for pin in wanted if pin.keeps(self._document.scene)]
        # Pins that have gone leave at once, however long the new ones take to solve.
        self._tracer.cancel()
        self._solved = tuple(each for each in self.shown if any(each.pin.keeps(pin.scene) for pin in wanted))
        self._show(self._solved)
        self._solver.submit(lambda progress: tuple(SolvedPin.of(pin, progress, known) for pin in wanted))

    def _trace_solved(self, solved: tuple[SolvedPin, ...]) -> None:
        self._solved = solved
        self._trace()

    def _trace(self) -> None:
        if solved := self._solved:
            frame = self._canvas.drawing.frame
            self._tracer.submit(
                lambda progress: tuple(each.traced(frame, progress) for each in solved), DRAG_PATIENCE / 4
            )

    def _show(self, traced: tuple[SolvedPin, ...]) -> None:
        self.shown = traced
        show_pins(self._canvas, traced)
        self.changed.emit()
