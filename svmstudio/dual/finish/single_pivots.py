"""The primal active-set method, which changes a variable's side only where it meets a bound or violates most.

Each step solves the linear system of the free variables. If a bound is in the way, the step stops there and
that variable leaves the basis. The worst violator of the KKT conditions in each direction then enters it.
"""

import math
from itertools import count

import numpy as np

from svmstudio.common.arrays import MACHINE_EPSILON, greatest
from svmstudio.common.progress import Progress
from svmstudio.dual.certificate import TOLERANCE
from svmstudio.dual.finish.factorisations import solve_square
from svmstudio.dual.finish.iterate import Iterate
from svmstudio.dual.problem import WORST_FLOOR
from svmstudio.dual.rows import Rows

SPARE = 6
"""Room for this many more rows is made at once."""
OVERSHOOT = 1e-13
"""A step may pass a bound by this share of the largest α, which is rounding."""
LARGE_VIOLATION = 1e-4
"""Below this, rounding matters, so variables enter one at a time and only at the optimum of the basis."""
COMPARABLE = 0.3
"""The worst violator in the other direction enters too, if its violation is at least this share."""
USUAL_BASIS = 64
"""A step on a larger basis takes longer, and so counts as several."""
STEPS_PER_REPORT = 8
ENTRIES_IN_A_CYCLE = 8
"""A variable that enters the basis this often is taken to be cycling on rounding errors."""


class SinglePivots:
    """β never leaves the box, and the objective never rises once the equalities hold."""

    def __init__(self, iterate: Iterate, rows: Rows) -> None:
        dual = iterate.dual
        self._iterate, self._rows = iterate, rows
        self._size, self._groups = len(dual), len(dual.groups)
        self._values = np.concatenate((iterate.beta, iterate.offsets))
        self._residual = np.concatenate((iterate.residual, iterate.imbalance()))
        basis = iterate.basis
        # 1 where a variable has room in that direction, and else 0, which hides it from the search.
        self._may_rise = (iterate.beta < dual.upper).astype(float)
        self._may_fall = (iterate.beta > dual.lower).astype(float)
        self._may_rise[basis] = self._may_fall[basis] = 1.0
        self._overshoot = OVERSHOOT * greatest(np.abs(iterate.beta))
        self._basis: list[int] = [*range(self._size, len(self._values)), *basis.tolist()]
        self._lower: list[float] = [-math.inf] * self._groups + dual.lower.take(basis).tolist()
        self._upper: list[float] = [math.inf] * self._groups + dual.upper.take(basis).tolist()
        # The rows of the KKT matrix [[K + diag(ridge), groupsᵀ], [groups, 0]] for the offsets and the basis.
        table, basic = (
            np.empty((len(self._basis) + SPARE, len(self._values))),
            slice(self._groups, len(self._basis)),
        )
        table[: self._groups, : self._size], table[: self._groups, self._size :] = dual.groups, 0.0
        table[basic, : self._size], table[basic, self._size :] = (
            rows.take(basis),
            dual.groups.take(basis, 1).T,
        )
        if dual.has_ridge:
            table[basic][np.arange(len(basis)), basis] += dual.ridge[basis]
        self._table, self._jitter = table, np.zeros(len(table))
        self._jitter[basic] = dual.jitter.take(basis)
        self._row_bounds = np.concatenate((dual.row_bounds, [1.0] * self._groups))
        self._entries: dict[int, int] = {}
        self.count = 0
        """How many variables have entered or left the basis."""

    def run(self, budget: int, progress: Progress) -> bool:
        """Walk for at most `budget` steps, and say whether no violator is left."""
        settled, aim, steps, spent = False, self._iterate.aim, 0, 0.0
        squared_noise = 0.0
        while spent < budget and not settled and squared_noise < WORST_FLOOR**2:
            steps, spent = steps + 1, spent + max(1.0, len(self._basis) / USUAL_BASIS) ** 2
            if steps % STEPS_PER_REPORT == 0:
                progress(None)
            if not self._cover_groups():
                break
            blocked, size = self._step() if self._basis else (False, 0.0)
            squared_noise += (MACHINE_EPSILON * size) ** 2
            if not blocked:
                settled = not self._free_worst_violators(aim + math.sqrt(squared_noise))
            elif size:  # The objective has fallen, so there can be no cycle in entering early.
                self._free_worst_violators(aim + LARGE_VIOLATION)
        iterate = self._iterate
        iterate.beta, iterate.offsets = self._values[: self._size], self._values[self._size :]
        iterate.residual = self._residual[: self._size]
        iterate.basis = np.array(self._basis[self._groups :], np.intp)
        iterate.add_noise(math.sqrt(squared_noise) / MACHINE_EPSILON)
        return settled

    def _step(self) -> tuple[bool, float]:
        """Move toward the optimum over the basis.

        Say whether a bound was in the way, and how large the step was.
        """
        basis = np.array(self._basis)
        table = self._table[: len(basis)]
        block = table.take(basis, axis=1)
        block.ravel()[:: len(basis) + 1] += self._jitter[: len(basis)]
        try:
            step = solve_square(block.T, self._residual.take(basis))
        except ArithmeticError:  # Rounding happened to cancel the jitter.
            self._jitter[: len(basis)] *= 3
            return True, 0.0
        values = self._values.take(basis)
        # The basis is short, and on short lists plain Python beats a dozen numpy calls.
        share, blocker, stop, slack = 1.0, -1, 0.0, self._overshoot
        ends = values + step
        for slot, end, low, high in zip(count(), ends.tolist(), self._lower, self._upper):
            if (
                not low <= end <= high
                and not low - slack <= end <= high + slack
                and (change := step.item(slot))
            ):
                bound = high if change > 0 else low
                if (reached := max(0.0, (bound - values.item(slot)) / change)) < share:
                    share, blocker, stop = reached, slot, bound
        if blocker >= 0:
            step *= share
            ends = values + step
        self._values[basis] = ends
        self._residual -= step.dot(table)
        size = float(abs(step).dot(self._row_bounds.take(basis)))
        if blocker >= 0:
            self._leave(blocker, stop)
        return blocker >= 0, size

    def _free_worst_violators(self, aim: float) -> bool:
        """Say whether there was any."""
        residual = self._residual[: self._size]
        rising, falling = residual * self._may_rise, residual * self._may_fall
        up, down = int(rising.argmax()), int(falling.argmin())
        (lesser, other), (violation, variable) = sorted(((rising.item(up), up), (-falling.item(down), down)))
        entries = self._entries[variable] = self._entries.get(variable, 0) + 1
        if violation <= aim or (entries > ENTRIES_IN_A_CYCLE and violation < TOLERANCE / 4):
            return False
        if variable not in self._basis:  # A basic one only needs the step refined.
            self._enter(variable)
            if (
                entries <= ENTRIES_IN_A_CYCLE // 2
                and lesser > max(COMPARABLE * violation, aim + LARGE_VIOLATION)
                and other not in self._basis
            ):
                self._enter(other)
        return True

    def _cover_groups(self) -> bool:
        """Give each equality a basic variable: the most promising of those that can move as it needs."""
        if self._groups == 1 and len(self._basis) > 1:
            return True
        for group, members in enumerate(self._iterate.dual.groups):
            if not members[self._basis[self._groups :]].any():
                residual = self._residual[: self._size]
                rising = self._residual[self._size + group] > 0
                gain = np.where(
                    self._may_rise if rising else self._may_fall, residual if rising else -residual, -np.inf
                )
                if not np.isfinite(gain[members > 0]).any():
                    if abs(self._residual[self._size + group]) > self._overshoot:
                        return False
                    gain = -residual if rising else residual
                variable = int(np.where(members > 0, gain, -np.inf).argmax())
                self._enter(variable)
        return True

    def _enter(self, variable: int) -> None:
        dual, slot = self._iterate.dual, len(self._basis)
        if slot == len(self._table):
            self._table = np.concatenate((self._table, np.empty((SPARE + slot // 4, len(self._values)))))
            self._jitter = np.resize(self._jitter, len(self._table))
        row, self._jitter[slot] = self._table[slot], dual.jitter[variable]
        row[: self._size], row[self._size :] = self._rows.one(variable), dual.groups[:, variable]
        row[variable] += dual.ridge.item(variable)
        self._basis.append(variable)
        self._lower.append(dual.lower.item(variable))
        self._upper.append(dual.upper.item(variable))
        self._may_rise[variable] = self._may_fall[variable] = 1.0
        self.count += 1

    def _leave(self, slot: int, bound: float) -> None:
        variable, last = self._basis[slot], len(self._basis) - 1
        self._values[variable] = bound
        self._may_rise[variable] = bound < self._upper[slot]
        self._may_fall[variable] = bound > self._lower[slot]
        self._table[slot], self._jitter[slot] = self._table[last], self._jitter[last]
        self._basis[slot], self._lower[slot] = self._basis[last], self._lower[last]
        self._upper[slot] = self._upper[last]
        del self._basis[last], self._lower[last], self._upper[last]
        self.count += 1
