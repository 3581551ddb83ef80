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
STRIP = 512


def gauss_transform(gamma: float, centres: Floats, weights: Floats, points: Floats) -> Floats | None:
    """Σⱼ weights[j] exp(−γ‖x − centres[j]‖²) at each point, or None where the plain sum is quicker."""
    pairs, total = len(centres) * len(points), len(centres) + len(points)
    if pairs < 80 * total or not pairs:
        return None
    # The product of the two factors peaks midway between a centre and a point.
    low = (centres.min(axis=0) + points.min(axis=0)) / 2
    high = (centres.max(axis=0) + points.max(axis=0)) / 2
    middle, root = (low + high) / 2, math.sqrt(gamma)
    steps = np.ceil(((high - low) / 2 * root + PADDING) / SPACING)
    if not 2 * steps.max() < MOST_NODES or pairs < total * (2 * steps.sum() + steps.prod() / 12):
        return None
    across, up = (SPACING * np.arange(-count, count + 1) for count in steps)
    centres, points = (centres - middle) * root, (points - middle) * root
    grid = np.zeros((len(across), len(up)))
    for first in range(0, len(centres), STRIP):
        x, y = centres[first : first + STRIP].T
        grid += (_bumps(across, x) * weights[first : first + STRIP]) @ _bumps(up, y).T
    grid *= 4 * SPACING**2 / math.pi
    values = np.empty(len(points))
    for first in range(0, len(points), STRIP):
        x, y = points[first : first + STRIP].T
        values[first : first + STRIP] = np.einsum("ij,ij->j", grid @ _bumps(up, y), _bumps(across, x))
    return values


def _bumps(nodes: Floats, places: Floats) -> Floats:
    exponent = np.ascontiguousarray(places) - nodes[:, None]
    exponent *= exponent
    np.minimum(exponent, 80.0, out=exponent)  # Products of smaller values would be subnormal, and slow.
    exponent *= -2.0
    return np.exp(exponent, out=exponent)
