"""Solves the linear system of the free variables with the factor of an earlier set of them.

This is the Schur-complement, or block-LU, method of Gill, Murray, Saunders and Wright. Each variable that has
since entered, left or moved adds one border to the factorised block, and so does each equality.
"""

import copy

import numpy as np

from svmstudio.common.arrays import Floats, Indices, Mask, same
from svmstudio.dual.edit import Edit
from svmstudio.dual.finish.factorisations import Dense, block_of, solve_square
from svmstudio.dual.problem import Dual
from svmstudio.dual.rows import Rows

MOST_BORDERS = 120
LEAST_TO_BORDER = 130
"""A smaller block is factorised again more quickly than it is bordered."""


class BasisFactor:
    """It raises ArithmeticError where a system cannot be factorised."""

    def __init__(self, rows: Rows, variables: Indices) -> None:
        dual, known = rows.dual, rows.block(variables)
        block, self._variables = block_of(dual, variables) if known is None else (Dense(known), variables)
        self._solve = block.factorise(_diagonal(dual, self._variables))
        self._intact = np.zeros(len(dual), bool)
        """The variables that are in the block, and have not moved since it was factorised."""
        self._intact[variables] = True
        self._groups = dual.groups.take(self._variables, axis=1)
        self._solved_groups = self._solve(self._groups) if len(self._groups) else self._groups
        self._borders: dict[int, tuple[Floats, Floats]] = {}
        """Each border with its solution. The key is a variable that enters, or ~place of one that leaves."""
        self.values = block.values

    def after(self, edit: Edit) -> "BasisFactor | None":
        """This factor for the edited problem, which must have the same kernel. None where it is of no use."""
        if len(self._variables) < LEAST_TO_BORDER or not same(edit.carried(edit.old.ridge), edit.new.ridge):
            return None
        factor, lost = copy.copy(self), set(edit.lost.tolist())
        factor._intact = edit.carried(self._intact)
        factor._intact[edit.changed] = False
        factor._borders = {key: border for key, border in self._borders.items() if key not in lost}
        if edit.source is not None:
            places = edit.places()
            factor._variables = places.take(self._variables)
            factor._borders = {
                key if key < 0 else places.item(key): each for key, each in factor._borders.items()
            }
        return factor

    def serves(self, free: Mask) -> bool:
        """Whether its borders would be quicker than a new factor."""
        kept = int(np.count_nonzero(free & self._intact))
        borders = len(self._variables) + int(np.count_nonzero(free)) - 2 * kept
        most = min((kept - LEAST_TO_BORDER // 2) // 5, MOST_BORDERS, len(self._borders) + MOST_BORDERS // 4)
        return borders <= (most if kept >= LEAST_TO_BORDER else 0)

    def step(self, rows: Rows, free: Mask, residual: Floats, imbalance: Floats) -> tuple[Floats, Floats]:
        """The changes of β and of the offsets that end the imbalance and the free variables' residuals."""
        dual, variables, groups = rows.dual, self._variables, len(imbalance)
        staying = (free & self._intact).take(variables) & (variables >= 0)  # A removed variable is −1.
        left, entered = (~staying).nonzero()[0], (free > self._intact).nonzero()[0]
        inner, shifts = self._solve(residual.take(variables) * staying), imbalance
        step = np.zeros(len(free))
        if size := groups + len(left) + len(entered):
            borders, solved = self._bordered_by(rows, left, entered)
            schur, wanted, last = borders.dot(solved.T), borders.dot(inner), size - len(entered)
            wanted[:groups] -= imbalance
            if len(entered):
                corner, members = rows.columns(entered, entered), dual.groups.take(entered, axis=1)
                corner.ravel()[:: len(entered) + 1] += _diagonal(dual, entered)
                schur[last:, last:] -= corner
                schur[:groups, last:] -= members
                schur[last:, :groups] -= members.T
                wanted[last:] -= residual.take(entered)
            answer = solve_square(schur, wanted)
            inner, shifts = inner - answer.dot(solved), answer[:groups]
        step[variables[staying]] = inner[staying]
        if len(entered):
            step[entered] = answer[last:]
        return step, shifts

    def _bordered_by(self, rows: Rows, left: Indices, entered: Indices) -> tuple[Floats, Floats]:
        if not len(left) + len(entered):
            return self._groups, self._solved_groups
        if len(self._borders) > 2 * MOST_BORDERS:
            self._borders = {}
        keys = [*(~left).tolist(), *entered.tolist()]
        if missing := [key for key in keys if key not in self._borders]:
            units = [~key for key in missing if key < 0]
            columns = np.zeros((len(missing), len(self._variables)))
            for column, place in zip(columns, units, strict=False):
                column[place] = 1.0
            if len(units) < len(missing):
                # A value for a point that has since moved or gone does no harm, as its variable has left.
                columns[len(units) :] = rows.columns(np.array(missing[len(units) :]), self._variables)
            self._borders.update(zip(missing, zip(columns, self._solve(columns), strict=True), strict=True))
        borders, solved = zip(*map(self._borders.__getitem__, keys), strict=True)
        return np.array((*self._groups, *borders)), np.array((*self._solved_groups, *solved))


def _diagonal(dual: Dual, variables: Indices) -> Floats:
    jitter = 10 * dual.jitter.take(variables)
    return jitter + dual.ridge.take(variables) if dual.has_ridge else jitter
