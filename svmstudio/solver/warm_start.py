"""Carries an optimum over to an edited problem, recomputing only what the edit touched."""

import math
from typing import NamedTuple

import numpy as np

from svmstudio.arrays import Floats, Indices
from svmstudio.solver.certificate import Optimum
from svmstudio.solver.dual import Dual
from svmstudio.solver.iterate import Iterate
from svmstudio.solver.rows import Rows

FEW_CHANGES = 24


def carry_over(old: Optimum, rows: Rows) -> Iterate | None:
    """A start for `rows.dual`, or None where the problems have too little in common. Fills in `rows` too."""
    dual = rows.dual
    if len(old.offsets) != len(dual.groups):
        return None
    edit = _match(old, dual)
    if len(edit.changed) > FEW_CHANGES + len(dual) // 4:
        return None
    scale = _rescaling(old, dual)
    beta = scale * (old.beta if edit.source is None else np.append(old.beta, 0.0)[edit.source])
    beta = np.minimum(np.maximum(beta, dual.lower), dual.upper)
    if scale != 1:  # Rounding must not turn α = C into a free variable.
        for bound in dual.lower, dual.upper:
            beta = np.where(np.abs(beta - bound) <= 1e-14 * np.abs(beta), bound, beta)
    changed, lost, basis = edit.changed, edit.lost[old.beta[edit.lost] != 0], edit.basis[edit.basis >= 0]
    if dual.kernel != old.dual.kernel or len(changed) + len(lost) > FEW_CHANGES:
        iterate = Iterate.at(dual, beta, old.offsets.copy())
        iterate.basis = basis
        return iterate
    fresh = dual.kernel.matrix(np.concatenate((dual.points[changed], old.dual.points[lost])), dual.points)
    weights = np.concatenate((beta[changed], -scale * old.beta[lost]))
    expansion = scale * (old.expansion if edit.source is None else old.expansion[edit.source])
    expansion += weights @ fresh
    expansion[changed] = fresh[: len(changed)] @ beta
    offsets = scale * old.offsets
    residual = dual.target - expansion - dual.ridge * beta - offsets @ dual.groups
    iterate = Iterate(dual, beta, offsets, residual, scale * old.noise, basis)
    iterate.add_noise(np.abs(weights) @ np.abs(fresh).max(axis=1))
    if old.basis_rows and not dual.ridge and not old.dual.ridge:
        _patch_rows(old.basis_rows, edit, fresh[: len(changed)], rows)
    return iterate


class _Edit(NamedTuple):
    source: Indices | None
    """Each new variable's old index, or −1; None where all keep their places."""
    changed: Indices
    """The new variables that were added, moved or relabelled."""
    lost: Indices
    """The old variables that were removed, moved or relabelled."""
    basis: Indices
    """The new index of each variable in the old basis, or −1."""


def _match(old: Optimum, dual: Dual) -> _Edit:
    if len(dual) == len(old.dual):
        differs = dual.points != old.dual.points
        changed = (differs[:, 0] | differs[:, 1] | (dual.target != old.dual.target)).nonzero()[0]
        return _Edit(None, changed, changed, old.basis)
    source = _sources(old.dual, dual)
    place = np.full(len(old.dual) + 1, -1)
    place[source] = np.arange(len(dual))
    return _Edit(source, np.flatnonzero(source < 0), np.flatnonzero(place[:-1] < 0), place[old.basis])


def _patch_rows(old_rows: list[Floats], edit: _Edit, fresh: Floats, rows: Rows) -> None:
    """K is symmetric, so the changed points' `fresh` rows are also the columns to mend in the old rows."""
    table, groups = np.array(old_rows), len(rows.dual.groups)
    if edit.source is not None:
        table = table.take(np.concatenate((edit.source, np.arange(-groups, 0))), axis=1)
    table[:, edit.changed] = fresh[:, edit.basis].T
    rows.keep(edit.basis, table)
    rows.keep(edit.changed, np.concatenate((fresh, rows.dual.groups.T[edit.changed]), axis=1))


def _rescaling(old: Optimum, dual: Dual) -> float:
    """When C changes, scaling all of β with it keeps the partition, the balance and Kβ."""
    before, after = float(old.dual.upper.max()), float(dual.upper.max())
    if before == after or after == math.inf:
        return 1.0
    largest = float(np.abs(old.beta).max())
    return after / largest if largest == before or largest > after else 1.0


def _sources(old: Dual, new: Dual) -> Indices:
    """For each new variable, the old one with the same point and target, or −1. None is used twice."""
    shared = min(len(old), len(new))
    head = _agreeing(old.points[:shared], new.points[:shared])
    tail = min(shared - head, _agreeing(old.points[::-1][:shared], new.points[::-1][:shared]))
    source = np.arange(len(new))
    source[len(new) - tail :] += len(old) - len(new)
    if head + tail < len(new):
        places = {
            tuple(point): index for index, point in enumerate(old.points[head : len(old) - tail].tolist())
        }
        found = [places.pop(tuple(point), -1) for point in new.points[head : len(new) - tail].tolist()]
        source[head : len(new) - tail] = [index + head if index >= 0 else -1 for index in found]
    source[old.target[source] != new.target] = -1
    return source


def _agreeing(first: Floats, second: Floats) -> int:
    """How many leading rows are equal."""
    differs = (first[:, 0] != second[:, 0]) | (first[:, 1] != second[:, 1])
    return int(differs.argmax()) if differs.any() else len(differs)
