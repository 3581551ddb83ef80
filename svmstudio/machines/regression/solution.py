"""A trained ε-regression."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmstudio.common.arrays import Floats, frozen
from svmstudio.machines.array_likes import as_numbers
from svmstudio.machines.inputs import as_coordinates
from svmstudio.machines.model import UNSCALED, Model
from svmstudio.machines.single_machine import SingleMachine


@dataclass(frozen=True, eq=False, repr=False)
class RegressionSolution(SingleMachine):
    """Predictions are in the data's units; ε, ξ, b and w are in those that the model sees."""

    base_height: float
    """What was subtracted from the heights for the dual, so that far ones lose no digits."""

    @property
    def constant(self) -> float:
        return super().constant + self.base_height

    @cached_property
    def b_interval(self) -> tuple[float, float] | None:
        ends = super().b_interval
        return ends and (ends[0] + self.base_height, ends[1] + self.base_height)

    @cached_property
    def w(self) -> Floats | None:
        """The linear kernel's slope, as an array of one number. Other kernels have None."""
        w = super().w
        return None if w is None else w[:1]

    @property
    def w_in_data_units(self) -> Floats | None:
        across, up = (self.model.scaling or UNSCALED).deviation
        return None if self.w is None else self.w * (up / across)

    @property
    def b_in_data_units(self) -> float | None:
        w, scaling = self.w_in_data_units, self.model.scaling or UNSCALED
        return None if w is None else float(self._in_data_units(np.array(self.b)) - w[0] * scaling.mean[0])

    @property
    def slack_above(self) -> Floats:
        return np.where(self.beta > 0, self.slack, 0.0)

    @property
    def slack_below(self) -> Floats:
        return np.where(self.beta < 0, self.slack, 0.0)

    @property
    def n_outside_tube(self) -> int:
        return int(np.count_nonzero(self.slack))

    @property
    def is_graph(self) -> bool:
        return True

    @property
    def _settings(self) -> str:
        return f"regression, C={self.model.C:g}, epsilon={self.model.epsilon:g}"

    @property
    def _findings(self) -> str:
        return f"mean squared error {self.squared_error:.4g}"

    @cached_property
    def decision(self) -> Floats:
        return frozen(self._in_data_units(self.unit * self.optimum.expansion[::2] + self.constant))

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
        given = as_numbers(points, self.axes.names[:1])
        if given.shape[1:] in ((), (1,)):
            given = np.column_stack((given.ravel(), np.zeros(given.size)))
        seen = first_coordinates(as_coordinates(given), self.model) - self.origin
        return self._in_data_units(self.model.kernel.expand(*self.terms, seen) + self.constant)

    def predict(self, points: ArrayLike) -> NDArray[Any]:
        return self.decision_function(points)

    def decision_on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """The height above the curve: the curve is its level 0, and the tube's edges are at ±`tube`."""
        return ys[:, None] - self.decision_function(xs)

    def errors_at(self, points: Floats, classes: ArrayLike) -> Floats:
        with np.errstate(all="ignore"):
            return (points[:, 1] - self.predict(points)) ** 2

    @property
    def mean_training_error(self) -> float:
        return self.squared_error

    def clearances(self, points: Floats, signs: ArrayLike = 1) -> Floats:
        """How far each point is inside the tube, in the data's units."""
        with np.errstate(all="ignore"):
            return self.clearances_of(points[:, 1] - self.predict(points))

    def clearances_of(self, residuals: Floats) -> Floats:
        values = self.tube - np.abs(residuals)
        rounding = self.optimum.tolerance * self.unit * (self.model.scaling or UNSCALED).deviation[1]
        return np.where(np.abs(values) > rounding, values, 0.0)

    def _in_data_units(self, values: Floats) -> Floats:
        scaling = self.model.scaling or UNSCALED
        return scaling.mean[1] + scaling.deviation[1] * values


def first_coordinates(points: Floats, model: Model) -> Floats:
    """The points as the kernel sees them, which is as (x, 0)."""
    seen = np.zeros(points.shape, order="F")
    seen[:, 0] = model.scaled(points)[:, 0]
    return seen
