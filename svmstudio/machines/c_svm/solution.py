"""A trained two-class machine."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmstudio.common.arrays import Floats, Indices, Mask, frozen
from svmstudio.machines.model import NEGATIVE
from svmstudio.machines.single_machine import SingleMachine


@dataclass(frozen=True, eq=False, repr=False)
class Solution(SingleMachine):
    """A trained classifier of two classes. Its margins are at f = ±1."""

    labels: Floats
    """±1 for each point. `classes` holds the caller's own labels for −1 and +1."""

    @property
    def places(self) -> Indices:
        return (self.labels > 0).astype(np.intp)

    @property
    def signs(self) -> Floats:
        return self.labels

    @property
    def _settings(self) -> str:
        return f"C={self.model.cost:g}"

    @property
    def _findings(self) -> str:
        margin = "none" if self.margin is None else f"{self.margin:.4g}"
        return f"margin {margin}, b={self.b:.4g}, {self.training_errors} training errors"

    @cached_property
    def functional_margins(self) -> Floats:
        """yf at each training point."""
        return frozen(self.labels * self.decision)

    @cached_property
    def misclassified(self) -> Mask:
        """yf ≤ 0, where an f within rounding of 0 counts as 0."""
        return frozen(self.functional_margins <= self.optimum.rounding)

    @property
    def training_errors(self) -> int:
        return int(self.misclassified.sum())

    @property
    def margin(self) -> float | None:
        """1/‖w‖, or None where w = 0."""
        return 1 / self.w_norm if self.w_norm else None

    @property
    def predictions(self) -> NDArray[Any]:
        return self._classes_for(self.decision)

    def predict(self, points: ArrayLike) -> NDArray[Any]:
        """The class of each row of `points`, as the caller's own labels."""
        return self._classes_for(self.decision_function(points))

    def scores(self, points: Floats) -> Floats:
        return self.clearances(points)

    def predicted_classes(self, points: Floats, classes: ArrayLike) -> Indices:
        """A point on the boundary counts against its own class."""
        known, f = np.array(self.classes, np.intp), self.clearances(points)
        return known[np.where(f == 0, np.equal(classes, known[NEGATIVE]), f > 0).astype(np.intp)]

    def errors_at(self, points: Floats, classes: ArrayLike) -> Floats:
        return 1.0 * (self.predicted_classes(points, classes) != classes)

    @property
    def mean_training_error(self) -> float:
        return self.training_errors / len(self.points)

    def is_missed(self, clearances: Floats) -> Mask:
        return clearances <= 0

    def _classes_for(self, decision: Floats) -> NDArray[Any]:
        return np.array(self.classes)[(decision > 0).astype(int)]
