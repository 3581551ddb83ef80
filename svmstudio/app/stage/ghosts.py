"""Boundaries pinned to the canvas for comparison, each with a label that says which machine it was."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject

from svmstudio.app.document.document import Document
from svmstudio.app.document.results import DRAG_PATIENCE
from svmstudio.app.document.shown import Pinned
from svmstudio.app.widgets.actions import Action, Entry
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.canvas.ghosts import MOST_GHOSTS, Ghost, paint_ghosts


class Ghosts(QObject):
    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._document, self._canvas = document, canvas
        self.traced: tuple[Ghost, ...] = ()
        self._pinned: tuple[Pinned, ...] = ()
        self._tracer = document.results.solving.worker()
        self._tracer.finished.connect(self._show)
        self._tracer.failed.connect(document.report)
        document.reframed.connect(self._follow)
        document.results.changed.connect(self._follow)
        canvas.view_changed.connect(self._trace)

    @property
    def settled(self) -> bool:
        return not self._tracer.busy

    def entries(self) -> Iterator[Entry]:
        tip = "Keep this boundary as a labelled ghost, to compare it with the next"
        yield Action("pin_boundary", "View", "Pin the &Boundary", self.pin, "Ctrl+G", tip, section=1)
        yield Action(
            "clear_ghosts",
            "View",
            "Clear the &Ghosts",
            partial(self._document.results.pin, ()),
            "Ctrl+Shift+G",
            section=1,
            enabled=lambda: bool(self._pinned),
        )

    def pin(self) -> None:
        document, results = self._document, self._document.results
        described = None if results.pending else results.shown.description
        if described is None or described.flaw():
            document.notify("There is no boundary on show to pin.")
        elif any(pinned.description == described for pinned in self._pinned):
            document.notify("This boundary is pinned already.")
        elif len(self._pinned) == MOST_GHOSTS:
            document.notify(f"Up to {MOST_GHOSTS} boundaries can be pinned. Clear the ghosts first.")
        else:
            label = ", ".join([str(document.scene.model.kernel), *described.settings()])
            if any(pinned.label == label for pinned in self._pinned):  # The points have changed.
                label = f"{label} ({len(self._pinned) + 1})"
            results.pin((*self._pinned, Pinned(described, label)))

    def _follow(self) -> None:
        if (pinned := self._document.results.shown.pinned) != self._pinned:
            self._pinned = pinned
            self._trace()

    def _trace(self) -> None:
        if pinned := self._pinned:
            frame = self._canvas.drawing.frame
            self._tracer.submit(
                lambda progress: tuple(Ghost(*each).traced(frame, progress) for each in pinned),
                DRAG_PATIENCE / 4,
            )
        elif self.traced or self._tracer.busy:
            self._tracer.cancel()
            self._show(())

    def _show(self, traced: tuple[Ghost, ...]) -> None:
        self.traced = traced
        self._canvas.set_overlay("ghosts", partial(paint_ghosts, traced) if traced else None)
