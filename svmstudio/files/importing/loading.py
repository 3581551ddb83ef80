"""Opens any file as a scene where nobody can be asked: on the command line and from Python."""

import os
from typing import Any

from svmstudio.common.errors import Refusal
from svmstudio.files.importing.choice import Imported, import_table
from svmstudio.files.importing.opening import open_file
from svmstudio.files.importing.spelling import Mark
from svmstudio.files.importing.suggestion import Wishes, suggest
from svmstudio.files.importing.table import listed
from svmstudio.scene import Scene

DECIMAL_MARKS: dict[str, Mark] = {"point": ".", "comma": ","}


def load_scene(path: str | os.PathLike[str], needs_labels: bool = True, **options: Any) -> Imported:
    """`options` are `sheet` and the fields of `Wishes`. Whatever would have to be guessed is refused."""
    given = {name: value for name, value in options.items() if value is not None}
    opened = open_file(path)
    if isinstance(opened, Scene):
        if given:
            raise Refusal(f"--{next(iter(given))} is for data files, and {path} holds a scene.")
        return Imported(opened, ())
    remarks = []
    if "sheet" in given:
        opened = opened.on_sheet(str(given.pop("sheet")))
    elif opened.other_sheets:
        others = listed([table.sheet for table in opened.other_sheets])
        remarks.append(f"Read the sheet {opened.sheet}; --sheet chooses another ({others}).")
    if "decimal" in given:
        if given["decimal"] not in DECIMAL_MARKS:
            raise Refusal(f"The decimal mark is {' or '.join(DECIMAL_MARKS)}, not {given['decimal']!r}.")
        given["decimal"] = DECIMAL_MARKS[given["decimal"]]
    given |= {name: str(given[name]) for name in ("x", "y", "label", "positive", "negative") if name in given}
    if not isinstance(given.get("classes", ""), str):
        given["classes"] = tuple(map(str, given["classes"]))
    suggestion = suggest(opened, Wishes(**given), needs_labels)
    if suggestion.questions:
        raise Refusal("\n".join(suggestion.questions))
    imported = import_table(opened, suggestion.choice)
    return Imported(imported.scene, (*remarks, *imported.remarks))
