"""Converts rows of text to columns in batches, so that a large file's cells are never all in memory."""

import math
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

import numpy as np

from svmstudio.common.arrays import Floats
from svmstudio.common.dates import looks_like_date
from svmstudio.common.errors import Refusal
from svmstudio.files.importing.date_column import Dates
from svmstudio.files.importing.labels import MOST_LABELS
from svmstudio.files.importing.spelling import (
    Mark,
    is_blank,
    marks_that_read,
    proven_mark,
    to_number,
    unit_of,
)
from svmstudio.files.importing.table import NUMBER, AmbiguousDecimals, Column, Table, check_shape

Row = tuple[int, list[str]]
"""A line number and its cells."""

SAMPLE_CELLS = 60_000
# With batches this small the garbage collector never runs, which halves the reading time.
BATCH_ROWS = 250
# A column with more distinct texts than this holds neither labels nor numbers, so the rest are dropped.
MAX_TEXTS = 5 * MOST_LABELS
TYPO_RATIO = 100
DISCARDED_TEXT = "…"


def read_rows(rows: Iterable[Row], names: Sequence[str], usual_mark: Mark = ".") -> Table:
    """A table of `rows`, which all have one cell for each of `names`."""
    check_shape(0, len(names))
    batches = _batches(iter(rows), max(50, SAMPLE_CELLS // len(names)))
    first = next(batches, None)
    if first is None:
        raise Refusal("It has no rows of data.")
    readers = [_ColumnReader(name, sample) for name, sample in zip(names, first[1], strict=True)]
    proven = {reader.mark for reader in readers if reader.mark}
    for reader in readers:
        reader.settle_mark(proven, usual_mark)
    lines = array("i")
    for numbers, columns in chain([first], batches):
        lines.extend(numbers)
        check_shape(len(lines), len(names))
        for reader, cells in zip(readers, columns, strict=True):
            reader.add(cells)
    return Table(tuple(reader.column() for reader in readers), np.frombuffer(lines, np.int32))


def _batches(rows: Iterator[Row], size: int) -> Iterator[tuple[Sequence[int], list[Sequence[str]]]]:
    """Yield line numbers and columns in batches. The first has `size` rows, to infer the formats from."""
    while batch := list(islice(rows, size)):
        lines, cells = zip(*batch, strict=True)
        columns: list[Sequence[str]] = list(zip(*cells, strict=True))
        del batch, cells
        yield lines, columns
        size = min(size, BATCH_ROWS)


def _readings(cell: str, unit: str) -> set[float]:
    return {to_number(cell, mark, unit) for mark in marks_that_read(cell, unit)}


class _ColumnReader:
    """Learns a column's unit and decimal mark from its first cells, then reads all of them alike."""

    def __init__(self, name: str, sample: Sequence[str]) -> None:
        self.name = name
        self.sample = sample
        self.filled = [cell for cell in islice(dict.fromkeys(sample), 200) if not is_blank(cell)]
        unit, count = (Counter(map(unit_of, self.filled)).most_common(1) or [("", 0)])[0]
        self.unit = unit if count > 1 and 2 * count > len(self.filled) else ""
        self.mark = proven_mark(self.filled, self.unit)
        self.ceiling = self._ceiling() if self.mark else math.inf
        self.doubted: tuple[int, str] | None = None
        self.numbers, self.with_comma, self.codes = array("d"), array("d"), array("i")
        self.texts: dict[str, int] = {}
        self.few: dict[str, int] | None = {}
        """The code of every distinct cell, while there are few enough of them to be labels."""
        dated = 2 * sum(map(looks_like_date, self.filled)) > len(self.filled)
        self.dates: list[str] | None = [] if dated else None

    def settle_mark(self, proven: set[Mark], usual: Mark) -> None:
        """If this column does not show its decimal mark, infer it from other columns and the separator."""
        if self.mark:
            return
        marked = [cell for cell in self.sample if "." in cell or "," in cell]
        self.mark = proven_mark(marked, self.unit)
        if self.mark:
            return
        expected = proven or {usual}
        self.mark = usual if usual in expected else next(iter(expected))
        two_ways = next((cell for cell in marked if len(_readings(cell, self.unit)) > 1), "")
        if two_ways and not (expected == {self.mark} and (self.mark in two_ways or proven == {usual})):
            self.mark, self.doubted = ".", (self.sample.index(two_ways), two_ways.strip())

    def add(self, cells: Sequence[str]) -> None:
        numbers = self._numbers(cells, self.mark or ".")
        if self.dates is not None:
            self.dates += cells
        if self.few is not None and len(unseen := set(cells) - self.few.keys()) + len(self.few) > MOST_LABELS:
            self.few = None
        if self.few is not None:
            self.few |= {cell: self._code(cell) for cell in unseen}
            self.codes.extend(map(self.few.__getitem__, cells))
        elif others := np.flatnonzero(np.isnan(numbers)).tolist():
            codes = np.full(len(cells), NUMBER, np.int32)
            texts = [cells[row] for row in others]
            code_of = {text: self._code(text) for text in dict.fromkeys(texts)}
            codes[others] = [code_of[text] for text in texts]
            self._pad_codes()
            self.codes.frombytes(codes.tobytes())
        self.numbers.frombytes(numbers.tobytes())
        if self.doubted:
            self.with_comma.frombytes(self._numbers(cells, ",").tobytes())

    def column(self) -> Column:
        if self.texts:
            self._pad_codes()
        return Column(
            self.name,
            np.frombuffer(self.numbers),
            np.frombuffer(self.codes, np.int32) if self.texts else None,
            tuple(self.texts),
            "" if self.dates else self.unit,
            AmbiguousDecimals(*self.doubted, np.frombuffer(self.with_comma)) if self.doubted else None,
            Dates(self.dates) if self.dates else None,
        )

    def _numbers(self, cells: Sequence[str], mark: Mark) -> Floats:
        joined = "\0".join(cells)
        # Take a fast path for plain numbers, but not if float() would misread 1_000 or a stray decimal point.
        if "_" not in joined and (mark == "." or "." not in joined):
            with suppress(ValueError):
                plain = cells if mark == "." else joined.replace(",", ".").split("\0")
                numbers = np.array(plain, float)
                if len(numbers) == len(cells) and np.isfinite(numbers).all():
                    return numbers
        number_of = {cell: self._number(cell, mark) for cell in set(cells)}
        return np.array([number_of[cell] for cell in cells])

    def _number(self, cell: str, mark: Mark) -> float:
        number = to_number(cell, mark, self.unit)
        is_typo = abs(number) > self.ceiling and len(_readings(cell, self.unit)) > 1
        return math.nan if is_typo else number

    def _ceiling(self) -> float:
        """The largest plausible value. Among 1,5 and 2,25, the cell 3.142 is a typo, and not 3142."""
        readings = (_readings(cell, self.unit) for cell in self.filled)
        return TYPO_RATIO * max(abs(min(numbers)) for numbers in readings if len(numbers) == 1)

    def _code(self, text: str) -> int:
        text = text.strip()
        if len(self.texts) >= MAX_TEXTS and text not in self.texts:
            text = "" if is_blank(text) else DISCARDED_TEXT
        return self.texts.setdefault(text, len(self.texts))

    def _pad_codes(self) -> None:
        self.codes.extend(array("i", [NUMBER]) * (len(self.numbers) - len(self.codes)))
