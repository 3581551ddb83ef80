"""What every trained machine offers."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike, NDArray

from svmstudio.arrays import Floats, Indices, Mask
from svmstudio.solver.model import Model


@dataclass(frozen=True, eq=False, repr=False)
class Trained(ABC):
    """A trained machine of any kind. It never changes, so any thread may read it."""

    points: Floats
    """In the data's units."""
    model: Model
    """As it was used: a `clip` is bound to these points, and settings that the machine lacks are reset."""
    method: str
    """What produced it, such as "cvxopt on 40 variables" or "warm start, 3 pivots"."""
    seconds: float

    def __repr__(self) -> str:
        return (
            f"<Solution of {len(self.points)} points, {self.model.kernel}, {self._settings}: "
            f"{self.n_support} support vectors, {self.n_outliers} outliers, {self._findings}>"
        )

    @property
    @abstractmethod
    def _settings(self) -> str: ...

    @property
    @abstractmethod
    def _findings(self) -> str: ...

    @property
    @abstractmethod
    def support(self) -> Indices:
        """The indices of the support vectors."""

    @property
    @abstractmethod
    def outliers(self) -> Mask: ...

    @property
    @abstractmethod
    def kkt_residual(self) -> float:
        """The worst violation of the KKT conditions over all points, with the rounding in measuring it."""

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

    @property
    def n_support(self) -> int:
        return len(self.support)

    @property
    def n_outliers(self) -> int:
        return int(self.outliers.sum())
