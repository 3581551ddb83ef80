"""Completes a choice of columns and classes, and says what it had to guess."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from svmstudio.common.errors import Refusal
from svmstudio.files.importing.choice import (
    Choice,
    chosen_rows,
    classes_of,
    doubt_about_dates,
    doubt_about_decimals,
)
from svmstudio.files.importing.class_choice import (
    ClassOptions,
    guess_classes,
    label_questions,
    with_default_classes,
)
from svmstudio.files.importing.column_roles import (
    FEW_CLASSES,
    LABEL,
    coordinate_columns,
    is_identifier,
    label_columns,
)
from svmstudio.files.importing.labels import MISSING, MarkedMissing, Similar
from svmstudio.files.importing.spelling import Mark, fold, listed, quoted
from svmstudio.files.importing.table import Table
from svmstudio.machines import MAX_POINTS

# For each option that takes a word, what its words stand for.
WORDS: dict[str, dict[str, object]] = {
    "decimal": {"point": ".", "comma": ","},
    "dates": {"day-first": True, "month-first": False},
    "similar": {"merge": "merge", "keep": "keep"},
    "na": {"missing": "missing", "class": "class"},
}


@dataclass(frozen=True, kw_only=True)
class ImportOptions(ClassOptions):
    """The columns and classes that the user named. The fields match the command line's options."""

    x: str | None = None
    y: str | None = None
    label: str | None = None
    sample: int | None = None
    seed: int = 0
    decimal: Mark | None = None
    dates: bool | None = None
    """Whether the day comes first."""
    similar: Similar | None = None
    na: MarkedMissing | None = None

    @classmethod
    def parsed(cls, options: Mapping[str, Any]) -> "ImportOptions":
        """From the options as a user gives them, where a column or a class may be a number."""
        given = {name: value for name, value in options.items() if value is not None}
        for name in WORDS.keys() & given.keys():
            if given[name] not in tuple(WORDS[name]):
                raise Refusal(f"The option {name} is {' or '.join(WORDS[name])}, not {given[name]!r}.")
            given[name] = WORDS[name][given[name]]
        given |= {
            name: str(given[name]) for name in ("x", "y", "label", "positive", "negative") if name in given
        }
        if not isinstance(given.get("classes", ""), str):
            given["classes"] = tuple(map(str, given["classes"]))
        return cls(**given)


@dataclass(frozen=True)
class Suggestion:
    choice: Choice
    questions: tuple[str, ...]
    """A message for each guess, naming the options that settle it. If empty, the user need not be asked."""


def suggest(table: Table, wishes: ImportOptions | None = None, needs_labels: bool = True) -> Suggestion:
    """Complete the user's choice. Labels that are not needed are kept only if certain and complete."""
    wishes = wishes or ImportOptions()
    questions: list[str] = []
    if not any(column.is_numeric or column.dates for column in table.columns):
        raise Refusal(f"{table.name} has no rows with two numbers in them. Each point needs two coordinates.")
    x, y, label = (None if name is None else table.find(name) for name in (wishes.x, wishes.y, wishes.label))
    optional = not (needs_labels or wishes.named())
    if label is None:
        label = _optional_label(table, x, y) if optional else _guess_label(table, x, y, wishes, questions)
    x, y = _guess_coordinates(table, x, y, label, questions)
    choice = Choice(x, y, label, sample=wishes.sample, seed=wishes.seed, decimal=wishes.decimal)
    choice = replace(choice, day_first=wishes.dates, similar=wishes.similar, na=wishes.na)
    unsettled = label_questions(table, choice)
    questions += [] if optional else unsettled
    # A class named by the user may belong to another column than the guessed one.
    choice, doubt = guess_classes(table, choice, ClassOptions() if questions else wishes)
    if optional and (doubt or unsettled or (classes_of(table, choice).codes == MISSING).any()):
        choice = with_default_classes(table, replace(choice, label=None))
    elif doubt and not questions:
        questions.append(doubt)
    if wishes.decimal is None and (doubt := doubt_about_decimals(table, choice)):
        questions.append(f"{doubt} Name the file's decimal mark with --decimal point or --decimal comma.")
    if wishes.dates is None and (doubt := doubt_about_dates(table, choice)):
        questions.append(f"{doubt} Say which with --dates day-first or --dates month-first.")
    if wishes.sample is None and (count := len(chosen_rows(table, choice)[0])) > MAX_POINTS:
        choice = replace(choice, sample=MAX_POINTS)
        questions.append(
            f"{table.name} has {count:,} rows, and a scene holds at most {MAX_POINTS:,} points. "
            f"Take a stratified sample with --sample {MAX_POINTS}, or a smaller one."
        )
    return Suggestion(choice, tuple(questions))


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
    holding = [
        i for i in found if (classes := table.columns[i].classes) and None not in map(classes.find, wanted)
    ]
    found = holding or found
    if not found:
        cause = (
            f"{table.name} has no label column: no column holds just a few classes. "
            f"Choose it with --label from {_titles(table, free)}, or give a file of labels with --labels."
            if len(free) > 2 - (x is not None) - (y is not None)
            else f"{table.name} has no label column, only coordinates. Give a file of labels with --labels."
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
    if len(free) < needed:
        free += [index for index in others if index not in free and table.columns[index].dates]
    options = " and ".join(option for option, given in (("--x", x), ("--y", y)) if given is None)
    if len(free) > needed:
        questions.append(
            f"{table.name} has more columns of numbers than the plane has axes: {_titles(table, free)}. "
            f"Choose with {options}, by name or by number."
        )
    elif len(free) < needed:
        spare = [index for index in others if index not in free and not table.columns[index].blank.all()]
        reasons = [_why_no_coordinate(table, index) for index in spare[:3]]
        if len(table.columns) == 1:
            reasons.append("Give a regression's targets in a second file with --labels.")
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
    later_is_date = table.columns[second].dates and not table.columns[first].dates
    return (second, first) if later_is_date or names in (["y", "x"], ["x2", "x1"]) else (first, second)


def _why_no_coordinate(table: Table, index: int) -> str:
    column = table.columns[index]
    if column.is_numeric and is_identifier(table, index):
        return f"Row numbers or IDs fill {table.title(index)}."
    row = int((~column.blank & np.isnan(column.numbers)).argmax())
    return (
        f"On {table.where(row)}, {table.title(index)} is {quoted(column.text(row))}, which is not a number."
    )


def _titles(table: Table, indices: list[int]) -> str:
    return listed([table.title(index) for index in indices])
