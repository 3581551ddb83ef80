"""The slow parts of opening, as plain functions for a worker."""

from contextlib import suppress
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
    doubt_about_dates,
    doubt_about_decimals,
    import_table,
)
from svmstudio.files.importing.class_choice import (
    doubt_about_classes,
    doubt_about_na,
    doubt_about_similar,
    with_default_classes,
)
from svmstudio.files.importing.column_choice import ImportOptions, Suggestion, suggest
from svmstudio.files.importing.column_roles import coordinate_columns
from svmstudio.files.importing.label_file import with_labels
from svmstudio.files.importing.open_file import open_bytes, open_file, open_labels
from svmstudio.files.importing.orientation import has_points_in_columns, transposed
from svmstudio.files.importing.table import Table
from svmstudio.kernels import RBF
from svmstudio.lessons.library import is_lesson
from svmstudio.machines import MAX_POINTS, MachineName
from svmstudio.scene import Scene, View
from svmstudio.scene.starting_model import with_starting_model

if TYPE_CHECKING:
    from svmstudio.lessons.lesson import Lesson

# A table with no more rows than this, and with more columns, is also offered on its side.
FEW_ROWS = 20


@dataclass(frozen=True)
class Sheet:
    """A table, with the columns and the first choice that the import dialog offers for it."""

    table: Table
    choice: Choice
    coordinates: list[int]
    """The likely coordinates, then the other dates, the row numbers and the IDs."""
    labels: list[int]
    title: str
    certain: bool
    """Whether the choice needed no guess."""


@dataclass(frozen=True)
class Tables:
    """The ways to read one data file."""

    sheets: tuple[Sheet, ...]
    chosen: int = 0

    @property
    def sheet(self) -> Sheet:
        return self.sheets[self.chosen]

    def with_sheet(self, sheet: Sheet) -> "Tables":
        """Replace the chosen sheet."""
        return replace(self, sheets=(*self.sheets[: self.chosen], sheet, *self.sheets[self.chosen + 1 :]))


@dataclass(frozen=True)
class OpenedFile:
    """A `lesson`, a scene, or a data file's `tables`. Those have a scene too if nothing must be asked."""

    imported: Imported | None = None
    is_scene_file: bool = False
    tables: Tables | None = None
    lesson: "Lesson | None" = None


@dataclass(frozen=True)
class Preview:
    choice: Choice
    counts: dict[str, int]
    """The number of complete rows in each class of the label column, in order."""
    rows: int
    """How many rows the choice takes before sampling."""
    doubts: dict[str, str | None]
    """What the file leaves open, if anything, about each of these fields of the choice."""
    outcome: Imported | Refusal


def read(source: Path | str, earlier: Scene | None = None) -> OpenedFile:
    """Read the file at a path, or pasted text. Data takes over the model of an `earlier` scene."""
    if isinstance(source, Path) and is_lesson(source):
        from svmstudio.lessons.lesson_file import load_lesson

        return OpenedFile(lesson=load_lesson(source))
    if isinstance(source, Path):
        opened = open_file(source)
    else:
        opened = open_bytes(source.encode(errors="replace"), "the pasted text")
    if isinstance(opened, Scene):
        return OpenedFile(Imported(opened, ()), isinstance(source, Path) and _is_scene_file(source))
    tables = _tables(opened, needs_labels=not earlier or earlier.machine.needs_labels)
    several = any(not table.for_testing for table in opened.other_sheets)
    if several or not tables.sheet.certain:
        return OpenedFile(tables=tables)
    return OpenedFile(modelled(import_table(tables.sheet.table, tables.sheet.choice), earlier), tables=tables)


def read_again(path: Path, scene: Scene) -> OpenedFile:
    """Read the data file that the command line made `scene` from, starting on the scene's axes."""
    opened = open_file(path)
    if isinstance(opened, Scene):
        raise Refusal(f"{path.name} holds a scene, which has no other columns.")
    tables = _tables(opened, scene.machine.needs_labels)
    with suppress(Refusal):
        wishes = ImportOptions(x=scene.axis_names[0], y=scene.axis_names[1])
        choice = suggest(tables.sheet.table, wishes, scene.machine.needs_labels).choice
        tables = tables.with_sheet(replace(tables.sheet, choice=choice))
    return OpenedFile(tables=tables)


def labelled_from(sheet: Sheet, path: Path) -> Sheet:
    """Add the labels, or the targets, in the file at `path`."""
    return _sheet(with_labels(sheet.table, open_labels(path)), sheet.title, needs_labels=True)


def modelled(
    imported: Imported,
    earlier: Scene | None,
    machine: MachineName | None = None,
    standardize: bool | None = None,
) -> Imported:
    """Give new data the starting model, or an `earlier` scene's, whose scaling is measured again."""
    scene, kernel = imported.scene, None
    if earlier:
        model = earlier.model
        # Weights belong to the classes that they were given for.
        keeps_weights = model.class_weights == "balanced" or earlier.class_names == scene.class_names
        model = replace(model, scaling=None, class_weights=model.class_weights if keeps_weights else ())
        scene = replace(scene, model=model, view=View(None, earlier.view.layers))
        kernel = None if model.kernel == RBF() else model.kernel
        standardize = True if standardize is None and earlier.model.scaling else standardize
    scene, remark = with_starting_model(scene, machine=machine, kernel=kernel, standardize=standardize)
    return Imported(scene, (*imported.remarks, *filter(None, [remark])))


def preview(table: Table, choice: Choice, new_label: bool) -> Preview:
    if new_label:
        choice = with_default_classes(table, choice)
    counts = dict(zip(classes_of(table, choice).names, class_counts(table, choice).tolist(), strict=True))
    rows = len(chosen_rows(table, choice)[0])
    if rows <= MAX_POINTS:
        choice = replace(choice, sample=None)
    doubts = {
        "similar": doubt_about_similar(table, choice),
        "na": doubt_about_na(table, choice),
        "several": doubt_about_classes(table, choice),
        "decimal": doubt_about_decimals(table, choice),
        "day_first": doubt_about_dates(table, choice),
    }
    try:
        return Preview(choice, counts, rows, doubts, import_table(table, choice))
    except Refusal as refusal:
        return Preview(choice, counts, rows, doubts, refusal)


def _tables(opened: Table, needs_labels: bool) -> Tables:
    sheets: list[Sheet] = []
    refusals = []
    for table in (opened, *opened.other_sheets):
        sideways = [False, True] if 1 < len(table) < min(FEW_ROWS + 1, len(table.columns)) else [False]
        for turn in sorted(sideways, reverse=has_points_in_columns(table)):
            title = "A column for each point" if turn else "A row for each point"
            title = table.sheet + ", transposed" * turn if opened.other_sheets else title
            try:
                sheets.append(_sheet(transposed(table) if turn else table, title, needs_labels))
            except Refusal as refusal:
                refusals.append(refusal)
        if refusals and not sheets:
            raise refusals[0]
    first = sheets[0]
    unasked_turn = first.table.place == "column" and not has_points_in_columns(opened)
    return Tables((replace(first, certain=first.certain and not unasked_turn), *sheets[1:]))


def _sheet(table: Table, title: str, needs_labels: bool) -> Sheet:
    suggestion = _suggestion(table, needs_labels)
    choice, columns = suggestion.choice, list(enumerate(table.columns))
    usable = [index for index, column in columns if column.is_numeric or column.dates]
    offered = dict.fromkeys([*coordinate_columns(table), choice.x, choice.y, *usable])
    labels = [index for index, column in columns if column.classes and column.classes.names]
    return Sheet(table, choice, list(offered), labels, title, certain=not suggestion.questions)


def _suggestion(table: Table, needs_labels: bool) -> Suggestion:
    """Suggest columns for a classifier. If there are none, suggest them for a machine without labels."""
    try:
        return suggest(table, needs_labels=needs_labels)
    except Refusal as refusal:
        with suppress(Refusal):
            return Suggestion(suggest(table, needs_labels=False).choice, (str(refusal),))
        if len(table.columns) == 1 and table.columns[0].is_numeric:  # Its targets may be in a second file.
            return Suggestion(Choice(0, 0, None), (str(refusal),))
        raise


def _is_scene_file(path: Path) -> bool:
    """Whether Save may overwrite this file. It must not overwrite an image that holds a scene."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return not is_image(file.read(4096))
