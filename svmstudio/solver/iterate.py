"""A candidate β with its residual at every point, kept up to date as it moves."""

import math
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from svmstudio.arrays import Floats, Indices, Mask
from svmstudio.solver.dual import Dual
from svmstudio.solver.rows import Rows, Table

EPSILON = float(np.finfo(float).eps)
FLOOR_FACTOR = 1e-14
WORST_FLOOR = 1e-3
"""Past this rounding floor an answer would mean nothing."""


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
    table: Table | None = field(default=None, kw_only=True)
    """Left by the last pivots, so that the next need not make the rows again."""

    @classmethod
    def at(cls, dual: Dual, beta: Floats, offsets: Floats) -> Self:
        iterate = cls(dual, beta, offsets, dual.target, 0.0, np.empty(0, np.intp))
        iterate.basis = np.flatnonzero(iterate.interior())
        iterate.refresh()
        return iterate

    @classmethod
    def smallest(cls, dual: Dual) -> Self:
        """β = 0, but for as few variables as make up each equality's total."""
        beta = np.zeros(len(dual))
        for members, total in zip(dual.groups, dual.totals, strict=True):
            if total:
                room = members * (dual.upper if total > 0 else -dual.lower)
                beta += np.sign(total) * np.clip(abs(total) - (room.cumsum() - room), 0, room)
        return cls.at(dual, beta, np.zeros(len(dual.groups)))

    def copy(self) -> "Iterate":
        arrays = self.beta.copy(), self.offsets.copy(), self.residual.copy()
        return Iterate(self.dual, *arrays, self.noise, self.basis)

    def basis_rows(self) -> Floats | None:
        return self.table.rows if self.table and self.table.basis is self.basis else None

    def interior(self) -> Mask:
        return (self.beta > self.dual.lower) & (self.beta < self.dual.upper)

    def imbalance(self) -> Floats:
        return self.dual.totals - self.dual.groups @ self.beta

    def violations(self) -> Floats:
        """How hard each variable pulls where it has room; below 0 where it presses on its bound."""
        return pull(self.beta, self.residual, self.dual.lower, self.dual.upper)

    def most_urgent(self, size: int) -> Indices:
        """The free variables, then the worst violators, then those nearest to violating."""
        urgency = np.where(self.interior(), np.inf, self.violations())
        return np.argpartition(-urgency, size - 1)[:size]

    @property
    def aim(self) -> float:
        """The violation that is not worth another step."""
        return 1e-12 + 2 * self.noise

    def residual_at(self, members: Indices | slice) -> Floats:
        """The residual at `members`, computed from nothing."""
        dual, support = self.dual, np.flatnonzero(self.beta)
        expansion = dual.kernel.expand(dual.points[support], self.beta[support], dual.points[members])
        return (dual.target - dual.ridge * self.beta - self.offsets @ dual.groups)[members] - expansion

    def refresh(self) -> None:
        """Compute every residual from nothing, which sheds the gathered noise."""
        self.residual = self.residual_at(slice(None))
        self.noise = self.floor() / 32 + EPSILON * (
            np.abs(self.dual.target).max() + np.abs(self.offsets).sum()
        )

    def move(self, members: Indices, values: Floats, rows: Rows) -> None:
        """Set β at `members` to `values`."""
        step = values - self.beta[members]
        self.beta[members] = values
        members, step = members[step != 0], step[step != 0]
        if len(members):
            self.residual -= rows.combined(members, step)
            self.add_noise(np.abs(step) @ self.dual.row_bounds[members])

    def move_offsets(self, step: Floats) -> None:
        self.offsets += step
        self.residual -= step @ self.dual.groups
        self.add_noise(np.abs(step).sum())

    def add_noise(self, size: float) -> None:
        """Account for an update of the residual by terms that total `size`."""
        self.noise = math.hypot(self.noise, EPSILON * (size + np.abs(self.residual).max()))

    def offset_interval(self, group: int) -> tuple[float, float]:
        """The offsets at which no variable of `group` violates its KKT condition."""
        inside = self.dual.groups[group] > 0
        low = self.residual[inside & (self.beta < self.dual.upper)].max(initial=-np.inf)
        high = self.residual[inside & (self.beta > self.dual.lower)].min(initial=np.inf)
        return float(self.offsets[group] + low), float(self.offsets[group] + high)

    def floor(self) -> float:
        """The rounding floor 1e-14·max(|K|α), from the likeliest rows; exact as to passing `WORST_FLOOR`."""
        dual, size = self.dual, np.abs(self.beta)
        shares = size * dual.row_bounds
        ceiling = FLOOR_FACTOR * float(shares.sum())
        if ceiling < 1e-9:  # Far below the tolerance, so a bound will do.
            return ceiling
        support = np.flatnonzero(size)
        centres, size = dual.points[support], size[support]

        def floor_of(rows: Indices) -> float:
            return FLOOR_FACTOR * float((np.abs(dual.kernel.matrix(dual.points[rows], centres)) @ size).max())

        floor = floor_of(np.append(self.basis[:4], [dual.diagonal.argmax(), shares.argmax()]))
        if floor <= WORST_FLOOR < ceiling:
            suspects = np.flatnonzero(ceiling * dual.row_bounds >= WORST_FLOOR * dual.row_bounds.max())
            chunks = np.array_split(suspects, min(len(suspects), 1 + len(suspects) * len(support) // 100_000))
            floor = max(floor, *map(floor_of, chunks))
        return floor


def pull(beta: Floats, residual: Floats, lower: Floats, upper: Floats) -> Floats:
    """The KKT violation of each variable."""
    return np.maximum(np.where(beta < upper, residual, -np.inf), np.where(beta > lower, -residual, -np.inf))
