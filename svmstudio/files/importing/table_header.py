"""Finds where the data begins in a sheet or a text file, and what the rows above it say."""

import re
from collections import Counter
from dataclasses import dataclass

from svmstudio.common.dates import looks_like_date
from svmstudio.files.importing.spelling import is_blank, looks_numeric

# "#N/A" and "#DIV/0!" are cells that a spreadsheet wrote, and "#ff8800" is a colour.
COMMENT = re.compile(r"\s*(#(?!N/A|[A-Z/0]+[!?]|(?=0|\d*[a-fA-F])(?:[\da-fA-F]{3}){1,2}$)|%|//)+\s*")
UNIT = re.compile(
    r"[(\[].*[)\]]|[-–%$€£°]|°[CF]|([kcmµμn]?[mgslVAW]|mol|min|h|K|k?Hz|k?Pa|in|ft|lbs?)(/\w+)?|"
    r"years?|days?|units?|deg(rees)?|USD|EUR"
)
# A negative number such as (1.5) or 1.5- is refused later, but must not make its row pass for a header.
ACCOUNTING = re.compile(r"^(\(\d+[.,][\d.,]+\)|\d[\d.,]*-)$")
ORANGE_NUMBERS = ("c", "continuous", "numeric")
ORANGE_FLAG = re.compile(r"(c(?:lass)?|m(?:eta)?|i(?:gnore)?|w(?:eight)?)(?: |$)")
ORANGE_LETTERS = re.compile(r"[cmi]?[CDST]|[CDST]?[cmi]")
ORANGE_TYPE = re.compile(r"[cdst]|continuous|numeric|discrete|categorical|string|text|time")
ORANGE_PREFIX = re.compile(r"([cmi]?[CDST]|[CDST]?[cmi])#(?=.)")


@dataclass(frozen=True)
class TableHeader:
    body: int
    """The index of the first row of data."""
    names: list[str]
    numeric: list[int]
    """The columns that hold mostly numbers."""
    units: list[str]
    flags: list[str]
    """Orange's role for each column, by its first letter."""


def find_header(rows: list[list[str]]) -> TableHeader:
    """Find the column names and the start of the data in a table's first rows, which are not empty."""
    trimmed = [[ACCOUNTING.sub("-0.5", cell) for cell in _trim(row)] for row in rows]
    data = _with_two_numbers(trimmed)
    if 2 * len(data) < len(trimmed):  # Dates may be a coordinate, so they now count as numbers.
        undated = [["0.5" if looks_like_date(cell) else cell for cell in row] for row in trimmed]
        if len(_with_two_numbers(undated)) > 2 * len(data):
            trimmed, data = undated, _with_two_numbers(undated)
    data = [row for row in data if not COMMENT.match(row[0])] or data
    if not data:
        return _list_header(trimmed)
    width = max(Counter(map(len, data)).items(), key=lambda item: item[::-1])[0]
    data = [row for row in data if len(row) == width]
    numeric = [
        index
        for index, cells in enumerate(zip(*data, strict=True))
        if 2 * sum(map(looks_numeric, cells)) > sum(not is_blank(cell) for cell in cells)
    ]
    first = trimmed.index(next((row for row in data if not _words(row, numeric)), data[0]))
    if _numbers_the_columns(data):
        return TableHeader(
            first + 1, _fitted(["" if c.isdecimal() else c for c in data[0]], width), numeric, [], []
        )
    above = [_uncommented(row) for row in trimmed[:first]]
    comments = [row != cut for row, cut in zip(above, trimmed, strict=False)]
    values = {pair for row in data for pair in enumerate(row) if not is_blank(pair[1])}
    familiar = [not values.isdisjoint(enumerate(row)) for row in above]
    header = _header_row(above, numeric, width, comments, familiar)
    stated = Counter(len(row) for row, cut in zip(rows, trimmed, strict=True) if len(cut) == width)
    full_width = max(width, stated.most_common(1)[0][0])
    if header is None:
        # A first row with a missing or invalid cell is still data, and not a title.
        for index in reversed(range(first)):
            if len(rows[index]) >= width and _is_damaged_row(trimmed[index], numeric):
                first = index
            elif not comments[index]:
                break
        return TableHeader(first, [""] * full_width, numeric, [], [])
    names = above[header]
    if len(names) == width - 1 and _names_the_rows([row[0] for row in data]):
        names = ["", *names]
    if (
        header + 1 < first
        and familiar[header + 1]
        and not _is_type_row(above[header + 1])
        and not _is_role_row(above[header + 1])
    ):
        above = above[: header + 1]  # A faulty row of data is not a row of units.
    return _with_notes(above, header + 1, _fitted(names, max(full_width, len(names))), numeric)


def _with_two_numbers(rows: list[list[str]]) -> list[list[str]]:
    return [row for row in rows if sum(map(looks_numeric, row)) >= 2]


def _list_header(rows: list[list[str]]) -> TableHeader:
    """The header of a table that is not one of points, such as a list of labels."""
    first = next((index for index, row in enumerate(rows) if not COMMENT.match(row[0])), 0)
    top, *below = rows[first:]
    width = max(map(len, rows[first:]))
    filled = [[row[i] for row in below if i < len(row) and not is_blank(row[i])] for i in range(width)]
    numeric = [i for i, cells in enumerate(filled) if 2 * sum(map(looks_numeric, cells)) > len(cells)]
    # Two columns of words have a header if it is all new. One column's is known only by counting the points.
    is_new = width > 1 and all(name not in cells for name, cells in zip(top, filled, strict=False))
    if _words(top, numeric) or (is_new and below and not any(map(looks_numeric, top))):
        return TableHeader(first + 1, _fitted(top, width), numeric, [], [])
    return TableHeader(first, [""] * width, numeric, [], [])


def _header_row(
    above: list[list[str]], numeric: list[int], width: int, comments: list[bool], familiar: list[bool]
) -> int | None:
    """Find the row that names the most columns. A tie goes to the row nearest to the data.

    A `familiar` row shares a value with the data, so it is more likely to be a faulty data row.
    """
    scores: dict[int, tuple[int, ...]] = {}
    for index, row in enumerate(above):
        words = [cell for cell in _at(row, numeric) if cell and not looks_numeric(cell)]
        heads_an_index = not row[0] and len(row) == width > 2 and all(row[1:])
        too_few = len(row) < width - 1 or len(words) < 2 - heads_an_index or 2 * len(words) < len(numeric)
        if too_few or all(map(is_blank, words)):
            continue
        if comments[index] and len(row) != width:
            continue
        is_note = _is_type_row(row) or _is_role_row(row) or all(map(UNIT.fullmatch, words))
        if not (is_note and scores):
            named = len({cell for cell in row[:width] if cell})
            scores[index] = (not comments[index], not familiar[index], len(row) <= width, named, index)
    return max(scores, key=scores.__getitem__, default=None)


def _with_notes(above: list[list[str]], body: int, names: list[str], numeric: list[int]) -> TableHeader:
    """Read the rows below the column names: a row of units, or Orange's rows of types and roles."""
    units: list[str] = []
    flags = [found[1].strip("CDST") if (found := ORANGE_PREFIX.match(name)) else "" for name in names]
    names = [
        _without_apostrophe(name[found.end() :] if (found := ORANGE_PREFIX.match(name)) else name)
        for name in names
    ]
    typed = body < len(above) and _is_type_row(above[body])
    if typed:  # In a header of two rows, the letters of a type and a role share a cell, as in cD.
        lettered = [ORANGE_LETTERS.fullmatch(cell) and cell != "c" for cell in above[body]]
        if any(lettered):
            flags = [cell.strip("CDST")[:1] if ORANGE_LETTERS.fullmatch(cell) else "" for cell in above[body]]
        body += 1
    if body < len(above) and (
        _is_role_row(above[body]) or (typed and not any(map(looks_numeric, above[body])))
    ):
        flags = [cell[0] if ORANGE_FLAG.match(cell) else "" for cell in above[body]]
        body += 1
    elif body < len(above) and not typed:
        cells = _at(above[body], numeric)
        if not any(map(looks_numeric, cells)) and not all(map(is_blank, cells)) and len(above[body]) > 1:
            units = ["" if is_blank(cell) else cell.strip("()[]") for cell in above[body]]
            body += 1
    return TableHeader(body, names, numeric, units, flags)


def _is_type_row(row: list[str]) -> bool:
    """Orange's second row, which gives each column's type. It may leave some out."""
    cells = [cell for cell in row if cell]
    if sum(cell in ORANGE_NUMBERS for cell in cells) >= 2 or "continuous" in cells:
        return True
    are_types = all(ORANGE_TYPE.fullmatch(cell) or ORANGE_LETTERS.fullmatch(cell) for cell in cells)
    are_units = {*cells} <= {"m", "s", "t", "c", "i", "mS", "mT"}
    return bool(cells) and are_types and not are_units


def _is_role_row(row: list[str]) -> bool:
    """Orange's third row. Metres are also m, so that letter alone does not make one."""
    cells = [cell for cell in row if cell]
    return len(row) > 1 and {*cells} != {"m"} and bool(cells) and all(map(ORANGE_FLAG.match, cells))


def _is_damaged_row(row: list[str], numeric: list[int]) -> bool:
    numbers, words = sum(map(looks_numeric, _at(row, numeric))), _words(row, numeric)
    is_setting = len(row) <= 2 and not looks_numeric(row[0])
    return not COMMENT.match(row[0]) and ((numbers > 0 and not is_setting) or (not words and len(row) > 2))


def _numbers_the_columns(data: list[list[str]]) -> bool:
    """Whether the first row is the 0, 1, … with which pandas heads columns that have no names."""
    top, below = data[0], data[1:]
    has_index = top[0] == ""
    if top[has_index:][:2] != ["0", "1"] or len(below) < 4:
        return False
    if has_index:
        return _names_the_rows([row[0] for row in below])
    return all(row[-1] != top[-1] and not (row[0].isdecimal() and row[1].isdecimal()) for row in below)


def _names_the_rows(cells: list[str]) -> bool:
    """Whether these could be R's row names, which have no heading of their own."""
    return len(set(cells)) == len(cells) and all(c.isdecimal() or not looks_numeric(c) for c in cells)


def _trim(row: list[str]) -> list[str]:
    cells = [cell.strip() for cell in row]
    while len(cells) > 1 and not cells[-1]:
        cells.pop()
    return cells


def _uncommented(row: list[str]) -> list[str]:
    """Remove a leading comment sign, because NumPy writes the header as a comment."""
    found = COMMENT.match(row[0])
    return [row[0][found.end() :], *row[1:]] if found and found.end() < len(row[0]) else row


def _without_apostrophe(name: str) -> str:
    """Remove the apostrophe that tells a spreadsheet to keep a cell as text."""
    return name[1:].removesuffix("'") if name.startswith("'") else name


def _words(row: list[str], numeric: list[int]) -> int:
    """How many cells hold text where a number belongs."""
    return sum(not (is_blank(cell) or looks_numeric(cell)) for cell in _at(row, numeric))


def _at(row: list[str], columns: list[int]) -> list[str]:
    return [row[index] for index in columns if index < len(row)]


def _fitted(names: list[str], width: int) -> list[str]:
    return names + [""] * (width - len(names))
