"""Reads a second file as a scene's test data, with its columns and classes matched to the scene's by name."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from svmstudio.errors import Refusal
from svmstudio.files.choice import SIDE_PREFIXES, Imported, import_table
from svmstudio.files.loading import DECIMAL_MARKS
from svmstudio.files.opening import open_file
from svmstudio.files.roles import label_columns
from svmstudio.files.suggestion import Wishes, suggest
from svmstudio.files.table import Classes, Table, listed
from svmstudio.scene import Scene, TestSet

Sides = list[int | None]
"""For the negative and the positive class of the scene, its index among a file's classes."""


def load_test_set(
    path: str | os.PathLike[str], scene: Scene, **options: Any
) -> tuple[TestSet, tuple[str, ...]]:
    """The test set and the remarks on it. Of `options`, it reads `x`, `y`, `label` and `decimal`."""
    opened, name = open_file(path), Path(path).name
    if isinstance(opened, Table):
        imported = _from_table(opened, scene, options)
        return TestSet(imported.scene.points, imported.scene.classes, name), imported.remarks
    order = slice(None, None, -1 if opened.axis_names == scene.axis_names[::-1] else 1)
    if sorted(opened.class_names) != sorted(scene.class_names):
        raise _other_classes(name, opened.class_names, scene)
    classes = np.array([scene.class_names.index(each) for each in opened.class_names])[opened.classes]
    return TestSet(opened.points[:, order], classes, name), ()


def _from_table(table: Table, scene: Scene, options: dict[str, Any]) -> Imported:
    x, y = (options.get(axis) or _column_for(table, scene, index) for index, axis in enumerate("xy"))
    wishes = Wishes(x, y, options.get("label"), decimal=DECIMAL_MARKS.get(options.get("decimal") or ""))
    guess = suggest(table, wishes)
    free = [index for index in range(len(table.columns)) if index not in (guess.choice.x, guess.choice.y)]
    labels = [guess.choice.label] if wishes.label else label_columns(table, free, False) or free
    columns = {index: table.columns[index].classes for index in labels if index is not None}
    found = {
        index: sides for index, classes in columns.items() if classes and (sides := _sides(classes, scene))
    }
    if not found:
        if guess.choice.label is not None and (classes := table.columns[guess.choice.label].classes):
            raise _other_classes(table.name, classes.names, scene)
        raise Refusal(f"{table.name} has no column with the classes {listed(list(scene.class_names))}.")
    if len(found) > 1:
        titles = listed([table.title(index) for index in found])
        raise Refusal(
            f"In {table.name}, several columns could be the label: {titles}. Keep only one of them."
        )
    [(label, (negative, positive))] = found.items()
    names = table.columns[label].classes.names  # type: ignore[union-attr]
    chosen = {"negative": negative, "positive": positive}
    named: dict[str, Any] = {side: names[index] for side, index in chosen.items() if index is not None}
    settled = suggest(table, replace(wishes, label=table.title(label), **named))
    if settled.questions:
        raise Refusal("\n".join(settled.questions))
    return import_table(table, replace(settled.choice, negative=negative, positive=positive))


def _column_for(table: Table, scene: Scene, axis: int) -> str | None:
    """The title of the column with the axis's name, or None where either side has no names."""
    name = scene.axis_names[axis]
    for wanted in (name, name.rpartition(" (")[0] or name):  # An axis's name may end in its unit.
        with suppress(Refusal):
            return table.title(table.find(wanted))
    if name != Scene.axis_names[axis] and any(column.name for column in table.columns):
        table.find(name)  # Refuses, with the columns that there are.
    return None


def _sides(classes: Classes, scene: Scene) -> Sides | None:
    sides: Sides = []
    for name, prefix in zip(scene.class_names, SIDE_PREFIXES, strict=True):
        found = (classes.find(spelling) for spelling in (name, name.replace("−", "-"), prefix + name))
        sides.append(next((index for index in found if index is not None), None))
    known = len(sides) - sides.count(None)
    against_the_rest = any(f"not {name}" in scene.class_names for name in scene.class_names)
    if known == 2 or (known == 1 and (against_the_rest or len(classes.names) == 1)):
        return sides
    # Points that were clicked in have no names of their own, so as usual the later class is positive.
    return [0, 1] if scene.class_names == Scene.class_names and len(classes.names) == 2 else None


def _other_classes(name: str, classes: tuple[str, ...], scene: Scene) -> Refusal:
    return Refusal(
        f"The classes of {name} ({listed(list(classes))}) are not those of the training data "
        f"({listed(list(scene.class_names))})."
    )
