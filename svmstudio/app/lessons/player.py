"""Steps through a lesson on the document, and judges its tasks. It has no widgets."""

from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from svmstudio.app.document.document import Document, layers_on
from svmstudio.app.document.history import History
from svmstudio.app.lessons.progress import LessonProgress
from svmstudio.app.lessons.step_numbers import StepNumbers
from svmstudio.lessons.controls import check_edit
from svmstudio.lessons.lesson import Lesson, Step
from svmstudio.lessons.quantities import Values

# A step hides the answer if it has none of these layers or panels, and no explorer.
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


@dataclass
class StepState:
    """What the user has done in a step. It is kept until the lesson is left."""

    history: History | None = None
    choice: int | None = None
    shown: bool = False
    """Whether the user asked to be shown the answer."""
    hinted: bool = False
    final_values: Values | None = None
    """The numbers at the moment when the task was answered, so that its explanation stays true."""


class LessonPlayer(QObject):
    moved = Signal()
    """The player has moved to another step."""
    changed = Signal()
    """The numbers or the attempt changed."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.numbers = StepNumbers(document, self)
        self.numbers.changed.connect(self._judge)
        self._playing = False
        document.view_changed.connect(self._hide_or_show_answer)
        document.reframed.connect(self._hide_or_show_answer)

    def start(self, lesson: Lesson, index: int | None = None) -> None:
        self.lesson, self._attempts = lesson, [StepState() for _ in lesson.steps]
        self.record = LessonProgress(lesson.title, [step.title for step in lesson.steps])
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
            bool(self.step.task)
            and attempt.choice is None
            and attempt.final_values is None
            and not attempt.shown
        )

    def go(self, index: int) -> None:
        self.index, self._playing = index, True
        step, attempt = self.step, self.attempt
        self.numbers.follow(step)
        attempt.history = attempt.history or History.of(
            step.setup.scene, self.lesson.title, step.setup.selection
        )
        self._document.borrow(attempt.history, partial(check_edit, step.controls))
        self.record.arrive(index)
        if not step.task:
            self.record.complete(index)
        self.moved.emit()

    def stop(self) -> None:
        self._playing = False
        self.numbers.follow(None)
        self._hide_or_show_answer()

    def restart_step(self) -> None:
        self._attempts[self.index] = StepState()
        self.go(self.index)

    def choose(self, choice: int) -> None:
        self.attempt.choice = choice
        self._bring_outcome()

    def give_hint(self) -> None:
        self.attempt.hinted = True
        self.changed.emit()

    def show_answer(self) -> None:
        self.attempt.shown = True
        if (task := self.step.task) and task.choices:
            self.attempt.choice = task.answer
        self._bring_outcome()

    def _bring_outcome(self) -> None:
        """Show the task's outcome as an undo step, so that the user can compare before and after."""
        if task := self.step.task:
            document, start, outcome = self._document, self.step.setup, task.outcome
            if outcome or task.goals:
                outcome = outcome or start
                view = outcome.scene.view
                moves = view.bounds != start.scene.view.bounds
                with document.unguarded():
                    document.edit("Show the Answer", lambda _: outcome.scene, reframe=moves)
                document.select(outcome.selection)
                document.set_view(replace(view, bounds=document.scene.view.bounds))
            self.numbers.follow(self.step)
        self.changed.emit()

    def _hide_or_show_answer(self) -> None:
        """A solution that the step does not show must not be read out, copied or exported either."""
        document = self._document
        hidden = self._playing and not (
            self.step.explorer or self.step.controls & ANSWER_PANELS or layers_on(document) & ANSWER_LAYERS
        )
        document.results.hide_answer(hidden, by="lesson")

    def _judge(self) -> None:
        task, attempt, values = self.step.task, self.attempt, self.numbers.values
        # Do not judge during a drag, because a slider that only passes the answer has not found it.
        if task and attempt.final_values is None and self.numbers.exact and not self._document.in_gesture:
            met = all(goal.holds(values) for goal in task.goals)
            if attempt.choice is not None if task.choices else met:
                attempt.final_values = values
                self.record.complete(self.index)
        self.changed.emit()
