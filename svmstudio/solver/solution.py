"""A certified optimum, and the quantities that follow from it."""

import math
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmstudio.arrays import Floats, Indices, Mask, frozen
from svmstudio.kernels import Linear
from svmstudio.solver.certificate import Optimum
from svmstudio.solver.inputs import as_coordinates
from svmstudio.solver.model import Model
from svmstudio.solver.uniqueness import is_unique


class Role(IntEnum):
    """What a point does for the solution, from least to most trouble."""

    BEYOND_MARGIN = 0
    """α = 0 and yf > 1."""
    NOT_NEEDED = 1
    """α = 0 and yf = 1."""
    ON_MARGIN = 2
    """0 < α < C, so yf = 1."""
    OUTLIER = 3
    """α = C (under the quadratic hinge, α > 0), but on the right side."""
    MISCLASSIFIED = 4
    """yf ≤ 0."""


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """A trained machine. It never changes, so any thread may read it."""

    points: Floats
    """In the data's units."""
    labels: Floats
    """±1."""
    classes: tuple[Any, Any]
    """The caller's own labels for −1 and +1."""
    model: Model
    """Its kernel is the one that was used: a `clip` in it is bound to these points."""
    optimum: Optimum
    method: str
    """What produced it, such as "cvxopt" or "warm start, 3 pivots"."""
    seconds: float

    def __repr__(self) -> str:
        margin = "none" if self.margin is None else f"{self.margin:.4g}"
        return (
            f"<Solution of {len(self.points)} points, {self.model.kernel}, C={self.model.cost:g}: "
            f"{self.n_support} support vectors, {self.n_outliers} outliers, margin {margin}, "
            f"b={self.b:.4g}, {self.training_errors} training errors>"
        )

    @cached_property
    def alpha(self) -> Floats:
        return frozen(np.abs(self.optimum.beta))

    @property
    def b(self) -> float:
        return float(self.optimum.offsets[0]) + 0.0 if self.model.offset else 0.0

    @cached_property
    def b_interval(self) -> tuple[float, float] | None:
        """The range of optimal b where no free support vector pins it; `b` is its middle."""
        if not self.model.offset:
            return None
        low, high = self.optimum.offset_interval(0)
        return (low, high) if high - low > 2 * self.optimum.tolerance else None

    @cached_property
    def decision(self) -> Floats:
        """f at each training point."""
        return frozen(self.optimum.expansion + self.b)

    @cached_property
    def functional_margins(self) -> Floats:
        """yf at each training point."""
        return frozen(self.labels * self.decision)

    @cached_property
    def slack(self) -> Floats:
        """ξ = max(0, 1 − yf), and exactly 0 where the KKT conditions say so."""
        if self.model.quadratic:
            return frozen(self.alpha / (2 * self.model.C))
        shortfall = 1 - self.functional_margins
        return frozen(np.where(self.outliers & (shortfall > self.optimum.rounding), shortfall, 0.0))

    @cached_property
    def support(self) -> Indices:
        """The indices of the support vectors."""
        return frozen(np.flatnonzero(self.optimum.beta))

    @cached_property
    def outliers(self) -> Mask:
        return frozen(self.alpha > 0 if self.model.quadratic else self.alpha == self.model.cost)

    @cached_property
    def misclassified(self) -> Mask:
        """yf ≤ 0, where an f within rounding of 0 counts as 0."""
        return frozen(self.functional_margins <= self.optimum.rounding)

    @cached_property
    def roles(self) -> NDArray[np.int8]:
        """Each point's `Role`."""
        roles = np.full(len(self.points), Role.BEYOND_MARGIN, np.int8)
        roles[self.functional_margins <= 1 + self.optimum.rounding] = Role.NOT_NEEDED
        roles[self.support] = Role.ON_MARGIN
        roles[self.outliers] = Role.OUTLIER
        roles[self.misclassified] = Role.MISCLASSIFIED
        return frozen(roles)

    @property
    def n_support(self) -> int:
        return len(self.support)

    @property
    def n_outliers(self) -> int:
        return int(self.outliers.sum())

    @property
    def training_errors(self) -> int:
        return int(self.misclassified.sum())

    @cached_property
    def w_norm(self) -> float:
        """‖w‖ in feature space; exactly 0 where the classifier is constant."""
        return self.optimum.norm()

    @property
    def margin(self) -> float | None:
        """1/‖w‖, or None where w = 0."""
        return 1 / self.w_norm if self.w_norm else None

    @cached_property
    def w(self) -> Floats | None:
        """The linear kernel's weight vector, in the space the model sees; None for other kernels."""
        if not isinstance(self.model.kernel, Linear):
            return None
        return frozen(self.optimum.beta @ self.optimum.dual.points if self.w_norm else np.zeros(2))

    @property
    def primal_objective(self) -> float:
        paid = self.slack @ self.slack if self.model.quadratic else self.slack.sum()
        return float(self.w_norm**2 / 2 + self.model.C * paid)

    @property
    def dual_objective(self) -> float:
        ridge = self.alpha @ self.alpha / (4 * self.model.C) if self.model.quadratic else 0.0
        return float(math.fsum(self.alpha) - self.w_norm**2 / 2 - ridge)

    @property
    def kkt_residual(self) -> float:
        """The worst violation of the KKT conditions over all points, in units of yf."""
        return self.optimum.violation

    @cached_property
    def alpha_is_unique(self) -> bool:
        """False where other α give the same f. It can take a small solve: ask off the GUI thread."""
        return is_unique(self.optimum)

    def decision_function(self, points: ArrayLike) -> Floats:
        """f at each row of `points`, in the data's units."""
        seen = self.model.scaled(as_coordinates(points))
        return self.model.kernel.expand(*self._terms, seen) + self.b

    def decision_on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """f at every (xs[j], ys[i]), indexed [i, j]; far faster than point by point."""
        if scaling := self.model.scaling:
            xs = (xs - scaling.mean[0]) / scaling.deviation[0]
            ys = (ys - scaling.mean[1]) / scaling.deviation[1]
        field = self.model.kernel.expand_on_grid(*self._terms, xs, ys)
        field += self.b
        return field

    def predict(self, points: ArrayLike) -> NDArray[Any]:
        """The class of each row of `points`, as the caller's own labels."""
        return np.array(self.classes)[(self.decision_function(points) > 0).astype(int)]

    @cached_property
    def _terms(self) -> tuple[Floats, Floats]:
        """The centres and weights of f − b. Where w = 0 they would add only rounding noise."""
        used = self.support if self.w_norm else self.support[:0]
        return self.optimum.dual.points[used], self.optimum.beta[used]
