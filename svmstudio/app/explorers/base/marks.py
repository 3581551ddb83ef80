"""Chart marks and scales that several explorers use."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmstudio.common.arrays import Floats, Indices
from svmstudio.figure.charts.marks import Dots
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.machines import POSITIVE, ErrorMeasure, Solution
from svmstudio.scene import Scene

MOST_DOTS = 2000


def class_dots(xs: Floats, ys: Floats, classes: ArrayLike, size: float = 0.7) -> list[Dots]:
    size *= 0.6 if len(xs) > 500 else 1
    masks = {index: np.equal(classes, index) for index in np.unique(classes).tolist()}
    return [Dots(xs[mask], ys[mask], index, size=size) for index, mask in masks.items()]


def classes_in(solution: Solution) -> Indices:
    """Return the class in the scene of each point that `solution` was trained on."""
    return np.array(solution.classes, np.intp)[(solution.labels > 0).astype(np.intp)]


def shown_classes(scene: Scene) -> NDArray[np.int8]:
    """Where classes do not matter to the machine, every point is shown as a positive one."""
    return scene.classes if scene.kind.labelled else np.full(len(scene), POSITIVE, np.int8)


def error_scale(measure: ErrorMeasure, *errors: ArrayLike) -> AxisScale:
    return AxisScale.around(measure.name, *errors, 0, 0.05 * measure.is_share, percent=measure.is_share)
