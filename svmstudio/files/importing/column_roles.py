"""What each column is likely to be: a coordinate, the label, or a mere row number."""

import re

import numpy as np

from svmstudio.files.importing.spelling import fold
from svmstudio.files.importing.table import MISSING, Table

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
    column = table.columns[index]
    name = fold(column.name)
    numbers = column.numbers[np.isfinite(column.numbers)]
    whole = bool((numbers == numbers.round()).all())
    if index in table.ignored or (
        whole and (IDENTIFIER.fullmatch(name) or CAMEL_CASE_ID.fullmatch(column.name))
    ):
        return True
    if not whole or len(numbers) < 2 or COORDINATE.fullmatch(name) or index == table.label:
        return False
    in_first_column = not any(other.blank.size > other.blank.sum() for other in table.columns[:index])
    if not name and sum(bool(other.name) for other in table.columns) >= 2 + (len(table) < SHORT):
        return _all_differ(numbers)
    if len(table) < SHORT:
        return in_first_column and len(table.columns) > 3 and bool((np.diff(numbers) == 1).all())
    # Row numbers stay dense when a table is sorted or loses some rows.
    slack = 1.1 if in_first_column else 1.0
    return bool(np.ptp(numbers) < slack * len(table)) and _all_differ(numbers)


def coordinate_columns(table: Table) -> list[int]:
    return [i for i, column in enumerate(table.columns) if column.is_numeric and not is_identifier(table, i)]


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
            i for i in counts if not table.columns[i].is_numeric and counts[i] < max(len(table), SHORT)
        ]
        # A last column with only two values is still the label, even if that leaves too few coordinates.
        last = [i for i in few if i == free[-1] >= 2 and counts[i] == 2 < len(table)]
        return varied_words or many_words or words or last
    numbers = [i for i in few if i in coordinates and (counts[i] <= 2 or _is_whole(table, i))]
    third_is_binary = len(coordinates) == 3 and coordinates[-1] in numbers and counts[coordinates[-1]] <= 2
    if third_is_binary and not varied_words:
        return coordinates[-1:]
    likely = varied_words + [i for i in numbers if counts[i] > 1] or words + numbers
    return sorted(likely, key=lambda index: (index != free[-1], counts[index] > 2))


def _class_count(table: Table, index: int) -> int:
    classes = table.columns[index].classes
    return len(classes.names) if classes and (classes.codes != MISSING).any() else 0


def _is_whole(table: Table, index: int) -> bool:
    numbers = table.columns[index].numbers
    return np.array_equal(numbers, numbers.round(), equal_nan=True)


def _all_differ(numbers: np.ndarray) -> bool:
    return bool((np.diff(np.sort(numbers)) != 0).all())
