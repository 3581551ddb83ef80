"""Edits of the classes themselves: how many there are, and the C of each."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

import numpy as np

from svmstudio.common.errors import Refusal
from svmstudio.machines import Model
from svmstudio.scene.edits import delete_points, with_model
from svmstudio.scene.scene import Scene


def add_class(scene: Scene) -> Scene:
    """Add an empty class, named by the first unused letter. The classes −1 and +1 become A and B."""
    names = ("A", "B") if scene.class_names == Scene.class_names else scene.class_names
    letter = next(letter for letter in ascii_uppercase if letter not in names)
    # A recipe describes two classes, so it no longer says where these points come from.
    return replace(scene, class_names=(*names, letter), recipe=None)


def remove_class(scene: Scene, class_index: int) -> Scene:
    """Remove a class with its points and its test points. Later classes move up."""
    if len(scene.class_names) == 2:
        raise Refusal("A scene keeps at least two classes.")
    kept = [index for index in range(len(scene.class_names)) if index != class_index]
    scene, test = delete_points(scene, scene.classes == class_index), scene.test
    if test:
        rows = test.classes != class_index
        classes = np.searchsorted(kept, test.classes[rows]).astype(np.int8)
        test = replace(test, points=test.points[rows], classes=classes) if rows.any() else None
    return replace(
        scene,
        classes=np.searchsorted(kept, scene.classes).astype(np.int8),
        class_names=tuple(scene.class_names[index] for index in kept),
        model=with_weights_of(scene.model, kept),
        view=replace(scene.view, pair=None),
        test=test,
        style=replace(scene.style, classes=tuple(map(scene.style.look, kept)) if scene.style.classes else ()),
    )


def with_weights_of(model: Model, kept: Sequence[int]) -> Model:
    """`model` for a scene that has only the `kept` classes, numbered afresh."""
    if model.class_weights == "balanced":
        return model
    weights = tuple((kept.index(index), weight) for index, weight in model.class_weights if index in kept)
    return replace(model, class_weights=weights)


def class_weights(scene: Scene) -> list[float]:
    """The factor on each class's C that is in force."""
    return scene.model.class_factors(range(len(scene.class_names)), scene.class_sizes)


def with_class_weight(scene: Scene, class_index: int, weight: float) -> Scene:
    """Set one class's weight. The others are fixed as they are now, even where they were balanced."""
    weights = dict(enumerate(class_weights(scene))) | {class_index: weight}
    return with_model(scene, class_weights=tuple(weights.items()))


def balanced(scene: Scene, on: bool) -> Scene:
    """Let the weights follow the classes' sizes, or set each of them to 1."""
    equal = tuple((index, 1.0) for index in range(len(scene.class_names)))
    return with_model(scene, class_weights="balanced" if on else equal)
