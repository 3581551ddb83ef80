"""A trained two-class machine."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmstudio.arrays import Floats, Mask, frozen
from svmstudio.solver.single_machine import SingleMachine


@dataclass(frozen=True, eq=False, repr=False)
class Solution(SingleMachine):
    """The margins are at f = ±1."""

    labels: Floats
    """±1."""
    classes: tuple[Any, Any]
    """The caller's own labels for −1 and +1."""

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

    def _classes_for(self, decision: Floats) -> NDArray[Any]:
        return np.array(self.classes)[(decision > 0).astype(int)]
