"""The table that every data format is read into, and the limits on its size."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from svmstudio.common.arrays import Floats, Mask
from svmstudio.common.errors import Refusal
from svmstudio.common.wording import exact_text
from svmstudio.files.importing.spelling import NO_LABEL, Mark, fold, is_blank, quoted, to_number

MAX_BYTES = 100_000_000
MAX_COLUMNS = 10_000
MAX_LINE = 400_000
MAX_CELLS = 50_000_000


def check_bytes(count: int, state: str = "") -> None:
    if count > MAX_BYTES:
        raise Refusal(f"It is larger than the limit of {MAX_BYTES // 1_000_000} MB{state}.")


def check_shape(rows: int, columns: int, most_cells: int = MAX_CELLS) -> None:
    if columns > MAX_COLUMNS:
        raise Refusal(f"It has {columns:,} columns; the limit is {MAX_COLUMNS:,}.")
    if rows * columns > most_cells:
        raise Refusal(f"It spans {rows:,} rows by {columns:,} columns; the limit is {most_cells:,} cells.")


Codes = NDArray[np.int32]

MOST_LABELS = 200
NUMBER = -1
MISSING = -1


@dataclass(frozen=True, eq=False)
class Classes:
    """A column read as labels."""

    names: tuple[str, ...]
    """The numbers in ascending order, then the sorted texts. Of two classes, the later is positive."""
    codes: Codes
    """Each row's index into `names`, or `MISSING`."""

    def find(self, wanted: str) -> int | None:
        for same in (str, to_number, fold):
            for index, name in enumerate(self.names):
                if same(name) == same(wanted):
                    return index
        return None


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
    unit: str = ""
    padded: dict[float, str] = field(default_factory=dict)
    """Numbers written with leading zeros, to be named as they were written."""
    doubt: AmbiguousDecimals | None = None

    def values(self, decimal: Mark | None) -> Floats:
        return self.doubt.with_comma if self.doubt and decimal == "," else self.numbers

    def text(self, row: int) -> str:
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

    @cached_property
    def classes(self) -> Classes | None:
        """The column read as labels, or None if it has too many distinct values."""
        is_number = np.isfinite(self.numbers)
        numbers = self.numbers[is_number]
        if len(self.texts) > MOST_LABELS or len(np.unique(numbers[: 10 * MOST_LABELS])) > MOST_LABELS:
            return None
        values = np.unique(numbers)
        if len(values) > MOST_LABELS:
            return None
        names = [self.padded.get(value, exact_text(value + 0.0)) for value in values.tolist()]
        codes = np.full(len(self.numbers), MISSING, np.int32)
        if self.codes is not None:
            spelling = self._usual_spellings(self.codes)
            names += sorted(set(spelling.values()))
            table = [names.index(spelling[text]) if text in spelling else MISSING for text in self.texts]
            codes = np.array([*table, MISSING], np.int32)[self.codes]
        codes[is_number] = np.searchsorted(values, numbers)
        return Classes(tuple(names), codes)

    def _usual_spellings(self, codes: Codes) -> dict[str, str]:
        """Yes, yes and YES are one class, under the commonest spelling."""
        counts = np.bincount(codes[codes != NUMBER], minlength=len(self.texts)).tolist()
        used = +Counter({t: n for t, n in zip(self.texts, counts, strict=True) if fold(t) not in NO_LABEL})
        usual = {fold(text): text for text, _ in reversed(used.most_common())}
        if len(usual) == 1 and not self.is_numeric:  # Letter case is all that tells A from a.
            return {text: text for text in used}
        return {text: usual[fold(text)] for text in used}


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    lines: NDArray[np.integer]
    """Where each row is in its file, counted from 1."""
    place: str = "line"
    """The word for a position in the file: "line" or "row"."""
    label: int | None = None
    """The label column, where the format declares one."""
    ignored: frozenset[int] = frozenset()
    """Columns that the format declares to be neither features nor labels."""
    remarks: tuple[str, ...] = ()
    name: str = "The data"
    sheet: str = ""
    other_sheets: tuple["Table", ...] = ()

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


def listed(names: list[str], most: int = 20) -> str:
    shown = [name if name.isprintable() and len(name) <= 90 else quoted(name) for name in names[:most]]
    return ", ".join(shown) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def _letters_only(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name))) or name
