"""Turns a table that has a column for each point, as MATLAB courses often store them."""

from dataclasses import replace

from svmstudio.common.errors import Refusal
from svmstudio.files.importing.column_roles import COORDINATE
from svmstudio.files.importing.spelling import fold
from svmstudio.files.importing.table import MAX_COLUMNS, Table, is_on_its_side
from svmstudio.files.importing.table_body import read_grid

MOST_CELLS = 1_000_000


def has_points_in_columns(table: Table) -> bool:
    """Whether it is a few long rows, under no header that names each column."""
    if table.label is not None or not is_on_its_side(len(table), len(table.columns)):
        return False
    names = [column.name for column in table.columns[1:]]
    row_names = [fold(table.columns[0].text(row)) for row in range(2)]
    return 2 * len(set(names)) <= len(names) + 1 or all(map(COORDINATE.fullmatch, row_names))


def can_transpose(table: Table) -> bool:
    return len(table) <= MAX_COLUMNS and len(table) * len(table.columns) <= MOST_CELLS


def transposed(table: Table) -> Table:
    if not can_transpose(table):
        raise Refusal(f"{table.name} is too large to transpose. Save it with a row for each point.")
    named = any(column.name for column in table.columns)
    rows = (
        (number, [column.name] * named + [column.text(row) for row in range(len(table))])
        for number, column in enumerate(table.columns, 1)
    )
    remark = "Read each column of the file as one point."
    turned = read_grid(rows)
    return replace(
        turned, place="column", name=table.name, sheet=table.sheet, remarks=(*table.remarks, remark)
    )
