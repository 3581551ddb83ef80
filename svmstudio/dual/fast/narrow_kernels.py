"""A start from nothing for a narrow kernel, whose K is nearly diagonal and has no useful low-rank factor.

Points that are far apart hardly interact, so block pivots free hundreds of them in a step, and they reach the
optimum in fewer factorisations than cvxopt would.
"""

import numpy as np

from svmstudio.dual.finish.block_pivots import FEWEST_COMPARED, leaders
from svmstudio.dual.finish.iterate import Iterate
from svmstudio.dual.problem import Dual

SAMPLE = 12
LEAST_RANK = 20
"""A kernel is narrow where a typical point has at most one point in so many as its neighbours."""
FEW_NEIGHBOURS, MOST_NEIGHBOURS, SMALL_COST = 3, 32, 0.2
"""Neighbours reach C one after another, which is slow where C is small or the classes are mixed."""


def spread_start(dual: Dual) -> Iterate | None:
    """β = 0 with a basis of points that are spread out, or None where the kernel is not narrow."""
    if dual.kernel.reach == np.inf:
        return None
    sample = slice(None, None, 1 + len(dual) // SAMPLE)
    rows = dual.kernel.truncated_matrix(dual.points[sample], dual.points)
    nearness = (rows / dual.diagonal[sample, None]) ** 2
    neighbours = nearness.sum() / len(rows)
    if not neighbours <= len(dual) / LEAST_RANK:
        return None
    if neighbours > FEW_NEIGHBOURS and dual.C.min() * dual.typical < SMALL_COST:
        return None
    if neighbours > MOST_NEIGHBOURS:
        mixed = nearness[dual.y[sample, None] != dual.y].sum() > len(rows) / 2
        if mixed or dual.totals.any():
            return None
    iterate = Iterate.at(dual, np.zeros(len(dual)), np.zeros(len(dual.groups)))
    # An odd stride meets both of a regression's variables.
    iterate.basis = leaders(dual, np.arange(0, len(dual), len(dual) // FEWEST_COMPARED | 1))
    return iterate
