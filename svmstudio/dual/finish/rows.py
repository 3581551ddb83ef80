"""Rows of the KKT matrix, made on demand and kept for reuse."""

from typing import NamedTuple

import numpy as np

from svmstudio.common.arrays import Floats, Indices
from svmstudio.dual.problem import Dual

KEPT_VALUES = 4_000_000


class Basis(NamedTuple):
    """The basic variables, with their rows where those have been kept."""

    variables: Indices
    rows: Floats | None
    """The equalities' rows, then one for each of `variables`, and then spare room."""


class Rows:
    """The KKT matrix is [[K + diag(ridge), groupsᵀ], [groups, 0]], so one solve moves β and the offsets."""

    def __init__(self, dual: Dual) -> None:
        self.dual = dual
        self.width = len(dual) + len(dual.groups)
        self._kept: dict[int, Floats] = {}

    def many(self, variables: list[int]) -> list[Floats]:
        if len(self._kept) * self.width > KEPT_VALUES:
            self._kept = {variable: self._kept[variable] for variable in variables if variable in self._kept}
        missing = [variable for variable in variables if variable not in self._kept]
        step = 1 + 30_000 // self.width
        for first in range(0, len(missing), step):
            self._make(np.array(missing[first : first + step]))
        return [self._kept[variable] for variable in variables]

    def one(self, variable: int) -> Floats:
        if variable not in self._kept:
            return self.many([variable])[0]
        return self._kept[variable]

    def combined(self, variables: Indices, weights: Floats) -> Floats:
        """(K + diag(ridge)) times the vector that is `weights` at `variables`."""
        dual = self.dual
        if 0 < len(variables) * self.width <= KEPT_VALUES / 4:
            return (weights @ np.array(self.many(variables.tolist())))[: len(dual)]
        total = dual.kernel.expand(dual.points[variables], weights, dual.points)
        total[variables] += dual.ridge[variables] * weights
        return total

    def _make(self, variables: Indices) -> None:
        dual = self.dual
        values = dual.kernel.matrix(dual.points[variables], dual.points)
        if dual.has_ridge:
            values[np.arange(len(variables)), variables] += dual.ridge[variables]
        rows = np.concatenate((values, dual.groups.T[variables]), axis=1)
        self._kept.update(zip(variables.tolist(), rows, strict=True))
