"""A machine that is one certified optimum, and the numbers that follow from it."""

import math
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmstudio.common.arrays import Floats, Indices, Mask, frozen
from svmstudio.common.blas_threads import one_blas_thread
from svmstudio.dual.certificate import Optimum
from svmstudio.dual.norm import Norm
from svmstudio.dual.solve import Solved
from svmstudio.dual.uniqueness import is_unique
from svmstudio.kernels import Linear
from svmstudio.machines.inputs import as_coordinates
from svmstudio.machines.model import UNSCALED
from svmstudio.machines.trained import Trained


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

    solved: Solved
    norm: Norm
    """‖w‖ in the dual's units."""
    unit: float = field(default=1.0, kw_only=True)
    """What β and f were divided by in the dual, so that the solver's tolerances suit them."""
    origin: Floats = field(default_factory=lambda: np.zeros(2), kw_only=True)
    """What was subtracted from the points for the dual, so that far coordinates lose no digits."""

    @property
    def optimum(self) -> Optimum:
        return self.solved.optimum

    @property
    def parts(self) -> list[tuple[Any, Indices]]:
        return [(self, np.arange(len(self.points)))]

    @cached_property
    def beta(self) -> Floats:
        """Each point's signed coefficient in f."""
        return frozen(self.unit * self._by_point(self.optimum.beta).sum(axis=1))

    @cached_property
    def alpha(self) -> Floats:
        return frozen(np.abs(self.beta))

    @property
    def constant(self) -> float:
        """f's constant term where the points are measured from `origin`."""
        return self.unit * float(self.optimum.offsets.sum()) + 0.0

    @cached_property
    def b(self) -> float:
        """The offset: the constant term of f(x) = Σ βᵢK(xᵢ, x) + b."""
        if not self.origin.any():
            return self.constant
        (centres, weights), kernel, zero = self.terms, self.model.kernel, np.zeros((1, 2))
        moved = kernel.expand(centres, weights, zero - self.origin)
        return self.constant + float((moved - kernel.expand(centres + self.origin, weights, zero))[0])

    @cached_property
    def b_interval(self) -> tuple[float, float] | None:
        """The range of optimal b where no free support vector pins it; `b` is its middle."""
        if not self.model.offset:
            return None
        low, high = self.optimum.offset_interval(0)
        if high - low <= 2 * self.optimum.tolerance:
            return None
        shift = self.b - self.constant
        return self.unit * low + shift, self.unit * high + shift

    @cached_property
    def decision(self) -> Floats:
        return frozen(self.unit * self._by_point(self.optimum.expansion)[:, 0] + self.constant)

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
        return self.unit * self.norm.value

    @cached_property
    def w(self) -> Floats | None:
        """The linear kernel's weight vector, in the space the model sees; None for other kernels."""
        if not isinstance(self.model.kernel, Linear):
            return None
        centres, weights = self.terms
        return frozen(weights @ centres)

    @property
    def w_in_data_units(self) -> Floats | None:
        """With the linear kernel, f(x) = w·x + b on the data's own axes, whatever the scaling."""
        return None if self.w is None else self.w / (self.model.scaling or UNSCALED).deviation

    @property
    def b_in_data_units(self) -> float | None:
        w = self.w_in_data_units
        return None if w is None else self.b - float(w @ (self.model.scaling or UNSCALED).mean)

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

    @cached_property
    def alpha_is_unique(self) -> bool:
        """False where other α give the same f. It can take a small solve, so ask on a worker thread."""
        with one_blas_thread(), np.errstate(all="ignore"):
            return is_unique(self.optimum)

    def decision_function(self, points: ArrayLike) -> Floats:
        return self.decision_where_seen(self.model.scaled(as_coordinates(points, self.axes.names)))

    def decision_where_seen(self, seen: Floats) -> Floats:
        """f at points that are already checked and scaled."""
        return self.model.kernel.expand(*self.terms, seen - self.origin) + self.constant

    def decision_on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """f at every (xs[j], ys[i]), indexed [i, j]; far faster than point by point."""
        if scaling := self.model.scaling:
            xs = (xs - scaling.mean[0]) / scaling.deviation[0]
            ys = (ys - scaling.mean[1]) / scaling.deviation[1]
        values = self.model.kernel.expand_on_grid(*self.terms, xs - self.origin[0], ys - self.origin[1])
        values += self.constant
        return values

    def clearances(self, points: Floats, signs: ArrayLike = 1) -> Floats:
        """How far each point is on its right side, which for a classifier is yf.

        A value that is within rounding of 0, or that overflows, is 0.
        """
        with np.errstate(all="ignore"):
            values = np.multiply(signs, self.decision_function(points))
        return np.where(np.abs(values) > self.unit * self.optimum.rounding, values, 0.0)

    def is_missed(self, clearances: Floats) -> Mask:
        """Which of these clearances are on the wrong side. A region and a tube hold their own edges."""
        return clearances < 0

    @property
    def signs(self) -> Floats:
        """The `signs` that `clearances` needs for the training points."""
        return np.ones(len(self.points))

    @property
    def alpha_scale(self) -> float:
        """The C that α is measured against, or 1 where there is none."""
        return 1.0 if self.model.hard_margin else self.model.C

    @property
    def is_graph(self) -> bool:
        """Whether f is a curve over the first coordinate, and not a function of the plane."""
        return False

    def _by_point(self, values: NDArray[Any]) -> NDArray[Any]:
        return values.reshape(len(self.points), -1)

    @cached_property
    def _paying(self) -> Mask:
        """The variables that may have slack."""
        optimum = self.optimum
        return (optimum.beta != 0) & (optimum.dual.has_ridge | ~optimum.free)

    @cached_property
    def _shortfalls(self) -> Floats:
        optimum = self.optimum
        if optimum.dual.has_ridge:
            return np.abs(optimum.beta) * optimum.dual.ridge
        shortfalls = np.sign(optimum.beta) * optimum.residual
        return np.where(self._paying & (shortfalls > optimum.rounding), shortfalls, 0.0)

    @cached_property
    def terms(self) -> tuple[Floats, Floats]:
        """The centres, measured from `origin`, and the weights of f. Where w = 0 there are none."""
        used = self.support if self.w_norm else self.support[:0]
        return self.optimum.dual.points[used * (len(self.optimum.dual) // len(self.points))], self.beta[used]
