"""Kβ for the certificate, from the kernel and the points alone.

After a small edit it is the certificate's own earlier Kβ plus the terms that changed. The rounding that
gathers is bounded, and a few points are checked from nothing at every step.
"""

import math
from typing import NamedTuple

import numpy as np

from svmstudio.common.arrays import MACHINE_EPSILON, Floats, Indices, differing_rows, frozen
from svmstudio.dual.problem import Dual

LEAST_VALUES = 10_000
"""A sum of fewer kernel values than this is always computed in full."""
MOST_KEPT_VALUES = 2_000_000
SPOT_CHECKS = 3
STRIP = 256


class _Rows(NamedTuple):
    """Rows of K, kept through a drag. They hold for every point that is not among the `moved`."""

    variables: Indices
    values: Floats
    moved: Indices


class KernelSums(NamedTuple):
    dual: Dual
    beta: Floats
    values: Floats
    noise: float
    """An estimate of the rounding error in `values`."""
    updates: int = 0
    """How often they have been updated since they were last computed in full."""
    kept: _Rows | None = None


def kernel_sums(dual: Dual, beta: Floats, noise: float, earlier: KernelSums | None) -> KernelSums:
    """`noise` is the rounding error of a sum that is computed in full."""
    updated = _updated(earlier, dual, beta, noise) if earlier else None
    return updated or KernelSums(dual, beta, frozen(dual.expansion(beta)), noise)


def many_kernel_sums(dual: Dual, betas: Floats) -> Floats:
    """Kβ for each row of `betas`, computed in full."""
    support, sums = np.flatnonzero(betas.any(axis=0)), np.empty(betas.shape)
    weights, centres = betas[:, support], np.asfortranarray(dual.points[support])
    for first in range(0, len(dual), STRIP):
        points = dual.points[first : first + STRIP]
        values = dual.kernel.fill(np.empty((len(points), len(support))), points, centres)
        sums[:, first : first + STRIP] = weights @ values.T
    return sums


def _updated(earlier: KernelSums, dual: Dual, beta: Floats, fresh_noise: float) -> KernelSums | None:
    """None where it would save no time. The sums are computed in full if they fail a check or get noisy."""
    old, size, support = earlier.dual, len(dual), np.count_nonzero(beta)
    if support * size < LEAST_VALUES or abs(len(old) - size) > 1 or old.kernel != dual.kernel:
        return None
    # A point that has moved loses its old term and gains a new one. Its own sum is computed in full.
    source, moved, lost = _matched(old.points, dual.points)
    kept = earlier.kept
    if not (kept and len(old) == size and set(moved.tolist()) <= set(kept.moved.tolist())):
        kept = _Rows(moved[:0], np.empty((0, size)), moved)
    elif len(moved) < len(kept.moved):
        moved = lost = kept.moved
    change = beta - earlier.beta[source]
    change[moved] = 0.0
    kept_change = change[kept.variables]
    change[kept.variables] = 0.0
    missing = change.nonzero()[0]
    count = len(missing) + len(moved) + len(kept.variables)
    # Rows for most of the support vectors save no time now, but they do in the next steps of a drag.
    dragged = len(old) == size and len(moved) and dual.dimensions > support
    if (2 * count > support and not dragged) or count * size > MOST_KEPT_VALUES:
        return None

    afresh = np.concatenate(
        (moved, np.arange(earlier.updates % (size // SPOT_CHECKS), size, size // SPOT_CHECKS + 1))
    )
    centres = np.concatenate((old.points[lost], dual.points[missing], dual.points[afresh]))
    weights = np.concatenate((-earlier.beta[lost], change[missing], beta[moved]))
    if len(missing) > SPOT_CHECKS:
        made = dual.kernel.fill(np.empty((len(centres), size)), centres, dual.points)
    else:
        made = dual.kernel.matrix(centres, dual.points)
    values = earlier.values[source] + weights.dot(made[: len(weights)]) + kept_change.dot(kept.values)
    fresh = made[-len(afresh) :].dot(beta)
    values[moved] = fresh[: len(moved)]
    if len(missing):
        rows = np.concatenate((kept.values, made[len(lost) : len(lost) + len(missing)]))
        kept = _Rows(np.concatenate((kept.variables, missing)), rows, moved)

    terms = sum(map(abs, weights.tolist() + kept_change.tolist())) * max(
        dual.largest_value, old.largest_value
    )
    noise = max(fresh_noise, math.hypot(earlier.noise, MACHINE_EPSILON * terms, fresh_noise / 4))
    agrees = np.abs(values[afresh] - fresh).max() <= 4 * noise
    if agrees and noise <= 2 * fresh_noise:
        return KernelSums(dual, beta, frozen(values), noise, earlier.updates + 1, kept)
    return KernelSums(dual, beta, frozen(dual.expansion(beta)), fresh_noise, 0, kept if agrees else None)


def _matched(old: Floats, new: Floats) -> tuple[Indices | slice, Indices, Indices]:
    """Each new point's old index, the new points with no match, and the old ones with none.

    At most one point has been added or removed.
    """
    if len(old) == len(new):
        moved = differing_rows(old, new)
        return slice(None), moved, moved
    shared = min(len(old), len(new))
    first = differing_rows(old[:shared], new[:shared]).min(initial=shared)
    source = np.arange(len(new))
    source[first:] += len(old) - len(new)
    differs = old[source] != new
    unmatched, lost = differs[:, 0] | differs[:, 1], np.ones(len(old), bool)
    if len(new) > len(old):
        unmatched[first] = True
    lost[source[~unmatched]] = False
    return source, unmatched.nonzero()[0], lost.nonzero()[0]
