"""Reads cells separated by tabs, semicolons, bars, commas or spaces, including Orange's .tab files."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from svmstudio.common.errors import Refusal
from svmstudio.files.importing.column_reader import Row
from svmstudio.files.importing.formats.text import lines_of
from svmstudio.files.importing.spelling import is_coordinate, looks_numeric
from svmstudio.files.importing.table import Table
from svmstudio.files.importing.table_body import read_grid

# Commas are tried last, because a file with semicolons and decimal commas also splits at its commas.
SEPARATORS = "\t;|,"
SAMPLE_LINES = 150
SAMPLE_CHARACTERS = 200_000
WIDE_GAP = re.compile(r"\s{2,}|\t")
TWO_NUMBERS = re.compile(r"[-+\d.]+[\s;|]+[-+\d.]+")
HASH_THEN_SPACE = re.compile(r"^([#%]+|//)\s+")


def read(text: str) -> Table:
    sample = list(islice(filter(str.strip, lines_of(text[:SAMPLE_CHARACTERS])), SAMPLE_LINES))
    scores = {
        separator: _regularity(_cells(line, separator) for line in sample)[0] for separator in SEPARATORS
    }
    by_gaps = [_regularity(map(split, sample)) for split in (_at_wide_gaps, _at_spaces)]
    spaced, width = max(by_gaps, key=lambda score: score[0])
    if not (spaced or any(scores.values())):
        return read_grid(_listed_rows(text, sample))
    if all(_has_spaced_decimal_commas(line) for line in sample[-3:]):
        scores[","] = 0
    # Spaces in titles and labels inflate the score for spaces, so another separator may score a bit lower.
    enough = 0.75 * max(spaced, *scores.values())
    separator = next((separator for separator, score in scores.items() if score >= enough > 0), None)
    if separator is None:
        return read_grid(_aligned_rows(text, width), keeps_empty_cells=False)
    rows = _separated_rows(lines_of(text), separator)
    if separator == "\t":
        rows = _without_doubled_tabs(rows, [_cells(line, separator) for line in sample])
    return read_grid(rows, "," if separator == ";" else ".")


def _listed_rows(text: str, sample: list[str]) -> Iterator[Row]:
    """Split a file with no two numbers on a line, such as a list of labels, whose names may hold spaces."""
    separator = next((each for each in SEPARATORS if all(each in line for line in sample[-3:])), None)
    if separator:
        return _separated_rows(lines_of(text), separator)
    if len(sample) == 1 or all(looks_numeric(line.split()[0].strip('"')) for line in sample[-3:]):
        return _aligned_rows(text, 0)
    return _separated_rows(lines_of(text), "\t")


def _without_doubled_tabs(rows: Iterable[Row], sample: list[list[str]]) -> Iterator[Row]:
    """Close the gaps in a row that is too long, if its values are just enough for a full row."""
    data = [cells for cells in sample if sum(map(is_coordinate, cells[:50])) >= 2]
    full = max(sum(map(bool, cells)) for cells in data)
    # A gap that is in the same place in every row is an empty column, which the header has too.
    shapes = Counter(tuple(map(bool, cells)) for cells in sample if sum(map(bool, cells)) == full)
    usual = min(shapes, key=len)
    for line, cells in rows:
        if len(cells) > len(usual) and len(filled := [cell for cell in cells if cell]) == full:
            yield line, [filled.pop(0) if has_value else "" for has_value in usual]
        else:
            yield line, cells


def _separated_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            following = 1 + reader.line_num
            if following - line > 1 and any(
                _contains_data_rows(cell, separator, len(cells)) for cell in cells
            ):
                raise csv.Error("a quotation mark is never closed")
            if cells:
                yield line, cells
            line = following
    except csv.Error as error:
        raise Refusal(f"Line {line} cannot be read: {error}. Check its quotation marks.") from None


def _contains_data_rows(cell: str, separator: str, width: int) -> bool:
    """Whether a cell that runs over several lines has taken in rows of data."""
    return any(
        len(cells := line.split(separator)) >= width and sum(map(looks_numeric, cells)) >= 2
        for line in cell.split("\n")[1:]
    )


def _cells(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line.strip("\n")], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return []


def _regularity(rows: Iterable[list[str]]) -> tuple[float, int]:
    """How many of `rows` split well into one common width, and that width."""
    widths: defaultdict[int, float] = defaultdict(float)
    for cells in rows:
        words = [cell.strip() for cell in cells[:50] if not is_coordinate(cell) or cell.endswith(",")]
        if len(cells[:50]) - len(words) >= 2:
            # Two numbers in one cell point to another separator, though they may be a date and a time.
            widths[len(cells)] += 0.25 if any(map(TWO_NUMBERS.fullmatch, words)) else 1
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _has_spaced_decimal_commas(line: str) -> bool:
    """Whether the line is like "65,5 170,2 m", where a split at commas would find the number 5 170."""
    return sum("," in word[:-1] and looks_numeric(word) for word in line.split()[:50]) >= 2


def _at_spaces(line: str) -> list[str]:
    return _cells(line.strip().replace("\t", " "), " ") if '"' in line else line.split()


def _at_wide_gaps(line: str) -> list[str]:
    return [cell.strip('"') for cell in WIDE_GAP.split(line.strip())]


def _aligned_rows(text: str, width: int) -> Iterator[Row]:
    for number, line in enumerate(lines_of(text), 1):
        if line[0] in "#%/":
            line = HASH_THEN_SPACE.sub(r"\1", line)
        cells = _at_spaces(line)
        if len(cells) > width and len(wide := _at_wide_gaps(line)) == width:
            cells = wide
        if cells:
            yield number, cells
