"""The exact finish, one variable at a time: solve the free block, stop at a bound or free a violator."""

import math

import numpy as np

from svmstudio.arrays import Floats, Indices
from svmstudio.solver.certificate import WORST_FLOOR
from svmstudio.solver.dual import Dual
from svmstudio.solver.iterate import EPSILON, Iterate
from svmstudio.solver.progress import Progress

CACHED_VALUES = 4_000_000


class Rows:
    """Rows of the KKT matrix [[K + ridge·I, groupsᵀ], [groups, 0]], made on demand and kept for reuse.

    The offsets follow the variables, so one symmetric solve moves both.
    """

    def __init__(self, dual: Dual) -> None:
        self.dual = dual
        self.width = len(dual) + len(dual.groups)
        self._kept: dict[int, Floats] = {}

    def make(self, variables: Indices | list[int]) -> Floats:
        dual, rows = self.dual, np.empty((len(variables), self.width))
        rows[:, : len(dual)] = dual.kernel.matrix(dual.points[variables], dual.points)
        rows[:, len(dual) :] = dual.groups.T[variables]
        if dual.ridge:
            rows[np.arange(len(variables)), variables] += dual.ridge
        return rows

    def many(self, variables: list[int]) -> list[Floats]:
        if len(self._kept) * self.width > CACHED_VALUES:
            self._kept = {variable: self._kept[variable] for variable in variables if variable in self._kept}
        missing = [variable for variable in variables if variable not in self._kept]
        step = 1 + 30_000 // self.width
        for first in range(0, len(missing), step):
            chunk = missing[first : first + step]
            self._kept.update(zip(chunk, self.make(chunk), strict=True))
        return [self._kept[variable] for variable in variables]

    def one(self, variable: int) -> Floats:
        row = self._kept.get(variable)
        return self.many([variable])[0] if row is None else row


class Pivots:
    """A primal active-set walk. β never leaves the box and the objective never rises once it is balanced."""

    def __init__(self, iterate: Iterate, rows: Rows) -> None:
        dual = iterate.dual
        self._iterate, self._rows = iterate, rows
        self._size, self._groups = len(dual), len(dual.groups)
        self._values = np.concatenate((iterate.beta, iterate.offsets))
        self._residual = np.concatenate((iterate.residual, iterate.imbalance()))
        # 0 where a variable has room in that direction; else an infinity that hides it from the search.
        self._may_rise = np.where(iterate.beta < dual.upper, 0.0, -np.inf)
        self._may_fall = np.where(iterate.beta > dual.lower, 0.0, np.inf)
        self._overshoot = 1e-13 * float(np.abs(iterate.beta).max())
        self._basis = list(range(self._size, rows.width))
        self._table = np.empty((self._groups + len(iterate.basis) + 8, rows.width))
        self._table[: self._groups, : self._size] = dual.groups
        self._table[: self._groups, self._size :] = 0.0
        self._limits = [(-math.inf, math.inf)] * self._groups
        self._jitter = [0.0] * self._groups
        self.count = 0
        """How many variables have entered or left the basis."""
        first = iterate.basis.tolist()
        for variable, row in zip(first, rows.many(first), strict=True):
            self._enter(variable, row)

    def run(self, budget: int, progress: Progress) -> bool:
        """Walk for at most `budget` steps, and say whether no violator is left."""
        settled, aim, steps = False, self._iterate.aim, 0
        squared_noise = 0.0
        while steps < budget and not settled and squared_noise < WORST_FLOOR**2:
            steps += 1
            if steps % 8 == 0:
                progress(None)
            if not self._cover_groups():
                break
            blocked, size = self._step() if self._basis else (False, 0.0)
            squared_noise += (EPSILON * size) ** 2
            if not blocked:
                settled = not self._free_worst_violator(aim + math.sqrt(squared_noise))
        iterate = self._iterate
        iterate.beta, iterate.offsets = self._values[: self._size], self._values[self._size :]
        iterate.residual = self._residual[: self._size]
        iterate.basis = np.array(self._basis[self._groups :], np.intp)
        iterate.add_noise(math.sqrt(squared_noise) / EPSILON)
        return settled

    def _step(self) -> tuple[bool, float]:
        """Move toward the basis's optimum. Says whether a bound blocked it, and how large the terms were."""
        basis = np.array(self._basis)
        table = self._table[: len(basis)]
        block = table.take(basis, axis=1)
        block.ravel()[:: len(basis) + 1] += self._jitter
        step = np.linalg.solve(block, self._residual[basis])
        values = self._values[basis]
        # The basis is short, and on short lists plain Python beats a dozen numpy calls.
        share, blocker, stop = 1.0, -1, 0.0
        moves = zip(values.tolist(), step.tolist(), self._limits, strict=True)
        for slot, (value, change, (low, high)) in enumerate(moves):
            if not low - self._overshoot <= value + change <= high + self._overshoot:
                bound = high if change > 0 else low
                if (reached := max(0.0, (bound - value) / change) if change else 0.0) < share:
                    share, blocker, stop = reached, slot, bound
        if blocker >= 0:
            step *= share
        self._values[basis] = values + step
        self._residual -= step @ table
        size = float(np.abs(step[self._groups :]) @ self._iterate.dual.row_bounds[basis[self._groups :]])
        if blocker >= 0:
            self._leave(blocker, stop)
        return blocker >= 0, size

    def _free_worst_violator(self, aim: float) -> bool:
        residual = self._residual[: self._size]
        rising, falling = residual + self._may_rise, residual + self._may_fall
        up, down = int(rising.argmax()), int(falling.argmin())
        variable, violation = (up, rising[up]) if rising[up] > -falling[down] else (down, -falling[down])
        if violation <= aim:
            return False
        if variable not in self._basis:  # A basic one only needs the step refined.
            self._enter(variable, self._rows.one(variable))
            self.count += 1
        return True

    def _cover_groups(self) -> bool:
        """Give each equality a basic variable: the keenest of those that can move the way it needs."""
        if self._groups == 1 and len(self._basis) > 1:
            return True
        for group, members in enumerate(self._iterate.dual.groups):
            if not members[self._basis[self._groups :]].any():
                residual = self._residual[: self._size]
                rising = self._residual[self._size + group] > 0
                keenness = residual + self._may_rise if rising else -(residual + self._may_fall)
                if not np.isfinite(keenness[members > 0]).any():
                    if abs(self._residual[self._size + group]) > self._overshoot:
                        return False
                    keenness = -residual if rising else residual
                variable = int(np.where(members > 0, keenness, -np.inf).argmax())
                self._enter(variable, self._rows.one(variable))
                self.count += 1
        return True

    def _enter(self, variable: int, row: Floats) -> None:
        dual = self._iterate.dual
        if len(self._basis) == len(self._table):
            self._table = np.concatenate((self._table, np.empty_like(self._table)))
        self._table[len(self._basis)] = row
        self._basis.append(variable)
        self._limits.append((dual.lower.item(variable), dual.upper.item(variable)))
        self._jitter.append(dual.jitter.item(variable))
        self._may_rise[variable] = self._may_fall[variable] = 0.0

    def _leave(self, slot: int, bound: float) -> None:
        variable, (low, high) = self._basis[slot], self._limits[slot]
        self._values[variable] = bound
        self._may_rise[variable] = 0.0 if bound < high else -np.inf
        self._may_fall[variable] = 0.0 if bound > low else np.inf
        last = len(self._basis) - 1
        self._table[slot] = self._table[last]
        self._basis[slot], self._limits[slot] = self._basis[last], self._limits[last]
        self._jitter[slot] = self._jitter[last]
        del self._basis[last], self._limits[last], self._jitter[last]
        self.count += 1
