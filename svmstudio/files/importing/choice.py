"""Makes a scene from a table, given a choice of its columns and classes."""

from dataclasses import dataclass

import numpy as np

from svmstudio.common.arrays import Floats, Indices, Mask
from svmstudio.common.errors import Refusal
from svmstudio.common.wording import counted
from svmstudio.files.importing.column_roles import counts_rows
from svmstudio.files.importing.labels import MISSING, MOST_LABELS, Classes, MarkedMissing, Similar
from svmstudio.files.importing.spelling import Mark, marks_that_read, quoted
from svmstudio.files.importing.table import Table
from svmstudio.machines import MAX_CLASSES, NEGATIVE, POSITIVE, check_count
from svmstudio.scene import Scene

# An exported label gets one of these prefixes if its name alone would be read back as another class.
SIDE_PREFIXES = ("negative: ", "positive: ")
PLACE_PREFIXES = tuple(f"class {place + 1}: " for place in range(MAX_CLASSES))


@dataclass(frozen=True)
class Choice:
    """Columns by their index in the table, and classes by their index in the label column's names."""

    x: int
    y: int
    label: int | None
    """None puts every point in one class."""
    positive: int | None = None
    """None means all classes but the negative one."""
    negative: int | None = None
    """None means all classes but the positive one."""
    sample: int | None = None
    seed: int = 0
    decimal: Mark | None = None
    """The decimal mark of the columns that leave it in doubt."""
    several: tuple[int, ...] | None = None
    """The classes to keep as separate classes. If it is given, `positive` and `negative` are ignored."""
    day_first: bool | None = None
    """The order of day and month in the columns that leave it in doubt."""
    similar: Similar | None = None
    """Whether labels such as Yes and yes are one class. None goes by what they look like."""
    na: MarkedMissing | None = None
    """Whether a label such as NA is a class."""


@dataclass(frozen=True)
class Imported:
    scene: Scene
    remarks: tuple[str, ...]
    """Messages for the user that account for every row that was left out."""


def classes_of(table: Table, choice: Choice) -> Classes:
    if (label := choice.label) is None:
        return Classes((Scene.class_names[POSITIVE],), np.zeros(len(table), np.int32))
    if (classes := table.columns[label].classes_with(choice.similar, choice.na)) is None:
        raise Refusal(
            f"{table.title(label)} cannot be the label: it has over {MOST_LABELS} different values."
        )
    return classes


def complete_rows(table: Table, choice: Choice) -> Mask:
    """The rows with a value in every chosen column."""
    has_label = classes_of(table, choice).codes != MISSING
    return has_label & ~table.columns[choice.x].blank & ~table.columns[choice.y].blank


def class_counts(table: Table, choice: Choice) -> Indices:
    """How many complete rows each class has."""
    classes = classes_of(table, choice)
    return np.bincount(classes.codes[complete_rows(table, choice)], minlength=len(classes.names))


def prefixes_for(count: int) -> tuple[str, ...]:
    return SIDE_PREFIXES if count == 2 else PLACE_PREFIXES[:count]


def chosen_rows(table: Table, choice: Choice) -> tuple[Indices, Indices]:
    """The complete rows of the chosen classes, and each one's class in the scene."""
    codes, complete = classes_of(table, choice).codes, complete_rows(table, choice)
    if choice.several is not None:
        rows = np.flatnonzero(complete & np.isin(codes, choice.several))
        return rows, np.searchsorted(choice.several, codes[rows])
    positive = codes != choice.negative if choice.positive is None else codes == choice.positive
    negative = ~positive if choice.negative is None else codes == choice.negative
    rows = np.flatnonzero(complete & (positive | negative))
    return rows, positive[rows].astype(np.intp)


def import_table(table: Table, choice: Choice) -> Imported:
    _check_choice(choice)
    rows, places = chosen_rows(table, choice)
    for index in (choice.x, choice.y):
        if not table.columns[index].dates:  # Dates are slow to parse, so only the sample's are checked.
            _coordinates(table, index, rows, choice)
    if not len(rows):
        raise Refusal(f"No row of {table.name} has a value in all the chosen columns.")
    remarks = [
        *table.remarks,
        *_on_axes(table, choice),
        *classes_of(table, choice).remarks(),
        *_left_out(table, choice, len(rows)),
    ]
    class_names = _class_names(table, choice, rows, places)
    if choice.sample is not None and choice.sample < len(rows):
        remarks.append(f"A stratified sample of {choice.sample:,} of {len(rows):,} rows, seed {choice.seed}.")
        kept = _stratified(places, choice.sample, choice.seed)
        rows, places = rows[kept], places[kept]
    check_count(len(rows))
    points = np.column_stack([_coordinates(table, index, rows, choice) for index in (choice.x, choice.y)])
    axis_names = _axis_name(table, choice.x, 0), _axis_name(table, choice.y, 1)
    dated = bool(table.columns[choice.x].dates), bool(table.columns[choice.y].dates)
    scene = Scene(
        points, places.astype(np.int8), class_names=class_names, axis_names=axis_names, date_axes=dated
    )
    return Imported(scene, tuple(remarks))


def doubt_about_decimals(table: Table, choice: Choice) -> str | None:
    for index in (choice.x, choice.y):
        if doubt := table.columns[index].doubt:
            return (
                f"On {table.where(doubt.row)}, {table.title(index)} is {quoted(doubt.text)}, "
                "which may have a decimal mark or a thousands separator."
            )
    return None


def doubt_about_dates(table: Table, choice: Choice) -> str | None:
    for index in (choice.x, choice.y):
        if (dates := table.columns[index].dates) and (row := dates.doubted_row) is not None:
            return (
                f"On {table.where(row)}, {table.title(index)} is {quoted(dates.cells[row])}, "
                "and no date shows whether the day or the month comes first."
            )
    return None


def _check_choice(choice: Choice) -> None:
    if len({choice.x, choice.y, choice.label}) < 3:
        if choice.label is None:
            raise Refusal("The two coordinates must be different columns.")
        raise Refusal("The two coordinates and the label must be three different columns.")
    if choice.several is None:
        if choice.positive is not None and choice.positive == choice.negative:
            raise Refusal("The positive and the negative class must differ.")
    elif not 2 <= len(choice.several) <= MAX_CLASSES:
        raise Refusal(f"Choose from 2 to {MAX_CLASSES} classes, not {len(choice.several)}.")


def _coordinates(table: Table, index: int, rows: Indices, choice: Choice) -> Floats:
    column = table.columns[index]
    values = column.values(rows, choice.decimal, choice.day_first)
    bad = rows[~np.isfinite(values)]
    if len(bad):
        if column.dates:
            fault = "which is not a date like the others"
        elif marks_that_read(column.text(bad[0])):
            fault = "but the other rows use another decimal mark"
        else:
            fault = "which is not a finite number"
        more = f" The column has {counted(len(bad) - 1, 'row')} more like it." if len(bad) > 1 else ""
        raise Refusal(
            f"On {table.where(bad[0])} of {table.name}, {table.title(index)} is "
            f"{quoted(column.text(bad[0]))}, {fault}.{more}"
        )
    return values


def _on_axes(table: Table, choice: Choice) -> list[str]:
    """Point out a coordinate that may be mere row numbers, and dates that a regression might have wanted."""
    remarks = []
    if len(table.columns) > 2 and len(table.columns[choice.x].name) < 2 and counts_rows(table, choice.x):
        remarks.append(f"The horizontal axis is {table.title(choice.x)}, which counts like row numbers.")
    dated = [index for index, column in enumerate(table.columns) if column.dates]
    if choice.label is None and dated and not {choice.x, choice.y} & {*dated}:
        remarks.append(f"The dates in {table.title(dated[0])} can also be chosen as an axis.")
    return remarks


def _left_out(table: Table, choice: Choice, kept: int) -> list[str]:
    holes = np.flatnonzero(~complete_rows(table, choice))
    remarks = []
    if len(holes):
        where = ("the first on " if len(holes) > 1 else "") + table.where(holes[0])
        remarks.append(f"Dropped {counted(len(holes), 'row')} with a missing value ({where}).")
    if others := len(table) - len(holes) - kept:
        remarks.append(f"Left out {counted(others, 'row')} of other classes.")
    return remarks


def _class_names(table: Table, choice: Choice, rows: Indices, places: Indices) -> tuple[str, ...]:
    classes = classes_of(table, choice)
    if choice.several is not None:
        written = [classes.names[index] for index in choice.several]
        prefixes = prefixes_for(len(written))
        exported = all(map(str.startswith, written, prefixes))
        return tuple(map(str.removeprefix, written, prefixes) if exported else written)
    names: list[str | None] = []
    for side, chosen in ((NEGATIVE, choice.negative), (POSITIVE, choice.positive)):
        found = (
            np.flatnonzero(np.bincount(classes.codes[rows[places == side]])) if chosen is None else [chosen]
        )
        names.append(classes.names[found[0]].removeprefix(SIDE_PREFIXES[side]) if len(found) == 1 else None)
    if names[NEGATIVE] in ("-1", None) and names[POSITIVE] in ("1", "+1", None) and len(classes.names) <= 2:
        return Scene.class_names
    return tuple(name or f"not {other}" for name, other in zip(names, names[::-1], strict=True))


def _axis_name(table: Table, index: int, axis: int) -> str:
    column = table.columns[index]
    has_others = sum(other.is_numeric for other in table.columns) > 3
    name = column.name or (table.title(index) if has_others else Scene.axis_names[axis])
    return f"{name} ({column.unit})" if column.unit else name


def _stratified(places: Indices, size: int, seed: int) -> Indices:
    """Sample `size` rows, in file order. Each class keeps its proportion and at least one row."""
    groups = [np.flatnonzero(places == place) for place in np.unique(places)[::-1]]
    if size < (least := max(2, len(groups))) or seed < 0:
        raise Refusal(f"A sample needs at least {least} rows, and a seed of at least 0.")
    due = size * np.array([*map(len, groups)]) / len(places)
    shares = due.astype(int).clip(1)
    while excess := np.sign(shares.sum() - size):
        shares[np.where((shares > 1) | (excess < 0), excess * (shares - due), -np.inf).argmax()] -= excess
    random = np.random.default_rng(seed)
    drawn = [random.choice(g, n, replace=False) for g, n in zip(groups, shares, strict=True)]
    return np.sort(np.concatenate(drawn))
