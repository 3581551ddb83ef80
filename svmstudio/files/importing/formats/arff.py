"""Weka's ARFF, and KEEL's variant of it.

SciPy's reader refuses KEEL's headers, text attributes and sparse rows, and cannot name a bad line.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from svmstudio.common.errors import Refusal
from svmstudio.files.importing.column_reader import Row, read_rows
from svmstudio.files.importing.formats.delimited import separated_rows
from svmstudio.files.importing.formats.text import lines_of
from svmstudio.files.importing.spelling import quoted
from svmstudio.files.importing.table import Table

DECLARATION = re.compile(r"^[ \t]*@attribute\s", re.IGNORECASE | re.MULTILINE)
ATTRIBUTE = re.compile(r"""@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(\{[^,}]*)?""", re.IGNORECASE)
OUTPUT = re.compile(r"@outputs?\s+(\S+)", re.IGNORECASE)


def recognises(text: str) -> bool:
    return bool(DECLARATION.search(text[:200_000].replace("\r", "\n")))


def read(text: str) -> Table:
    lines = (line.strip() + "\n" for line in lines_of(text))
    names: list[str] = []
    zeros: list[str] = []  # What a sparse row means by leaving a value out.
    label = None
    for number, line in enumerate(lines, 1):  # noqa: B007
        if found := ATTRIBUTE.match(line):
            label = len(names) if found[2] else None
            names.append(_unquoted(found[1]))
            zeros.append(_unquoted(found[2][1:]) if found[2] else "0")
        elif (found := OUTPUT.match(line)) and found[1] in names:
            label = names.index(found[1])
        elif line.lower().startswith("@data"):
            break
    else:
        raise Refusal("It declares ARFF attributes, but has no @data line.")
    body = ("\n" if line.startswith("%") else line for line in lines)
    start = []
    for line in body:
        start.append(line)
        if line.strip():
            break
    separator = (
        "," if not start or "," in start[-1] or "{" in start[-1] else "\t" if "\t" in start[-1] else " "
    )
    quote = '"' if re.search(r'[,\n]\s?"', text) else "'"
    rows = separated_rows(chain(start, body), separator, number + 1, quotechar=quote, escapechar="\\")
    named_class = next((index for index, name in enumerate(names) if name.lower() == "class"), label)
    return replace(read_rows(_full_rows(rows, zeros), names), label=named_class)


def _full_rows(rows: Iterable[Row], zeros: list[str]) -> Iterator[Row]:
    for line, cells in rows:
        if not any(cells):
            continue
        if len(cells) > 1 and cells[-1].startswith("{"):  # The row's weight.
            cells.pop()
        if cells[0].startswith("{"):
            cells = _dense(cells, zeros, line)
        if len(cells) < len(zeros) or any(cells[len(zeros) :]):
            raise Refusal(f"Line {line} has {len(cells)} values for {len(zeros)} attributes.")
        yield line, cells[: len(zeros)]


def _dense(cells: list[str], zeros: list[str], line: int) -> list[str]:
    row = zeros.copy()
    for cell in filter(None, (cell.strip("{} ") for cell in cells)):
        index, _, value = cell.partition(" ")
        if not (index.isdecimal() and len(index) < 9 and int(index) < len(row)):
            raise Refusal(f"Line {line} has {quoted(cell)} where an attribute's index and value should be.")
        row[int(index)] = _unquoted(value)
    return row


def _unquoted(text: str) -> str:
    return text.strip().strip("'\"")
