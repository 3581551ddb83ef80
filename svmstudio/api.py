"""The functions of the Python API that work with scenes, files and the window."""

import os
import warnings
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.analysis.kernel_lab.spectrum import KernelReport, report_on
from svmstudio.common.errors import Refusal
from svmstudio.kernels import Kernel
from svmstudio.machines import (
    Loss,
    MachineName,
    Model,
    Settings,
    Trained,
    as_labels,
    as_points,
    classes_of,
    needs_labels,
)
from svmstudio.machines.array_likes import Axes
from svmstudio.machines.inputs import training_data
from svmstudio.scene import Scene
from svmstudio.scene.edits import with_settings


def check_kernel(X: ArrayLike, kernel: str | Kernel = "rbf", standardize: bool = False) -> KernelReport:
    """Test whether a kernel is positive semidefinite on some points.

    Args:
        X: The points, as an array-like with two columns.
        kernel: A kernel expression, such as "rbf(gamma=2)" or "2*rbf + linear".
        standardize: Whether to give each coordinate mean 0 and standard deviation 1 first.

    Returns:
        The Gram matrix's eigenvalues and rank, and the verdict, named as in `svmstudio kernel --json`.
    """
    points = as_points(X)
    return report_on(Settings(str(kernel), standardize=standardize).applied_to(Model(), points, dict), points)


def load(path: str | os.PathLike[str], **options: Any) -> Scene:
    """Read a scene from a file. A warning says so if rows are left out or Standardize starts on.

    Args:
        path: A scene file, an exported image that holds a scene, or a data file.
        **options: Any setting of `show`, and `test` and `test_labels` for files of test data. For a data
            file, also the command line's column options: x, y, label, labels, positive, negative, classes,
            similar, na, sheet, transpose, decimal, dates, sample and seed.

    Raises:
        Refusal: The file cannot be read, or an option is needed to choose its columns or classes.
    """
    from svmstudio.files.importing.load import load_scene

    imported = load_scene(path, **options)
    if imported.remarks:
        warnings.warn(" ".join(imported.remarks), stacklevel=2)
    return imported.scene


def save(scene: Scene, path: str | os.PathLike[str]) -> None:
    """Write a scene file, which `load` and the window can open.

    Args:
        scene: The scene to save.
        path: The file to write. Its usual extension is .svmscene.

    Raises:
        Refusal: The file cannot be written. Any earlier file is then unchanged.
    """
    from svmstudio.files.scene_file import save_scene

    save_scene(scene, path)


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
    """Open the window, wait until the user closes it, and return the scene as it is then.

    A setting that is not given keeps the value that it has in X, or else takes the default of `fit`.
    If the program already has a QApplication, its style and names are restored afterwards.

    Args:
        X: Points with two columns, a scene or a solution. Without it, the plane is empty.
        y: The labels, a regression's targets, or the name of their column in the data frame X.
        kernel: A kernel expression, such as "linear" or "rbf(gamma=2)".
        C: The penalty on slack. `math.inf` gives a hard margin.
        loss: "hinge" or "squared-hinge".
        offset: Whether the decision function has the constant term b.
        standardize: Whether to give each coordinate mean 0 and standard deviation 1.
        machine: "c" for the C-SVM, "nu" for ν-SVC, "one-class", or "svr" for regression.
        nu: The ν of ν-SVC and the one-class SVM, above 0 and at most 1.
        epsilon: Half the height of a regression's tube.
        class_weight: "balanced", or a mapping from each label to the factor on its C.

    Raises:
        Refusal: The points, the labels or a setting cannot be used. The message names the cause.
    """
    scene = _scene_from(X, y, machine)
    scene = with_settings(
        scene, **Settings(kernel, C, loss, offset, standardize, machine, nu, epsilon, class_weight)._asdict()
    )
    from svmstudio.app.launch import run

    return run(scene=scene)


def render(scene_or_solution: Scene | Trained, path: str | os.PathLike[str], /, **options: Any) -> None:
    """Draw a figure into a file, as `svmstudio render` does. No window opens.

    Args:
        scene_or_solution: A scene, or a result of `fit`.
        path: The file to write. Its extension chooses the format.
        **options: The options of the command, such as `size=(800, 600)`, and any setting of `show`.

    Raises:
        Refusal: An option cannot be used, the model has no solution, or the file cannot be written.
    """
    from svmstudio.figure.export import render as rendering

    if not isinstance(scene_or_solution, Scene | Trained):
        raise Refusal(f"render needs a scene or a solution, not a {type(scene_or_solution).__name__}.")
    settings = {name: options.pop(name) for name in Settings._fields if name in options}
    scene = with_settings(_scene_from(scene_or_solution, None, None), **settings)
    solution = scene_or_solution if isinstance(scene_or_solution, Trained) and not settings else None
    if remark := rendering.render(scene, Path(path), rendering.RenderOptions.read(options), solution):
        warnings.warn(remark, stacklevel=2)


def notebook_png(solution: Trained) -> bytes:
    """Draw the picture that a notebook shows for a solution."""
    from svmstudio.figure.export.headless import png_bytes

    return png_bytes(_scene_of(solution), solution)


def _scene_of(trained: Trained) -> Scene:
    model = trained.model
    scene = _on_axes(Scene(trained.points, np.ones(len(trained.points), np.int8), model), trained.axes)
    if not (classes := trained.classes):
        return scene
    if model.class_weights != "balanced":
        weights = tuple((classes.index(label), by) for label, by in model.class_weights if label in classes)
        model = replace(model, class_weights=weights)
    return replace(scene, classes=trained.places.astype(np.int8), model=model, class_names=_names(*classes))


def _scene_from(X: Any, y: Any, machine: MachineName | None) -> Scene:
    if X is None or isinstance(X, Scene | Trained):
        if y is not None:
            raise Refusal("Labels go with an array or a data frame of points.")
        return _scene_of(X) if isinstance(X, Trained) else X or Scene()
    if y is None and needs_labels(machine):
        raise Refusal("The points need labels: show(X, y).")
    points, y, axes = training_data(X, y, machine)
    if y is None:
        return _on_axes(Scene(points, np.ones(len(points), np.int8)), axes)
    return _on_axes(_labelled(Scene(points, np.zeros(len(points), np.int8)), as_labels(y, len(points))), axes)


def _on_axes(scene: Scene, axes: Axes) -> Scene:
    across, up = *axes.names, *scene.axis_names[len(axes.names) :]
    return replace(scene, axis_names=(across, up), date_axes=(axes.dates[0], axes.dates[1]))


def _labelled(scene: Scene, labels: np.ndarray) -> Scene:
    if not len(labels):
        return scene
    if (labels != labels[0]).any():
        places, classes = classes_of(labels)
        return replace(scene, classes=places.astype(np.int8), class_names=_names(*classes))
    # A single class is allowed, because the user can add the other one in the window.
    if labels[0] in (-1, 0):
        return replace(scene, class_names=_names(labels[0], 1))
    names = _names(-1, 1) if labels[0] == 1 else _names("other", labels[0])
    return replace(scene, classes=scene.classes + 1, class_names=names)


def _names(*classes: Any) -> tuple[str, ...]:
    if classes == (-1, 1):
        return Scene.class_names
    return tuple(str(c).removesuffix(".0") if isinstance(c, float) else str(c) for c in classes)
