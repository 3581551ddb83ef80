"""Weka's ARFF, and KEEL's variant of it.

SciPy's reader refuses KEEL's headers, text attributes and sparse rows, and cannot name a bad line.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from svmstudio.common.errors import Refusal
from svmstudio.files.importing.column_reader import Row, read_rows
from svmstudio.files.importing.formats.text import lines_of
from svmstudio.files.importing.spelling import fold, quoted, to_number
from svmstudio.files.importing.table import Table

DECLARATION = re.compile(r"^[ \t]*@attribute\s", re.IGNORECASE | re.MULTILINE)
QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*(\w*)\s*(.*)", re.IGNORECASE)
OUTPUT = re.compile(r"@outputs?\s+(\S+)", re.IGNORECASE)
TOKEN = re.compile(rf"{QUOTED}|%.*|[,{{}}]|[^\s,{{}}%]+")
SPECIAL = re.compile(r"""['"%{]""")
ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
JAVA_DATE_FIELDS = {
    "yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "M": "%m", "dd": "%d", "d": "%d",
    "HH": "%H", "H": "%H", "hh": "%I", "mm": "%M", "ss": "%S", "SSS": "%f", "a": "%p", "Z": "%z",
}  # fmt: skip


@dataclass(frozen=True)
class _Attribute:
    name: str
    values: dict[str, None] | None = None
    """The values of a nominal attribute, in order."""
    date_format: str = ""

    def cell(self, value: str, line: int) -> str:
        if self.date_format:
            with suppress(ValueError, re.error):
                return datetime.strptime(value, self.date_format).isoformat()
        if not value or self.values is None or value in self.values:
            return value
        for same in (to_number, fold):  # KEEL writes 1.0 for the value 1.
            if len(found := [each for each in self.values if same(each) == same(value)]) == 1:
                return found[0]
        raise Refusal(f"On line {line}, {self.name} is {quoted(value)}, which its @attribute line lacks.")


def recognises(text: str) -> bool:
    return bool(DECLARATION.search(text[:200_000].replace("\r", "\n")))


def read(text: str) -> Table:
    lines = enumerate(map(str.strip, lines_of(text)), 1)
    attributes: list[_Attribute] = []
    output = None
    for _, line in lines:
        if found := ATTRIBUTE.match(line):
            attributes.append(_attribute(*found.groups()))
        elif found := OUTPUT.match(line):
            output = found[1]
        elif line.lower().startswith("@data"):
            break
    else:
        raise Refusal("It declares ARFF attributes, but has no @data line.")
    if not attributes:
        raise Refusal("It declares no ARFF attributes above its @data line.")
    names = [attribute.name for attribute in attributes]
    weighted: list[int] = []
    table = read_rows(_rows(lines, attributes, weighted), names)
    labels = [index for index, name in enumerate(names) if name.lower() == "class" or name == output]
    columns = zip(table.columns, attributes, strict=True)
    return replace(
        table,
        columns=tuple(replace(column, declared=each.values is not None) for column, each in columns),
        label=labels[0] if labels else len(names) - 1 if attributes[-1].values else None,
        remarks=("The rows' weights are not used.",) if weighted else (),
    )


def _attribute(written_name: str, kind: str, details: str) -> _Attribute:
    name, tokens = _value(written_name), _tokens(details)
    if kind.lower() == "relational":
        raise Refusal(f"Its attribute {quoted(name)} is relational, so its rows are not single points.")
    if kind.lower() == "date" and tokens:
        fields = re.sub(r"'([^']*)'|([A-Za-z])\2*", _date_field, _value(" ".join(tokens)))
        return _Attribute(name, date_format=fields)
    if not kind and tokens[:1] == ["{"]:
        inside = tokens[1 : tokens.index("}") if "}" in tokens else None]
        return _Attribute(name, dict.fromkeys(map(_value, _separated(inside))))
    return _Attribute(name)


def _date_field(found: re.Match[str]) -> str:
    return found[1] or JAVA_DATE_FIELDS.get(found[0], found[0])


def _rows(
    lines: Iterator[tuple[int, str]], attributes: list[_Attribute], weighted: list[int]
) -> Iterator[Row]:
    """Yield each row's cells, with an empty one for a missing value. Add weighted lines to `weighted`."""
    width = len(attributes)
    checked = [(index, each) for index, each in enumerate(attributes) if each.values or each.date_format]
    zeros = [next(iter(each.values or ["0"])) for each in attributes]  # What a sparse row leaves out.
    for number, line in lines:
        if "," in line and not SPECIAL.search(line):  # This is the fast path, which most files take.
            cells = [cell.strip() for cell in line.split(",")]
            cells = [*map(_value, cells)] if "?" in line else cells
        elif tokens := _tokens(line):
            if len(tokens) > 3 and tokens[-3::2] == ["{", "}"]:
                weighted.append(number)
                del tokens[-4 if tokens[-4] == "," else -3 :]
            cells = (
                _dense(tokens, zeros, number) if tokens[:1] == ["{"] else [*map(_value, _separated(tokens))]
            )
        else:
            continue
        if len(cells) < width or any(cells[width:]):
            raise Refusal(f"Line {number} has {len(cells)} values for {width} attributes.")
        for index, attribute in checked:
            cells[index] = attribute.cell(cells[index], number)
        yield number, cells[:width]


def _dense(tokens: list[str], zeros: list[str], line: int) -> list[str]:
    row = zeros.copy()
    for entry in filter(None, _separated([*(token for token in tokens if token not in "{}"), ","])):
        index, _, value = entry.partition(" ")
        if not (value and index.isdecimal() and len(index) < 9 and int(index) < len(row)):
            raise Refusal(f"Line {line} has {quoted(entry)} where an attribute's index and value should be.")
        row[int(index)] = _value(value)
    return row


def _tokens(text: str) -> list[str]:
    return [token for token in TOKEN.findall(text) if token[0] != "%"]


def _separated(tokens: list[str]) -> list[str]:
    """Spaces separate values only on a line without commas, since people leave `red fox` unquoted."""
    if "," not in tokens:
        return tokens
    groups: list[list[str]] = [[]]
    for token in tokens:
        if token == ",":
            groups.append([])
        else:
            groups[-1].append(token)
    return [" ".join(group) for group in groups]


def _value(token: str) -> str:
    if token.startswith(("'", '"')) and token.endswith(token[0]):
        return re.sub(r"\\(.)", lambda found: ESCAPES.get(found[1], found[1]), token[1:-1]).strip()
    return "" if token == "?" else token
