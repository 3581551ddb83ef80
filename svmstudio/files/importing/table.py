"""The table that every data format is read into, and the limits on its size."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from svmstudio.common.arrays import Floats, Indices, Mask
from svmstudio.common.errors import Refusal
from svmstudio.common.wording import exact_text
from svmstudio.files.importing.date_column import Dates
from svmstudio.files.importing.labels import (
    MOST_LABELS,
    Classes,
    Codes,
    MarkedMissing,
    Similar,
    Spelling,
    read_classes,
)
from svmstudio.files.importing.spelling import Mark, fold, is_blank, listed, quoted

MAX_BYTES = 100_000_000
MAX_COLUMNS = 10_000
MAX_LINE = 400_000
MAX_CELLS = 50_000_000
NUMBER = -1


def check_bytes(count: int, state: str = "") -> None:
    if count > MAX_BYTES:
        raise Refusal(f"It is larger than the limit of {MAX_BYTES // 1_000_000} MB{state}.")


def check_shape(rows: int, columns: int, most_cells: int = MAX_CELLS) -> None:
    if columns > MAX_COLUMNS:
        raise Refusal(f"It has {columns:,} columns; the limit is {MAX_COLUMNS:,}.")
    if rows * columns > most_cells:
        raise Refusal(f"It spans {rows:,} rows by {columns:,} columns; the limit is {most_cells:,} cells.")


def is_on_its_side(rows: int, columns: int) -> bool:
    """Whether a table of this shape is far likelier to have a column for each point than a row."""
    return rows in (2, 3) and columns >= 5


@dataclass(frozen=True, eq=False)
class AmbiguousDecimals:
    """A column, such as one of 1,234 and 5,678, that reads differently with either decimal mark."""

    row: int
    text: str
    with_comma: Floats


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    """The name is empty if the file gives none."""
    numbers: Floats
    """NaN where a cell is not a finite number."""
    codes: Codes | None = None
    """Each row's index into `texts`, or `NUMBER`. None where the column holds no text."""
    texts: tuple[str, ...] = ()
    """The cells that are not numbers. A column of few values also has its numbers here, as written."""
    unit: str = ""
    doubt: AmbiguousDecimals | None = None
    dates: Dates | None = None
    declared: bool = False
    """Whether the file lists the column's values, so that each of them is a class."""
    _readings: dict[tuple[str | None, str | None], Classes] = field(default_factory=dict, init=False)

    def values(self, rows: Indices, decimal: Mark | None, day_first: bool | None) -> Floats:
        if self.dates:
            return self.dates.days(rows, day_first)
        return (self.doubt.with_comma if self.doubt and decimal == "," else self.numbers)[rows]

    def text(self, row: int) -> str:
        if self.dates:
            return self.dates.cells[row]
        if self.codes is None or self.codes[row] == NUMBER:
            return exact_text(self.numbers[row])
        return self.texts[self.codes[row]]

    @cached_property
    def blank(self) -> Mask:
        """The rows with no value, as opposed to a value that is not a number."""
        if self.codes is None:
            return np.isnan(self.numbers)
        return np.array([*map(is_blank, self.texts), False])[self.codes]

    @cached_property
    def is_numeric(self) -> bool:
        count = np.isfinite(self.numbers).sum()
        return bool(count and 2 * count >= (~self.blank).sum())

    @property
    def classes(self) -> Classes | None:
        return self.classes_with(None, None)

    def classes_with(self, similar: Similar | None, na: MarkedMissing | None) -> Classes | None:
        """The column read as labels, or None if it has too many distinct values."""
        if self._spellings and (similar, na) not in self._readings:
            settled = ("keep", "class") if self.declared else (similar, na)
            classes = read_classes(*self._spellings, *settled)
            self._readings[similar, na] = (
                replace(classes, similar=(), marker="") if self.declared else classes
            )
        return self._readings.get((similar, na))

    @cached_property
    def _spellings(self) -> tuple[list[Spelling], Codes] | None:
        """The distinct cells, and each row's index into them."""
        if len(self.texts) > MOST_LABELS or len(np.unique(self.numbers[: 10 * MOST_LABELS])) > MOST_LABELS:
            return None
        keys = self.numbers if self.codes is None else self.codes
        if self.codes is not None and (self.codes == NUMBER).any():
            return None
        _, firsts, codes, counts = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
        if len(firsts) > MOST_LABELS:
            return None
        pairs = zip(firsts.tolist(), counts.tolist(), strict=True)
        spellings = [Spelling(self.text(row), float(self.numbers[row]), count) for row, count in pairs]
        return spellings, codes.astype(np.int32)


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    lines: NDArray[np.integer]
    """Where each row is in its file, counted from 1."""
    place: str = "line"
    """The word for a position in the file: "line", "row" or "column"."""
    label: int | None = None
    """The label column, where the format declares one."""
    ignored: frozenset[int] = frozenset()
    """Columns that the format declares to be neither features nor labels."""
    remarks: tuple[str, ...] = ()
    name: str = "The data"
    sheet: str = ""
    """The name of the workbook's sheet, or of the matrix in a file of arrays."""
    other_sheets: tuple["Table", ...] = ()
    for_testing: bool = False
    """Whether its name marks it as the test data of the file's first table."""
    sparse: bool = False
    """Whether a feature that the file never mentions is 0 throughout."""

    @property
    def test_sheet(self) -> "Table | None":
        """The table to test on. One named for testing goes before one named for validation."""
        found = [table for table in self.other_sheets if table.for_testing]
        return min(found, key=lambda table: "test" not in fold(table.sheet), default=None)

    def __len__(self) -> int:
        return len(self.lines)

    def where(self, row: int) -> str:
        return f"{self.place} {self.lines[row]}"

    def title(self, index: int) -> str:
        return self.columns[index].name or f"column {index + 1}"

    def find(self, wanted: str) -> int:
        """The column with this name, or with this number from 1."""
        for same in (str, fold, _letters_only):
            found = [index for index in range(len(self.columns)) if same(self.title(index)) == same(wanted)]
            if len(found) > 1:
                numbers = " and ".join(str(index + 1) for index in found[:2])
                raise Refusal(f"Columns {numbers} are both named {quoted(wanted)}. Choose by number.")
            if found:
                return found[0]
        if wanted.isdecimal() and 1 <= int(wanted) <= len(self.columns):
            return int(wanted) - 1
        titles = listed([self.title(index) for index in range(len(self.columns))])
        raise Refusal(f"{self.name} has no column {quoted(wanted)}. Its columns are {titles}.")

    def on_sheet(self, wanted: str) -> "Table":
        sheets = (self, *self.other_sheets)
        for table in sheets:
            if fold(table.sheet) == fold(wanted):
                return table
        known = (
            f"Sheets with data: {listed([t.sheet for t in sheets])}" if self.sheet else "It is not a workbook"
        )
        raise Refusal(f"{self.name} has no data on a sheet named {quoted(wanted)}. {known}.")


def _letters_only(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name))) or name
