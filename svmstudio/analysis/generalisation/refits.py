"""Machines trained on other points or with other settings."""

from collections.abc import Iterable, Iterator
from typing import cast

import numpy as np

from svmstudio.common.arrays import Indices, Mask
from svmstudio.common.errors import NoSolution
from svmstudio.common.progress import Progress
from svmstudio.machines import Model, Solution, Start, Trained, train_unadvised
from svmstudio.scene import Scene


def subset(scene: Scene, rows: Indices | Mask) -> Scene:
    return Scene(scene.points[rows], scene.classes[rows], scene.model, class_names=scene.class_names)


def refits(
    scene: Scene, models: Iterable[Model], progress: Progress, start: Trained | None = None
) -> Iterator[Trained | None]:
    """Yield the solution for each model, warm-started from the one before, or None if there is none."""
    for model in models:
        progress(None)
        try:
            start = train_unadvised(scene.points, scene.classes, model, Start(start), progress)
        except NoSolution:
            yield None
        else:
            yield start


def solve_unless_one_class(scene: Scene, start: Solution | None, progress: Progress) -> Solution | None:
    """Solve a two-class scene. Return None if all its points are in one class, which is then predicted."""
    return cast(Solution, scene.solve(start, progress)) if np.ptp(scene.classes) else None
