"""The warm start carries an optimum over to an edited problem, and recomputes only what changed."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from svmstudio.common.arrays import MACHINE_EPSILON, Floats, Indices
from svmstudio.dual.certificate import Optimum
from svmstudio.dual.finish.basis_factor import BasisFactor
from svmstudio.dual.finish.iterate import Iterate
from svmstudio.dual.finish.rows import Rows
from svmstudio.dual.problem import Dual

FEW_CHANGES = 24
"""Up to this many changed points, the old residual is updated and not computed afresh."""


class Basis(NamedTuple):
    """The basic variables of an optimum, with their rows and their factor where those have been kept."""

    variables: Indices
    rows: Rows | None = None
    factor: BasisFactor | None = None


def carry_over(old: Optimum, old_basis: Basis, rows: Rows) -> Iterate | None:
    """A start for the problem of `rows`, or None where the two problems have too little in common."""
    dual = rows.dual
    if len(old.offsets) != len(dual.groups):
        return None
    edit = _match(old.dual, old_basis.variables, dual)
    if len(edit.changed) > FEW_CHANGES + len(dual) // 4:
        return None
    scale, beta, reshaped = _fitted_to_box(old, edit, dual)
    changed, lost, basis = edit.changed, edit.lost[old.beta[edit.lost] != 0], edit.basis[edit.basis >= 0]
    if dual.kernel != old.dual.kernel or len(changed) + len(lost) > FEW_CHANGES:
        return _afresh(Iterate(dual, beta, old.offsets.copy(), dual.target, 0.0, basis), rows)
    fresh = dual.kernel.matrix(np.concatenate((dual.points[changed], old.dual.points[lost])), dual.points)
    if old_basis.rows:
        rows.inherit(old_basis.rows, basis, edit.source, changed, fresh[: len(changed)])
    factor = None
    if old_basis.factor and edit.source is None and _same(dual.ridge, old.dual.ridge):
        factor = old_basis.factor.after_moving(changed)
    if reshaped:
        return _afresh(Iterate(dual, beta, old.offsets.copy(), dual.target, 0.0, basis, factor=factor), rows)
    weights = np.concatenate((beta[changed], -scale * old.beta[lost]))
    expansion = scale * (old.expansion if edit.source is None else old.expansion[edit.source])
    expansion += weights.dot(fresh)
    expansion[changed] = fresh[: len(changed)].dot(beta)
    offsets = scale * old.offsets
    residual = dual.residual(beta, offsets, expansion)
    noise = scale * old.noise + MACHINE_EPSILON * dual.largest_target
    iterate = Iterate(dual, beta, offsets, residual, noise, basis, factor=factor)
    largest = np.abs(fresh).max(initial=0.0)
    iterate.add_noise(sum(map(abs, weights.tolist())) * largest)
    return iterate


def _afresh(iterate: Iterate, rows: Rows) -> Iterate:
    iterate.refresh(rows)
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


def _match(old: Dual, basis: Indices, dual: Dual) -> _Edit:
    if len(dual) == len(old):
        differs = dual.points != old.points
        changed = (differs[:, 0] | differs[:, 1] | (dual.y != old.y)).nonzero()[0]
        return _Edit(None, changed, changed, basis)
    source = _sources(old, dual)
    place = np.full(len(old) + 1, -1)
    place[source] = np.arange(len(dual))
    return _Edit(source, np.flatnonzero(source < 0), np.flatnonzero(place[:-1] < 0), place[basis])


def _fitted_to_box(old: Optimum, edit: _Edit, dual: Dual) -> tuple[float, Floats, bool]:
    """A scale, β in the new box, and whether β differs from the scaled one beyond the changed variables.

    When C changes, scaling all of β with it keeps the partition, the balance and the shape of Kβ.
    """
    if edit.source is None and _same(dual.upper, old.dual.upper) and _same(dual.lower, old.dual.lower):
        return 1.0, old.beta.copy(), False
    source = slice(None) if edit.source is None else edit.source
    beta, lower, upper = old.beta[source].copy(), old.dual.lower[source], old.dual.upper[source]
    if edit.source is not None:
        beta[edit.changed] = 0.0
    differs = (lower != dual.lower) | (upper != dual.upper)
    differs[edit.changed] = False
    if not differs.any():
        return 1.0, np.minimum(np.maximum(beta, dual.lower), dual.upper), False
    bounds = np.where(beta > 0, dual.upper, dual.lower)
    capped = (beta != 0) & ((beta == lower) | (beta == upper)) & np.isfinite(bounds)
    ratios = (bounds / beta)[(beta != 0) & (bounds != 0)]
    scale = float(ratios.min(initial=math.inf if capped.any() else 1.0))
    scale = scale if math.isfinite(scale) else 1.0
    fitted = np.where(capped, bounds, np.clip(scale * beta, dual.lower, dual.upper))
    departs = np.abs(fitted - scale * beta) > 4 * MACHINE_EPSILON * np.abs(fitted)
    departs[edit.changed] = False
    return scale, fitted, bool(departs.any())


def _same(first: Floats, second: Floats) -> bool:
    """np.array_equal with a fifth of its overhead."""
    return first.tobytes() == second.tobytes()


def _sources(old: Dual, new: Dual) -> Indices:
    """For each new variable, the old one with the same point and sign, or −1. None is used twice."""
    shared = min(len(old), len(new))
    head = _agreeing(old.points[:shared], new.points[:shared])
    tail = min(shared - head, _agreeing(old.points[::-1][:shared], new.points[::-1][:shared]))
    source = np.arange(len(new))
    source[len(new) - tail :] += len(old) - len(new)
    if head + tail < len(new):
        places = {key: index for index, key in enumerate(_keys(old, slice(head, len(old) - tail)))}
        found = [places.pop(key, -1) for key in _keys(new, slice(head, len(new) - tail))]
        source[head : len(new) - tail] = [index + head if index >= 0 else -1 for index in found]
    source[old.y[source] != new.y] = -1
    return source


def _keys(dual: Dual, part: slice) -> Iterator[tuple[float, ...]]:
    return zip(*dual.points[part].T.tolist(), dual.y[part].tolist(), strict=True)


def _agreeing(first: Floats, second: Floats) -> int:
    """How many leading rows are equal."""
    differs = (first[:, 0] != second[:, 0]) | (first[:, 1] != second[:, 1])
    return int(differs.argmax()) if differs.any() else len(differs)
