"""Machines trained on other points or with other settings."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from svmstudio.analysis.losses import clearances
from svmstudio.arrays import Indices, Mask, frozen
from svmstudio.kernels import Kernel
from svmstudio.scene import Scene
from svmstudio.solver import (
    MACHINES,
    Model,
    NoSolution,
    OneClass,
    Progress,
    SingleMachine,
    Solution,
    Trained,
    UnworkableNu,
)

NU_ROUNDING = 1e-3
"""How far `UnworkableNu.workable` is rounded inward."""


def subset(scene: Scene, rows: Indices | Mask) -> Scene:
    return Scene(scene.points[rows], scene.classes[rows], scene.model, class_names=scene.class_names)


def refits(scene: Scene, models: Iterable[Model], progress: Progress) -> Iterator[Trained | None]:
    """The solution under each model, warm from the one before; None where there is none."""
    start = None
    workable: dict[Kernel, tuple[float, float]] = {}  # Explaining an unworkable ν costs many solves.
    for model in models:
        progress(None)
        least, most = workable.get(model.kernel, (0, 1))
        solution = None
        if least - NU_ROUNDING < model.nu < most + NU_ROUNDING:
            try:
                solution = start = replace(scene, model=model).solve(start, progress)
            except UnworkableNu as refusal:
                workable[model.kernel] = refusal.workable or (1, 0)
            except NoSolution:
                pass
        yield solution


def solve_unless_one_class(scene: Scene, start: Solution | None, progress: Progress) -> Solution | None:
    """None stands for the machine that predicts the only class that it has seen."""
    return scene.solve_two_class(start, progress) if np.ptp(scene.classes) else None


def left_out(
    solution: SingleMachine, index: int, progress: Progress, others: Sequence[int] = ()
) -> tuple[SingleMachine | None, float]:
    """The machine trained without point `index`, and the point's clearance (such as yf) under it.

    A kernel that was fitted to the points stays as it is. Balanced weights are worked out afresh, for which
    one pair of a vote needs the sizes of the `others` among the classes.
    """
    model, kept = solution.model, np.arange(len(solution.points)) != index
    labels, own = None, 1.0
    if isinstance(solution, Solution):
        sides, own = (solution.labels[kept] > 0).astype(np.intp), solution.labels[index]
        labels, sizes = np.array(solution.classes)[sides], np.bincount(sides, minlength=2)
        if model.class_weights == "balanced" and sizes.all():
            weights = (sizes.sum() + sum(others)) / ((2 + len(others)) * sizes)
            model = replace(model, class_weights=tuple(zip(solution.classes, weights.tolist(), strict=True)))
    if not kept.any():
        return None, -math.inf
    points = frozen(np.asfortranarray(solution.points[kept]))
    try:
        with np.errstate(all="ignore"):
            machine = MACHINES[model.machine].train(points, labels, model, solution, progress)
    except (OneClass, UnworkableNu):
        return None, -math.inf
    assert isinstance(machine, SingleMachine)
    return machine, float(clearances(machine, solution.points[[index]], own)[0])
