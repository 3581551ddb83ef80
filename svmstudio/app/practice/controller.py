"""Starts and leaves the practice, and keeps each problem's answer hidden. The rest loads on first use."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from svmstudio.app.document.document import Document
from svmstudio.app.document.history import History
from svmstudio.app.explorers.area import Explorers
from svmstudio.app.widgets.actions import Action, Entry
from svmstudio.app.workspace import Workspace
from svmstudio.common.errors import Refusal
from svmstudio.scene import Scene

if TYPE_CHECKING:
    from svmstudio.app.practice.pane import PracticePane


class Practice(QObject):
    starting = Signal()

    def __init__(self, document: Document, workspace: Workspace, explorers: Explorers) -> None:
        super().__init__(workspace)
        self._document, self._workspace, self._explorers = document, workspace, explorers
        self.pane: PracticePane | None = None
        self.running = False
        self._own_explorer: str | None = None
        document.given_back.connect(self._left)
        explorers.changed.connect(self._keep_explorers_shut)

    def entries(self) -> Iterator[Entry]:
        yield Action(
            "practice",
            "Learn",
            "P&ractice",
            lambda: self.leave() if self.running else self.start(),
            tip="Solve small problems by hand, and have your answers checked",
            section=1,
            checked=lambda: self.running,
        )

    def start(self) -> None:
        self.starting.emit()
        self._document.give_back()  # This ends any lesson.
        self.pane = self.pane or self._make_pane()
        self._own_explorer, self.running = self._explorers.name, True
        self._workspace.restrict([])
        self._workspace.stage.hint.hide()
        self.pane.show()
        self.pane.deal()

    def leave(self) -> None:
        if self.running:
            self._document.give_back()

    def _make_pane(self) -> PracticePane:
        from svmstudio.app.practice.pane import PracticePane

        pane = PracticePane()
        pane.dealt.connect(self._show_problem)
        pane.revealed.connect(self._hide_or_show_answer)
        pane.leave_button.clicked.connect(self.leave)
        self._workspace.put_first(pane)
        return pane

    def _show_problem(self) -> None:
        assert self.pane
        self._explorers.close()
        # The answer is hidden before the scene arrives, so that it is never drawn.
        self._hide_or_show_answer()
        self._document.borrow(History.of(self.pane.problem.scene, self.pane.title), _keep_problem)

    def _hide_or_show_answer(self) -> None:
        self._document.results.hide_answer(self._hidden, by="practice")

    @property
    def _hidden(self) -> bool:
        return bool(self.running and self.pane and not self.pane.attempt.revealed)

    def _keep_explorers_shut(self) -> None:
        if self._hidden and self._explorers.name:
            self._explorers.close()
            self._document.notify(
                "An explorer would give the answer away. It opens once the answer is shown."
            )

    def _left(self) -> None:
        if self.running and self.pane:
            self.running = False
            self.pane.hide()
            self._hide_or_show_answer()
            self._workspace.stage.hint.show()
            self._workspace.restrict(None)
            self._explorers.choose(self._own_explorer)
            self._workspace.stage.canvas.setFocus()


def _keep_problem(old: Scene, new: Scene) -> None:
    if not new.trains_like(old):
        raise Refusal("The points and the model belong to the problem. Leave the practice to change them.")
