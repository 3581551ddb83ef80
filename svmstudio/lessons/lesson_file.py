"""A lesson as readable JSON, described in docs/manual/lesson-format.md."""

import re
from dataclasses import replace
from itertools import starmap, zip_longest
from pathlib import Path
from typing import Any

import msgspec

from svmstudio.common.errors import Refusal
from svmstudio.files.scene_file import decode_scene, encode_scene
from svmstudio.files.versioned import Header, decode_versioned
from svmstudio.lessons.controls import CONTROLS
from svmstudio.lessons.goals import parse_goal
from svmstudio.lessons.lesson import MOST_STEPS, Lesson, Setup, Step, Task
from svmstudio.lessons.library import FORMAT
from svmstudio.scene import Scene

VERSION = 2
MAX_BYTES = 32_000_000
# Matches a list of numbers, such as a point. It cannot match in a string, which has no raw line break.
NUMBERS = re.compile(rb"\[\n[-+\d.e,\s]*\]")

Fields = dict[str, Any]
"""A scene file's content, or the changes to one."""


class _Entry(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


_Settings = dict[str, str | bool | int | float]


class _Explained(_Entry):
    """A wrong answer, with the reason why it is wrong."""

    text: str
    why: str = ""


class _OutcomeEntry(_Entry):
    settings: _Settings = {}
    select: tuple[int, ...] = ()
    scene: Fields = {}


class _TaskEntry(_Entry):
    ask: str
    choices: tuple[str | _Explained, ...] = ()
    answer: int | None = None
    number: str = ""
    slips: tuple[_Explained, ...] = ()
    hide: tuple[str, ...] = ()
    goals: tuple[str, ...] = ()
    hint: str = ""
    explanation: str = ""
    outcome: _OutcomeEntry | None = None


class _StepEntry(_Entry):
    id: str = ""
    title: str = ""
    text: str = ""
    formulas: tuple[str, ...] = ()
    explorer: str | None = None
    settings: _Settings = {}
    controls: tuple[str, ...] | None = None
    point: int | None = None
    task: _TaskEntry | None = None
    select: tuple[int, ...] = ()
    scene: Fields = {}


class _LessonFile(Header, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    id: str = ""
    title: str
    summary: str = ""
    group: str = ""
    steps: list[_StepEntry]


def encode_lesson(lesson: Lesson) -> bytes:
    steps: list[_StepEntry] = []
    before: Fields = {}
    for step in lesson.steps:
        fields = _fields(step.setup.scene)
        controls = tuple(name for name in CONTROLS if name in step.controls)
        task = _written_task(step.task, fields) if step.task else None
        words = step.id, step.title, step.text, step.formulas
        explorer = step.explorer, dict(step.setup.settings)
        scene = step.setup.selection, _changes(before, fields)
        steps.append(_StepEntry(*words, *explorer, controls, step.point, task, *scene))
        before = fields
    file = _LessonFile(
        FORMAT,
        VERSION,
        id=lesson.id,
        title=lesson.title,
        summary=lesson.summary,
        group=lesson.group,
        steps=steps,
    )
    text = msgspec.json.format(msgspec.json.encode(file), indent=2)
    return NUMBERS.sub(lambda numbers: msgspec.json.format(numbers[0], indent=0), text) + b"\n"


def decode_lesson(data: bytes, name: str) -> Lesson:
    if len(data) > MAX_BYTES:
        raise Refusal(f"{name} is too large for a lesson, which holds at most {MAX_BYTES // 10**6} MB.")
    return decode_versioned(data, name, Header(FORMAT, VERSION), _LessonFile, _as_lesson)


def load_lesson(path: Path) -> Lesson:
    try:
        with path.open("rb") as file:
            return decode_lesson(file.read(MAX_BYTES + 1), path.name)
    except OSError as error:
        raise Refusal(f"Cannot open {path}: {error.strerror or error}.") from None


def _written_task(task: Task, start: Fields) -> _TaskEntry:
    setup, goals = task.outcome, tuple(goal.text for goal in task.goals)
    outcome = (
        _OutcomeEntry(dict(setup.settings), setup.selection, _changes(start, _fields(setup.scene)))
        if setup
        else None
    )
    pairs = zip_longest(task.choices, task.why_not, fillvalue="")
    choices = tuple(_Explained(text, why) if why else text for text, why in pairs)
    question = choices, task.answer if choices else None, task.number, tuple(starmap(_Explained, task.slips))
    return _TaskEntry(
        task.ask, *question, tuple(sorted(task.hide)), goals, task.hint, task.explanation, outcome
    )


def _as_lesson(file: _LessonFile) -> Lesson:
    if not 0 < len(file.steps) <= MOST_STEPS:
        raise Refusal(f"it has {len(file.steps)} steps, and a lesson has from 1 to {MOST_STEPS}")
    steps: list[Step] = []
    fields: Fields = {}
    for number, step in enumerate(file.steps, 1):
        try:
            scene = _scene(fields, step.scene, steps[-1].setup.scene if steps else None)
            fields = _patched(fields, step.scene)
            controls = frozenset(CONTROLS if step.controls is None else step.controls)
            task = _as_task(step.task, fields, scene) if step.task else None
            words = step.title, step.text, step.formulas
            setup = Setup(scene, step.select, step.settings)
            steps.append(Step(setup, *words, step.explorer, controls, step.point, task, step.id))
        except Refusal as refusal:
            raise Refusal(f"step {number}. {refusal}") from None
    return Lesson(file.title, file.summary, tuple(steps), file.id, file.group)


def _as_task(task: _TaskEntry, fields: Fields, start: Scene) -> Task:
    if task.choices and task.answer is None:
        raise Refusal("A prediction needs its answer.")
    given, goals = task.outcome, tuple(map(parse_goal, task.goals))
    outcome = Setup(_scene(fields, given.scene, start), given.select, given.settings) if given else None
    choices = [_Explained(each) if isinstance(each, str) else each for each in task.choices]
    reasons = tuple(each.why for each in choices)
    return Task(
        task.ask,
        tuple(each.text for each in choices),
        task.answer or 0,
        goals,
        task.hint,
        task.explanation,
        outcome,
        why_not=reasons if any(reasons) else (),
        number=task.number,
        slips=tuple((slip.text, slip.why) for slip in task.slips),
        hide=frozenset(task.hide),
    )


def _scene(fields: Fields, changes: Fields, before: Scene | None) -> Scene:
    fields = _patched(fields, changes)
    # A pin may borrow the scene's points, and gamma=scale is measured on them.
    needs_points = fields.get("pins") or "scale" in str(fields.get("model")).lower()
    if before is None or "points" in changes or needs_points:
        return decode_scene(msgspec.json.encode(fields), "Its scene")
    # Share the points, so that many steps on one large sample load as quickly as one step.
    empty = decode_scene(msgspec.json.encode(fields | {"points": []}), "Its scene")
    return replace(empty, points=before.points, classes=before.classes.copy())


def _fields(scene: Scene) -> Fields:
    return _patched({}, msgspec.json.decode(encode_scene(scene)))


def _patched(fields: Any, changes: Any) -> Any:
    """JSON Merge Patch: objects merge, null removes a field, and any other value replaces it."""
    if not isinstance(changes, dict):
        return changes
    old = fields if isinstance(fields, dict) else {}
    merged = old | {name: _patched(old.get(name), value) for name, value in changes.items()}
    return {name: value for name, value in merged.items() if value is not None}


def _changes(old: Any, new: Any) -> Any:
    """The patch that leads from `old` to `new`."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return {
        name: _changes(old.get(name), new.get(name)) for name in new | old if old.get(name) != new.get(name)
    }
