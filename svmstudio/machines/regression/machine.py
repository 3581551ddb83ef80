"""ε-regression's dual and its leave-one-out."""

import time
from collections.abc import Sequence

import numpy as np

from svmstudio.common.arrays import Floats, Indices, frozen
from svmstudio.common.errors import NoSolution
from svmstudio.common.progress import Progress
from svmstudio.dual.finish.finish import LATER_SNAP
from svmstudio.dual.leave_out.folds import folds_without
from svmstudio.dual.problem import Dual
from svmstudio.dual.solve import Solved, restated
from svmstudio.machines.machine import (
    ErrorMeasure,
    Start,
    Unlabelled,
    centre_of,
    check_cost,
    checked_norm,
    origin_for,
    solve_for,
    unit_near,
)
from svmstudio.machines.model import UNSCALED, Model
from svmstudio.machines.regression.solution import RegressionSolution, first_coordinates
from svmstudio.machines.trained import LeaveOneOut

LARGEST_HEIGHT = 1e100
"""The squares of larger heights could overflow."""


def regression_dual(points: Floats, heights: Floats, model: Model, unit: float) -> Dual:
    """Each point has two variables in turn: α for the top of the tube, and α* for its bottom.

    Both lie between 0 and C, and the point's weight in f is α − α*. Everything is divided by `unit`.
    """
    sides, equalities = np.tile([1.0, -1.0], len(points)), int(model.offset)
    return Dual(
        model.kernel,
        np.asfortranarray(np.repeat(points, 2, axis=0)),
        sides,
        C=np.full(len(sides), model.C / unit),
        target=(np.repeat(heights, 2) - model.epsilon * sides) / unit,
        ridge=np.zeros(len(sides)),
        groups=np.ones((equalities, len(sides))),
        totals=np.zeros(equalities),
    )


class SVR(Unlabelled):
    title = "ε-regression"
    summary = "Predicts the second coordinate from the first, to within ε."
    settings = ("C", "offset", "epsilon")
    scikit_learn = "SVR"
    predicts_heights = True
    least_points = 2
    measure = ErrorMeasure(
        "squared error",
        "mean squared error",
        None,
        "ε − |y − f|",
        "it is outside the tube",
        "it is still in the tube",
    )

    def seen(self, points: Floats, model: Model) -> Floats:
        return first_coordinates(points, model)

    def train(self, points: Floats, model: Model, start: Start, progress: Progress) -> RegressionSolution:
        if len(points) < self.least_points:
            raise NoSolution("A regression needs at least two points.")
        if np.abs(points[:, 1]).max() > LARGEST_HEIGHT or model.epsilon > LARGEST_HEIGHT:
            raise NoSolution(f"A regression's heights and ε may be at most {LARGEST_HEIGHT:g} in size.")
        began, seen, heights = time.perf_counter(), self.seen(points, model), model.scaled(points)[:, 1]
        origin, base = origin_for(seen, model), float(centre_of(heights[:, None])[0]) * model.offset
        heights = heights - base
        # The solver's tolerances suit targets near 1.
        unit = unit_near(max(float(np.abs(heights).max()) / 4, model.epsilon))
        check_cost(model.C / unit)
        dual, earlier = (
            regression_dual(seen - origin, heights, model, unit),
            start.of_kind(RegressionSolution),
        )
        solved = _netted(
            solve_for(dual, len(seen), start, earlier.solved if earlier else None, progress), progress
        )
        known = (
            points,
            model,
            solved.method,
            time.perf_counter() - began,
            solved,
            checked_norm(solved.optimum),
        )
        return RegressionSolution(*known, base, unit=unit, origin=origin)

    def leave_one_out(self, trained: RegressionSolution, progress: Progress) -> LeaveOneOut:
        residuals = _residuals_left_out(trained, np.arange(len(trained.points)), progress)
        return LeaveOneOut(frozen(trained.clearances_of(residuals) < 0), residuals=frozen(residuals))

    def clearances_left_out(
        self, trained: RegressionSolution, indices: Indices, other_sizes: Sequence[int], progress: Progress
    ) -> Floats:
        if len(trained.points) <= self.least_points:
            return np.full(len(indices), -np.inf)
        return trained.clearances_of(_residuals_left_out(trained, indices, progress))


def _residuals_left_out(trained: RegressionSolution, indices: Indices, progress: Progress) -> Floats:
    """Each of these points' height above the curve that is trained without it, in the data's units."""
    variables = 2 * indices[:, None] + np.arange(2)
    heights = trained.optimum.dual.target[variables].mean(axis=1)
    heights -= folds_without(trained.solved, variables, progress).f
    return heights * trained.unit * (trained.model.scaling or UNSCALED).deviation[1]


def _netted(solved: Solved, progress: Progress) -> Solved:
    """With ε = 0, a point's α and α* can both be above 0. Only their difference matters, so one is made 0."""
    optimum = solved.optimum
    if not optimum.beta.reshape(-1, 2).all(axis=1).any():
        return solved
    net = np.repeat(optimum.beta.reshape(-1, 2).sum(axis=1), 2)
    net[np.abs(net) <= LATER_SNAP * np.abs(optimum.beta).max()] = 0.0
    beta = net.clip(optimum.dual.lower, optimum.dual.upper)
    return restated(solved, optimum.dual, beta, optimum.offsets.copy(), progress)
