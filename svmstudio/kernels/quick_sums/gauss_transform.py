"""Sums of many Gaussians at many points, exact to rounding, without a kernel value for each pair.

A Gaussian is the convolution of two narrower ones. Along each axis,
exp(−(x − z)²) = (2h/√π) Σₖ exp(−2(x − tₖ)²) exp(−2(z − tₖ)²) over nodes tₖ spaced h apart,
with a relative error of 2·exp(−π²/4h²). So the centres are spread onto a grid and read back from it.
"""

import math

import numpy as np

from svmstudio.common.arrays import Floats

SPACING = 0.25
"""The error is then 1.4e-17. Being a power of two, it also keeps the nodes exact."""
PADDING = 3.0
"""The nodes left out beyond this add less than exp(−4·3²)/10."""
MOST_NODES = 256
NEIGHBOURS = np.array([-2.0, -1.0, 0.0, 1.0, 2.0])
"""The nodes of a group, in spacings from its anchor."""
FAR = SPACING * MOST_NODES / 2 + 2 * PADDING
"""A place beyond this is out of every node's reach."""
LEAST_EXPONENT = -4 * FAR - 40
"""A bump this low stays negligible at its anchor's neighbours. Lower ones would be subnormal, and slow."""
WINDOW = 85
"""About how many nodes lie across the neighbourhood that the plain sum reads for a point."""
SETTING_UP = 15_000
"""The fixed cost, as a number of kernel values."""
STRIP = 1024


def gauss_transform(gamma: float, centres: Floats, weights: Floats, points: Floats) -> Floats | None:
    """Σⱼ weights[j] exp(−γ‖x − centres[j]‖²) at each point, or None where the plain sum is quicker."""
    pairs, total = len(centres) * len(points), len(centres) + len(points)
    if pairs < SETTING_UP + 45 * total:
        return None
    # The product of the two factors peaks midway between a centre and a point.
    low = (centres.min(axis=0) + points.min(axis=0)) / 2
    high = (centres.max(axis=0) + points.max(axis=0)) / 2
    middle, root = (low + high) / 2, math.sqrt(gamma)
    counts = np.ceil((((high - low) * root + 2 * PADDING) / SPACING + 1) / len(NEIGHBOURS))
    nodes = len(NEIGHBOURS) * counts
    # The plain sum of a narrow kernel leaves out the far pairs.
    pairs *= np.minimum(1, WINDOW / nodes).prod()
    if not nodes.max() < MOST_NODES or pairs < SETTING_UP + total * (nodes.sum() / 2 + nodes.prod() / 100):
        return None
    across, up = map(_Nodes, counts)
    centres, points = (centres - middle).T * root, (points - middle).T * root
    grid = np.zeros(nodes.astype(int))
    for first in range(0, len(weights), STRIP):
        x, y = centres[:, first : first + STRIP]
        grid += across.bumps(x, weights[first : first + STRIP]) @ up.bumps(y).T
    grid *= 4 * SPACING**2 / math.pi
    values = np.empty(points.shape[1])
    for first in range(0, len(values), STRIP):
        x, y = points[:, first : first + STRIP]
        values[first : first + STRIP] = np.einsum("ij,ij->j", grid @ up.bumps(y), across.bumps(x))
    return values


class _Nodes:
    """The nodes along one axis, in groups around anchors. Only an anchor needs an exponential for each place.

    The bump of the node j spacings from the anchor t is the anchor's bump times exp(jx)·exp(−jt − j²/8).
    """

    def __init__(self, anchors: float) -> None:
        self._anchors = SPACING * len(NEIGHBOURS) * (np.arange(anchors)[:, None] - (anchors - 1) / 2)
        self._factors = np.exp(-NEIGHBOURS * (self._anchors + NEIGHBOURS / 8))[:, :, None]

    def bumps(self, places: Floats, weights: Floats | float = 1.0) -> Floats:
        """exp(−2(x − t)²) for each node t and each place x, times the place's weight."""
        places = np.minimum(np.maximum(places, -FAR), FAR)
        exponent = places - self._anchors
        exponent *= exponent
        exponent *= -2.0
        np.maximum(exponent, LEAST_EXPONENT, out=exponent)
        once = np.exp(places)
        twice = once * once
        powers = weights * np.array((1 / twice, 1 / once, np.ones(len(once)), once, twice))
        values = np.exp(exponent, out=exponent)[:, None] * powers
        values *= self._factors
        return values.reshape(-1, len(places))
