"""Reads a second file as a scene's test data, with its columns and classes matched to the scene's by name."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmstudio.common.errors import Refusal
from svmstudio.files.importing.choice import Imported, classes_of, import_table, prefixes_for
from svmstudio.files.importing.column_choice import ImportOptions, suggest
from svmstudio.files.importing.column_roles import label_columns
from svmstudio.files.importing.open_file import DECIMAL_MARKS, open_file
from svmstudio.files.importing.table import Classes, Table, listed
from svmstudio.machines import NEGATIVE, POSITIVE, needs_labels
from svmstudio.scene import Scene, TestSet

Sides = list[int | None]
"""For each class of the scene, its index among a file's classes."""


def load_test_set(
    path: str | os.PathLike[str], scene: Scene, **options: Any
) -> tuple[TestSet, tuple[str, ...]]:
    """Return the test set and messages about it. Only the options x, y, label and decimal are used."""
    opened, name = open_file(path), Path(path).name
    labelled = needs_labels(scene.model.machine)
    if isinstance(opened, Table):
        imported = _from_table(opened, scene, options, labelled)
        return TestSet(imported.scene.points, imported.scene.classes, name), imported.remarks
    order = slice(None, None, -1 if opened.axis_names == scene.axis_names[::-1] else 1)
    if not labelled:
        return TestSet(opened.points[:, order], _in_own_class(scene, len(opened)), name), ()
    if not set(opened.class_names) <= set(scene.class_names):
        raise _other_classes(name, opened.class_names, scene)
    classes = np.array([scene.class_names.index(each) for each in opened.class_names])[opened.classes]
    return TestSet(opened.points[:, order], classes, name), ()


def _from_table(table: Table, scene: Scene, options: dict[str, Any], labelled: bool) -> Imported:
    x, y = (options.get(axis) or _column_for(table, scene, index) for index, axis in enumerate("xy"))
    wishes = ImportOptions(
        x=x, y=y, label=options.get("label"), decimal=DECIMAL_MARKS.get(options.get("decimal") or "")
    )
    if not labelled:
        imported = _settled(
            table, replace(wishes, label=None), labelled, label=None, positive=0, negative=None
        )
        return _relabelled(imported, _in_own_class(scene, len(imported.scene)), scene)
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
    [(label, sides)] = found.items()
    names, known = classes_of(table, label).names, [index for index in sides if index is not None]
    wishes = replace(wishes, label=table.title(label), positive=names[known[0]])
    if len(sides) == 2:
        return _settled(table, wishes, labelled, negative=sides[NEGATIVE], positive=sides[POSITIVE])
    if len(names) == 1:
        imported, order = _settled(table, wishes, labelled), known * 2
    else:
        imported, order = _settled(table, wishes, labelled, several=tuple(sorted(known))), sorted(known)
    places = np.array([sides.index(index) for index in order])
    return _relabelled(imported, places[imported.scene.classes].astype(np.int8), scene)


def _relabelled(imported: Imported, classes: NDArray[np.int8], scene: Scene) -> Imported:
    return replace(imported, scene=replace(imported.scene, classes=classes, class_names=scene.class_names))


def _settled(table: Table, wishes: ImportOptions, labelled: bool, **classes: Any) -> Imported:
    suggestion = suggest(table, wishes, labelled)
    if suggestion.questions:
        raise Refusal("\n".join(suggestion.questions))
    classes.setdefault("several", None)
    return import_table(table, replace(suggestion.choice, **classes))


def _in_own_class(scene: Scene, count: int) -> NDArray[np.int8]:
    """Classes for points whose labels do not matter: the scene's largest."""
    return np.full(count, np.argmax(scene.class_sizes), np.int8)


def _column_for(table: Table, scene: Scene, axis: int) -> str | None:
    """The title of the column with the axis's name, or None where either side has no names."""
    name = scene.axis_names[axis]
    for wanted in (name, name.rpartition(" (")[0] or name):  # An axis's name may end in its unit.
        with suppress(Refusal):
            return table.title(table.find(wanted))
    if name != Scene.axis_names[axis] and any(column.name for column in table.columns):
        table.find(name)  # This raises a refusal that lists the columns.
    return None


def _sides(classes: Classes, scene: Scene) -> Sides | None:
    sides: Sides = []
    for name, prefix in zip(scene.class_names, prefixes_for(len(scene.class_names)), strict=True):
        found = (classes.find(spelling) for spelling in (name, name.replace("−", "-"), prefix + name))
        sides.append(next((index for index in found if index is not None), None))
    known = len(sides) - sides.count(None)
    against_the_rest = any(f"not {name}" in scene.class_names for name in scene.class_names)
    if known >= 2 or (known == 1 and (against_the_rest or len(classes.names) == 1)):
        return sides
    # Classes made in the window have no names to match, so the file's later class is the positive one.
    return [0, 1] if scene.class_names == Scene.class_names and len(classes.names) == 2 else None


def _other_classes(name: str, classes: tuple[str, ...], scene: Scene) -> Refusal:
    return Refusal(
        f"The classes of {name} ({listed(list(classes))}) are not those of the training data "
        f"({listed(list(scene.class_names))})."
    )
