"""A lesson as an immutable value."""

from dataclasses import dataclass

from svmstudio.common.errors import Refusal
from svmstudio.lessons.controls import CONTROLS
from svmstudio.lessons.goals import Goal
from svmstudio.lessons.live_text import check_formula, quoted
from svmstudio.scene import Scene

MOST_STEPS, MOST_FORMULAS, MOST_CHOICES, MOST_GOALS = 50, 4, 6, 8
LONGEST_LINE, LONGEST_TEXT = 200, 4000


@dataclass(frozen=True)
class Setup:
    """A scene and the points that are selected in it."""

    scene: Scene
    selection: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        for index in self.selection:
            _check_point(index, self.scene)


@dataclass(frozen=True)
class Task:
    """A prediction if it has `choices`; otherwise something to do until its `goals` hold."""

    ask: str
    choices: tuple[str, ...] = ()
    answer: int = 0
    goals: tuple[Goal, ...] = ()
    """Conditions that hold in the `outcome`. For a prediction, they are the facts behind its answer."""
    hint: str = ""
    explanation: str = ""
    outcome: Setup | None = None
    """One way to solve it, or the experiment that follows the prediction."""

    def __post_init__(self) -> None:
        _check_lengths(LONGEST_TEXT, self.ask, self.hint, self.explanation)
        _check_lengths(LONGEST_LINE, *self.choices)
        _check_count(self.choices, MOST_CHOICES, "choices")
        _check_count(self.goals, MOST_GOALS, "goals")
        if not self.choices and not self.goals:
            raise Refusal("A task needs a goal, and a prediction needs choices.")
        if self.choices and not 0 <= self.answer < len(self.choices):
            raise Refusal(f"The answer must be one of the {len(self.choices)} choices, counted from 0.")


@dataclass(frozen=True)
class Step:
    setup: Setup
    title: str = ""
    text: str = ""
    formulas: tuple[str, ...] = ()
    explorer: str | None = None
    controls: frozenset[str] = frozenset(CONTROLS)
    point: int | None = None
    """The point that is labelled A."""
    task: Task | None = None

    def __post_init__(self) -> None:
        _check_lengths(LONGEST_LINE, self.title)
        _check_lengths(LONGEST_TEXT, self.text)
        _check_count(self.formulas, MOST_FORMULAS, "formulas")
        for formula in self.formulas:
            check_formula(formula)
        if unknown := self.controls - CONTROLS.keys():
            raise Refusal(f"There is no control {min(unknown)[:40]!r}. They are {', '.join(CONTROLS)}.")
        if self.point is not None:
            _check_point(self.point, self.setup.scene)

    @property
    def quantities(self) -> frozenset[str]:
        """The names of all the numbers that it quotes or checks."""
        task = self.task
        texts = [self.text, *self.formulas, *((task.ask, task.hint, task.explanation) if task else ())]
        return frozenset().union(*map(quoted, texts), *(goal.names for goal in (task.goals if task else ())))


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str = ""
    steps: tuple[Step, ...] = ()

    def __post_init__(self) -> None:
        _check_lengths(LONGEST_LINE, self.title, self.summary)
        _check_count(self.steps, MOST_STEPS, "steps")


def _check_point(index: int, scene: Scene) -> None:
    if not 0 <= index < len(scene):
        raise Refusal(f"There is no point {index} among the {len(scene)}, which are counted from 0.")


def _check_count(items: tuple, most: int, noun: str) -> None:
    if len(items) > most:
        raise Refusal(f"There can be at most {most} {noun}, not {len(items)}.")


def _check_lengths(longest: int, *texts: str) -> None:
    for text in texts:
        if len(text) > longest:
            raise Refusal(f"The text “{text[:30]}…” is longer than {longest:,} characters.")
