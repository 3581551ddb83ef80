"""ε-regression of the second coordinate on the first. Each point has a variable for each side of the tube."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmstudio.arrays import Floats, frozen
from svmstudio.solver.dual import Dual
from svmstudio.solver.errors import NoSolution
from svmstudio.solver.inputs import as_coordinates
from svmstudio.solver.machines.base import LeaveOneOut, Machine, solved
from svmstudio.solver.model import UNSCALED, Model
from svmstudio.solver.progress import Progress, each_with_progress
from svmstudio.solver.refit import matters_when_left_out, refit_without
from svmstudio.solver.rows import Rows
from svmstudio.solver.single_machine import SingleMachine
from svmstudio.solver.trained import Trained


@dataclass(frozen=True, eq=False, repr=False)
class RegressionSolution(SingleMachine):
    """Predictions are in the data's units; ε, ξ, b and w are in those that the model sees."""

    target_unit: float

    @property
    def unit(self) -> float:
        return self.target_unit

    @property
    def _settings(self) -> str:
        return f"regression, C={self.model.C:g}, epsilon={self.model.epsilon:g}"

    @property
    def _findings(self) -> str:
        return f"mean squared error {self.squared_error:.4g}"

    @cached_property
    def decision(self) -> Floats:
        return frozen(self._in_data_units(self.unit * self.optimum.expansion[::2] + self.b))

    @property
    def predictions(self) -> NDArray[Any]:
        return self.decision

    @property
    def residuals(self) -> Floats:
        """Each point's second coordinate less its prediction."""
        return self.points[:, 1] - self.decision

    @property
    def squared_error(self) -> float:
        return float(np.mean(self.residuals**2))

    @property
    def tube(self) -> float:
        """ε in the data's units."""
        return self.model.epsilon * (self.model.scaling or UNSCALED).deviation[1]

    def decision_function(self, points: ArrayLike) -> Floats:
        """The prediction at each first coordinate; `points` may be those alone."""
        given = np.asarray(points)
        if given.shape[1:] in ((), (1,)):
            given = np.column_stack((given.ravel(), np.zeros(given.size)))
        seen = _first_coordinates(as_coordinates(given), self.model)
        return self._in_data_units(self.model.kernel.expand(*self._terms, seen) + self.b)

    def predict(self, points: ArrayLike) -> NDArray[Any]:
        return self.decision_function(points)

    def decision_on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """The height above the curve: the curve is its level 0, and the tube's edges are at ±`tube`."""
        return ys[:, None] - self.decision_function(xs)

    def _in_data_units(self, values: Floats) -> Floats:
        scaling = self.model.scaling or UNSCALED
        return scaling.mean[1] + scaling.deviation[1] * values


class SVR(Machine):
    title = "ε-regression"
    settings = ("C", "offset", "epsilon")
    predicts_heights = True

    def seen(self, points: Floats, model: Model) -> Floats:
        return _first_coordinates(points, model)

    def train(
        self,
        points: Floats,
        labels: ArrayLike | None,
        model: Model,
        start: Trained | None,
        progress: Progress,
    ) -> Trained:
        if len(points) < 2:
            raise NoSolution("A regression needs at least two points.")
        heights = model.scaled(points)[:, 1]
        # The solver's tolerances suit targets near 1. A power of 16 divides exactly, and seldom changes.
        spread = max(float(np.ptp(heights)) / 4, 1e-3 * float(np.abs(heights).max()))
        unit = 16.0 ** round(math.log(spread, 16)) if 1e-100 < spread < 1e100 else 1.0
        sides, equalities = np.tile([1.0, -1.0], len(points)), int(model.offset)
        cap = sides * (model.C / unit)
        dual = Dual(
            model.kernel,
            np.asfortranarray(np.repeat(self.seen(points, model), 2, axis=0)),
            target=(np.repeat(heights, 2) - model.epsilon * sides) / unit,
            lower=np.minimum(cap, 0.0),
            upper=np.maximum(cap, 0.0),
            ridge=np.zeros(len(sides)),
            groups=np.ones((equalities, len(sides))),
            totals=np.zeros(equalities),
        )
        warm = start.optimum if isinstance(start, RegressionSolution) else None
        return RegressionSolution(points, model, *solved(dual, model, warm, progress), unit)

    def leave_one_out(self, trained: RegressionSolution, progress: Progress) -> LeaveOneOut:
        optimum, rows = trained.optimum, Rows(trained.optimum.dual)
        # The mean of a point's two residuals is its height above the curve.
        heights = optimum.residual.reshape(-1, 2).mean(axis=1)
        doubtful = np.flatnonzero(matters_when_left_out(optimum).reshape(-1, 2).any(axis=1))
        for index, report in each_with_progress(doubtful, progress):
            both = np.array([2 * index, 2 * index + 1])
            heights[index] = refit_without(optimum, both, rows, report).residual[both].mean()
        outside = np.abs(heights) > trained.model.epsilon / trained.unit + optimum.tolerance
        residuals = heights * trained.unit * (trained.model.scaling or UNSCALED).deviation[1]
        return LeaveOneOut(frozen(outside), residuals=frozen(residuals))


def joined_with_heights(machine: object, X: ArrayLike, y: ArrayLike | None) -> NDArray[Any] | None:
    """The points, where a regression gets one column and its targets, as scikit-learn takes them."""
    if machine == "svr" and y is not None and np.shape(X)[1:] in ((), (1,)) and np.size(X) == np.size(y):
        return np.column_stack((np.ravel(X), np.ravel(y)))
    return None


def _first_coordinates(points: Floats, model: Model) -> Floats:
    return np.asfortranarray(model.scaled(points) * [1.0, 0.0])
