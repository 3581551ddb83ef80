"""Machines trained on other points or with other settings, and their mistakes on points they never saw."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.arrays import Floats, Indices, Mask
from svmstudio.kernels import Parameter
from svmstudio.scene import Scene
from svmstudio.solver import COST, EPSILON, MACHINES, NU, Model, NoSolution, Progress, Solution
from svmstudio.solver.refit import refit_without
from svmstudio.solver.rows import Rows


def settings_of(model: Model) -> dict[Parameter, float]:
    """All that can be swept, with its value: the machine's own parameters first, then the kernel's."""
    own = {COST: model.cost, NU: model.nu, EPSILON: model.epsilon}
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
    return Scene(scene.points[rows], scene.classes[rows], scene.model)


def refits(scene: Scene, models: Iterable[Model], progress: Progress) -> Iterator[Solution | None]:
    """The solution under each model, warm from the one before; None where there is none."""
    start = None
    for model in models:
        progress(None)
        try:
            start = replace(scene, model=model).solve(start, progress)
        except NoSolution:
            yield None
        else:
            yield start


def margins_on(solution: Solution, points: Floats, labels: ArrayLike) -> Floats:
    """yf at `points`: a mistake where it is at most 0. An f within rounding of 0, or overflowing, is 0."""
    with np.errstate(all="ignore"):
        margins = np.multiply(labels, solution.decision_function(points))
    return np.where(np.abs(margins) > solution.optimum.rounding, margins, 0.0)


def count_mistakes(solution: Solution, points: Floats, labels: ArrayLike) -> int:
    return int(np.count_nonzero(margins_on(solution, points, labels) <= 0))


def solve_unless_one_class(scene: Scene, start: Solution | None, progress: Progress) -> Solution | None:
    """None stands for the machine that predicts the only class that it has seen."""
    return scene.solve(start, progress) if np.ptp(scene.classes) else None


def at_share(progress: Progress, share: float) -> Progress:
    """For one step of a long job, so that the step's own progress does not pass for the job's."""
    return lambda _: progress(share)


def left_out(solution: Solution, index: int, progress: Progress) -> tuple[Solution | None, float]:
    """The machine trained without point `index`, and the point's yf under it.

    The point keeps its place with α held at 0, so a kernel that was fitted to the points stays as it is.
    """
    if np.count_nonzero(solution.labels == solution.labels[index]) == 1:
        return None, -math.inf
    optimum = solution.optimum
    machine = replace(
        solution, optimum=refit_without(optimum, np.array([index]), Rows(optimum.dual), progress)
    )
    return machine, float(margins_on(machine, solution.points[[index]], solution.labels[index])[0])
