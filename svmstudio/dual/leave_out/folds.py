"""f at each point that is left out: from the tableau where that is certified, and else from a refit."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from svmstudio.common.arrays import Floats, Indices
from svmstudio.common.progress import Progress, at_share
from svmstudio.dual.certificate import TOLERANCE, Optimum, certify_folds
from svmstudio.dual.leave_out.refit import Refits
from svmstudio.dual.leave_out.tableau import SINGULAR, Tableau
from svmstudio.dual.solve import Solved
from svmstudio.kernels.quick_sums.tiles import tiles

LEAST_TABLEAU, MOST_TABLEAU = 300, 5000
"""A tableau holds the free variables and at least so many more, and at most so many in all."""
FEWEST_FOLDS = 6
"""Fewer folds are refitted more quickly one by one."""
BATCH = 128
CLEAR = 1000 * TOLERANCE
"""A fold whose f is nearer than this to 0 or to its target is refitted alone, which measures its rounding."""


class Folds(NamedTuple):
    """A row for each fold, in the dual's units."""

    f: Floats
    """Kβ + b at the point that is left out. It is 0 where it is within rounding of 0."""
    offsets: Floats


def only_offset(optimum: Optimum) -> float:
    return float(optimum.offsets.sum())


def folds_without(
    solved: Solved, variables: Indices, progress: Progress, b_of: Callable[[Optimum], float] = only_offset
) -> Folds:
    """The folds that each lack one row of `variables`, which are those of one point.

    b is the mean of the offsets where free variables pin them all. `b_of` must give it for any optimum.
    """
    optimum, dual, refits = solved.optimum, solved.optimum.dual, Refits(solved)
    f, offsets = np.empty(len(variables)), optimum.offsets[None].repeat(len(variables), 0)
    matters = refits.matters()[variables].any(axis=1)
    f[~matters] = _f_at(optimum, variables[~matters, 0], b_of)
    rows = np.flatnonzero(matters)
    tableau, done = _tableau(solved, variables[rows], at_share(progress, 0.0)), 0
    for tile in tiles(dual.points[variables[rows, 0]], BATCH) if len(rows) else ():
        part, betas = rows[tile], None
        own, unclear = variables[part], np.ones(len(part), bool)
        if tableau:
            with suppress(*SINGULAR):
                betas, offsets[part] = tableau.without_each(own, at_share(progress, done / len(rows)))
                expansions = certify_folds(dual, own, betas, offsets[part])
                f[part] = expansions + offsets[part].sum(axis=1) / max(1, len(dual.groups))
                unclear = ~((np.abs(f[part]) > CLEAR) & (np.abs(dual.target[own].T - f[part]) > CLEAR).all(0))
        done += len(part) - int(unclear.sum())
        for place in np.flatnonzero(unclear):
            report, row = at_share(progress, done / len(rows)), part[place]
            report(None)
            fold = refits.without(own[place], report, None if betas is None else betas[place])
            f[row], offsets[row], done = _f_at(fold, own[place, :1], b_of)[0], fold.offsets, done + 1
    return Folds(f, offsets)


def suits_a_tableau(solved: Solved, variables: Indices) -> bool:
    basis = solved.basis.variables
    size = len(np.union1d(basis, variables))
    return len(variables) >= FEWEST_FOLDS and len(basis) > 0 and size <= MOST_TABLEAU


def _tableau(solved: Solved, variables: Indices, progress: Progress) -> Tableau | None:
    """The tableau of `variables`, the basis, and the others that are nearest to entering it."""
    if suits_a_tableau(solved, variables):
        basis, distances = solved.basis.variables, np.abs(solved.optimum.residual)
        distances[variables] = distances[basis] = -1.0
        size = min(variables.size + 8 * len(basis) + LEAST_TABLEAU, MOST_TABLEAU)
        with suppress(*SINGULAR):
            return Tableau(solved.optimum, basis, np.setdiff1d(np.argsort(distances)[:size], basis), progress)
    return None


def _f_at(optimum: Optimum, variables: Indices, b_of: Callable[[Optimum], float]) -> Floats:
    values = optimum.expansion[variables] + b_of(optimum)
    return np.where(np.abs(values) > optimum.rounding, values, 0.0)
