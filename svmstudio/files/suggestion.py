"""Completes a choice of columns and classes, and says what it had to guess."""

from dataclasses import dataclass, replace

import numpy as np

from svmstudio.errors import Refusal
from svmstudio.files.choice import (
    SIDE_PREFIXES,
    Choice,
    chosen_rows,
    class_counts,
    classes_of,
    doubt_about_decimals,
)
from svmstudio.files.roles import coordinate_columns, is_identifier, label_columns
from svmstudio.files.spelling import Mark, fold, quoted, to_number
from svmstudio.files.table import Table, listed
from svmstudio.solver import MAX_POINTS


@dataclass(frozen=True)
class Wishes:
    """What the user has asked for, in the user's words. The fields are the command line's options."""

    x: str | None = None
    y: str | None = None
    label: str | None = None
    positive: str | None = None
    negative: str | None = None
    sample: int | None = None
    seed: int = 0
    decimal: Mark | None = None


@dataclass(frozen=True)
class Suggestion:
    choice: Choice
    questions: tuple[str, ...]
    """Each guess, with the options that settle it. With none, the table opens unasked."""


def suggest(table: Table, wishes: Wishes | None = None) -> Suggestion:
    wishes = wishes or Wishes()
    questions: list[str] = []
    x, y, label = (None if name is None else table.find(name) for name in (wishes.x, wishes.y, wishes.label))
    if label is None:
        label = _guess_label(table, x, y, wishes, questions)
    x, y = _guess_coordinates(table, x, y, label, questions)
    choice = Choice(x, y, label, sample=wishes.sample, seed=wishes.seed, decimal=wishes.decimal)
    if questions:  # A class named by the user may belong to another column than the guessed one.
        wishes = replace(wishes, positive=None, negative=None)
    choice = _guess_classes(table, choice, wishes, [] if questions else questions)
    if wishes.decimal is None and (doubt := doubt_about_decimals(table, choice)):
        questions.append(f"{doubt} Name the file's decimal mark with --decimal point or --decimal comma.")
    if wishes.sample is None and (count := len(chosen_rows(table, choice)[0])) > MAX_POINTS:
        choice = replace(choice, sample=MAX_POINTS)
        questions.append(
            f"{table.name} has {count:,} rows, and a scene holds at most {MAX_POINTS:,} points. "
            f"Take a stratified sample with --sample {MAX_POINTS}, or a smaller one."
        )
    return Suggestion(choice, tuple(questions))


def with_default_classes(table: Table, choice: Choice) -> Choice:
    """The two largest classes, of which the later is the positive one."""
    counts, names = class_counts(table, choice), classes_of(table, choice.label).names
    largest = sorted(index for index in np.argsort(-counts, kind="stable")[:2].tolist() if counts[index])
    if len(largest) == 2:
        return replace(choice, negative=largest[0], positive=largest[1])
    only = largest[0] if largest else 0
    if largest and (to_number(names[only]) <= 0 or names[only].startswith(SIDE_PREFIXES[0])):
        return replace(choice, negative=only, positive=None)
    return replace(choice, negative=None, positive=only)


def _guess_label(
    table: Table, x: int | None, y: int | None, wishes: Wishes, questions: list[str]
) -> int | None:
    free = [index for index in range(len(table.columns)) if index not in (x, y)]
    spare_numbers = len({*coordinate_columns(table), x, y} - {None}) > 2
    found = label_columns(table, free, spare_numbers)
    wanted = [name for name in (wishes.positive, wishes.negative) if name is not None]
    holding = [i for i in found if all(classes_of(table, i).find(name) is not None for name in wanted)]
    found = holding or found
    if not found:
        questions.append(
            f"{table.name} has no label column: no column holds just a few classes. "
            f"Add one, or choose it with --label from {_titles(table, free)}."
            if free
            else f"{table.name} has no label column, only the two coordinates. Add one."
        )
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
        message = " ".join([f"{table.name} needs two columns of coordinates besides the label.", *reasons])
        free += sorted(spare, key=lambda index: not table.columns[index].is_numeric)
        if len(free) < needed:
            raise Refusal(message)
        questions.append(f"{message} Choose with {options}.")
    if needed == 2 and [fold(table.columns[index].name) for index in free[:2]] in (["y", "x"], ["x2", "x1"]):
        free[:2] = free[1::-1]
    return free.pop(0) if x is None else x, free.pop(0) if y is None else y


def _why_no_coordinate(table: Table, index: int) -> str:
    column = table.columns[index]
    if is_identifier(table, index):
        return f"Row numbers or IDs fill {table.title(index)}."
    row = int((~column.blank & np.isnan(column.numbers)).argmax())
    return (
        f"On {table.where(row)}, {table.title(index)} is {quoted(column.text(row))}, which is not a number."
    )


def _guess_classes(table: Table, choice: Choice, wishes: Wishes, questions: list[str]) -> Choice:
    if choice.label is None:
        return with_default_classes(table, choice)
    classes, counts = classes_of(table, choice.label), class_counts(table, choice)

    def described(index: int) -> str:
        lone = counts[index] == 1 and counts.max() > 2
        where = f", on {table.where(int((classes.codes == index).argmax()))}" if lone else ""
        return f"{listed([classes.names[index]])} ({counts[index]:,}{where})"

    present = listed([described(index) for index in np.flatnonzero(counts).tolist()])
    title = table.title(choice.label)
    sides = {}
    for side, name in (("positive", wishes.positive), ("negative", wishes.negative)):
        if name is not None:
            sides[side] = classes.find(name)
            if sides[side] is None:
                raise Refusal(f"There is no class {quoted(name)} in {title}. Its classes are {present}.")
    if sides:
        return replace(choice, positive=sides.get("positive"), negative=sides.get("negative"))
    if (count := np.count_nonzero(counts)) > 2:
        questions.append(
            f"There are {count} classes in {title}: {present}. Choose two with --positive and --negative, "
            "or one against the rest with --positive alone."
        )
    return with_default_classes(table, choice)


def _titles(table: Table, indices: list[int]) -> str:
    return listed([table.title(index) for index in indices])
