"""Scenes for the further machines."""

import numpy as np

from svmstudio.machines import Model
from svmstudio.scene import Scene, View


def ring(classes, size, spread=0.7, pair=None, **model):
    """Overlapping blobs round a circle of radius 2. Point i is in class i mod `classes`."""
    indices = np.arange(size) % classes
    angles = 2 * np.pi * indices / classes
    points = 2 * np.column_stack([np.cos(angles), np.sin(angles)])
    points += spread * np.random.default_rng(1).normal(size=(size, 2))
    return Scene(points, indices, Model(**model), View(pair=pair), tuple("abcdefgh"[:classes]))
