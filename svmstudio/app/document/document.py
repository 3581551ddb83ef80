"""The open scene with its selection and undo history. Panels read it and ask it for edits."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QObject, Signal

from svmstudio.app.document.history import History, HistoryEntry, Source, as_selection, same_content
from svmstudio.app.document.lanes import Lane, Pacer
from svmstudio.app.document.notices import Notice, Remedy, describe_error
from svmstudio.app.document.results import Results
from svmstudio.common.arrays import Indices, frozen
from svmstudio.common.errors import Refusal
from svmstudio.figure.canvas.layers import DEFAULT_LAYERS
from svmstudio.scene import Scene, View

NOTHING: Indices = frozen(np.empty(0, np.intp))
UNTITLED = "Untitled"

Guard = Callable[[Scene, Scene], None]
"""A function that raises a `Refusal` if the user may not change the first scene into the second."""


class Document(QObject):
    scene_changed = Signal()
    """The points or the model changed: by an edit, undo, redo or opening."""
    view_changed = Signal()
    reframed = Signal()
    """A scene with its own view replaced the old one. This is emitted before `scene_changed`."""
    selection_changed = Signal()
    state_changed = Signal()
    """The name, the path, `modified`, or what can be undone may have changed."""
    notice_changed = Signal()
    gesture_ended = Signal()
    given_back = Signal()
    """The user's own scene is shown again, after a lesson had borrowed the document."""

    def __init__(self, scene: Scene, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.results = Results(self)
        self.results.failed.connect(self.report)
        self.pacer = Pacer(self, lambda: self._in_gesture and not self.results.shown.stale)
        self.chores = Lane("chores", self)
        """Runs the background work that an edit must not cancel, such as reading a file."""
        self.notice: Notice | None = None
        self.overlay_lags: Callable[[], bool] = lambda: False
        """Whether an explorer has a drawing on the canvas that it is still bringing up to date."""
        self.lesson_work: Callable[[], list[HistoryEntry]] = list
        """The unsaved scenes that the user made in lessons. They last until the window closes."""
        self._in_gesture = False
        self._before_gesture: list[HistoryEntry] | None = None
        """The redo steps that this gesture's first edit discarded, or None before that edit."""
        self._set_aside: History | None = None
        self._guard: Guard | None = None
        self.open(scene)

    @property
    def scene(self) -> Scene:
        return self._history.present.scene

    @property
    def selection(self) -> Indices:
        """The selected points, in ascending order."""
        return self._history.present.selection

    @property
    def name(self) -> str:
        return self._history.present.source.name

    @property
    def path(self) -> Path | None:
        """The scene file that Save writes to."""
        return self._history.present.source.path

    @property
    def present(self) -> HistoryEntry:
        return self._history.present

    @property
    def unsaved(self) -> list[HistoryEntry]:
        """The user's unsaved scenes, including any that a lesson or a `visit` has taken off the screen."""
        own = self._set_aside or self._history
        return [step for step in (*own.left.values(), own.present) if step.unsaved]

    @property
    def modified(self) -> bool:
        return bool(self.unsaved)

    @property
    def undo_label(self) -> str | None:
        return self._history.present.label if self._history.past else None

    @property
    def redo_label(self) -> str | None:
        return self._history.future[-1].label if self._history.future else None

    def open(self, scene: Scene, path: Path | None = None, name: str = "", modified: bool = False) -> None:
        """Replace the document with `scene`, and clear the undo history."""
        self.give_back()
        self.end_gesture()
        name = name or (path.name if path else scene.title or UNTITLED)
        self._history = History.of(scene, name, path=path, saved=not modified)
        self._announce(reframed=True)

    def borrow(self, history: History, guard: Guard) -> None:
        """Edit `history` instead of the user's own history, which is kept unchanged until `give_back`."""
        self.end_gesture()
        self._set_aside = self._set_aside or self._history
        self._history, self._guard = history, guard
        self._announce(reframed=True)

    def give_back(self) -> None:
        if self._set_aside:
            self.end_gesture()
            self._history, self._set_aside, self._guard = self._set_aside, None, None
            self._announce(reframed=True)
            self.given_back.emit()

    @contextmanager
    def unguarded(self) -> Iterator[None]:
        guard, self._guard = self._guard, None
        try:
            yield
        finally:
            self._guard = guard

    def visit(self, label: str, scene: Scene) -> None:
        """Switch, as one undo step, to a scene that is kept elsewhere, such as an example.

        Save will not write it over the file that was open.
        """
        self._switch(label, scene, Source(scene.title or UNTITLED, saved=scene))

    def adopt(self, label: str, scene: Scene, name: str = "") -> None:
        """Switch, as one undo step, to a scene that is in no file, and so is unsaved work from the start."""
        self._switch(label, scene, Source(name or scene.title or UNTITLED))

    def _switch(self, label: str, scene: Scene, source: Source) -> None:
        self.give_back()
        self.end_gesture()
        # A question about unsaved work must tell the scenes apart.
        taken = {step.source.name for step in self.unsaved}
        names = chain([source.name], (f"{source.name} {number}" for number in count(2)))
        source.name = next(name for name in names if name not in taken)
        self._history.push(HistoryEntry(scene, NOTHING, source, label, reframes=True))
        self._announce(reframed=True)

    def mark_saved(self, path: Path, step: HistoryEntry | None = None) -> None:
        step = step or self.present
        step.source.name, step.source.path, step.source.saved = path.name, path, step.scene
        self.state_changed.emit()

    def edit(
        self,
        label: str,
        change: Callable[[Scene], Scene],
        selection: ArrayLike | None = None,
        reframe: bool = False,
    ) -> bool:
        """Apply `change` as one undo step. If it raises a `Refusal`, show the message and return False.

        The selection stays unless a new one is given or points are removed. `reframe` uses the new view.
        """
        old = self._history.present
        try:
            scene = change(old.scene)
        except Refusal as refusal:
            self.report(refusal)
            return False
        if objection := self._objection(scene):
            self.notify(objection)  # Nothing has failed, so the message fades.
            return False
        if same_content(scene, old.scene):
            return True
        if selection is None:
            chosen = old.selection if len(scene) >= len(old.scene) and not reframe else NOTHING
        else:
            chosen = as_selection(selection)
        if not reframe and scene.view is not old.scene.view:
            scene = replace(scene, view=old.scene.view)
        step = HistoryEntry(scene, chosen, old.source, label, reframe)
        if self._before_gesture is not None:
            step.reframes |= old.reframes
            self._history.present = step
        else:
            self._before_gesture = self._history.future if self._in_gesture else None
            self._history.push(step)
        self._announce(reframe, reselected=chosen is not old.selection)
        return True

    def allows(self, change: Callable[[Scene], Scene]) -> bool:
        """Whether a lesson lets the user make this edit."""
        try:
            return not (self._guard and self._objection(change(self.scene)))
        except Refusal:
            return False

    def _objection(self, scene: Scene) -> str:
        try:
            if self._guard:
                self._guard(self.scene, scene)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def begin_gesture(self) -> None:
        """Until `end_gesture`, all edits make one undo step."""
        self.end_gesture()
        self._in_gesture = True

    def end_gesture(self) -> None:
        if self._before_gesture is not None and same_content(self.scene, self._history.past[-1].scene):
            self.cancel_gesture()
        elif self._in_gesture:
            self._in_gesture, self._before_gesture = False, None
            self.results.come_to_rest()
            self.gesture_ended.emit()

    def cancel_gesture(self) -> None:
        """Undo the gesture's edits, and leave the undo history as it was before the gesture."""
        displaced, self._in_gesture, self._before_gesture = self._before_gesture, False, None
        if displaced is not None:
            self.undo()
            self._history.future = displaced
            self.state_changed.emit()

    @property
    def in_gesture(self) -> bool:
        return self._in_gesture

    def undo(self) -> None:
        self.end_gesture()
        if self._history.past:
            self._travel(self._history.back, self._history.present.reframes)

    def redo(self) -> None:
        self.end_gesture()
        if self._history.future:
            self._travel(self._history.forward, self._history.future[-1].reframes)

    def select(self, indices: ArrayLike) -> None:
        chosen = as_selection(indices)
        if not np.array_equal(chosen, self.selection):
            self._history.present.selection = chosen
            self.selection_changed.emit()

    def set_view(self, view: View) -> None:
        if view != self.scene.view:
            rearranged = replace(view, bounds=self.scene.view.bounds) != self.scene.view
            self._history.present.scene = replace(self.scene, view=view)
            self.results.show_pair(view.pair)
            self.view_changed.emit()
            if rearranged:
                self.state_changed.emit()

    def show_pair(self, pair: tuple[int, int] | None) -> None:
        self.set_view(replace(self.scene.view, pair=pair))

    def notify(self, text: str, *remedies: Remedy, problem: bool = False, sticky: bool = False) -> None:
        """Show a message over the canvas.

        A plain one fades once it has been read, a `problem` stays until the next edit, and a `sticky` one
        until it is dismissed.
        """
        self.notice = Notice(text, remedies, problem, sticky, fades=not (problem or sticky))
        self.notice_changed.emit()

    def report(self, error: Exception) -> None:
        self.notify(describe_error(error), problem=True)

    def dismiss_notice(self) -> None:
        self.notice = None
        self.notice_changed.emit()

    def close(self) -> None:
        """Stop all background work."""
        self.results.close()
        self.chores.close()

    def _travel(self, move: Callable[[], None], reframes: bool) -> None:
        view = self.scene.view
        move()
        if not reframes:
            self._history.present.scene = replace(self.scene, view=view)
        self._announce(reframes)

    def _announce(self, reframed: bool, reselected: bool = True) -> None:
        if self.notice and not self.notice.sticky:
            self.dismiss_notice()
        if reframed:
            self.results.forget()
            self.reframed.emit()
        self.results.request(self.scene, streaming=self._in_gesture)
        self.scene_changed.emit()
        if reselected:
            self.selection_changed.emit()
        self.state_changed.emit()


def layers_on(document: Document) -> frozenset[str]:
    layers = document.scene.view.layers
    return DEFAULT_LAYERS if layers is None else layers


def show_layer(document: Document, name: str, on: bool) -> None:
    layers = layers_on(document) | {name} if on else layers_on(document) - {name}
    document.set_view(replace(document.scene.view, layers=layers))
