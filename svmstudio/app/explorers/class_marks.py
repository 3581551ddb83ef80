"""Points in a chart, in their classes' shapes and colours."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmstudio.common.arrays import Floats, Indices
from svmstudio.figure.marks import Dots
from svmstudio.machines import POSITIVE, Solution
from svmstudio.scene import Scene

MOST_DOTS = 2000


def class_dots(xs: Floats, ys: Floats, classes: ArrayLike, size: float = 0.7) -> list[Dots]:
    size *= 0.6 if len(xs) > 500 else 1
    return [
        Dots(xs[mask], ys[mask], index, size=size)
        for index in np.unique(classes).tolist()
        for mask in [np.equal(classes, index)]
    ]


def classes_in(solution: Solution) -> Indices:
    """The scene's class of each of its points."""
    return np.array(solution.classes, np.intp)[(solution.labels > 0).astype(np.intp)]


def shown_classes(scene: Scene) -> NDArray[np.int8]:
    """Where classes do not matter to the machine, every point is shown as a positive one."""
    return scene.classes if scene.kind.labelled else np.full(len(scene), POSITIVE, np.int8)
