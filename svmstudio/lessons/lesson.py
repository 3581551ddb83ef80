"""A lesson as an immutable value."""

from dataclasses import dataclass, field

from svmstudio.common.errors import Refusal
from svmstudio.common.typed_number import read_number
from svmstudio.lessons.controls import CONTROLS
from svmstudio.lessons.goals import Goal
from svmstudio.lessons.library import Outline
from svmstudio.lessons.live_text import check_formula, quoted
from svmstudio.lessons.quantities import LESSON_QUANTITIES, Settings, Values
from svmstudio.scene import Scene

MOST_STEPS, MOST_FORMULAS, MOST_CHOICES, MOST_GOALS = 50, 4, 6, 8
LONGEST_LINE, LONGEST_TEXT = 200, 4000
MOST_SETTINGS = 30
HIDEABLE = {
    "solution": "The solution",
    "readouts": "The explorer's headline and summary",
    "explorer": "The whole explorer",
}
"""What a task can keep off the screen until it is answered."""


@dataclass(frozen=True)
class Setup:
    """A scene, the points that are selected in it, and the explorer's settings."""

    scene: Scene
    selection: tuple[int, ...] = ()
    settings: Settings = field(default_factory=dict)
    """The settings that differ from the explorer's defaults, by name."""

    def __post_init__(self) -> None:
        _check_count(tuple(self.settings), MOST_SETTINGS, "settings")
        for index in self.selection:
            _check_point(index, self.scene)


@dataclass(frozen=True)
class Task:
    """A question if it has `choices` or a `number`; otherwise something to do until its `goals` hold."""

    ask: str
    choices: tuple[str, ...] = ()
    answer: int = 0
    goals: tuple[Goal, ...] = ()
    """Conditions that hold in the `outcome`. For a prediction, they are the facts behind its answer."""
    hint: str = ""
    explanation: str = ""
    outcome: Setup | None = None
    """One way to solve it, or the experiment that follows the right answer."""
    why_not: tuple[str, ...] = ()
    """The reason why each choice is wrong. It may be shorter than `choices`."""
    number: str = ""
    """The answer to type: a number, or the name of a quantity."""
    slips: tuple[tuple[str, str], ...] = ()
    """Wrong numbers that students are likely to type, each with the reason why it is wrong."""
    hide: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        _check_lengths(LONGEST_TEXT, *self.texts)
        _check_lengths(LONGEST_LINE, *self.choices, *self.numbers)
        _check_count(self.choices, MOST_CHOICES, "choices")
        _check_count(self.slips, MOST_CHOICES, "slips")
        _check_count(self.goals, MOST_GOALS, "goals")
        if not self.is_question and not self.goals:
            raise Refusal("A task needs a goal, and a question needs choices or a number.")
        if self.choices and self.number:
            raise Refusal("A question has either choices or a number, not both.")
        if self.choices and not 0 <= self.answer < len(self.choices):
            raise Refusal(f"The answer must be one of the {len(self.choices)} choices, counted from 0.")
        if unknown := self.hide - HIDEABLE.keys():
            raise Refusal(f"A task cannot hide {min(unknown)[:40]!r}. It can hide {', '.join(HIDEABLE)}.")
        for number in self.numbers:
            value_of(number, {})

    @property
    def is_question(self) -> bool:
        return bool(self.choices or self.number)

    @property
    def texts(self) -> tuple[str, ...]:
        return self.ask, self.hint, self.explanation, *self.why_not, *(why for _, why in self.slips)

    @property
    def numbers(self) -> tuple[str, ...]:
        return (self.number,) * bool(self.number) + tuple(number for number, _ in self.slips)


def value_of(number: str, values: Values) -> float | None:
    """The value of a task's number, which is written out or is the name of a quantity."""
    return values.get(number) if number in LESSON_QUANTITIES else float(read_number(number))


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
    id: str = ""
    """Progress is saved under this name, or else under the title."""

    def __post_init__(self) -> None:
        _check_lengths(LONGEST_LINE, self.title, self.id)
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
        names = quoted(" ".join([self.text, *self.formulas]))
        if task := self.task:
            names |= quoted(" ".join(task.texts)) | (LESSON_QUANTITIES.keys() & task.numbers)
            names = names.union(*(goal.names for goal in task.goals))
        return frozenset(names)


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str = ""
    steps: tuple[Step, ...] = ()
    id: str = ""
    group: str = ""

    def __post_init__(self) -> None:
        _check_lengths(LONGEST_LINE, self.title, self.summary, self.id, self.group)
        _check_count(self.steps, MOST_STEPS, "steps")

    @property
    def outline(self) -> Outline:
        ids = tuple(step.id or step.title for step in self.steps)
        return Outline(self.id, self.title, ids, tuple(step.title for step in self.steps))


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
