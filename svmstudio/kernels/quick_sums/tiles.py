"""Splits points into compact groups, for work in which only neighbours matter."""

import math

import numpy as np

from svmstudio.common.arrays import Floats, Indices


def tiles(points: Floats, size: int, angle: float = 0.0) -> list[Indices]:
    """The indices of at most `size` neighbouring points each. Another `angle` puts the cuts elsewhere."""
    if len(points) <= size:
        return [np.arange(len(points))] if len(points) else []
    along = points[:, 0] * math.cos(angle) + points[:, 1] * math.sin(angle)
    across = points[:, 1] * math.cos(angle) - points[:, 0] * math.sin(angle)
    strips = np.array_split(np.argsort(along), round(math.sqrt(len(points) / size)))
    return [
        tile
        for strip in strips
        for tile in np.array_split(strip[np.argsort(across[strip])], math.ceil(len(strip) / size))
    ]
