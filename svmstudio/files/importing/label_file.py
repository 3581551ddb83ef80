"""Adds the labels, or a regression's targets, from a second file to a table of points."""

from dataclasses import replace

import numpy as np

from svmstudio.common.arrays import Indices
from svmstudio.common.errors import Refusal
from svmstudio.common.wording import counted
from svmstudio.files.importing.column_reader import read_rows
from svmstudio.files.importing.column_roles import is_identifier
from svmstudio.files.importing.spelling import fold, listed, quoted
from svmstudio.files.importing.table import Column, Table


def with_labels(table: Table, labels: Table, wanted: str | None = None) -> Table:
    """`table` with one more column, which becomes its label. `wanted` chooses among several in `labels`."""
    if len(labels) == 1 < len(table):
        column = _column("", [each.text(0) for each in labels.columns])
    else:
        column = labels.columns[_label_index(table, labels, wanted)]
        if (order := _matching_rows(table, labels)) is not None:
            column = _column(column.name, [column.text(row) for row in order])
    if len(column.numbers) == len(table) + 1 and not column.name:
        heading, *cells = map(column.text, range(len(table) + 1))
        if heading not in cells and not np.isfinite(column.numbers[0]):  # Text can only be told by the count.
            column = _column(heading, cells)
    if len(column.numbers) != len(table):
        raise Refusal(
            f"{labels.name} has {counted(len(column.numbers), 'value')}, but {table.name} has "
            f"{counted(len(table), 'row')}. It needs one for each row."
        )
    if not column.name:
        named = any(each.name for each in table.columns) or len(table.columns) > 1
        column = replace(column, name=labels.name if named else "")
    return replace(table, columns=(*table.columns, column), label=len(table.columns))


def _label_index(table: Table, labels: Table, wanted: str | None) -> int:
    if wanted is not None:
        return labels.find(wanted)
    filled = [index for index, column in enumerate(labels.columns) if not column.blank.all()] or [0]
    shared = _shared_columns(table, labels)
    found = [index for index in filled if index not in shared and not is_identifier(labels, index)]
    if len(filled) == 1 or len(found) == 1:
        return (found or filled)[0]
    if len(filled) == 2 and (np.diff(labels.columns[filled[0]].numbers) == 1).all():
        return filled[1]
    titles = listed([labels.title(index) for index in found or filled])
    raise Refusal(f"{labels.name} has several columns: {titles}. Keep only one, or choose it with --label.")


def _shared_columns(table: Table, labels: Table) -> dict[int, Column]:
    """For each column of `labels` whose name is also in `table`, that column of `table`."""
    own = {fold(column.name): column for column in table.columns if column.name}
    return {i: own[fold(column.name)] for i, column in enumerate(labels.columns) if fold(column.name) in own}


def _matching_rows(table: Table, labels: Table) -> Indices | None:
    """Each point's row in `labels`, if both files have the same column of IDs."""
    for index, ids in _shared_columns(table, labels).items() if len(labels.columns) > 1 else ():
        row_of = {labels.columns[index].text(row): row for row in range(len(labels))}
        keys = [ids.text(row) for row in range(len(table))]
        if len(row_of) == len(labels):
            if absent := next((key for key in keys if key not in row_of), None):
                raise Refusal(f"{labels.name} has no row whose {ids.name} is {quoted(absent)}.")
            return np.array([row_of[key] for key in keys]) if all(keys) else None
        if keys != [labels.columns[index].text(row) for row in range(len(labels))]:
            raise Refusal(f"The rows of {labels.name} cannot be matched by {ids.name}. Join the two files.")
    return None


def _column(name: str, cells: list[str]) -> Column:
    return read_rows(((0, [cell]) for cell in cells), [name]).columns[0]
