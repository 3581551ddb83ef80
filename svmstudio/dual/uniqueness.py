"""Whether other α give the same machine."""

import numpy as np

from svmstudio.dual.certificate import Optimum
from svmstudio.dual.separability import column_space, in_open_half_space
from svmstudio.kernels.gram.low_rank import LowRankFactor
from svmstudio.kernels.gram.spectrum import CUTOFF, MOST_POINTS


def is_unique(optimum: Optimum) -> bool:
    """α can change only on the margins, by a step that leaves w and the equalities as they are."""
    dual = optimum.dual
    if dual.has_ridge:
        return True
    tied = np.flatnonzero((np.abs(optimum.residual) <= optimum.rounding) | optimum.free)
    # +1 can only rise, −1 can only fall, 0 can do both.
    way = (optimum.beta < dual.upper)[tied].astype(float) - (optimum.beta > dual.lower)[tied]
    features = dual.kernel.features(dual.points[tied])
    if features is None and len(tied) and not dual.kernel.independent:
        # Nothing is known of this kernel's rank, so measure it.
        factor = LowRankFactor(dual.kernel, dual.points[tied], min(len(tied), MOST_POINTS))
        if factor.grow(CUTOFF * dual.kernel.magnitude(dual.points[tied]).max()):
            features = factor.rows.T
    if features is None:
        # Distinct places are independent, so weight can move only between points at one place.
        places = dual.kernel.places(dual.points[tied])
        _, place, repeats = np.unique(places, axis=0, return_inverse=True, return_counts=True)
        return bool((np.abs(np.bincount(place.ravel(), way)) == repeats)[repeats > 1].all())
    vectors = column_space(np.hstack((features, dual.groups.T[tied])))
    if vectors.shape[1] == len(tied):
        return True
    free = vectors[way == 0]
    if len(free) > vectors.shape[1]:
        return False
    _, strengths, directions = np.linalg.svd(free)
    if (strengths < 1e-10).any():
        return False
    # The free points absorb any step within their span; the rest must cancel among the one-way points.
    left_over = (vectors * way[:, None])[way != 0] @ directions[len(free) :].T
    return in_open_half_space(np.where(np.abs(left_over) > 1e-10, left_over, 0.0))
