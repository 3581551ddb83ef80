"""A trained one-class SVM."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmstudio.common.arrays import Floats
from svmstudio.machines.single_machine import SingleMachine


@dataclass(frozen=True, eq=False, repr=False)
class OneClassSolution(SingleMachine):
    """It is scaled as in LIBSVM. The region is where f ≥ 0, and b is −ρ."""

    @property
    def _settings(self) -> str:
        return f"one-class, nu={self.model.nu:g}"

    @property
    def _findings(self) -> str:
        return f"{self.n_outside} outside the region"

    @property
    def n_outside(self) -> int:
        """How many points lie outside. Their share is at most ν, and the support vectors' is at least ν."""
        return int(np.count_nonzero(self.slack))

    @property
    def predictions(self) -> NDArray[Any]:
        return np.where(self.slack > 0, -1, 1)

    def predict(self, points: ArrayLike) -> NDArray[Any]:
        """+1 inside the region or on its edge, −1 outside."""
        return np.where(self.decision_function(points) < -self.unit * self.optimum.rounding, -1, 1)

    def errors_at(self, points: Floats, classes: ArrayLike) -> Floats:
        return (self.predict(points) < 0).astype(float)

    @property
    def mean_training_error(self) -> float:
        return self.n_outside / len(self.points)
