"""Reads a table's data rows, and skips titles, comments, blank rows and totals."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, zip_longest

from svmstudio.common.errors import Refusal
from svmstudio.files.importing.column_reader import Row, read_rows
from svmstudio.files.importing.spelling import Mark, fold, is_blank, is_coordinate, looks_numeric
from svmstudio.files.importing.table import Table, check_shape
from svmstudio.files.importing.table_header import COMMENT, TableHeader, find_header

HEAD_ROWS = 300
HEAD_CELLS = 50_000
SUMMARY = re.compile(r"(grand )?(totals?|sum|summe|gesamt|mean|average|avg):?", re.IGNORECASE)
DIGIT_FIRST = re.compile(r"\s*[-+−]?[.,]?\d")
RULE = re.compile(r"[-=_*+:|~\s]*")


def read_grid(rows: Iterable[Row], usual_mark: Mark = ".", keeps_empty_cells: bool = True) -> Table:
    """`keeps_empty_cells` is False for space-separated text, where a short row is ambiguous."""
    rows = iter(rows)
    head = _head(rows)
    heading = find_header([cells for _, cells in head])
    remarks: list[str] = []
    body = _body(chain(head[heading.body :], rows), heading, keeps_empty_cells)
    table = read_rows(_without_summary(body, remarks), heading.names, usual_mark)
    units = heading.units[: len(table.columns)]
    flags = dict(enumerate(heading.flags[: len(table.columns)]))
    return replace(
        table,
        columns=tuple(replace(c, unit=unit or c.unit) for c, unit in zip_longest(table.columns, units)),
        label=next((index for index, flag in flags.items() if flag == "c"), None),
        ignored=frozenset(index for index, flag in flags.items() if flag not in ("", "c")),
        remarks=tuple(remarks),
    )


def _head(rows: Iterator[Row]) -> list[Row]:
    head, size = [], 0
    for line, cells in islice((row for row in rows if not _is_rule(row[1])), HEAD_ROWS):
        check_shape(0, len(cells))
        head.append((line, cells))
        size += len(cells)
        if size > HEAD_CELLS:
            break
    if not head:
        raise Refusal("It is empty.")
    return head


def _body(rows: Iterable[Row], heading: TableHeader, keeps_empty_cells: bool) -> Iterator[Row]:
    width, probe = len(heading.names), (heading.numeric or [0])[0]
    header = [fold(name) for name in heading.names if name]
    for row in rows:
        line, cells = row
        # This is the fast path, which nearly every row takes.
        is_data = len(cells) == width and cells[probe][-1:].isdecimal()
        if is_data and cells[0].lstrip()[:1] not in ("#", "%", "/"):
            yield row
            continue
        if _is_rule(cells) or _is_comment(cells, heading):
            continue
        if header and header == [fold(cell) for cell in cells if cell.strip()]:
            continue
        if _is_misshapen(cells, heading, keeps_empty_cells):
            raise Refusal(
                f"Line {line} does not have the {width} values of the other rows, but {len(cells)}."
            )
        yield line, cells[:width] + [""] * (width - len(cells))


def _is_misshapen(cells: list[str], heading: TableHeader, keeps_empty_cells: bool) -> bool:
    """Whether a row of data has cells that may have slipped into the wrong columns."""
    width = len(heading.names)
    if len(cells) == width or not any(map(DIGIT_FIRST.match, cells)):
        return False
    if len(cells) > width:
        return bool("".join(cells[width:]).strip())
    numbers = [cells[index] for index in heading.numeric if index < len(cells)]
    in_place = all(is_coordinate(cell) or is_blank(cell) for cell in numbers)
    is_footnote = not any(map(looks_numeric, cells)) and not DIGIT_FIRST.match(cells[0])
    is_footnote |= bool(SUMMARY.fullmatch(cells[0].strip()))
    return not (is_footnote or (keeps_empty_cells and in_place and numbers))


def _is_rule(cells: list[str]) -> bool:
    """An empty row, or a line drawn with dashes."""
    # Alone on its line, a + or a - is a label.
    return bool(RULE.fullmatch("".join(cells))) and cells not in (["+"], ["-"])


def _is_comment(cells: list[str], heading: TableHeader) -> bool:
    """Whether the row is a comment. A first cell such as #1 or %fat is data if the rest of the row is."""
    if not COMMENT.match(cells[0]):
        return False
    if 0 in heading.numeric or len(cells) != len(heading.names):
        return True
    return not any(is_coordinate(cells[index]) for index in heading.numeric)


def _without_summary(rows: Iterator[Row], remarks: list[str]) -> Iterator[Row]:
    """Drop a last row that starts with a word such as Total, unless earlier rows start with it too."""
    last = next(rows, None)
    if last is None:
        return
    starts: set[str] = set()
    for row in rows:
        if len(starts) < HEAD_ROWS:
            starts.add(last[1][0].strip())
        yield last
        last = row
    start = last[1][0].strip()
    if SUMMARY.fullmatch(start) and start not in starts:
        remarks.append(f"The closing {start} row is not data and was left out.")
    else:
        yield last
