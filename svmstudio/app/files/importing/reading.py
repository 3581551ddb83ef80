"""The slow parts of opening, as plain functions for a worker."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from svmstudio.common.errors import Refusal
from svmstudio.files.embedding import is_image
from svmstudio.files.importing.choice import (
    Choice,
    Imported,
    chosen_rows,
    class_counts,
    classes_of,
    import_table,
)
from svmstudio.files.importing.class_choice import doubt_about_classes, with_default_classes
from svmstudio.files.importing.column_choice import Suggestion, suggest
from svmstudio.files.importing.column_roles import coordinate_columns
from svmstudio.files.importing.open_file import open_bytes, open_file
from svmstudio.files.importing.table import Table
from svmstudio.lessons.library import is_lesson
from svmstudio.machines import MAX_POINTS
from svmstudio.scene import Scene

if TYPE_CHECKING:
    from svmstudio.lessons.lesson import Lesson


@dataclass(frozen=True)
class Sheet:
    """A table, with the columns and the first choice that the import dialog offers for it."""

    table: Table
    choice: Choice
    numeric: list[int]
    """The likely coordinates, then the row numbers and IDs."""
    labels: list[int]


@dataclass(frozen=True)
class OpenedFile:
    """What a file holds: a scene in `imported`, `sheets` whose columns must be chosen, or a `lesson`."""

    imported: Imported | None = None
    is_scene_file: bool = False
    sheets: tuple[Sheet, ...] = ()
    lesson: "Lesson | None" = None


@dataclass(frozen=True)
class Preview:
    choice: Choice
    counts: dict[str, int]
    """The number of complete rows in each class of the label column, in order."""
    rows: int
    """How many rows the choice takes before sampling."""
    doubt: str | None
    """The reason why some classes are left out by default."""
    outcome: Imported | Refusal


def read(source: Path | str) -> OpenedFile:
    """Read the file at a path, or pasted text."""
    if isinstance(source, Path) and is_lesson(source):
        from svmstudio.lessons.lesson_file import load_lesson

        return OpenedFile(lesson=load_lesson(source))
    if isinstance(source, Path):
        opened = open_file(source)
    else:
        opened = open_bytes(source.encode(errors="replace"), "the pasted text")
    if isinstance(opened, Scene):
        return OpenedFile(Imported(opened, ()), isinstance(source, Path) and _is_scene_file(source))
    suggestion = _suggestion(opened)
    sheets = [(opened, suggestion.choice)]
    for table in opened.other_sheets:
        try:
            sheets.append((table, _suggestion(table).choice))
        except Refusal:
            continue
    if len(sheets) == 1 and not suggestion.questions:
        return OpenedFile(import_table(opened, suggestion.choice))
    return OpenedFile(sheets=tuple(_sheet(*pair) for pair in sheets))


def preview(table: Table, choice: Choice, new_label: bool) -> Preview:
    if new_label:
        choice = with_default_classes(table, choice)
    counts = dict(
        zip(classes_of(table, choice.label).names, class_counts(table, choice).tolist(), strict=True)
    )
    rows = len(chosen_rows(table, choice)[0])
    if rows <= MAX_POINTS:
        choice = replace(choice, sample=None)
    known = choice, counts, rows, doubt_about_classes(table, choice)
    try:
        return Preview(*known, import_table(table, choice))
    except Refusal as refusal:
        return Preview(*known, refusal)


def _suggestion(table: Table) -> Suggestion:
    """Suggest columns for a classifier. If there are none, suggest them for a machine without labels."""
    try:
        return suggest(table)
    except Refusal as refusal:
        try:
            return Suggestion(suggest(table, needs_labels=False).choice, (str(refusal),))
        except Refusal:
            raise refusal from None


def _sheet(table: Table, choice: Choice) -> Sheet:
    numeric = [index for index, column in enumerate(table.columns) if column.is_numeric]
    offered = dict.fromkeys([*coordinate_columns(table), choice.x, choice.y, *numeric])
    labels = [index for index, column in enumerate(table.columns) if column.classes and column.classes.names]
    return Sheet(table, choice, list(offered), labels)


def _is_scene_file(path: Path) -> bool:
    """Whether Save may overwrite this file. It must not overwrite an image that holds a scene."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return not is_image(file.read(4096))
