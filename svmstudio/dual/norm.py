"""‖w‖, and how many of its digits can be trusted."""

import math
from typing import NamedTuple

import numpy as np

from svmstudio.common.arrays import MACHINE_EPSILON, Floats, greatest
from svmstudio.dual.certificate import Optimum
from svmstudio.dual.problem import FLOOR_FACTOR, NOISE_SHARE, Dual

SMALL_ERROR = 1e-11
"""Where βᵀKβ has a relative error below this, nothing is gained by more care."""
CANCELLED = 1e-6
"""A sum below this share of its terms has cancelled. A sum of terms that are all tiny has not."""


class Norm(NamedTuple):
    value: float
    relative_error: float


def weight_norm(optimum: Optimum) -> Norm:
    """√(βᵀKβ). It is exactly 0 where the terms of w cancel as nearly as the optimum is known."""
    dual, beta = optimum.dual, optimum.beta
    size, terms = greatest(np.abs(optimum.expansion)), optimum.noise / NOISE_SHARE / FLOOR_FACTOR
    # α is only as good as the f that decided it, unless every α presses on a bound.
    tied = bool(np.count_nonzero(np.abs(optimum.residual) <= optimum.rounding))
    blur = optimum.uncertainty * (min(1.0, terms) if dual.has_ridge else tied)
    if size <= min(max(blur, optimum.noise) / NOISE_SHARE, CANCELLED * terms):
        # w lies in the span of the points, so it is 0 where it is 0 on all of them.
        vanishes = (
            not dual.kernel.independent or np.abs(_merged(dual, beta)).max() <= CANCELLED * np.abs(beta).max()
        )
        return Norm(0.0, 0.0 if vanishes else math.inf)
    norm = _from_squared(float(beta.dot(optimum.expansion)), beta, optimum.noise)
    if norm.relative_error > SMALL_ERROR:
        norm = _carefully(dual, beta, blur) or norm
    return Norm(norm.value, max(norm.relative_error, blur / size if size else math.inf))


def _from_squared(squared: float, beta: Floats, noise: float) -> Norm:
    if not squared > 0:
        return Norm(0.0, math.inf)
    return Norm(math.sqrt(squared), math.sqrt(beta.dot(beta)) * noise / squared / 2)


def _carefully(dual: Dual, beta: Floats, blur: float) -> Norm | None:
    """The norm with less cancellation, where there is a way to compute it so. f is uncertain by `blur`."""
    merged = _merged(dual, beta)
    support = merged.nonzero()[0]
    weights, features = merged[support], dual.kernel.features(dual.points[support])
    if features is not None:  # Summing w itself cancels half as many digits as summing its square.
        value, terms = (
            float(np.linalg.norm(w)) for w in (weights @ features, np.abs(weights) @ np.abs(features))
        )
        return Norm(value, MACHINE_EPSILON * terms / value if value else math.inf)
    if len(support) == np.count_nonzero(beta):
        return None
    # Merging spares this sum some rounding, but the weights were decided by an f that had all of it.
    noise = max(blur, NOISE_SHARE * dual.rounding_floor(merged))
    return _from_squared(float(weights @ dual.expansion(merged, support)), weights, noise)


def _merged(dual: Dual, beta: Floats) -> Floats:
    """β with the weights of repeated points added up. Opposite labels at α = C then cancel exactly."""
    support = beta.nonzero()[0]
    x, y = dual.points[support].T
    _, first, place = np.unique(x + 1j * y, return_index=True, return_inverse=True)
    merged = np.zeros(len(beta))
    merged[support[first]] = np.bincount(place, beta[support])
    return merged
