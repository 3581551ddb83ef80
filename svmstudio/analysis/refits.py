"""Machines trained on other points or with other settings, and their mistakes on points they never saw."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.analysis.losses import clearances
from svmstudio.arrays import Floats, Indices, Mask, frozen
from svmstudio.kernels import Kernel, Parameter
from svmstudio.scene import Scene
from svmstudio.solver import (
    COST,
    EPSILON,
    MACHINES,
    NU,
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


def price_of(model: Model) -> Parameter:
    """What trades the fit against the norm: C or ν."""
    return COST if COST.name in MACHINES[model.machine].settings else NU


def settings_of(model: Model) -> dict[Parameter, float]:
    """All that can be swept, with its value: the machine's own parameters first, then the kernel's."""
    own = {COST: MACHINES[model.machine].as_read(model).cost, NU: model.nu, EPSILON: model.epsilon}
    read = MACHINES[model.machine].settings
    return {each: value for each, value in own.items() if each.name in read} | model.kernel.settings()


def with_setting(model: Model, parameter: Parameter, value: float) -> Model:
    if parameter == COST:
        return model.with_cost(value)
    if parameter in (NU, EPSILON):
        return replace(model, nu=value) if parameter == NU else replace(model, epsilon=value)
    return replace(model, kernel=model.kernel.with_value(parameter.name, value))


def spread_over(parameter: Parameter, count: int) -> Floats:
    """Up to `count` values of `parameter`, evenly along its slider."""
    values = (np.geomspace if parameter.logarithmic else np.linspace)(*parameter.slider, count)
    return np.unique(values.round()) if parameter.whole else values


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


def count_mistakes(solution: Solution, points: Floats, labels: ArrayLike) -> int:
    """Between two classes, with `labels` ±1."""
    return int(np.count_nonzero(clearances(solution, points, labels) <= 0))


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
