"""Starts and leaves lessons. The lesson code loads on first use."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSettings, Signal

from svmstudio.app.document.document import Document
from svmstudio.app.document.model_edits import ModelEdits
from svmstudio.app.explorers.area import Explorers
from svmstudio.app.explorers.catalogue import EXPLORERS
from svmstudio.app.widgets.actions import Action, Entry
from svmstudio.app.workspace import Workspace
from svmstudio.common.errors import Refusal

if TYPE_CHECKING:
    from svmstudio.app.lessons.editor import LessonEditor
    from svmstudio.app.lessons.pane import LessonPane
    from svmstudio.app.lessons.player import LessonPlayer
    from svmstudio.app.lessons.step_layout import StepLayout
    from svmstudio.lessons.lesson import Lesson

PROGRESS_SETTINGS = "lessons"
"""The group of settings in which `LessonProgress` keeps its records."""


class Lessons(QObject):
    changed = Signal()
    """A lesson began or ended, or went to another step."""
    starting = Signal()
    player: LessonPlayer

    def __init__(
        self, document: Document, model_edits: ModelEdits, workspace: Workspace, explorers: Explorers
    ) -> None:
        super().__init__(workspace)
        self._document, self._model_edits = document, model_edits
        self._workspace, self._explorers = workspace, explorers
        self.presenting = False
        """While it is set, Next first shows a task's answer, so that a clicker is enough to give a lesson."""
        self.pane: LessonPane | None = None
        self.editor: LessonEditor | None = None
        self._step_layout: StepLayout | None = None
        self._next_lesson: Path | None = None
        document.given_back.connect(self._left)

    @property
    def running(self) -> bool:
        return self._step_layout is not None

    @property
    def begun(self) -> bool:
        """Whether the user has ever begun a lesson."""
        return PROGRESS_SETTINGS in QSettings().childGroups()

    def forget_progress(self) -> None:
        QSettings().remove(PROGRESS_SETTINGS)
        self.changed.emit()

    def offers(self, control: str) -> bool:
        return not self.running or control in self.player.step.controls

    def start(self, lesson: Lesson, path: Path | None = None, index: int | None = None) -> None:
        """Start the lesson at step `index`, or else at the step where the user left off."""
        from svmstudio.app.lessons.step_layout import StepLayout
        from svmstudio.lessons.library import library

        for number, step in enumerate(lesson.steps, 1):
            if step.explorer and step.explorer not in EXPLORERS:
                name, view = path.name if path else lesson.title, step.explorer[:40]
                self._document.report(
                    Refusal(f"Cannot open {name}. Step {number} needs an unknown explorer, “{view}”.")
                )
                return
        paths = [listing.path for listing in library()]
        self._next_lesson = dict(pairwise(paths)).get(path) if path else None
        self.starting.emit()
        self._step_layout = self._step_layout or StepLayout(self._workspace, self._explorers)
        self.pane = self.pane or self._make_pane()
        self.player.start(lesson, path, index)

    def open(self, path: Path, index: int | None = None) -> None:
        """Start a built-in lesson. These are small enough to read on the GUI thread."""
        from svmstudio.lessons.lesson_file import load_lesson

        self.start(load_lesson(path), path, index)

    def turn(self, by: int) -> None:
        player = self.player
        if by > 0 and self.presenting and player.awaits_answer:
            player.show_answer()
        elif player.index + by < len(player.lesson.steps):
            player.go(player.index + by)
        elif self._next_lesson:
            self.open(self._next_lesson, 0)
        else:
            self._document.give_back()

    def edit(self) -> LessonEditor:
        """Open the lesson editor. If a lesson is running, the editor opens that lesson."""
        from svmstudio.app.lessons.editor import LessonEditor

        self.editor = self.editor or LessonEditor(
            self._workspace.window(), self._document, self._explorers, self._try
        )
        if self.running:
            self.editor.adopt(self.player.lesson)
            self._document.give_back()
        self.editor.present()
        return self.editor

    def hide_editor(self) -> None:
        if self.editor:
            self.editor.hide()

    def take_scene(self) -> None:
        self.player.attempt.expendable.append(self._document.scene)
        self._document.adopt("Take the Lesson's Scene", self._document.scene, self.player.lesson.title)

    def may_close(self) -> bool:
        return self.editor is None or self.editor.draft.may_discard()

    def entries(self) -> Iterator[Entry]:
        def running() -> bool:
            return self.running

        def may_go_back() -> bool:
            return self.running and self.player.index > 0

        def editing() -> str:
            return "Edit &This Lesson…" if self.running else "&Make a Lesson…"

        yield Action("lesson_next", "Learn", "&Next Step", partial(self.turn, 1), "PgDown", enabled=running)
        yield Action(
            "lesson_previous", "Learn", "&Previous Step", partial(self.turn, -1), "PgUp", enabled=may_go_back
        )
        tip = "Leave the lesson with its scene and every control. Undo brings your own scene back."
        yield Action(
            "lesson_take", "Learn", "Play &with This Scene", self.take_scene, tip=tip, enabled=running
        )
        tip = "Get your own scene back"
        yield Action(
            "lesson_leave", "Learn", "Lea&ve the Lesson", self._document.give_back, tip=tip, enabled=running
        )
        yield Action(
            "lesson_edit", "Learn", editing, self.edit, tip="Capture scenes as steps, in a file to hand out"
        )

    def _try(self, lesson: Lesson, index: int) -> bool:
        self.start(lesson, index=index)
        return self.running

    def _make_pane(self) -> LessonPane:
        from svmstudio.app.lessons.pane import LessonPane
        from svmstudio.app.lessons.player import LessonPlayer

        self.player = LessonPlayer(self._document, self._explorers)
        self.player.moved.connect(self._moved)
        pane = LessonPane(self._document, self._model_edits, self.player, self.turn)
        self.player.arrived.connect(pane.focus_answer)
        pane.leave_button.clicked.connect(self._document.give_back)
        self._workspace.put_first(pane)
        return pane

    def _moved(self) -> None:
        assert self.pane and self._step_layout
        last = self.player.index + 1 == len(self.player.lesson.steps)
        self._step_layout.arrange(self.player.step)
        self.pane.show()
        self.pane.show_step("Next" if not last else "Next lesson" if self._next_lesson else "Finish")
        self.changed.emit()

    def _left(self) -> None:
        if self.pane and (step_layout := self._step_layout):
            self._step_layout = None
            self.player.stop()
            self.pane.hide()
            step_layout.restore()
            self._workspace.stage.canvas.setFocus()
            if steps := self.player.steps_with_work:
                which = f"step{'s' * (len(steps) > 1)} {', '.join(map(str, steps))}"
                self._document.notify(
                    f"Your changes to {which} are kept. Choose the lesson again to see them."
                )
            self.changed.emit()
