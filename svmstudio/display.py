"""Shows arrays in the window, and a solution in a notebook. Qt is loaded only then."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.common.errors import Refusal
from svmstudio.kernels import Kernel
from svmstudio.machines import (
    Loss,
    MachineName,
    Settings,
    Trained,
    as_labels,
    as_points,
    classes_of,
    needs_labels,
)
from svmstudio.machines.inputs import joined_with_heights
from svmstudio.scene import Scene
from svmstudio.scene.edits import with_settings


def show(
    X: ArrayLike | Scene | Trained | None = None,
    y: ArrayLike | None = None,
    kernel: str | Kernel | None = None,
    C: float | None = None,
    loss: Loss | None = None,
    offset: bool | None = None,
    standardize: bool | None = None,
    machine: MachineName | None = None,
    nu: float | None = None,
    epsilon: float | None = None,
    class_weight: Mapping[Any, float] | str | None = None,
) -> Scene:
    """Open the window on the points X with the labels y, and return the scene as it is when it closes.

    X may also be a scene or a solution. If X is a data frame, y may name its label column.
    Settings that are not given keep the scene's values, or else the defaults of `fit`.
    """
    scene = _scene_from(X, y, machine)
    scene = with_settings(
        scene, **Settings(kernel, C, loss, offset, standardize, machine, nu, epsilon, class_weight)._asdict()
    )
    from svmstudio.app.launch import run

    return run(scene=scene)


def notebook_png(solution: Trained) -> bytes:
    from svmstudio.figure.headless import png_bytes

    return png_bytes(_scene_of(solution), solution)


def _scene_of(trained: Trained) -> Scene:
    model = trained.model
    if not (classes := trained.classes):
        return Scene(trained.points, trained.places.astype(np.int8), model)
    if model.class_weights != "balanced":
        weights = tuple((classes.index(label), by) for label, by in model.class_weights if label in classes)
        model = replace(model, class_weights=weights)
    return Scene(trained.points, trained.places.astype(np.int8), model, class_names=_names(*classes))


def _scene_from(X: Any, y: Any, machine: MachineName | None) -> Scene:
    if X is None or isinstance(X, Scene | Trained):
        if y is not None:
            raise Refusal("Labels go with an array or a data frame of points.")
        return _scene_of(X) if isinstance(X, Trained) else X or Scene()
    if y is None and needs_labels(machine):
        raise Refusal("The points need labels: show(X, y).")
    columns = list(getattr(X, "columns", []))
    if isinstance(y, str):
        if y not in columns:
            raise Refusal(f"There is no column {y!r} to take the labels from.")
        columns.remove(y)
        X, y = X[columns], X[y]
    if (joined := joined_with_heights(machine, X, y)) is not None:
        columns = [*(columns or [getattr(X, "name", None)]), getattr(y, "name", None)]
        X, y = joined, None
    points = as_points(X)
    if y is None:
        scene = Scene(points, np.ones(len(points), np.int8))
    else:
        scene = _labelled(Scene(points, np.zeros(len(points), np.int8)), as_labels(y, len(points)))
    if len(columns) == 2 and all(isinstance(name, str) for name in columns):
        return replace(scene, axis_names=tuple(columns))
    return scene


def _labelled(scene: Scene, labels: np.ndarray) -> Scene:
    if not len(labels):
        return scene
    if (labels != labels[0]).any():
        places, classes = classes_of(labels)
        return replace(scene, classes=places.astype(np.int8), class_names=_names(*classes))
    # One class is a fair start: the user clicks the other in.
    if labels[0] in (-1, 0):
        return replace(scene, class_names=_names(labels[0], 1))
    names = _names(-1, 1) if labels[0] == 1 else _names("other", labels[0])
    return replace(scene, classes=scene.classes + 1, class_names=names)


def _names(*classes: Any) -> tuple[str, ...]:
    if classes == (-1, 1):
        return Scene.class_names
    return tuple(str(c).removesuffix(".0") if isinstance(c, float) else str(c) for c in classes)
