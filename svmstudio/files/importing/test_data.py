"""Reads a second file as a scene's test data, with its columns and classes matched to the scene's by name."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from svmstudio.common.errors import Refusal
from svmstudio.files.importing.choice import (
    Choice,
    Imported,
    chosen_rows,
    classes_of,
    import_table,
    prefixes_for,
)
from svmstudio.files.importing.column_choice import WORDS, ImportOptions, suggest
from svmstudio.files.importing.column_roles import label_columns
from svmstudio.files.importing.labels import Classes
from svmstudio.files.importing.open_file import open_file, table_as_asked
from svmstudio.files.importing.outlier_labels import one_class_labels
from svmstudio.files.importing.spelling import listed
from svmstudio.files.importing.table import Column, Table
from svmstudio.machines import NEGATIVE, POSITIVE, needs_labels
from svmstudio.scene import Scene, TestSet

Sides = list[int | None]
"""For each class of the scene, its index among a file's classes."""


def load_test_set(
    path: str | os.PathLike[str], scene: Scene, **options: Any
) -> tuple[TestSet, tuple[str, ...]]:
    """Return the test set and messages about it. The options that choose classes or a sample are not used."""
    opened, name = open_file(path), Path(path).name
    labelled = needs_labels(scene.model.machine)
    if isinstance(opened, Table):
        return read_test_set(opened.test_sheet or opened, scene, **options)
    order = slice(None, None, -1 if opened.axis_names == scene.axis_names[::-1] else 1)
    if scene.machine.predicts_heights:
        return TestSet(opened.points[:, order], _in_own_class(scene, len(opened)), name), ()
    if not labelled:
        classes, remark = one_class_labels(opened.class_names, opened.classes.astype(np.intp), scene)
        return TestSet(opened.points[:, order], classes, name), (remark,)
    if not set(opened.class_names) <= set(scene.class_names):
        raise _other_classes(name, opened.class_names, scene)
    classes = np.array([scene.class_names.index(each) for each in opened.class_names])[opened.classes]
    return TestSet(opened.points[:, order], classes, name), ()


def read_test_set(table: Table, scene: Scene, **options: Any) -> tuple[TestSet, tuple[str, ...]]:
    used = {name: options.get(name) for name in ("x", "y", "label", "labels", "transpose", *WORDS)}
    source = f"{table.sheet} in {table.name}" if table.for_testing else table.name
    table, used = table_as_asked(_with_unmentioned(table, scene), used, scene.machine.predicts_heights)
    imported = _from_table(table, scene, used, needs_labels(scene.model.machine))
    if imported.scene.date_axes != scene.date_axes:
        raise Refusal(f"{source} must have dates on the same axes as the training data.")
    return TestSet(imported.scene.points, imported.scene.classes, source), imported.remarks


def _with_unmentioned(table: Table, scene: Scene) -> Table:
    """Add the scene's features that a sparse file leaves out, because they are 0 in all of its rows."""
    known = {column.name for column in table.columns}
    absent = [name for name in scene.axis_names if re.fullmatch(r"feature \d+", name) and name not in known]
    zeros = [Column(name, np.zeros(len(table))) for name in absent if table.sparse]
    return replace(table, columns=(*table.columns, *zeros))


def _from_table(table: Table, scene: Scene, options: dict[str, Any], labelled: bool) -> Imported:
    x, y = (options.get(axis) or _column_for(table, scene, index) for index, axis in enumerate("xy"))
    wishes = ImportOptions.parsed(options | {"x": x, "y": y})
    if not labelled:
        return _without_classes(table, wishes, scene)
    guess = suggest(table, wishes)
    free = [index for index in range(len(table.columns)) if index not in (guess.choice.x, guess.choice.y)]
    labels = [guess.choice.label] if wishes.label else label_columns(table, free, False) or free
    columns = {
        index: table.columns[index].classes_with(wishes.similar, wishes.na)
        for index in labels
        if index is not None
    }
    found = {
        index: sides for index, classes in columns.items() if classes and (sides := _sides(classes, scene))
    }
    if not found:
        if guess.choice.label is not None and (classes := table.columns[guess.choice.label].classes):
            raise _other_classes(table.name, classes.names, scene)
        raise Refusal(
            f"{table.name} has no column with the classes {listed(list(scene.class_names))}. "
            "If they are in a second file, give it with --test-labels."
        )
    if len(found) > 1:
        titles = listed([table.title(index) for index in found])
        raise Refusal(
            f"In {table.name}, several columns could be the label: {titles}. Keep only one of them."
        )
    [(label, sides)] = found.items()
    names, known = cast(Classes, columns[label]).names, [index for index in sides if index is not None]
    wishes = replace(wishes, label=table.title(label), positive=names[known[0]])
    if len(sides) == 2:
        return _settled(table, wishes, labelled, negative=sides[NEGATIVE], positive=sides[POSITIVE])
    if len(names) == 1:
        imported, order = _settled(table, wishes, labelled), known * 2
    else:
        imported, order = _settled(table, wishes, labelled, several=tuple(sorted(known))), sorted(known)
    places = np.array([sides.index(index) for index in order])
    return _relabelled(imported, places[imported.scene.classes].astype(np.int8), scene)


def _without_classes(table: Table, wishes: ImportOptions, scene: Scene) -> Imported:
    """Test data for a machine that has no classes. A one-class SVM's labels can still mark outliers."""
    choice = _choice(table, replace(wishes, label=None), False, label=None, positive=0, negative=None)
    imported = import_table(table, choice)
    free = [index for index in range(len(table.columns)) if index not in (choice.x, choice.y)]
    labels = [] if scene.machine.predicts_heights else label_columns(table, free, False)
    if wishes.label and not scene.machine.predicts_heights:
        labels = [table.find(wishes.label)]
    if not labels:
        return _relabelled(imported, _in_own_class(scene, len(imported.scene)), scene)
    found = classes_of(table, replace(choice, label=labels[0]))
    codes = found.codes[chosen_rows(table, choice)[0]].astype(np.intp)
    classes, remark = one_class_labels(found.names, codes, scene)
    remarks = *imported.remarks, f"The labels are in {table.title(labels[0])}. {remark}"
    return _relabelled(replace(imported, remarks=remarks), classes, scene)


def _relabelled(imported: Imported, classes: NDArray[np.int8], scene: Scene) -> Imported:
    return replace(imported, scene=replace(imported.scene, classes=classes, class_names=scene.class_names))


def _settled(table: Table, wishes: ImportOptions, labelled: bool, **classes: Any) -> Imported:
    return import_table(table, _choice(table, wishes, labelled, **classes))


def _choice(table: Table, wishes: ImportOptions, labelled: bool, **classes: Any) -> Choice:
    suggestion = suggest(table, wishes, labelled)
    if suggestion.questions:
        raise Refusal("\n".join(suggestion.questions))
    classes.setdefault("several", None)
    return replace(suggestion.choice, **classes)


def _in_own_class(scene: Scene, count: int) -> NDArray[np.int8]:
    """Classes for points whose labels do not matter: the scene's largest."""
    return np.full(count, np.argmax(scene.class_sizes), np.int8)


def _column_for(table: Table, scene: Scene, axis: int) -> str | None:
    """The title of the column with the axis's name, or None where either side has no names."""
    name = scene.axis_names[axis]
    if table.for_testing and not name.startswith("column "):  # Xval goes with X, by position.
        return None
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
    # With the classes RR and rr, a file's rr must not also pass for RR.
    for place, index in enumerate(sides):
        if index is not None and classes.names[index] in set(scene.class_names) - {scene.class_names[place]}:
            sides[place] = None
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
