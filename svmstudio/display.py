"""Shows arrays in the window, and a solution in a notebook. Qt is loaded only then."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.errors import Refusal
from svmstudio.kernels import Kernel
from svmstudio.scene import Scene
from svmstudio.scene.edits import with_settings
from svmstudio.solver import Loss, Solution, as_labels, as_points, two_classes


def show(
    X: ArrayLike | Scene | Solution | None = None,
    y: ArrayLike | None = None,
    kernel: str | Kernel | None = None,
    C: float | None = None,
    loss: Loss | None = None,
    offset: bool | None = None,
    standardize: bool | None = None,
) -> Scene:
    """Open the window on the points X with the labels y, and return the scene as it is when it closes.

    X may also be a scene or a solution. If X is a data frame, y may name its label column.
    Settings that are not given keep the scene's values, or else the defaults of `fit`.
    """
    scene = with_settings(_scene_from(X, y), kernel, C, loss, offset, standardize)
    from svmstudio.app.launch import run

    return run(scene=scene)


def notebook_png(solution: Solution) -> bytes:
    from svmstudio.figure.headless import png_bytes

    return png_bytes(_scene_from(solution, None), solution)


def _scene_from(X: Any, y: Any) -> Scene:
    if X is None or isinstance(X, Scene | Solution):
        if y is not None:
            raise Refusal("Labels go with an array or a data frame of points.")
        if isinstance(X, Solution):
            return Scene(X.points, (X.labels > 0).astype(np.int8), X.model, class_names=_names(*X.classes))
        return X or Scene()
    if y is None:
        raise Refusal("The points need labels: show(X, y).")
    columns = list(getattr(X, "columns", []))
    if isinstance(y, str):
        if y not in columns:
            raise Refusal(f"There is no column {y!r} to take the labels from.")
        columns.remove(y)
        X, y = X[columns], X[y]
    points = as_points(X)
    scene = _labelled(Scene(points, np.zeros(len(points), np.int8)), as_labels(y, len(points)))
    if len(columns) == 2 and all(isinstance(name, str) for name in columns):
        return replace(scene, axis_names=tuple(columns))
    return scene


def _labelled(scene: Scene, labels: np.ndarray) -> Scene:
    if not len(labels):
        return scene
    if (labels != labels[0]).any():
        signs, classes = two_classes(labels)
        return replace(scene, classes=(signs > 0).astype(np.int8), class_names=_names(*classes))
    # One class is a fair start: the user clicks the other in.
    if labels[0] in (-1, 0):
        return replace(scene, class_names=_names(labels[0], 1))
    names = _names(-1, 1) if labels[0] == 1 else _names("other", labels[0])
    return replace(scene, classes=scene.classes + 1, class_names=names)


def _names(negative: Any, positive: Any) -> tuple[str, ...]:
    if (negative, positive) == (-1, 1):
        return Scene.class_names
    return tuple(str(c).removesuffix(".0") if isinstance(c, float) else str(c) for c in (negative, positive))
