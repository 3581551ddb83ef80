"""Rows of K, made on demand and handed on to the next warm start."""

import numpy as np

from svmstudio.common.arrays import Floats, Indices
from svmstudio.dual.problem import Dual

KEPT_VALUES = 4_000_000
FEW_VALUES = 60_000
"""Copying this many values is quicker than sharing them."""
MOST_MOVED = 16
MOST_IN_BLOCK = 320
NONE, NO_SLOT = np.empty(0, np.intp), np.array([-1])


class Rows:
    """A cache of rows. A large one is shared along a drag, and nothing that is shared is ever written to."""

    def __init__(self, dual: Dual) -> None:
        self.dual = dual
        self._clear()

    def _clear(self) -> None:
        self._shared = self._own = np.empty((0, len(self.dual)))
        self._count = 0
        """How many of its own rows are in use."""
        self._slots = NO_SLOT.repeat(len(self.dual))
        """Each variable's row, counting the shared ones first, or −1."""
        self._moved = NONE
        """The variables whose columns are out of date in the shared rows. Each has a row of its own."""

    def inherit(
        self, old: "Rows", basis: Indices, source: Indices | None, changed: Indices, fresh: Floats
    ) -> None:
        """Take over what is useful of `old`, given the `fresh` rows of the `changed` variables.

        `source` is each variable's old index, or None where all keep their places.
        """
        shared = old._shared if len(old._shared) else old._own[: old._count]
        if (
            source is None
            and shared.size > FEW_VALUES
            and len(old._moved) + len(changed) <= MOST_MOVED
            and len(old._shared) + old._count < 3 * len(basis)
            and (not len(old._shared) or 4 * old._count < len(shared))
        ):
            self._shared, self._slots = shared, old._slots.copy()
            self._moved, self._slots[changed] = np.union1d(old._moved, changed), -1
            copied = (self._slots >= len(shared)).nonzero()[0]
            values = old._own[self._slots[copied] - len(shared)]
        else:
            slots = old._slots[basis if source is None else source[basis]]
            copied = basis[slots >= 0]
            values = old.take(copied) if source is None else old.take(source[copied]).take(source, axis=1)
        values[:, changed] = fresh.take(copied, axis=1).T  # K is symmetric, so rows are also columns.
        if len(self._shared):
            values, copied = np.concatenate((values, fresh)), np.concatenate((copied, changed))
        else:
            for variable, row in zip(changed.tolist(), fresh, strict=True):
                values[copied == variable] = row
        self._own, self._count = values, len(copied)
        self._slots[copied] = np.arange(len(self._shared), len(self._shared) + len(copied))

    def take(self, variables: Indices) -> Floats:
        slots = self._made(variables) - len(self._shared)
        if not len(self._shared):
            return self._own[slots]
        values, own = np.empty((len(variables), len(self.dual))), slots >= 0
        values[own], values[~own] = self._own[slots[own]], self._shared[slots[~own]]
        values[:, self._moved] = self._moved_rows()[:, variables].T
        return values

    def keep_only(self, variables: Indices, values: Floats) -> None:
        """Replace the cache by `values`, the rows of `variables`, which nothing will write to again."""
        self._clear()
        self._own, self._count = values, len(values)
        self._slots[variables] = np.arange(len(values))

    def one(self, variable: int) -> Floats:
        slot, points = self._slots.item(variable) - len(self._shared), self.dual.points
        if slot >= 0:
            return self._own[slot]
        return self.dual.kernel.matrix(points[variable : variable + 1], points)[0]

    def block(self, variables: Indices) -> Floats | None:
        """K among `variables`, or None where the kernel would give it more quickly than the rows."""
        if (
            len(variables) > MOST_IN_BLOCK
            or len(self.dual) > 12 * len(variables)
            or self.dual.dimensions < np.inf
        ):
            return None
        return self.take(variables).take(variables, axis=1)

    def combined(self, variables: Indices, weights: Floats) -> Floats:
        """(K + diag(ridge)) times the vector that is `weights` at `variables`."""
        dual = self.dual
        if 2 * len(variables) * len(dual) > KEPT_VALUES or dual.dimensions < len(variables):
            total = dual.kernel.expand(dual.points[variables], weights, dual.points)
        elif 5 * len(variables) <= len(self._shared) + self._count:
            total = weights @ self.take(variables)
        else:
            slots, shared = self._made(variables), len(self._shared)
            spread = np.bincount(slots, weights, shared + self._count)
            total = spread[shared:] @ self._own[: self._count]
            if shared:
                total += spread[:shared] @ self._shared
                total[self._moved] = self._moved_rows()[:, variables] @ weights
        if dual.has_ridge:
            total[variables] += dual.ridge[variables] * weights
        return total

    def _moved_rows(self) -> Floats:
        return self._own[self._slots[self._moved] - len(self._shared)]

    def _made(self, variables: Indices) -> Indices:
        """The slots of `variables`, once the missing rows have been made."""
        slots, dual = self._slots[variables], self.dual
        missing = variables[slots < 0]
        if not len(missing):
            return slots
        if (len(self._shared) + self._count + len(missing)) * len(dual) > KEPT_VALUES:
            self._clear()
            missing = variables
        first, self._count = self._count, self._count + len(missing)
        if self._count > len(self._own):
            self._own, old = np.empty((self._count + self._count // 2, len(dual))), self._own
            self._own[:first] = old[:first]
        self._slots[missing] = len(self._shared) + np.arange(first, self._count)
        dual.kernel.fill(self._own[first : self._count], dual.points[missing], dual.points)
        return self._slots[variables]
