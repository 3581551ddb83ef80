"""Completes a choice of columns and classes, and says what it had to guess."""

from dataclasses import dataclass, replace

import numpy as np

from svmstudio.common.errors import Refusal
from svmstudio.files.importing.choice import Choice, chosen_rows, classes_of, doubt_about_decimals
from svmstudio.files.importing.class_choice import ClassOptions, guess_classes, with_default_classes
from svmstudio.files.importing.column_roles import (
    FEW_CLASSES,
    IDENTIFIER,
    LABEL,
    coordinate_columns,
    is_identifier,
    label_columns,
)
from svmstudio.files.importing.spelling import Mark, fold, quoted
from svmstudio.files.importing.table import MISSING, Table, listed
from svmstudio.machines import MAX_POINTS


@dataclass(frozen=True, kw_only=True)
class ImportOptions(ClassOptions):
    """The columns and classes that the user named. The fields match the command line's options."""

    x: str | None = None
    y: str | None = None
    label: str | None = None
    sample: int | None = None
    seed: int = 0
    decimal: Mark | None = None


@dataclass(frozen=True)
class Suggestion:
    choice: Choice
    questions: tuple[str, ...]
    """A message for each guess, naming the options that settle it. If empty, the user need not be asked."""


def suggest(table: Table, wishes: ImportOptions | None = None, needs_labels: bool = True) -> Suggestion:
    """Complete the user's choice. Labels that are not needed are kept only if certain and complete."""
    wishes = wishes or ImportOptions()
    questions: list[str] = []
    x, y, label = (None if name is None else table.find(name) for name in (wishes.x, wishes.y, wishes.label))
    optional = not (needs_labels or wishes.named())
    if label is None:
        label = _optional_label(table, x, y) if optional else _guess_label(table, x, y, wishes, questions)
    if optional and (x, y, label) == (None, None, None) and _is_series(table):
        x, y = _in_axis_order(table, [0, 1])
    x, y = _guess_coordinates(table, x, y, label, questions)
    choice = Choice(x, y, label, sample=wishes.sample, seed=wishes.seed, decimal=wishes.decimal)
    # A class named by the user may belong to another column than the guessed one.
    choice, doubt = guess_classes(table, choice, ClassOptions() if questions else wishes)
    if optional and (doubt or (classes_of(table, label).codes == MISSING).any()):
        choice = with_default_classes(table, replace(choice, label=None))
    elif doubt and not questions:
        questions.append(doubt)
    if wishes.decimal is None and (doubt := doubt_about_decimals(table, choice)):
        questions.append(f"{doubt} Name the file's decimal mark with --decimal point or --decimal comma.")
    if wishes.sample is None and (count := len(chosen_rows(table, choice)[0])) > MAX_POINTS:
        choice = replace(choice, sample=MAX_POINTS)
        questions.append(
            f"{table.name} has {count:,} rows, and a scene holds at most {MAX_POINTS:,} points. "
            f"Take a stratified sample with --sample {MAX_POINTS}, or a smaller one."
        )
    return Suggestion(choice, tuple(questions))


def _is_series(table: Table) -> bool:
    """Whether the table is two numeric columns, neither named as an ID. One may then count 1, 2, 3."""
    plain = [column.is_numeric and not IDENTIFIER.fullmatch(fold(column.name)) for column in table.columns]
    return plain == [True, True]


def _optional_label(table: Table, x: int | None, y: int | None) -> int | None:
    """Find the likeliest label column among those that are not needed as coordinates."""
    coordinates = {*coordinate_columns(table), x, y} - {None}
    free = [index for index in range(len(table.columns)) if index not in (x, y)]
    for index in label_columns(table, free, len(coordinates) > 2):
        classes = table.columns[index].classes
        few = classes and len(classes.names) <= max(2, min(FEW_CLASSES, len(table) // 2))
        # Unless it is last or named as a label, a column of few values may be a coordinate, such as a dose.
        plain = (
            index not in coordinates
            or index in (free[-1], table.label)
            or LABEL.fullmatch(fold(table.title(index)))
        )
        if few and plain and len(coordinates - {index}) >= 2:
            return index
    return None


def _guess_label(
    table: Table, x: int | None, y: int | None, wishes: ImportOptions, questions: list[str]
) -> int | None:
    free = [index for index in range(len(table.columns)) if index not in (x, y)]
    spare_numbers = len({*coordinate_columns(table), x, y} - {None}) > 2
    found = label_columns(table, free, spare_numbers)
    wanted = [name for name in (wishes.positive, wishes.negative) if name is not None]
    holding = [i for i in found if all(classes_of(table, i).find(name) is not None for name in wanted)]
    found = holding or found
    if not found:
        cause = (
            f"{table.name} has no label column: no column holds just a few classes. "
            f"Add one, or choose it with --label from {_titles(table, free)}."
            if free
            else f"{table.name} has no label column, only the two coordinates. Add one."
        )
        questions.append(f"{cause} --machine one-class and --machine svr need none.")
        return None
    if len(found) > 1:
        questions.append(
            f"The label could be any of {_titles(table, sorted(found))}. Choose it with --label."
        )
    return found[0]


def _guess_coordinates(
    table: Table, x: int | None, y: int | None, label: int | None, questions: list[str]
) -> tuple[int, int]:
    if x is not None and y is not None:
        return x, y
    others = [index for index in range(len(table.columns)) if index not in (x, y, label)]
    free = [index for index in coordinate_columns(table) if index in others]
    needed = (x, y).count(None)
    options = " and ".join(option for option, given in (("--x", x), ("--y", y)) if given is None)
    if len(free) > needed:
        questions.append(
            f"{table.name} has more columns of numbers than the plane has axes: {_titles(table, free)}. "
            f"Choose with {options}, by name or by number."
        )
    elif len(free) < needed:
        spare = [index for index in others if index not in free and not table.columns[index].blank.all()]
        reasons = [_why_no_coordinate(table, index) for index in spare[:3]]
        besides = " besides the label" * (label is not None)
        message = " ".join([f"{table.name} needs two columns of coordinates{besides}.", *reasons])
        free += sorted(spare, key=lambda index: not table.columns[index].is_numeric)
        if len(free) < needed:
            raise Refusal(message)
        questions.append(f"{message} Choose with {options}.")
    if needed == 2:
        return _in_axis_order(table, free)
    return free.pop(0) if x is None else x, free.pop(0) if y is None else y


def _in_axis_order(table: Table, columns: list[int]) -> tuple[int, int]:
    first, second = columns[:2]
    names = [fold(table.columns[index].name) for index in (first, second)]
    return (second, first) if names in (["y", "x"], ["x2", "x1"]) else (first, second)


def _why_no_coordinate(table: Table, index: int) -> str:
    column = table.columns[index]
    if is_identifier(table, index):
        return f"Row numbers or IDs fill {table.title(index)}."
    row = int((~column.blank & np.isnan(column.numbers)).argmax())
    return (
        f"On {table.where(row)}, {table.title(index)} is {quoted(column.text(row))}, which is not a number."
    )


def _titles(table: Table, indices: list[int]) -> str:
    return listed([table.title(index) for index in indices])
