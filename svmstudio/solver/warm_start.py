"""Carries an optimum over to an edited problem, recomputing only what the edit touched."""

import math

import numpy as np

from svmstudio.arrays import Floats, Indices
from svmstudio.solver.certificate import Optimum
from svmstudio.solver.dual import Dual
from svmstudio.solver.iterate import Iterate

FEW_CHANGES = 24


def carry_over(old: Optimum, dual: Dual) -> Iterate | None:
    """A start for `dual`, or None where the two problems have too little in common."""
    if len(old.offsets) != len(dual.groups):
        return None
    scale = _rescaling(old, dual)
    beta, expansion, basis = old.beta, old.expansion, old.basis
    if len(dual) == len(old.dual):
        differs = dual.points != old.dual.points
        changed = lost = np.flatnonzero(differs[:, 0] | differs[:, 1] | (dual.target != old.dual.target))
        beta = scale * beta
    else:
        source = _sources(old.dual, dual)
        changed = np.flatnonzero(source < 0)
        place = np.full(len(old.dual) + 1, -1)
        place[source] = np.arange(len(dual))
        lost = np.flatnonzero(place[:-1] < 0)
        beta, expansion, basis = np.append(scale * beta, 0.0)[source], expansion[source], place[basis]
        basis = basis[basis >= 0]
    if len(changed) > FEW_CHANGES + len(dual) // 4:
        return None
    beta = np.minimum(np.maximum(beta, dual.lower), dual.upper)
    if scale != 1:  # Rounding must not turn α = C into a free variable.
        for bound in dual.lower, dual.upper:
            beta = np.where(np.abs(beta - bound) <= 1e-14 * np.abs(beta), bound, beta)
    lost = lost[old.beta[lost] != 0]
    if dual.kernel != old.dual.kernel or len(changed) + len(lost) > FEW_CHANGES:
        iterate = Iterate.at(dual, beta, old.offsets.copy())
        iterate.basis = basis
        return iterate
    expansion, size = scale * expansion, 0.0
    if len(changed) + len(lost):
        centres = np.concatenate((dual.points[changed], old.dual.points[lost]))
        weights = np.concatenate((beta[changed], -scale * old.beta[lost]))
        rows = dual.kernel.matrix(centres, dual.points)
        expansion += weights @ rows
        expansion[changed] = rows[: len(changed)] @ beta
        size = float(np.abs(weights) @ np.abs(rows).max(axis=1))
    offsets = scale * old.offsets
    residual = dual.target - expansion - dual.ridge * beta - offsets @ dual.groups
    iterate = Iterate(dual, beta, offsets, residual, scale * old.noise, basis)
    iterate.add_noise(size)
    return iterate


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
