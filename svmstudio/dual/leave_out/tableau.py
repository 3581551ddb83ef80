"""Refits many folds together, from one inverse of the free block.

The inverse gives the principal pivot transform of the KKT system, here called the tableau. Its inputs are the
residuals of the basic variables and the β of the others, and its outputs are the rest. A fold is then a small
system in the few variables that change sides, and block pivots find those for all the folds at once.
"""

import numpy as np

from svmstudio.common.arrays import Floats, Indices, Mask, picked
from svmstudio.common.progress import Progress
from svmstudio.dual.certificate import Optimum
from svmstudio.dual.finish.block_pivots import ALIKE
from svmstudio.dual.finish.factorisations import factorise_square
from svmstudio.dual.problem import JITTER

BLOCK_STEPS, MOST_STEPS = 45, 70
"""After the block steps, one variable of each fold changes sides at a time."""
MOST_SWITCHES = 24
MOST_CHANGED = 160
"""A fold in which more variables than this have changed sides is given up."""
AIM = 1e-10
STRIP = 512
"""The tableau is made so many rows at a time, which needs little memory beside it."""
SINGULAR = ArithmeticError, np.linalg.LinAlgError


class Tableau:
    """Only the `basis` and the `others` may change. A singular system raises one of `SINGULAR`."""

    def __init__(self, optimum: Optimum, basis: Indices, others: Indices, progress: Progress) -> None:
        dual, basic, groups = optimum.dual, len(basis), len(optimum.offsets)
        self._optimum, self._pool = optimum, np.concatenate((basis, others))
        pool, size = self._pool, len(self._pool)
        self._basic, self._beta = np.arange(size) < basic, optimum.beta[pool]
        self._residual = np.where(self._basic, 0.0, optimum.residual[pool])
        self._places = np.full(len(dual), -1)
        self._places[pool] = np.arange(size)

        # The KKT matrix, with the offsets first. It is turned into the tableau where it lies.
        table, points, cut = (
            np.zeros((groups + size,) * 2),
            picked(dual.points, pool),
            groups + basic,
        )
        self._alike = dual.kernel.alike(
            points, ALIKE, dual.kernel.fill(table[groups:, groups:], points, points)
        )
        table[:groups, groups:], table[groups:, :groups] = dual.groups[:, pool], dual.groups.T[pool]
        diagonal = np.einsum("ii->i", table)[groups:]
        diagonal += dual.ridge[pool] + dual.jitter[pool]
        # A product with the inverse would lose the digits that this solve keeps.
        solve, table[:cut, :cut] = factorise_square(table[:cut, :cut]), np.eye(cut)
        for first in range(0, len(table), STRIP):
            progress(None)
            strip, coupled = table[first : first + STRIP], table[max(first, cut) : first + STRIP]
            strip[:, :cut] = solve(strip[:, :cut])
            coupled[:, cut:] -= coupled[:, :cut] @ table[:cut, cut:]
        np.negative(table[cut:, :cut].T, out=table[:cut, cut:])
        diagonal[:basic] += JITTER / dual.typical
        table *= -1
        self._table, self._offsets = table[groups:, groups:], table[groups:, :groups]

    def without_each(self, variables: Indices, progress: Progress) -> tuple[Floats, Floats]:
        """For each row of `variables`, a row of β and of offsets without them. They are not certified."""
        optimum, dual, count = self._optimum, self._optimum.dual, len(variables)
        betas, offsets = optimum.beta[None].repeat(count, 0), optimum.offsets[None].repeat(count, 0)
        lower, upper = dual.lower[self._pool], dual.upper[self._pool]
        folds, own = np.arange(count), self._places[variables]
        inside, free = np.tile(self._beta, (count, 1)), np.tile(self._basic, (count, 1))
        inside[folds[:, None], own], free[folds[:, None], own] = 0.0, False
        # With few dimensions, or with points on a line as in a regression, the free block has no room for
        # several variables to enter at once.
        roomy = dual.dimensions == np.inf and np.ptp(dual.points, axis=0).all()
        block_steps = BLOCK_STEPS if dual.has_ridge or roomy else 0
        for step in range(MOST_STEPS):
            progress(None)
            changed = (free != self._basic) | ((inside != self._beta) > free)
            beta, residual, shifts = self._solved(inside, free, changed)
            allowed = np.minimum(np.maximum(beta, lower), upper)
            outside = allowed != beta
            violating = ((residual > AIM) & (beta < upper)) | ((residual < -AIM) & (beta > lower))
            violating[np.arange(len(folds))[:, None], own] = False
            rows, columns = where = (outside | (violating > free)).nonzero()
            # Those that meet a bound first are the most urgent, and then the worst violators.
            shares = (allowed[where] - inside[where]) / (beta[where] - inside[where])
            urgency = np.where(outside[where], shares, 1 + 1 / (1 + np.abs(residual[where])))
            order = np.argsort(3 * rows + np.nan_to_num(urgency))
            singly = step >= block_steps
            self._switch_leaders(free, rows[order], columns[order], 1 if singly else MOST_SWITCHES)
            if singly:
                share = np.ones(len(folds))
                np.minimum.at(share, rows, urgency)
                allowed = np.where(
                    free & (share < 1)[:, None], inside + share[:, None] * (beta - inside), allowed
                )
                allowed = np.minimum(np.maximum(allowed, lower), upper)

            going = np.bincount(rows, minlength=len(folds)) > 0
            going &= (np.count_nonzero(changed, axis=1) <= MOST_CHANGED) & (step < MOST_STEPS - 1)
            done = folds[~going]
            betas[done[:, None], self._pool] = allowed[~going]
            offsets[done] += shifts[~going]
            folds, own, inside, free = folds[going], own[going], allowed[going], free[going]
            if not len(folds):
                break
        return betas, offsets

    def _solved(self, inside: Floats, free: Mask, changed: Mask) -> tuple[Floats, Floats, Floats]:
        """Each fold's β, residual and change of offsets at the optimum over its free variables."""
        rows, columns = where = changed.nonzero()
        members, slots = _padded(rows, columns, len(free))
        is_free, wanted, solved = free[where], np.zeros(members.shape), np.zeros(members.shape, bool)
        wanted[rows, slots] = np.where(is_free, -self._residual[columns], inside[where] - self._beta[columns])
        solved[rows, slots] = is_free | self._basic[columns]
        # A variable that went from bound to bound has a known input, and the padding has none.
        systems = np.where(
            solved[:, :, None],
            self._table[members[:, None, :], members[:, :, None]],
            np.eye(members.shape[1]),
        )
        inputs = np.linalg.solve(systems, wanted[:, :, None])[rows, slots, 0]
        used, places = np.unique(columns, return_inverse=True)
        spread = np.zeros((len(free), len(used)))
        spread[rows, places] = inputs
        outputs = spread @ self._table[used]
        beta, residual = np.where(free, self._beta + outputs, inside), self._residual + outputs
        beta[where] = np.where(is_free, self._beta[columns] + inputs, inside[where])
        residual[where] = np.where(self._basic[columns], inputs, residual[where])
        return beta, residual, spread @ self._offsets[used]

    def _switch_leaders(self, free: Mask, rows: Indices, columns: Indices, most: int) -> None:
        """Of each fold's `most` urgent variables, switch those that are not alike to a more urgent one."""
        members, slots = _padded(rows, columns, len(free))
        members, urgent = members[:, :most], slots < most
        rows, columns, slots = rows[urgent], columns[urgent], slots[urgent]
        leading = self._alike[columns[:, None], members[rows]].argmax(axis=1) == slots
        free[rows[leading], columns[leading]] ^= True


def _padded(rows: Indices, columns: Indices, count: int) -> tuple[Indices, Indices]:
    """A table with the `columns` of each of the sorted `rows`, and the slot that each has in it."""
    slots = np.arange(len(rows)) - np.searchsorted(rows, np.arange(count))[rows]
    table = np.zeros((count, slots.max(initial=0) + 1), np.intp)
    table[rows, slots] = columns
    return table, slots
