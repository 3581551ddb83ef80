"""Evaluates a step's quantities, and checks that each task starts unsolved and can be solved."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from svmstudio.common.errors import NoSolution, Refusal
from svmstudio.common.progress import Progress, unwatched
from svmstudio.lessons.controls import check_edit
from svmstudio.lessons.lesson import Lesson, Setup, Step, value_of
from svmstudio.lessons.quantities import Facts, Settings, Values, measure
from svmstudio.scene import Scene


def marked_point(step: Step, scene: Scene) -> int | None:
    """Find the index of the step's point A in `scene`, where it may have been moved or renumbered."""
    if step.point is None:
        return None
    start = step.setup.scene
    if len(scene) == len(start) and np.array_equal(scene.classes, start.classes):
        return step.point
    if len(unmoved := np.flatnonzero((scene.points == start.points[step.point]).all(axis=1))):
        return int(unmoved[0])
    return step.point if len(scene) >= len(start) else None


def facts_of(step: Step, scene: Scene, trained: Any, selection: Sequence[int], settings: Settings) -> Facts:
    chosen = selection[0] if len(selection) == 1 and selection[0] < len(scene) else None
    return Facts(
        scene, trained, chosen if step.point is None else marked_point(step, scene), settings=settings
    )


def values_in(step: Step, setup: Setup, progress: Progress = unwatched) -> Values:
    try:
        trained = setup.scene.solve(None, progress)
    except NoSolution:
        trained = None
    facts = facts_of(step, setup.scene, trained, setup.selection, {**step.setup.settings, **setup.settings})
    return measure(step.quantities, facts, progress)


def faults(lesson: Lesson, progress: Progress = unwatched) -> list[str]:
    """A sentence for each task that starts solved, or that its own outcome does not solve."""
    return [
        f"Step {number}: {fault}"
        for number, step in enumerate(lesson.steps, 1)
        for fault in _faults(step, progress)
    ]


def _faults(step: Step, progress: Progress) -> Iterator[str]:
    if not (task := step.task):
        return
    if task.number and value_of(task.number, values_in(step, step.setup, progress)) is None:
        yield f"“{task.number}” has no value in this step."
    if not task.goals:
        return
    if not task.is_question:
        values = values_in(step, step.setup, progress)
        if all(goal.holds(values) for goal in task.goals):
            yield "the task is solved from the start."
        if not task.outcome:
            yield "the task has no outcome to show that it can be solved."
            return
        try:
            check_edit(step.controls, step.setup.scene, task.outcome.scene)
        except Refusal:
            yield "the outcome needs a control that students do not have."
    values = values_in(step, task.outcome or step.setup, progress)
    yield from (f"“{goal.text}” fails in the outcome." for goal in task.goals if not goal.holds(values))
