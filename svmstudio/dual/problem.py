"""The one form in which every machine states its dual problem."""

import copy
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from svmstudio.common.arrays import Floats, Indices, greatest, picked, same
from svmstudio.kernels import Kernel

FLOOR_FACTOR = 1e-14
"""The rounding floor is this share of the largest sum Σⱼ|K(xᵢ, xⱼ)|αⱼ. It is about 45 units of rounding."""
NOISE_SHARE = 1 / 32
"""The rounding error that a kernel sum really has, as a share of the rounding floor."""
NEGLIGIBLE_FLOOR = 1e-9
"""A floor this low is far below the tolerance, so an upper bound on it will do."""
WORST_FLOOR = 1e-3
"""Past this rounding floor an answer would mean nothing."""
VALUES_AT_ONCE = 100_000
JITTER = 1e-14
"""The share of K(x, x) that is added to a block's diagonal so that it can be factorised."""
FROM_DIAGONAL = "largest_value", "dimensions", "typical", "row_bounds", "jitter"


class PrecisionLost(ArithmeticError):
    """α has grown so large that rounding hides the answer."""

    def __init__(self, hidden: str = "the margins") -> None:
        self.hidden = hidden


@dataclass(frozen=True, eq=False)
class Dual:
    """Minimise ½βᵀ(K + diag(ridge))β − targetᵀβ, where β = α∘y, 0 ≤ α ≤ C and groups·β = totals.

    For the C-SVM the target is y, which makes this the lecture's dual; `qp` writes it as matrices.
    Each equality has a Lagrange multiplier, called its offset, and f = Kβ + offsets·groups.
    The residual, target − f − ridge∘β, is the negative gradient of the Lagrangian.
    """

    kernel: Kernel
    points: Floats
    y: Floats
    """The sign of each variable, which for a classifier is the point's label."""
    C: Floats
    """The upper bound on each α, which may be infinite."""
    target: Floats
    ridge: Floats
    """1/2C under the quadratic hinge, and otherwise 0."""
    groups: Floats
    """One row of 0s and 1s for each equality. No variable is in two of them."""
    totals: Floats
    lower: Floats = field(init=False)
    """The bounds on each β."""
    upper: Floats = field(init=False)

    def __post_init__(self) -> None:
        signed = self.y * self.C
        vars(self).update(lower=np.minimum(signed, 0.0), upper=np.maximum(signed, 0.0))

    def __len__(self) -> int:
        return len(self.points)

    @property
    def has_ridge(self) -> bool:
        return self.ridge.item(0) != 0

    def holding_at_zero(self, variables: Indices) -> "Dual":
        """This problem without `variables`. They keep their places, so that rows of K can be shared."""
        held = copy.copy(self)  # This keeps the cached properties.
        for name in "C", "lower", "upper":
            bounds = getattr(self, name).copy()
            bounds[variables] = 0.0
            object.__setattr__(held, name, bounds)
        return held

    def take_scales(self, other: "Dual") -> None:
        """Save computing what follows from K's diagonal, if `other` has the same one."""
        if other.kernel is self.kernel and same(self.diagonal, other.diagonal):
            known = vars(other)
            vars(self).update({name: known[name] for name in FROM_DIAGONAL if name in known})

    def same_gram(self, other: "Dual") -> bool:
        return self.points is other.points and self.kernel is other.kernel

    def expansion(self, beta: Floats, rows: Indices | slice = slice(None)) -> Floats:
        """Kβ at the given rows, computed from the kernel and the points."""
        support = beta.nonzero()[0]
        return self.weighted_sum(support, beta.take(support), rows)

    def weighted_sum(
        self, variables: Indices, weights: Floats, rows: Indices | slice = slice(None)
    ) -> Floats:
        """`expansion` for the β that is `weights` at `variables`."""
        centres, points = picked(self.points, variables), self.points[rows]
        # These are too few for the quick sums of `expand`.
        if len(centres) * len(points) < VALUES_AT_ONCE / 3 and self.kernel.reach < np.inf:
            return weights.dot(self.kernel.truncated_matrix(centres, points))
        if len(centres) * len(points) > VALUES_AT_ONCE and same(points[::2].T, points[1::2].T):
            # A regression has two variables at each point.
            return self.kernel.expand(centres, weights, points[::2]).repeat(2)
        return self.kernel.expand(centres, weights, points)

    def residual(self, beta: Floats, offsets: Floats, expansion: Floats) -> Floats:
        residual = self.target - offsets.dot(self.groups) - expansion
        return residual - self.ridge * beta if self.has_ridge else residual

    def offset_interval(self, group: int, beta: Floats, residual: Floats) -> tuple[float, float]:
        """How far the offset of `group` can move down and up before a KKT condition fails."""
        inside = self.groups[group] > 0
        low = residual[inside & (beta < self.upper)].max(initial=-np.inf)
        high = residual[inside & (beta > self.lower)].min(initial=np.inf)
        return float(low), float(high)

    def rounding_floor(self, beta: Floats) -> float:
        """1e-14·max(|K|α), which is how well the KKT conditions can be told to hold in floating point.

        The maximum is taken over the few rows that are likely to hold it. That can only make the floor
        lower, and so the test stricter. All rows are read where one of them might pass `WORST_FLOOR`.
        """
        alpha = np.abs(beta)
        bound = FLOOR_FACTOR * float(alpha.dot(self.row_bounds))
        if not bound >= NEGLIGIBLE_FLOOR:
            return bound
        support = alpha.nonzero()[0]

        def floor_of(rows: Indices) -> float:
            values = np.abs(self.kernel.matrix(self.points[rows], self.points[support]))
            return FLOOR_FACTOR * float((values @ alpha[support]).max())

        likely = [self.diagonal.argmax(), (alpha * self.row_bounds).argmax()]
        floor = floor_of(np.append(support[:: 1 + len(support) // 4], likely))
        if floor <= WORST_FLOOR < bound:
            rows = np.flatnonzero(bound * self.row_bounds >= WORST_FLOOR * self.row_bounds.max())
            parts = np.array_split(rows, min(len(rows), 1 + len(rows) * len(support) // VALUES_AT_ONCE))
            floor = max(floor, *map(floor_of, parts))
        return floor

    @cached_property
    def diagonal(self) -> Floats:
        return self.kernel.diagonal(self.points)

    @cached_property
    def largest_value(self) -> float:
        """The largest K(x, x), which bounds every |K(x, z)|."""
        return greatest(self.diagonal)

    @cached_property
    def dimensions(self) -> float:
        """Of the feature space, which may be infinitely many."""
        sample = self.kernel.features(self.points[:1])
        return np.inf if sample is None else sample.size

    @cached_property
    def largest_target(self) -> float:
        return greatest(np.abs(self.target))

    @cached_property
    def typical(self) -> float:
        """The median K(x, x) of a few of the points, or another value above 0 where that is 0."""
        sample = sorted(self.diagonal[:: 1 + len(self) // 16].tolist())
        return sample[len(sample) // 2] or self.largest_value or 1.0

    @cached_property
    def row_bounds(self) -> Floats:
        """A bound on |K| in each row, by the Cauchy–Schwarz inequality."""
        return np.sqrt(self.diagonal * self.largest_value)

    @cached_property
    def jitter(self) -> Floats:
        """What is added to a block's diagonal when it is factorised. It is never added to the problem.

        Where the block is singular, the step then runs along the flat direction until a bound stops it.
        """
        return JITTER * np.maximum(self.diagonal, self.typical / 100)


def kkt_violations(beta: Floats, residual: Floats, lower: Floats, upper: Floats) -> Floats:
    """How much each variable could gain by moving. It is 0 for one that presses on its bound."""
    return np.maximum(residual * (beta < upper), -residual * (beta > lower))
