"""The test that every answer passes before anyone sees it."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmstudio.arrays import Floats, frozen
from svmstudio.solver.iterate import WORST_FLOOR, Iterate

TOLERANCE = 1e-8
"""The violation in yf that is accepted, unless the rounding floor is higher."""
KEPT_ROWS = 2_000_000


class Swamped(ArithmeticError):
    """α has grown until rounding swamps the margins."""


@dataclass(eq=False)
class Optimum(Iterate):
    """An iterate that satisfies the KKT conditions at every point. Its arrays are read-only."""

    violation: float
    tolerance: float

    @property
    def rounding(self) -> float:
        """Values of f that are closer than this count as equal."""
        return min(self.tolerance, 1e-12 + 32 * (self.noise + self.violation))

    @cached_property
    def expansion(self) -> Floats:
        """Kβ."""
        dual = self.dual
        return dual.target - self.offsets @ dual.groups - self.residual - dual.ridge * self.beta

    def norm(self) -> float:
        """√(βᵀKβ). w lies in the span of the points, so it is 0 where it is 0 on all of them."""
        if np.abs(self.expansion).max() <= self.rounding:
            return 0.0
        support = np.flatnonzero(self.beta)
        features = self.dual.kernel.features(self.dual.points[support])
        if features is not None:  # Half as many digits cancel this way.
            return float(np.linalg.norm(self.beta[support] @ features))
        return math.sqrt(max(0.0, float(self.beta @ self.expansion)))


def certify(iterate: Iterate) -> Optimum | None:
    """The iterate as an `Optimum`, or None where it is not one."""
    floor = iterate.floor()
    if not floor <= 10 * WORST_FLOOR:
        raise Swamped
    if iterate.noise > max(TOLERANCE / 50, floor / 8):
        iterate.refresh()
    _centre_loose_offsets(iterate)
    tolerance = max(TOLERANCE, floor)
    violation = max(0.0, float(iterate.violations().max()))
    # The finish can nearly always get far below the tolerance, so ask that of it.
    if not violation <= min(tolerance - 2 * iterate.noise, 4 * iterate.aim):
        # With K(x, x) = 0, a variable can run off along a flat direction without raising the floor.
        if (np.abs(iterate.beta) * iterate.dual.jitter).max() > 0.1:
            raise Swamped
        return None
    if np.abs(iterate.imbalance()).sum() > 1e-11 * np.abs(iterate.beta).sum():
        return None
    if floor > WORST_FLOOR:
        raise Swamped
    beta, offsets, residual = map(frozen, (iterate.beta, iterate.offsets, iterate.residual))
    fields = iterate.dual, beta, offsets, residual, iterate.noise, iterate.basis, violation, tolerance
    rows = iterate.basis_rows()
    return Optimum(*fields, table=iterate.table if rows is not None and rows.size <= KEPT_ROWS else None)


def _centre_loose_offsets(iterate: Iterate) -> None:
    """An offset that no free variable pins takes the middle of its interval, as in LIBSVM."""
    if len(iterate.offsets) == 1 and len(iterate.basis):
        return
    for group in np.flatnonzero(iterate.dual.groups @ iterate.interior() == 0):
        ends = [end for end in iterate.offset_interval(int(group)) if math.isfinite(end)]
        step = np.zeros(len(iterate.offsets))
        step[group] = sum(ends) / len(ends) - iterate.offsets[group] if ends else 0.0
        iterate.move_offsets(step)
