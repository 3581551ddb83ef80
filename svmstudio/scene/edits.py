"""Edits as pure functions from a scene to a scene. Arrays that do not change are shared."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.common.arrays import Indices
from svmstudio.common.errors import Refusal
from svmstudio.machines import Scaling, Settings, as_points
from svmstudio.scene.annotations import Annotations
from svmstudio.scene.scene import Scene, TestSet


def add_points(scene: Scene, points: ArrayLike, class_index: ArrayLike) -> Scene:
    """Append one point or many, with one class for all or a class for each."""
    added = as_points(np.atleast_2d(points))
    classes = np.broadcast_to(class_index, len(added))
    return replace(
        scene, points=np.concatenate([scene.points, added]), classes=np.concatenate([scene.classes, classes])
    )


def move_points(scene: Scene, indices: ArrayLike, positions: ArrayLike) -> Scene:
    points = scene.points.copy(order="F")
    points[_rows(indices)] = np.reshape(positions, (-1, 2))
    if notes := scene.annotations.notes:
        scene = annotated(scene, notes=tuple(note.following(scene.points, points) for note in notes))
    return replace(scene, points=points)


def delete_points(scene: Scene, indices: ArrayLike) -> Scene:
    rows = _rows(indices)
    return replace(scene, points=np.delete(scene.points, rows, 0), classes=np.delete(scene.classes, rows))


def set_classes(scene: Scene, indices: ArrayLike, class_index: ArrayLike) -> Scene:
    classes = scene.classes.astype(int)
    classes[_rows(indices)] = class_index
    return replace(scene, classes=classes)


def flip_points(scene: Scene, indices: ArrayLike) -> Scene:
    """Give each point the next class, and the last class's points the first."""
    return set_classes(scene, indices, (scene.classes[_rows(indices)] + 1) % len(scene.class_names))


def clear_points(scene: Scene) -> Scene:
    """Remove the points, with their title, notes, annotations and test data. The rest stays."""
    emptied = delete_points(scene, np.arange(len(scene)))
    return replace(emptied, title="", notes="", recipe=None, test=None, annotations=Annotations())


def annotated(scene: Scene, **changes: Any) -> Scene:
    return replace(scene, annotations=replace(scene.annotations, **changes))


def with_test(scene: Scene, test: TestSet | None) -> Scene:
    """Replace the test data. Points that were held out come back, after the others."""
    if scene.test and scene.test.held_out:
        scene = add_points(scene, scene.test.points, scene.test.classes)
    return replace(scene, test=test)


def hold_out(scene: Scene, share: float, seed: int = 0) -> Scene:
    """Move a random `share` of each class into the test data. Every class keeps a point to train on."""
    scene, random = with_test(scene, None), np.random.default_rng(seed)
    groups = [np.flatnonzero(scene.classes == index) for index in np.unique(scene.classes)]
    drawn = [random.permutation(rows)[: min(round(share * len(rows)), len(rows) - 1)] for rows in groups]
    if not sum(map(len, drawn)):
        raise Refusal(f"There are too few points to hold out {share:.0%} of a class. Add points.")
    rows = np.sort(np.concatenate(drawn))
    test = TestSet(scene.points[rows], scene.classes[rows], f"{share:.0%} held out", held_out=True)
    # A scaling that was measured on the test points would leak them into the training.
    return standardized(replace(delete_points(scene, rows), test=test), scene.model.scaling is not None)


def with_model(scene: Scene, **changes: Any) -> Scene:
    return replace(scene, model=replace(scene.model, **changes))


def with_settings(scene: Scene, as_option: Callable[[str], str] | None = None, **settings: Any) -> Scene:
    """Apply settings as a user writes them. Class weights refer to classes by name."""
    model = Settings(**settings).applied_to(
        scene.model, scene.points, lambda: dict(enumerate(scene.class_names)), as_option
    )
    return replace(scene, model=model)


def standardized(scene: Scene, on: bool) -> Scene:
    """Fix the scaling from the points as they are now, or remove it."""
    return with_model(scene, scaling=Scaling.standardizing(scene.points) if on else None)


def _rows(indices: ArrayLike) -> Indices:
    """Row numbers from one number, a sequence of them or a mask."""
    given = np.atleast_1d(indices)
    return np.flatnonzero(given) if given.dtype == bool else given.astype(np.intp)
