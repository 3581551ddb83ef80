"""The test that every answer passes before anyone sees it.

It is given the problem, β and the offsets, and nothing that the optimiser computed on the way.
"""

import math
from dataclasses import InitVar, dataclass

import numpy as np

from svmstudio.common.arrays import MACHINE_EPSILON, Floats, Mask, differing_rows, frozen
from svmstudio.dual.problem import WORST_FLOOR, Dual, PrecisionLost, kkt_violations

TOLERANCE = 1e-8
"""The violation of the KKT conditions that is accepted, in units of f, unless the rounding floor is higher.
"""
EQUALITY_TOLERANCE = 1e-11
"""As a share of Σα."""
NOISE_SHARE = 1 / 32
"""The rounding error that a kernel sum really has, as a share of the rounding floor."""
LEAST_VALUES_TO_UPDATE = 40_000
"""A sum of fewer kernel values than this is always computed in full."""
SPOT_CHECKS = 4
_SEAL = object()


@dataclass(frozen=True, eq=False)
class Optimum:
    """An answer that has passed `certify`, which alone can make one. Its arrays are read-only."""

    dual: Dual
    beta: Floats
    offsets: Floats
    expansion: Floats
    """Kβ."""
    residual: Floats
    violation: float
    """The worst violation of the KKT conditions."""
    tolerance: float
    noise: float
    """An estimate of the rounding error in `expansion`."""
    updates: int
    """How often `expansion` has been updated since it was last computed in full."""
    seal: InitVar[object]

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise TypeError("Only certify can make an Optimum.")

    @property
    def uncertainty(self) -> float:
        """The KKT violation together with the rounding in measuring it."""
        return self.violation + self.noise + MACHINE_EPSILON * self.dual.largest_target

    @property
    def rounding(self) -> float:
        """Values of f that are closer than this count as equal."""
        return min(self.tolerance, 1e-12 * self.dual.largest_target + self.uncertainty / NOISE_SHARE)

    @property
    def free(self) -> Mask:
        """The variables that lie strictly between their bounds."""
        return (self.beta > self.dual.lower) & (self.beta < self.dual.upper)

    def offset_interval(self, group: int) -> tuple[float, float]:
        """The lowest and the highest optimal value of an offset."""
        down, up = self.dual.offset_interval(group, self.beta, self.residual)
        return float(self.offsets[group] + down), float(self.offsets[group] + up)


def certify(dual: Dual, beta: Floats, offsets: Floats, earlier: Optimum | None = None) -> Optimum | None:
    """The answer as an `Optimum`, or None where it is not one. It raises `PrecisionLost` where no test can
    tell.

    Given an `earlier` optimum of a similar problem, it may update that one's Kβ to save time.
    """
    beta, offsets = frozen(beta.copy()), frozen(offsets.copy())
    alpha = beta * dual.y
    total = float(alpha.sum())
    in_box = total < math.inf and alpha.min() >= 0 and (alpha <= dual.C).all()
    if not (in_box and np.abs(dual.groups @ beta - dual.totals).sum() <= EQUALITY_TOLERANCE * total):
        return None
    if not (floor := dual.rounding_floor(beta)) <= WORST_FLOOR:
        raise PrecisionLost
    tolerance, noise = max(TOLERANCE, floor), NOISE_SHARE * floor
    updated = earlier and _updated(earlier, dual, beta, noise)
    expansion, noise, updates = updated or (dual.expansion(beta), noise, 0)

    residual = dual.residual(beta, offsets, expansion)
    violation = float(kkt_violations(beta, residual, dual.lower, dual.upper).max(initial=0.0))
    if not violation <= tolerance - 2 * noise:
        return None

    # Under the hinge a point has slack only where α = C, so it pays α times that slack.
    squared_norm = beta @ expansion + (beta @ (dual.ridge * beta) if dual.has_ridge else 0.0)
    primal = squared_norm / 2 + np.maximum(beta * residual, 0).sum() + dual.totals @ offsets
    if not abs(primal - (dual.target @ beta - squared_norm / 2)) <= 2 * tolerance * total:
        return None
    return Optimum(
        dual, beta, offsets, frozen(expansion), frozen(residual), violation, tolerance, noise, updates, _SEAL
    )


def _updated(
    earlier: Optimum, dual: Dual, beta: Floats, fresh_noise: float
) -> tuple[Floats, float, int] | None:
    """Kβ as the earlier Kβ plus the terms that changed, with its noise and its count of updates.

    It is None where that saves no time, where too much rounding has gathered, or where a spot check fails.
    """
    old, size, support = earlier.dual, len(dual), np.count_nonzero(beta)
    if support * size < LEAST_VALUES_TO_UPDATE or len(old) != size or old.kernel != dual.kernel:
        return None
    moved = differing_rows(dual.points, old.points)
    change = beta - earlier.beta
    change[moved] = beta[moved]
    changed = change.nonzero()[0]
    if 2 * (len(changed) + len(moved)) > support:
        return None
    rounding = np.abs(change) @ dual.row_bounds + np.abs(earlier.beta[moved]) @ old.row_bounds[moved]
    noise = max(fresh_noise, math.hypot(earlier.noise, MACHINE_EPSILON * rounding, fresh_noise / 4))
    if noise > 2 * fresh_noise:
        return None
    centres = np.concatenate((dual.points[changed], old.points[moved]))
    weights = np.concatenate((change[changed], -earlier.beta[moved]))
    expansion = earlier.expansion + dual.kernel.expand(centres, weights, dual.points)

    sample = np.arange(earlier.updates % (size // SPOT_CHECKS), size, size // SPOT_CHECKS)
    fresh = dual.expansion(beta, np.concatenate((moved, sample)))
    expansion[moved] = fresh[: len(moved)]
    agrees = np.abs(expansion[sample] - fresh[len(moved) :]).max() <= 4 * noise
    return (expansion, noise, earlier.updates + 1) if agrees else None
