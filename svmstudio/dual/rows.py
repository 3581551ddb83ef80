"""A cache of rows of K, which one warm start hands on to the next.

It holds nothing but kernel values, and only this file writes to it.
"""

import threading
from collections import deque
from typing import ClassVar
from weakref import WeakKeyDictionary

import numpy as np

from svmstudio.common.arrays import Floats, Indices, picked
from svmstudio.dual.edit import Edit, edit_between
from svmstudio.dual.problem import Dual

MOST_VALUES = 16_000_000
"""In one cache, and in all the large ones together while they lie between solves."""
LARGE = 100_000
FEW_ROWS = 24
"""Copying this many rows is quicker than moving them to the front of the cache."""
MOST_IN_BLOCK = 1100


class Rows:
    """The rows in use are kept at the front, so that a product with them reads little else."""

    def __init__(self, dual: Dual) -> None:
        self._values = np.empty((0, len(dual)))
        self._variables = np.empty(len(dual), np.intp)
        """The variable of each row."""
        self._slots = np.empty(len(dual), np.intp)
        """The row of each variable, or −1."""
        self._begin(dual)

    def _begin(self, dual: Dual) -> None:
        self.dual, self._count = dual, 0
        self._slots.fill(-1)

    @property
    def size(self) -> int:
        return self._count * len(self._slots)

    def follow(self, edit: Edit) -> None:
        """Become the cache of the edited problem, which has as many variables."""
        if self.dual is not edit.old:
            edit = edit_between(self.dual, edit.new)
        if edit.rows is None:
            self._begin(edit.new)
        else:
            self.dual = edit.new
            self._mend(edit.changed, edit.rows)

    def copied_for(self, edit: Edit, variables: Indices) -> "Rows":
        """A cache for a problem of another size, with the rows that this one has of the new `variables`."""
        rows = Rows(edit.new)
        if self.dual is not edit.old and len(self.dual) == len(edit.old):
            self.follow(edit_between(self.dual, edit.old))
        if self.dual is edit.old and edit.rows is not None and edit.source is not None:
            slots = self._slots[edit.source[variables]]
            known, slots = variables[slots >= 0], slots[slots >= 0]
            values = rows._allotted(known)
            for first in range(0, len(slots), FEW_ROWS):
                part = slice(first, first + FEW_ROWS)
                self._values.take(slots[part], axis=0).take(edit.source, 1, values[part], "wrap")
            rows._mend(edit.changed, edit.rows)
        return rows

    def _mend(self, changed: Indices, fresh: Floats) -> None:
        values, variables = self._values[: self._count], self._variables[: self._count]
        for variable, row in zip(changed.tolist(), fresh, strict=False):
            values[:, variable] = row.take(variables)  # K is symmetric, so a row is also a column.
            if (slot := self._slots.item(variable)) >= 0:
                values[slot] = row

    def one(self, variable: int) -> Floats:
        """A row, which is good only until the cache is next used."""
        if (slot := self._slots.item(variable)) >= 0:
            return self._values[slot]
        points = self.dual.points
        row = self.dual.kernel.truncated_matrix(points[variable : variable + 1], points)[0]
        if (slot := self._count) < len(self._values):
            self._values[slot], self._variables[slot], self._slots[variable] = row, variable, slot
            self._count += 1
        return row

    def make(self, variables: Indices) -> None:
        if self.suits(variables):
            self._made(variables)

    def take(self, variables: Indices) -> Floats:
        slots = self._made(variables)
        return self._values.take(slots, axis=0)

    def columns(self, variables: Indices, columns: Indices) -> Floats:
        """The values of K in the rows of `variables` and the given `columns`."""
        slots = self._made(variables)
        if self._are_few(slots):
            return self._values.take(slots[:, None] * len(self._slots) + columns)
        slots, rows = self._front(variables, slots)
        return rows.take(columns, axis=1).take(slots, axis=0)

    def block(self, variables: Indices) -> Floats | None:
        """K among `variables`, or None where the kernel would give it more quickly than the rows."""
        quicker = len(variables) <= MOST_IN_BLOCK and self.suits(variables)
        return self.columns(variables, variables) if quicker else None

    def suits(self, variables: Indices) -> bool:
        """Whether these rows fit, and are fewer than the dimensions of the feature space."""
        return len(variables) * len(self._slots) <= MOST_VALUES and len(variables) <= self.dual.dimensions

    def times(self, variables: Indices, weights: Floats) -> Floats:
        """K times the vector that is `weights` at `variables`. Their rows are kept for the next time."""
        if self.suits(variables):
            return self._product(variables, self._made(variables), weights)
        return self.times_once(variables, weights)

    def times_once(self, variables: Indices, weights: Floats) -> Floats:
        """`times` for variables that may not come again, so that a quick sum can replace missing rows."""
        slots = self._slots.take(variables)
        known = slots >= 0
        if np.count_nonzero(known) == len(known):
            return self._product(variables, slots, weights)
        total = self.dual.weighted_sum(variables[~known], weights[~known])
        return total + self._product(variables[known], slots[known], weights[known])

    def _product(self, variables: Indices, slots: Indices, weights: Floats) -> Floats:
        if self._are_few(slots):
            return weights.dot(self._values.take(slots, axis=0))
        slots, rows = self._front(variables, slots)
        return np.bincount(slots, weights, len(rows)).dot(rows)

    def _are_few(self, slots: Indices) -> bool:
        return len(slots) <= FEW_ROWS or 5 * len(slots) <= self._count

    def _front(self, variables: Indices, slots: Indices, slack: float = 1.25) -> tuple[Indices, Floats]:
        """The slots of `variables`, and a stretch of rows that holds theirs and few others."""
        end = slots.item(slots.argmax()) + 1
        if end > slack * len(slots):
            end, idle = len(slots), np.ones(end, bool)
            idle[slots] = False
            gaps, strays = idle[:end].nonzero()[0], slots[slots >= end]
            before, after = np.concatenate((gaps, strays)), np.concatenate((strays, gaps))
            self._values[after], self._variables[after] = self._values[before], self._variables[before]
            self._slots[self._variables[after]] = after
            slots = self._slots.take(variables)
        return slots, self._values[:end]

    def _made(self, variables: Indices) -> Indices:
        """The slots of `variables`, once the missing rows have been made."""
        slots, dual = self._slots.take(variables), self.dual
        if not len(missing := variables[slots < 0]):
            return slots
        if (self._count + len(missing)) * len(dual) > MOST_VALUES:
            known = slots >= 0
            end = len(self._front(variables[known], slots[known], 1)[1]) if known.any() else 0
            self._slots[self._variables[end : self._count]], self._count = -1, end
        dual.kernel.fill(self._allotted(missing), picked(dual.points, missing), dual.points)
        return self._slots.take(variables)

    def _allotted(self, variables: Indices) -> Floats:
        """The rows that `variables` are to have, which the caller must fill."""
        first, end, size = self._count, self._count + len(variables), len(self._slots)
        if end > len(self._values):
            room = max(end, min(2 * end + FEW_ROWS, size, MOST_VALUES // size))
            self._values, old = np.empty((room, size)), self._values
            self._values[:first] = old[:first]
        self._count, self._variables[first:end], self._slots[variables] = (
            end,
            variables,
            np.arange(first, end),
        )
        return self._values[first:end]


class Shelf:
    """Where a cache lies between solves. A chain of warm starts shares one shelf.

    A solve takes the cache away and changes it in place. One that finds the shelf empty makes its own.
    """

    _large: ClassVar["WeakKeyDictionary[Shelf, int]"] = WeakKeyDictionary()
    """The size of each large cache, the least recently used first."""
    _lock = threading.Lock()

    def __init__(self) -> None:
        self._held: deque[Rows] = deque(maxlen=1)

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return Shelf, ()

    def put(self, rows: Rows) -> None:
        if rows.size > LARGE:
            with self._lock:
                self._large.pop(self, None)
                excess = sum(self._large.values()) + rows.size - MOST_VALUES
                for other in list(self._large) if excess > 0 else ():
                    if excess > 0:
                        other._held.clear()
                        excess -= self._large.pop(other)
                self._large[self] = rows.size
        self._held.append(rows)

    def rows_for(self, edit: Edit, wanted: Indices) -> tuple[Rows, "Shelf"]:
        """A cache for the edited problem, and the shelf to put it on. `wanted` are the rows worth copying."""
        try:
            rows = self._held.pop()
        except IndexError:
            return Rows(edit.new), self if edit.source is None else Shelf()
        if edit.source is None:
            rows.follow(edit)
            return rows, self
        copy = rows.copied_for(edit, wanted)
        self._held.append(rows)
        return copy, Shelf()
