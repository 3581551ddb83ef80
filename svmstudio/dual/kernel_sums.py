"""Kβ for the certificate, from the kernel and the points alone.

After a small edit it is the certificate's own earlier Kβ plus the terms that changed. The rounding that
gathers is bounded, and a few points are checked from nothing at every step. The optimiser may read these
sums, but it never supplies one.
"""

import math
from typing import NamedTuple

import numpy as np

from svmstudio.common.arrays import MACHINE_EPSILON, Floats, Indices, frozen, greatest, picked
from svmstudio.dual.edit import Edit
from svmstudio.dual.problem import NOISE_SHARE, Dual
from svmstudio.dual.rows import Rows

LEAST_VALUES = 4_000
"""A sum of fewer kernel values than this is always computed in full."""
SPOT_CHECKS = 3
SCALING_NOISE = 1.15
"""Scaling β and the sums rounds each of them, which makes the noise this many times larger."""
STRIP = 256
NONE = np.empty(0, np.intp)


class KernelSums(NamedTuple):
    dual: Dual
    beta: Floats
    values: Floats
    noise: float
    """An estimate of the rounding error in `values`."""
    updates: int = 0
    """How often they have been updated since they were last computed in full."""
    moved: Indices = NONE
    """The points that have changed since the last check."""

    def divided(self, divisor: float) -> "KernelSums":
        noise = SCALING_NOISE * self.noise / divisor
        return self._replace(beta=self.beta / divisor, values=self.values / divisor, noise=noise)


class Earlier(NamedTuple):
    """Sums for another β on the same points, and the rows of K that can bring them up to date."""

    sums: KernelSums
    rows: Rows


def kernel_sums(dual: Dual, beta: Floats, noise: float, earlier: Earlier | None) -> KernelSums:
    """`noise` is the rounding error of a sum that is computed in full."""
    updated = _updated(*earlier, dual, beta, noise) if earlier else None
    return updated or KernelSums(dual, beta, frozen(dual.expansion(beta)), noise)


def carried_sums(old: KernelSums, edit: Edit, rows: Rows, beta: Floats, scale: float) -> KernelSums:
    """The sums for `beta` in the edited problem. They cost least where it is mostly `scale` × the old β."""
    dual, beta, changed = edit.new, frozen(beta.copy()), edit.changed
    if edit.rows is None or old.dual is not edit.old:
        support = beta.nonzero()[0]
        values = rows.times_once(support, beta[support])
        return KernelSums(dual, beta, frozen(values), NOISE_SHARE * dual.rounding_floor(beta), 1)
    values, before, noise = edit.carried(old.values), edit.carried(old.beta), old.noise
    weights = np.concatenate((beta[changed], -scale * old.beta[edit.lost]))
    terms = greatest(np.abs(weights).dot(np.abs(edit.rows))) if len(weights) else 0.0
    if scale != 1:
        values, before = scale * values, scale * before
        # What is left where the two differ by rounding alone counts as noise.
        before = np.where(np.abs(beta - before) <= 4 * MACHINE_EPSILON * np.abs(beta), beta, before)
        noise *= SCALING_NOISE * scale
    values += weights.dot(edit.rows)
    before[changed] = weights[: len(changed)]
    if len(others := (beta != before).nonzero()[0]):
        change = beta[others] - before[others]
        values += rows.times_once(others, change)
        terms += float(np.abs(change).dot(dual.row_bounds[others]))
    values[changed] = edit.rows[: len(changed)].dot(beta)
    noise = math.hypot(noise, MACHINE_EPSILON * terms)
    return KernelSums(dual, beta, frozen(values), noise, old.updates, changed)


def many_kernel_sums(dual: Dual, betas: Floats) -> Floats:
    """Kβ for each row of `betas`, computed in full."""
    support, sums = np.flatnonzero(betas.any(axis=0)), np.empty(betas.shape)
    weights, centres = betas[:, support], picked(dual.points, support)
    for first in range(0, len(dual), STRIP):
        points = dual.points[first : first + STRIP]
        values = dual.kernel.fill(np.empty((len(points), len(support))), points, centres)
        sums[:, first : first + STRIP] = weights @ values.T
    return sums


def _updated(old: KernelSums, rows: Rows, dual: Dual, beta: Floats, fresh_noise: float) -> KernelSums | None:
    """None where it would save no time, and where the sums have grown noisy or fail their check."""
    size, support = len(dual), beta.nonzero()[0]
    if len(support) * size < LEAST_VALUES or not (dual.same_gram(old.dual) and dual.same_gram(rows.dual)):
        return None
    change = beta - old.beta
    variables = change.nonzero()[0]
    added = NOISE_SHARE * dual.rounding_floor(change)
    noise = max(fresh_noise, math.hypot(old.noise, added, fresh_noise / 4))
    if not noise <= 2 * fresh_noise:
        return None
    values, spacing = old.values + rows.times_once(variables, change.take(variables)), size // SPOT_CHECKS + 1
    checked = np.array([*old.moved[:SPOT_CHECKS].tolist(), *range(old.updates % spacing, size, spacing)])
    made = dual.kernel.matrix(picked(dual.points, checked), picked(dual.points, support))
    if not greatest(np.abs(made.dot(beta.take(support)) - values.take(checked))) <= 4 * noise:
        return None
    return KernelSums(dual, beta, frozen(values), noise, old.updates + 1)
