"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from svmstudio.common.errors import Refusal
from svmstudio.common.wording import exact_text
from svmstudio.files.importing.column_reader import Row
from svmstudio.files.importing.table import MAX_BYTES, Table, check_shape
from svmstudio.files.importing.table_body import read_grid

# The library holds the whole rectangle around a sheet's values, at 32 bytes a cell.
MAX_SHEET_CELLS = 10_000_000
FILLED_CELL = re.compile(rb"""\sr=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>/]*>""")
# It also holds a copy of a text for every cell that repeats it.
MAX_SHEET_TEXT = 3 * MAX_BYTES
SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[\s/>]")
SHARED_TEXT_CELL = re.compile(rb"""\st=["']s["'][^<>]*>\s*<(?:\w+:)?v>\s*(\d{1,10})""")
ODS_ROW, ODS_CELL = re.compile(rb"<table:table-row[\s>]"), re.compile(rb"<table:(?:covered-)?table-cell")
ODS_REPEATS = re.compile(rb"""[^<>]*number-(?:rows|columns)-repeated=["'](\d{1,10})""")


def read(data: bytes) -> Table:
    """Read the first sheet that holds a table. Any further tables go into its `other_sheets`."""
    tables, refusals = [], []
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            for sheet in sorted(sheets, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible):
                try:
                    table = read_grid(_rows(workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)))
                    tables.append(replace(table, place="row", sheet=sheet.name))
                except Refusal as refusal:
                    refusals.append(refusal)
    except CalamineError as error:
        raise Refusal(f"It is not a workbook that can be read ({error}).") from None
    if not tables:
        raise refusals[0] if refusals else Refusal("It has no sheets.")
    tables = [table for table in tables if _has_points(table)] or tables[:1]
    tables.sort(key=lambda table: len(table) < 4 or len(table.columns) < 3)  # Cover sheets go last.
    return replace(tables[0], other_sheets=tuple(tables[1:]))


def check_extent(archive: zipfile.ZipFile) -> None:
    """Refuse a sheet that would make the library run out of memory, by a stray value or by repeated text."""
    names = archive.namelist()
    shared = b"".join(archive.read(name) for name in names if "sharedstrings" in name.lower())
    lengths = [*map(len, SHARED_TEXT.split(shared)[1:])]
    for name in names:
        text = 0
        if "sheet" in name.lower():
            content, rows, letters = archive.read(name), 0, set()
            for cell in FILLED_CELL.finditer(content):
                letters.add(cell[1])
                rows = max(rows, int(cell[2]))
            check_shape(rows, max(map(_column_number, letters), default=0), MAX_SHEET_CELLS)
            indices = map(int, SHARED_TEXT_CELL.findall(content))
            text = sum(lengths[index] for index in indices if index < len(lengths))
        elif name == "content.xml":
            text = _repeated_text(archive.read(name))
        if text > MAX_SHEET_TEXT:
            raise Refusal(
                f"Its cells hold more than the limit of {MAX_SHEET_TEXT // 1_000_000} MB of text. "
                "Delete the columns that you do not need."
            )


def _repeated_text(content: bytes) -> int:
    """About how long an OpenDocument's cells are, once its repeated rows and cells are written out."""

    def repeats(element: bytes) -> int:
        return int(found[1]) if (found := ODS_REPEATS.match(element)) else 1

    return sum(
        repeats(row) * sum(repeats(cell) * len(cell) for cell in ODS_CELL.split(row) if b"value-type" in cell)
        for row in ODS_ROW.split(content)[1:]
    )


def _has_points(table: Table) -> bool:
    return sum(bool(column.is_numeric or column.dates) for column in table.columns) >= 2


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters.upper()[::-1]))


def _rows(sheet: Any) -> Iterator[Row]:
    if sheet.start is None:
        return
    margin = [""] * sheet.start[1]  # Pad on the left, so that column numbers match the sheet.
    for number, cells in enumerate(sheet.iter_rows(preserve_errors=True), 1):
        yield number, margin + [_text(cell) for cell in cells]


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        text = exact_text(cell)
        # Add a fourth decimal, so that the point in 1.234 is never read as a thousands separator.
        return text + "0" if text[-4:-3] == "." and "e" not in text else text
    return str(getattr(cell, "value", cell))
