"""The test that every answer passes before anyone sees it.

It is given the problem, β and the offsets, and nothing that the optimiser computed on the way.
"""

import math
from dataclasses import InitVar, dataclass

import numpy as np

from svmstudio.common.arrays import MACHINE_EPSILON, Floats, Indices, Mask, frozen, greatest
from svmstudio.dual.kernel_sums import Earlier, KernelSums, kernel_sums, many_kernel_sums
from svmstudio.dual.problem import FLOOR_FACTOR, NOISE_SHARE, WORST_FLOOR, Dual, PrecisionLost, kkt_violations

TOLERANCE = 1e-8
"""The violation of the KKT conditions that is accepted, in units of f, unless the rounding floor is higher.
"""
EQUALITY_TOLERANCE = 1e-11
"""As a share of Σα. An equality is also never missed by enough to move f."""
_SEAL = object()


@dataclass(frozen=True, eq=False)
class Optimum:
    """An answer that has passed `certify`, which alone can make one. Its arrays are read-only."""

    dual: Dual
    beta: Floats
    offsets: Floats
    sums: KernelSums
    residual: Floats
    violation: float
    """The worst violation of the KKT conditions."""
    tolerance: float
    seal: InitVar[object]

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise TypeError("Only certify can make an Optimum.")

    @property
    def expansion(self) -> Floats:
        """Kβ."""
        return self.sums.values

    @property
    def noise(self) -> float:
        return self.sums.noise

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


def certify(dual: Dual, beta: Floats, offsets: Floats, earlier: Earlier | None = None) -> Optimum | None:
    """The answer as an `Optimum`, or None where it is not one. It raises `PrecisionLost` where no test can
    tell.

    Given its own `earlier` sums, it may update those to save time.
    """
    beta, offsets = frozen(beta.copy()), frozen(offsets.copy())
    total = float(beta.dot(dual.y))
    if not total < math.inf or np.count_nonzero((beta < dual.lower) | (beta > dual.upper)):
        return None
    if not (floor := dual.rounding_floor(beta)) <= WORST_FLOOR:
        raise PrecisionLost
    tolerance, missed = max(TOLERANCE, floor), sum(map(abs, (dual.groups.dot(beta) - dual.totals).tolist()))
    if missed > FLOOR_FACTOR * total and (
        missed > EQUALITY_TOLERANCE * total or missed * dual.largest_value > tolerance
    ):
        return None

    sums = kernel_sums(dual, beta, NOISE_SHARE * floor, earlier)
    expansion = sums.values
    residual = dual.residual(beta, offsets, expansion)
    violation = greatest(kkt_violations(beta, residual, dual.lower, dual.upper)) + 0.0
    if not violation <= tolerance - 2 * sums.noise:
        return None

    if not _duality_gap(dual, beta, offsets, expansion, residual) <= 2 * tolerance * total:
        return None
    return Optimum(dual, beta, offsets, sums, frozen(residual), violation, tolerance, _SEAL)


def certify_many(dual: Dual, caps: Floats, betas: Floats, offsets: Floats) -> Floats:
    """The tests of `certify` for many problems, each of which has a row of `caps` in place of C.

    The result is a row of Kβ for each, or of NaN where it fails. The tolerance is never raised to the
    rounding floor here, and the noise is an upper bound.
    """
    alphas, signed = betas * dual.y, caps * dual.y
    totals, missed = alphas.sum(axis=1), np.abs(betas @ dual.groups.T - dual.totals).sum(axis=1)
    passed = ((alphas >= 0) & (alphas <= caps)).all(axis=1)
    passed &= (missed <= EQUALITY_TOLERANCE * totals) & (missed * dual.largest_value <= TOLERANCE)

    expansions = many_kernel_sums(dual, betas)
    residuals = dual.residual(betas, offsets, expansions)
    violations = kkt_violations(betas, residuals, np.minimum(signed, 0.0), np.maximum(signed, 0.0))
    noise = NOISE_SHARE * FLOOR_FACTOR * (alphas @ dual.row_bounds)
    passed &= violations.max(axis=1, initial=0.0) <= TOLERANCE - 2 * noise
    passed &= _duality_gap(dual, betas, offsets, expansions, residuals) <= 2 * TOLERANCE * totals
    expansions[~passed] = np.nan
    return expansions


def certify_folds(dual: Dual, left_out: Indices, betas: Floats, offsets: Floats) -> Floats:
    """`certify_many` for the folds that each lack one row of `left_out`, which has one point's variables.

    The result is Kβ at that point, or NaN where the fold fails or leaves an offset loose.
    """
    own, caps = (np.arange(len(left_out))[:, None], left_out), dual.C[None].repeat(len(left_out), 0)
    caps[own], alphas = 0.0, betas * dual.y
    clearly_free = np.minimum(alphas, caps - alphas) > TOLERANCE * alphas.sum(axis=1, keepdims=True)
    pinned = (clearly_free @ dual.groups.T).all(axis=1)
    return np.where(pinned, certify_many(dual, caps, betas, offsets)[own][:, 0], np.nan)


def _duality_gap(dual: Dual, beta: Floats, offsets: Floats, expansion: Floats, residual: Floats) -> Floats:
    """Of one answer, or of each row."""
    squared_norm = np.vecdot(beta, expansion + dual.ridge * beta if dual.has_ridge else expansion)
    # Under the hinge a point has slack only where α = C, so it pays α times that slack.
    paid = np.add.reduce(np.maximum(beta * residual, 0.0), -1)
    primal = squared_norm / 2 + paid + offsets.dot(dual.totals)
    return abs(primal - (beta.dot(dual.target) - squared_norm / 2))
