"""The optimiser's working state: a candidate β, and a running estimate of its residual."""

import math
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from svmstudio.common.arrays import MACHINE_EPSILON, Floats, Indices, Mask, greatest
from svmstudio.dual.finish.basis_factor import BasisFactor
from svmstudio.dual.problem import NOISE_SHARE, Dual, kkt_violations
from svmstudio.dual.rows import Rows

AIM = 1e-12
"""The finish goes on until no violation is above this share of the largest target, or above the noise."""


@dataclass(eq=False)
class Iterate:
    """β always lies in the box, but the equalities need not hold yet."""

    dual: Dual
    beta: Floats
    offsets: Floats
    residual: Floats
    noise: float
    """An estimate of the rounding error that has gathered in `residual`."""
    basis: Indices
    """The variables that the next linear solve moves. The others are held, nearly always at a bound."""
    factor: BasisFactor | None = field(default=None, kw_only=True)
    """The factor that the last block pivots made, so that the next ones need not make another."""

    @classmethod
    def at(cls, dual: Dual, beta: Floats, offsets: Floats) -> Self:
        iterate = cls(dual, beta, offsets, dual.target, 0.0, np.empty(0, np.intp))
        iterate.basis = np.flatnonzero(iterate.interior())
        iterate.refresh()
        return iterate

    @classmethod
    def smallest(cls, dual: Dual) -> Self:
        """β = 0, except for as few variables as make up each equality's total."""
        beta = np.zeros(len(dual))
        for members, total in zip(dual.groups, dual.totals, strict=True):
            if total:
                room = members * (dual.upper if total > 0 else -dual.lower)
                beta += np.sign(total) * np.clip(abs(total) - (room.cumsum() - room), 0, room)
        return cls.at(dual, beta, np.zeros(len(dual.groups)))

    def interior(self) -> Mask:
        return (self.beta > self.dual.lower) & (self.beta < self.dual.upper)

    def imbalance(self) -> Floats:
        """By how much each equality is missed."""
        return self.dual.totals - self.dual.groups.dot(self.beta)

    def violations(self) -> Floats:
        return kkt_violations(self.beta, self.residual, self.dual.lower, self.dual.upper)

    def most_urgent(self, size: int) -> Indices:
        """The free variables, then the worst violators, and then those that are nearest to violating."""
        violations = self.violations()
        urgency = np.where(violations > 0, violations, -np.abs(self.residual))
        urgency[self.interior()] = np.inf
        return np.argpartition(-urgency, size - 1)[:size]

    @property
    def aim(self) -> float:
        """A violation below this is not worth another step."""
        return AIM * self.dual.largest_target + 2 * self.noise

    def bounds_the_optimum(self) -> bool:
        """Whether its objective proves that the optimum's α is at least about as large as its own."""
        dual, size = self.dual, np.abs(self.beta).sum()
        gain = self.beta @ (dual.target + self.residual + self.offsets @ dual.groups) / 2
        return bool(gain > size * (0.2 + self.noise) and np.abs(self.imbalance()).sum() < 1e-6 * size)

    def residual_at(self, members: Indices) -> Floats:
        """The residual at `members`, computed afresh."""
        dual = self.dual
        linear = dual.target - dual.ridge * self.beta - self.offsets @ dual.groups
        return linear[members] - dual.expansion(self.beta, members)

    def refresh(self) -> None:
        """Compute the whole residual afresh, which sheds the noise that has gathered."""
        dual, expansion = self.dual, self.dual.expansion(self.beta)
        # Where no variable is free, cvxopt's multiplier can run off to 1e23, and Kβ would vanish beside it.
        largest = 2 * (dual.largest_target + greatest(np.abs(expansion)))
        self.offsets = np.clip(self.offsets, -largest, largest)
        self.residual = dual.residual(self.beta, self.offsets, expansion)
        self.noise = NOISE_SHARE * dual.rounding_floor(self.beta) + MACHINE_EPSILON * largest / 2

    def move(self, members: Indices, values: Floats, rows: Rows, shifts: Floats | None = None) -> None:
        """Set β at `members` to `values`, and add any `shifts` to the offsets."""
        step = values - self.beta.take(members)
        self.beta[members] = values
        if size := float(abs(step).dot(self.dual.row_bounds.take(members))):
            self.residual -= rows.times(members, step)
        if self.dual.has_ridge:
            self.residual[members] -= (own := self.dual.ridge.take(members) * step)
            size += float(abs(own).sum())
        self.add_noise(size)
        if shifts is not None:
            self.move_offsets(shifts)

    def move_offsets(self, step: Floats) -> None:
        self.offsets += step
        self.residual -= np.dot(step, self.dual.groups)
        self.add_noise(math.hypot(*step.tolist()))

    def add_noise(self, size: float) -> None:
        """Account for an update of the residual by terms that add up to `size`."""
        self.noise = math.hypot(self.noise, MACHINE_EPSILON * size)
