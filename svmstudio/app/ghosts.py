"""Boundaries pinned to the canvas for comparison, each with a label that says which machine it was."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject

from svmstudio.app.actions import Action, Entry
from svmstudio.app.document import Document
from svmstudio.app.results import DRAG_PATIENCE
from svmstudio.figure.canvas import Canvas
from svmstudio.figure.ghosts import MOST_GHOSTS, Ghost, paint_ghosts


class Ghosts(QObject):
    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._document, self._canvas = document, canvas
        self.pinned: tuple[Ghost, ...] = ()
        self._concealed = False
        self._tracer = document.results.solving.worker()
        self._tracer.finished.connect(self._take)
        self._tracer.failed.connect(document.report)
        document.reframed.connect(self.clear)
        document.results.changed.connect(self._follow_concealment)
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
            self.clear,
            "Ctrl+Shift+G",
            section=1,
            enabled=lambda: bool(self.pinned),
        )

    def pin(self) -> None:
        document, scene = self._document, self._document.scene
        solution = document.results.solution
        described = scene.describe(solution) if solution else None
        if described is None or described.flaw():
            document.notify("There is no boundary on show to pin.")
        elif any(ghost.description == described for ghost in self.pinned):
            document.notify("This boundary is pinned already.")
        elif len(self.pinned) == MOST_GHOSTS:
            document.notify(f"Up to {MOST_GHOSTS} boundaries can be pinned. Clear the ghosts first.")
        else:
            label = ", ".join([str(scene.model.kernel), *described.settings()])
            if any(ghost.label == label for ghost in self.pinned):  # The points have changed.
                label = f"{label} ({len(self.pinned) + 1})"
            self.pinned += (Ghost(described, label),)
            self._trace()

    def clear(self) -> None:
        self._tracer.cancel()
        self._take(())

    def _trace(self) -> None:
        if pinned := self.pinned:
            frame = self._canvas.drawing.frame
            self._tracer.submit(
                lambda progress: tuple(ghost.traced(frame, progress) for ghost in pinned), DRAG_PATIENCE / 4
            )
            self._show()

    def _take(self, traced: tuple[Ghost, ...]) -> None:
        # One may have been pinned while the others were traced.
        self.pinned = traced and traced + self.pinned[len(traced) :]
        self._show()

    def _follow_concealment(self) -> None:
        if self._concealed != self._document.results.concealed:
            self._concealed = not self._concealed
            self._show()

    def _show(self) -> None:
        shown = self.pinned and not self._concealed
        self._canvas.set_overlay("ghosts", partial(paint_ghosts, self.pinned) if shown else None)
