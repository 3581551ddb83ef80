"""Loads a scene for the command line or the API, where options take the place of the window's questions."""

import os
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from svmstudio.common.errors import Refusal
from svmstudio.files.importing.choice import Imported, import_table
from svmstudio.files.importing.column_choice import ImportOptions, suggest
from svmstudio.files.importing.open_file import open_file, table_as_asked
from svmstudio.files.importing.spelling import listed
from svmstudio.files.importing.table import Table
from svmstudio.files.importing.test_data import load_test_set
from svmstudio.machines import Model, Settings
from svmstudio.scene import Scene
from svmstudio.scene.edits import with_settings, with_test
from svmstudio.scene.starting_model import with_starting_model

FilePath = str | os.PathLike[str]


def load_scene(
    path: FilePath,
    as_option: Callable[[str], str] | None = None,
    test: FilePath | None = None,
    test_labels: FilePath | None = None,
    **options: Any,
) -> Imported:
    """Load a scene with its model and test data, and refuse it if anything would have to be guessed.

    The `options` are the fields of `Settings` and `ImportOptions`, and `sheet`, `transpose` and `labels`.
    """
    given = {name: value for name, value in options.items() if value is not None}
    settings = {name: given.pop(name) for name in Settings._fields if name in given}
    opened = open_file(path)
    if isinstance(opened, Table):
        imported = _from_table(opened, with_settings(Scene(), machine=settings.get("machine")).model, given)
    elif given:
        raise Refusal(f"--{next(iter(given))} is for data files, and {path} holds a scene.")
    else:
        imported = Imported(opened, ())
    scene, remarks = with_settings(imported.scene, machine=settings.get("machine")), list(imported.remarks)
    if test is not None:
        if "labels" in given and test_labels is None and scene.machine.needs_labels:
            given.pop("label", None)  # It named a column of the file of labels.
        test_set, on_test = load_test_set(test, scene, **given | {"labels": test_labels})
        scene = with_test(scene, test_set)
        remarks += [f"In the test data: {remark}" for remark in on_test]
    elif test_labels is not None:
        raise Refusal("--test-labels needs a file of test points, given with --test.")
    elif isinstance(opened, Table) and opened.test_sheet and "sheet" not in given:
        remarks.append(f"It also holds test data in {opened.test_sheet.sheet}; --test {path} uses that.")
    if isinstance(opened, Scene):
        return Imported(with_settings(scene, as_option, **settings), tuple(remarks))
    scene, remark = with_starting_model(scene, as_option, **settings)
    if remark:
        remarks.append(f"{remark} {'--no-standardize' if as_option else 'standardize=False'} turns it off.")
    return Imported(scene, tuple(remarks))


def _from_table(opened: Table, model: Model, options: dict[str, Any]) -> Imported:
    machine = Scene(model=model).machine
    table, wishes = table_as_asked(opened, options, machine.predicts_heights)
    suggestion = suggest(table, ImportOptions.parsed(wishes), machine.needs_labels)
    if suggestion.questions:
        raise Refusal("\n".join(suggestion.questions))
    imported = import_table(table, suggestion.choice)
    others = [each.sheet for each in opened.other_sheets if not each.for_testing]
    if others and "sheet" not in options:
        remark = f"Read {opened.sheet}; --sheet chooses another table ({listed(others)})."
        return replace(imported, remarks=(remark, *imported.remarks))
    return imported
