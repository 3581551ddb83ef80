"""What each column is likely to be: a coordinate, the label, or a mere row number."""

import re

import numpy as np

from svmstudio.files.importing.labels import MISSING
from svmstudio.files.importing.spelling import fold
from svmstudio.files.importing.table import Table

IDENTIFIER = re.compile(
    r"(.*[ _.-])?(id|idx)|id[ _.-].*|index|row|obs|no\.?|nr\.?|#|unnamed: \d+|"
    r"(row|case|obs|sample|record|serial|s|sl)[ _.]*(no|nr|num|number|names?)\.?"
)
CAMEL_CASE_ID = re.compile(r".*[a-z]I[Dd]")
COORDINATE = re.compile(r"[xy]|x_?[012]|feature \d+")
LABEL = re.compile(
    r"(.*[ _.])?(label|class|target|species|category|outcome|group|diagnosis|klasse|classe)(e?s)?"
)
# With fewer rows than this, a coordinate may well run 1, 2, 3.
SHORT = 8
FEW_CLASSES = 20


def is_identifier(table: Table, index: int) -> bool:
    return _is_marked_as_identifier(table, index) or counts_rows(table, index)


def counts_rows(table: Table, index: int) -> bool:
    """Whether the column's values run like row numbers."""
    column = table.columns[index]
    numbers = column.numbers[np.isfinite(column.numbers)]
    if len(numbers) < 2 or COORDINATE.fullmatch(fold(column.name)) or index == table.label:
        return False
    if not _is_whole(table, index):
        return False
    in_first_column = not any(other.blank.size > other.blank.sum() for other in table.columns[:index])
    if len(table) < SHORT:
        return in_first_column and len(table.columns) > 3 and bool((np.diff(numbers) == 1).all())
    # Row numbers stay dense when a table is sorted or loses some rows.
    slack = 1.1 if in_first_column else 1.0
    return bool(np.ptp(numbers) < slack * len(table)) and _all_differ(numbers)


def coordinate_columns(table: Table) -> list[int]:
    """The columns of numbers. If they are too few, dates join them, and then columns that count 1, 2, 3."""
    numeric = [index for index, column in enumerate(table.columns) if column.is_numeric]
    found = [index for index in numeric if not is_identifier(table, index)]
    if len(found) > 3:
        return found
    dated = [
        index for index, column in enumerate(table.columns) if column.dates and index not in table.ignored
    ]
    counting = [
        index for index in numeric if index not in found and not _is_marked_as_identifier(table, index)
    ]
    lacks_a_column = any(column.name and column.blank.all() for column in table.columns)
    for reserves in (dated, [] if lacks_a_column else counting):
        if sum(not _looks_like_label(table, index) for index in found) < 2:
            found += reserves
    return sorted(found)


def label_columns(table: Table, free: list[int], spare_numbers: bool) -> list[int]:
    """List the columns in `free` that may be the label, likeliest first. A single one is certain.

    `spare_numbers` says whether there are more numeric columns than the two coordinates need.
    """
    if table.label in free:
        return [table.label]
    counts = {
        i: count for i in reversed(free) if i not in table.ignored and (count := _class_count(table, i))
    }
    few = [i for i, count in counts.items() if count <= max(2, min(FEW_CLASSES, len(table) // 2))]
    names = [fold(column.name) for column in table.columns]
    named = [i for i in counts if LABEL.fullmatch(names[i])]
    named = named or [i for i in counts if names[i] == "y" and "x" not in names and counts[i] <= 2]
    if named:
        return named
    coordinates = coordinate_columns(table)
    # These columns hold text, or numbers under a name such as cluster_id.
    words = [
        i for i in few if i not in coordinates and (counts[i] < len(table) or not table.columns[i].is_numeric)
    ]
    varied_words = [i for i in words if counts[i] > 1]
    if not spare_numbers:
        many_words = [
            i
            for i in counts
            if i not in coordinates and not table.columns[i].is_numeric and counts[i] < max(len(table), SHORT)
        ]
        # A last column with only two values is still the label, even if that leaves too few coordinates.
        last = [i for i in few if i == free[-1] >= 2 and counts[i] == 2 < len(table)]
        return varied_words or many_words or words or last
    numbers = [
        i
        for i in few
        if i in coordinates
        and (counts[i] <= 2 or _is_whole(table, i) or (i == free[-1] and _has_similar(table, i)))
    ]
    third_is_binary = len(coordinates) == 3 and coordinates[-1] in numbers and counts[coordinates[-1]] <= 2
    if third_is_binary and not varied_words:
        return coordinates[-1:]
    likely = varied_words + [i for i in numbers if counts[i] > 1] or words + numbers
    return sorted(likely, key=lambda index: (index != free[-1], counts[index] > 2))


def _is_marked_as_identifier(table: Table, index: int) -> bool:
    """Whether the header says so: by a name or a role, or by leaving only this column without a name."""
    column = table.columns[index]
    if index in table.ignored:
        return True
    if not _is_whole(table, index):
        return False
    if column.name:
        return bool(IDENTIFIER.fullmatch(fold(column.name)) or CAMEL_CASE_ID.fullmatch(column.name))
    headed = sum(bool(other.name) for other in table.columns) >= 2 + (len(table) < SHORT)
    numbers = column.numbers[np.isfinite(column.numbers)]
    return headed and index != table.label and len(numbers) > 1 and _all_differ(numbers)


def _looks_like_label(table: Table, index: int) -> bool:
    """Whether a column of numbers is the label by its name, or by being last where no column has words."""
    if not 0 < _class_count(table, index) <= max(2, min(FEW_CLASSES, len(table) // 2)):
        return False
    if index == table.label or LABEL.fullmatch(fold(table.columns[index].name)):
        return True
    *others, last = (i for i, column in enumerate(table.columns) if not column.blank.all())
    worded = [i for i in others if not (table.columns[i].is_numeric or table.columns[i].dates)]
    has_words = any(1 < _class_count(table, i) < len(table) for i in worded)
    return index == last >= 2 and _is_whole(table, index) and not has_words


def _class_count(table: Table, index: int) -> int:
    classes = table.columns[index].classes
    return len(classes.names) if classes and (classes.codes != MISSING).any() else 0


def _has_similar(table: Table, index: int) -> bool:
    """Whether it has values such as 3.1 and 3.10, which only labels would tell apart."""
    classes = table.columns[index].classes
    return bool(classes and classes.similar)


def _is_whole(table: Table, index: int) -> bool:
    numbers = table.columns[index].numbers
    return np.array_equal(numbers, numbers.round(), equal_nan=True)


def _all_differ(numbers: np.ndarray) -> bool:
    return bool((np.diff(np.sort(numbers)) != 0).all())
