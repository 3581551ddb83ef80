"""What the result of training offers, whatever the machine."""

import pkgutil
from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmstudio.common.arrays import Floats, Indices, Mask
from svmstudio.machines.array_likes import Axes
from svmstudio.machines.model import POSITIVE, Model


@dataclass(frozen=True, eq=False, repr=False)
class Trained(ABC):
    """A trained machine of any kind. It never changes, so any thread may read it."""

    points: Floats
    """The training points, in the data's units."""
    model: Model
    """The settings as they were used: `clip` is bound to these points, and unread settings are reset."""
    method: str
    """What produced it, such as "cvxopt on the whole dual, 0 pivots" or "warm start, 3 pivots"."""
    seconds: float
    classes: tuple[Any, ...] = field(default=(), kw_only=True)
    """A classifier's labels, from the least to the greatest. The other machines have none."""
    axes: Axes = field(default=Axes(), kw_only=True)
    """What the data given to `fit` said about its columns. A frame to predict on is matched to the names."""

    def with_axes(self, axes: Axes) -> Self:
        return replace(self, axes=axes)

    def __repr__(self) -> str:
        return (
            f"<Solution of {len(self.points)} points, {self.model.kernel}, {self._settings}: "
            f"{self.n_support} support vectors, {self.n_outliers} outliers, {self._findings}>"
        )

    def _repr_png_(self) -> bytes:
        """The figure that a notebook shows. Drawing needs Qt, so it is loaded only now."""
        return pkgutil.resolve_name("svmstudio.api:notebook_png")(self)

    @property
    @abstractmethod
    def _settings(self) -> str: ...

    @property
    @abstractmethod
    def _findings(self) -> str: ...

    @property
    @abstractmethod
    def parts(self) -> list[tuple[Any, Indices]]:
        """Each `SingleMachine` in it, with the points that it was trained on. Only a vote has several."""

    @property
    def fully_tested(self) -> bool:
        """Whether the certificate computed f in full, and did not update that of a warm start."""
        return not any(part.optimum.sums.updates for part, _ in self.parts)

    @property
    @abstractmethod
    def support(self) -> Indices:
        """The indices of the support vectors."""

    @property
    @abstractmethod
    def outliers(self) -> Mask:
        """For each point, whether it is a support vector that pays for slack."""

    @property
    def n_support(self) -> int:
        return len(self.support)

    @property
    def n_outliers(self) -> int:
        return int(self.outliers.sum())

    @property
    def kkt_residual(self) -> float:
        """The worst violation of the KKT conditions over all points, with the rounding in measuring it."""
        return max(part.optimum.uncertainty for part, _ in self.parts)

    @property
    def places(self) -> Indices:
        """Each point's place in `classes`. Without classes, every point counts as positive."""
        return np.full(len(self.points), POSITIVE)

    @property
    @abstractmethod
    def decision(self) -> Floats:
        """`decision_function` at the training points."""

    @property
    @abstractmethod
    def predictions(self) -> NDArray[Any]:
        """`predict` at the training points."""

    @abstractmethod
    def decision_function(self, points: ArrayLike) -> Floats:
        """As in scikit-learn, at each row of `points`, in the data's units."""

    @abstractmethod
    def predict(self, points: ArrayLike) -> NDArray[Any]: ...

    # How it does on labelled points. Here a class is its index in a scene.

    def predicted_classes(self, points: Floats, classes: ArrayLike) -> Indices | None:
        """A classifier's class for each point, where `classes` are the true ones. Others give None."""
        return None

    def scores(self, points: Floats) -> Floats | None:
        """f at each point, or None where there is no single f."""
        return self.decision_function(points)

    @abstractmethod
    def errors_at(self, points: Floats, classes: ArrayLike) -> Floats:
        """The error at each point, by the machine's own `ErrorMeasure`."""

    @property
    @abstractmethod
    def mean_training_error(self) -> float:
        """The mean of `errors_at` over the training points."""


@dataclass(frozen=True, eq=False)
class LeaveOneOut:
    """How each point fares under the machine that is trained without it."""

    errors: Mask
    """Whether it is on the wrong side: in another class, outside the region, or outside the tube."""
    bound: float | None = None
    """N_SV/m, where that bounds the share of errors."""
    majority_flips: bool = False
    """Whether the error is high only because leaving a point out hands the other class the majority."""
    residuals: Floats | None = None
    """For a regression, each point's second coordinate less its prediction, in the data's units."""

    @property
    def count(self) -> int:
        return int(self.errors.sum())

    @property
    def rate(self) -> float:
        return self.count / len(self.errors)

    @property
    def squared_error(self) -> float | None:
        """The mean of the squared `residuals`."""
        return None if self.residuals is None else float(np.mean(self.residuals**2))

    @property
    def mean_error(self) -> float:
        """The error by the machine's own `ErrorMeasure`."""
        return self.rate if self.squared_error is None else self.squared_error
