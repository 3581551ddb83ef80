"""A start from nothing for a narrow kernel, whose K is nearly diagonal and has no useful low-rank factor.

Points that are far apart hardly interact, so block pivots free hundreds of them in a step, and they reach the
optimum in fewer factorisations than cvxopt would.
"""

import numpy as np

from svmstudio.dual.finish.block_pivots import FEWEST_COMPARED, leaders
from svmstudio.dual.finish.iterate import Iterate
from svmstudio.dual.problem import Dual

LEAST_SAMPLE, SAMPLED_VALUES = 12, 5000
NARROW, FAIRLY_NARROW = 300, 120
"""A kernel is narrow where a typical point has at most one point in so many as a close neighbour."""
MOST_CLOSE = 5
"""Close neighbours reach C one after another, which takes too many steps where a point has more of them."""
MIXED, SMALL_COST = 0.03, 0.2
"""Fairly narrow is enough unless many α will reach C: where classes are mixed, or where C·K is small."""


def spread_start(dual: Dual) -> Iterate | None:
    """β = 0 with a basis of points that are spread out, or None where the kernel is not narrow."""
    if dual.kernel.reach == np.inf:
        return None
    sample = slice(None, None, len(dual) // max(LEAST_SAMPLE, SAMPLED_VALUES // len(dual)) | 1)
    rows = dual.kernel.truncated_matrix(dual.points[sample], dual.points)
    nearness = (rows / dual.diagonal[sample, None]) ** 2
    nearness[nearness >= 1] = 0.0
    # A high power reads the kernel near its peak, where a cusp makes even a wide kernel act as a narrow one.
    close = np.square(np.square(np.square(np.maximum(nearness, 1e-9)))).mean()
    if not close <= min(1 / NARROW, MOST_CLOSE / len(dual)):
        mixed = nearness[dual.y[sample, None] != dual.y].sum() > MIXED * nearness.sum()
        if (
            not close <= 1 / FAIRLY_NARROW
            or mixed
            or dual.totals.any()
            or dual.C.min() * dual.typical < SMALL_COST
        ):
            return None
    iterate = Iterate.at(dual, np.zeros(len(dual)), np.zeros(len(dual.groups)))
    # An odd stride meets both of a regression's variables.
    iterate.basis = leaders(dual, np.arange(0, len(dual), len(dual) // FEWEST_COMPARED | 1))
    return iterate
