"""Steps through a lesson on the document, and judges its tasks. It has no widgets."""

import math
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from svmstudio.app.document.document import Document, layers_on
from svmstudio.app.document.history import History, HistoryEntry, fingerprint, same_content
from svmstudio.app.explorers.area import Explorers
from svmstudio.app.lessons.progress import LessonProgress
from svmstudio.app.lessons.step_numbers import StepNumbers
from svmstudio.common.errors import Refusal
from svmstudio.common.typed_number import read_number
from svmstudio.lessons.controls import check_edit
from svmstudio.lessons.lesson import Lesson, Step, value_of
from svmstudio.lessons.quantities import Values
from svmstudio.scene import Scene

# A step also hides the solution if it has none of these layers or panels, and no explorer.
ANSWER_LAYERS = frozenset(
    [
        "regions",
        "field",
        "band",
        "slack",
        "boundary",
        "margins",
        "w",
        "support",
        "outliers",
        "loo",
        "alpha",
        "equations",
        "values",
    ]
)
ANSWER_PANELS = frozenset(("solution", "bars", "table"))
NEARLY = 0.03
"""A typed number within this share of the answer may only have too few digits."""


@dataclass
class StepState:
    """What the user has done in a step. It is kept until the lesson is left, or longer if it has `work`."""

    history: History | None = None
    answered: bool = False
    """Whether the question has had its right answer."""
    wrong_choices: list[int] = field(default_factory=list)
    objection: str = ""
    """Why the latest answer is wrong. It may quote numbers."""
    shown: bool = False
    """Whether the user asked to be shown the answer."""
    hinted: bool = False
    final_values: Values | None = None
    """The numbers at the moment when the task was answered, so that its explanation stays true."""
    expendable: list[Scene] = field(default_factory=list)
    """The scenes that only answer the task, or that the user has taken out of the lesson."""

    @property
    def work(self) -> HistoryEntry | None:
        """The step's scene, if the user has put more into it than settings and the task's answer."""
        if not (self.history and (present := self.history.present).unsaved):
            return None
        known = filter(None, (present.source.saved, *self.expendable))
        trivial = any(same_content(present.scene, scene, but=("view", "model")) for scene in known)
        return None if trivial else present


class LessonPlayer(QObject):
    moved = Signal()
    """The player has moved to another step."""
    arrived = Signal()
    """The step's explorer has been opened or closed too, which moves the keyboard's focus."""
    changed = Signal()
    """The numbers or the attempt changed."""

    def __init__(self, document: Document, explorers: Explorers) -> None:
        super().__init__(document)
        self._document, self._explorers = document, explorers
        self.numbers = StepNumbers(document, explorers, self)
        self.numbers.changed.connect(self._judge)
        self._playing = False
        self._kept: dict[tuple[Path, int, str], StepState] = {}
        """The steps of every lesson file so far, by the file, the place in it and the starting scene."""
        document.lesson_work = lambda: [work for each in self._kept.values() if (work := each.work)]
        document.view_changed.connect(self._hide_or_show_answer)
        document.reframed.connect(self._hide_or_show_answer)
        explorers.changed.connect(self._hide_or_show_answer)

    def start(self, lesson: Lesson, path: Path | None, index: int | None = None) -> None:
        """A lesson without a `path` is on trial in the editor, and nothing of it is kept."""
        self.lesson, self._path, self._attempts = lesson, path, dict[int, StepState]()
        self._kept = {key: attempt for key, attempt in self._kept.items() if attempt.work}
        self.record = LessonProgress(lesson.outline)
        self.go(self.record.place if index is None else index)

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def attempt(self) -> StepState:
        return self._attempts[self.index]

    @property
    def awaits_answer(self) -> bool:
        attempt = self.attempt
        return (
            bool(self.step.task) and not (attempt.answered or attempt.shown) and attempt.final_values is None
        )

    def go(self, index: int) -> None:
        self.index, self._playing = index, True
        if index not in self._attempts:
            self._begin_attempt(afresh=False)
        step, attempt = self.step, self.attempt
        self.numbers.follow(step)
        name = f"{self.lesson.title}, step {index + 1}"
        attempt.history = attempt.history or History.of(step.setup.scene, name, step.setup.selection)
        self._document.borrow(attempt.history, partial(check_edit, step.controls))
        self.record.arrive(index)
        if not step.task:
            self.record.complete(index)
        self.moved.emit()
        self._set_explorer()
        self.arrived.emit()

    def stop(self) -> None:
        self._playing = False
        self.numbers.follow(None)
        self._hide_or_show_answer()

    def restart_step(self) -> None:
        self._begin_attempt(afresh=True)
        self.go(self.index)

    def _begin_attempt(self, afresh: bool) -> None:
        attempt = StepState()
        if self._path:
            key = self._path, self.index, fingerprint(self.step.setup.scene)
            attempt = self._kept[key] = attempt if afresh else self._kept.get(key, attempt)
        self._attempts[self.index] = attempt

    @property
    def steps_with_work(self) -> list[int]:
        """The numbers, counted from 1, of those that have been visited and whose scenes will be kept."""
        return sorted(index + 1 for index, attempt in self._attempts.items() if self._path and attempt.work)

    def choose(self, choice: int) -> None:
        task = self.step.task
        assert task
        if choice == task.answer:
            self._accept()
        else:
            self.attempt.wrong_choices.append(choice)
            self._object(task.why_not[choice] if choice < len(task.why_not) else "")

    def enter(self, text: str) -> None:
        """Judge a typed number."""
        task, values = self.step.task, self.numbers.values
        assert task
        try:
            typed = read_number(text)
        except Refusal as refusal:
            self._object(str(refusal))
            return

        def matches(number: str) -> bool:
            value = value_of(number, values)
            return value is not None and math.isfinite(value) and typed.agrees_with(round(value, 12))

        right = value_of(task.number, values)
        if matches(task.number):
            self._accept()
        elif right is None:
            self._object("That number is not available now. Wait a moment, or start the step again.")
        else:
            close = math.isclose(float(typed), right, rel_tol=NEARLY)
            reason = "That is close. Give three significant digits, or an exact value." * close
            self._object(next((why for number, why in task.slips if matches(number)), reason))

    def _accept(self) -> None:
        self.attempt.answered = True
        self._bring_outcome()

    def _object(self, reason: str) -> None:
        self.attempt.objection = reason or "That is not the answer."
        self.changed.emit()

    def give_hint(self) -> None:
        self.attempt.hinted = True
        self.changed.emit()

    def show_answer(self) -> None:
        self.attempt.shown = True
        self._accept()

    def _bring_outcome(self) -> None:
        """Show the task's outcome as an undo step, so that the user can compare before and after."""
        if task := self.step.task:
            document, start, outcome = self._document, self.step.setup, task.outcome
            if outcome or task.goals:
                outcome = outcome or start
                view = outcome.scene.view
                moves = view.bounds != start.scene.view.bounds
                self.attempt.expendable.append(outcome.scene)
                with document.unguarded():
                    document.edit("Show the Answer", lambda _: outcome.scene, reframe=moves)
                document.select(outcome.selection)
                document.set_view(replace(view, bounds=document.scene.view.bounds))
            if task.outcome and task.outcome.settings:
                self._set_explorer()
            self.numbers.follow(self.step)
        self._hide_or_show_answer()
        self.changed.emit()

    def _set_explorer(self) -> None:
        step = self.step
        outcome = step.task.outcome if step.task and self.attempt.answered else None
        settings = {**step.setup.settings, **(outcome.settings if outcome else {})}
        self._explorers.arrange(step.explorer, {step.explorer: settings})

    def _hide_or_show_answer(self) -> None:
        """A solution that the step does not show must not be read out, copied or exported either."""
        document = self._document
        hidden: set[str] = set()
        if self._playing:
            step = self.step
            if step.task and self.awaits_answer:
                hidden |= step.task.hide
            if not (step.explorer or step.controls & ANSWER_PANELS or layers_on(document) & ANSWER_LAYERS):
                hidden.add("solution")
            if "solution" in hidden and self._explorers.name != step.explorer:
                hidden.add("explorer")
        document.results.hide_answer("solution" in hidden, by="lesson")
        self._explorers.conceal(hidden)

    def _judge(self) -> None:
        task, attempt, values = self.step.task, self.attempt, self.numbers.values
        # Do not judge during a drag, because a slider that only passes the answer has not found it.
        if task and attempt.final_values is None and self.numbers.exact and not self._document.in_gesture:
            met = all(goal.holds(values) for goal in task.goals)
            if attempt.answered if task.is_question else met:
                attempt.final_values = values
                if task.goals:
                    attempt.expendable.append(self._document.scene)
                self.record.complete(self.index)
                self._hide_or_show_answer()
        self.changed.emit()
