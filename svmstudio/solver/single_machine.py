"""A machine that is one certified optimum, and what follows from it."""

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
from svmstudio.solver.trained import Trained
from svmstudio.solver.uniqueness import is_unique


class Role(IntEnum):
    """What a point does for the solution, from least to most trouble."""

    BEYOND_MARGIN = 0
    """α = 0 and yf > 1; inside a one-class region; inside a regression's tube."""
    NOT_NEEDED = 1
    """α = 0, but on the margin."""
    ON_MARGIN = 2
    """0 < α < C."""
    OUTLIER = 3
    """α = C (under the quadratic hinge, α > 0)."""
    MISCLASSIFIED = 4
    """A classifier gets it wrong."""


@dataclass(frozen=True, eq=False, repr=False)
class SingleMachine(Trained):
    """f = Σ βᵢK(xᵢ, ·) + b from one certified optimum, whose variables come point by point."""

    optimum: Optimum

    @property
    def unit(self) -> float:
        """What the dual's targets, and so β and f, were divided by."""
        return 1.0

    @cached_property
    def beta(self) -> Floats:
        """Each point's signed coefficient in f."""
        return frozen(self.unit * self._by_point(self.optimum.beta).sum(axis=1))

    @cached_property
    def alpha(self) -> Floats:
        return frozen(np.abs(self.beta))

    @property
    def b(self) -> float:
        return self.unit * float(self.optimum.offsets.sum()) + 0.0

    @cached_property
    def b_interval(self) -> tuple[float, float] | None:
        """The range of optimal b where no free support vector pins it; `b` is its middle."""
        if not self.model.offset:
            return None
        low, high = self.optimum.offset_interval(0)
        return (self.unit * low, self.unit * high) if high - low > 2 * self.optimum.tolerance else None

    @cached_property
    def decision(self) -> Floats:
        return frozen(self.unit * self._by_point(self.optimum.expansion)[:, 0] + self.b)

    @cached_property
    def support(self) -> Indices:
        return frozen(np.flatnonzero(self.beta))

    @cached_property
    def outliers(self) -> Mask:
        return frozen(self._by_point(self._paying).any(axis=1) & (self.beta != 0))

    @cached_property
    def slack(self) -> Floats:
        """ξ: how far each point falls short, and exactly 0 where the KKT conditions say so."""
        return frozen(self.unit * self._by_point(self._shortfalls).sum(axis=1))

    @cached_property
    def roles(self) -> NDArray[np.int8]:
        """Each point's `Role`."""
        roles = np.full(len(self.points), Role.BEYOND_MARGIN, np.int8)
        tied = np.abs(self.optimum.residual) <= self.optimum.rounding
        roles[self._by_point(tied).any(axis=1)] = Role.NOT_NEEDED
        roles[self.support] = Role.ON_MARGIN
        roles[self.outliers] = Role.OUTLIER
        roles[self.misclassified] = Role.MISCLASSIFIED
        return frozen(roles)

    @cached_property
    def misclassified(self) -> Mask:
        return frozen(np.zeros(len(self.points), bool))

    @cached_property
    def w_norm(self) -> float:
        """‖w‖ in feature space; exactly 0 where f is constant."""
        return self.unit * self.optimum.norm()

    @cached_property
    def w(self) -> Floats | None:
        """The linear kernel's weight vector, in the space the model sees; None for other kernels."""
        if not isinstance(self.model.kernel, Linear):
            return None
        centres, weights = self._terms
        return frozen(weights @ centres)

    @property
    def primal_objective(self) -> float:
        optimum, dual, size = self.optimum, self.optimum.dual, np.abs(self.optimum.beta)
        # Wherever there is slack, α is C under the hinge and 2Cξ under the quadratic hinge.
        paid = size @ self._shortfalls / (2 if dual.has_ridge else 1)
        return float(self.w_norm**2 / 2 + self.unit**2 * (paid + dual.totals @ optimum.offsets))

    @property
    def dual_objective(self) -> float:
        beta, dual = self.optimum.beta, self.optimum.dual
        return self.unit**2 * math.fsum(beta * (dual.target - dual.ridge * beta / 2)) - self.w_norm**2 / 2

    @property
    def kkt_residual(self) -> float:
        return float(self.optimum.violation + self.optimum.noise)

    @cached_property
    def alpha_is_unique(self) -> bool:
        """False where other α give the same f. It can take a small solve: ask off the GUI thread."""
        return is_unique(self.optimum)

    def decision_function(self, points: ArrayLike) -> Floats:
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

    def _by_point(self, values: NDArray[Any]) -> NDArray[Any]:
        return values.reshape(len(self.points), -1)

    @cached_property
    def _paying(self) -> Mask:
        """The variables that may have slack."""
        optimum = self.optimum
        return (optimum.beta != 0) & (optimum.dual.has_ridge | ~optimum.interior())

    @cached_property
    def _shortfalls(self) -> Floats:
        optimum = self.optimum
        if optimum.dual.has_ridge:
            return np.abs(optimum.beta) * optimum.dual.ridge
        shortfalls = np.sign(optimum.beta) * optimum.residual
        return np.where(self._paying & (shortfalls > optimum.rounding), shortfalls, 0.0)

    @cached_property
    def _terms(self) -> tuple[Floats, Floats]:
        """The centres and weights of f − b. Where w = 0 they would add only rounding noise."""
        used = self.support if self.w_norm else self.support[:0]
        return self.optimum.dual.points[used * (len(self.optimum.dual) // len(self.points))], self.beta[used]
