"""Copies rows of the points table to the clipboard, with every number in full."""

import csv
import io
from functools import partial

import numpy as np
from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from svmstudio.app.answers import Reading
from svmstudio.app.document import Document
from svmstudio.app.panels.point_columns import CLASS, COLUMNS
from svmstudio.app.panels.point_rows import PointRows
from svmstudio.arrays import Indices
from svmstudio.solver import Progress


class RowCopier(QObject):
    def __init__(self, document: Document, table: PointRows) -> None:
        super().__init__(document)
        self._document, self._table = document, table
        self._worker = document.chores.worker()
        self._worker.finished.connect(self._place)
        self._worker.failed.connect(document.report)

    def copy(self) -> None:
        """The selected rows or else all, in the table's order. What is not computed yet is left out."""
        document, results = self._document, self._document.results
        count = len(document.scene)
        rows = self._table.order if len(self._table.order) == count else np.arange(count)
        if len(document.selection):
            rows = rows[np.isin(rows, document.selection)]
        reading = Reading(
            document.scene, results.solution, results.review if results.loo else None, False, False
        )
        self._worker.submit(partial(_as_text, reading, rows))

    def _place(self, text: str) -> None:
        QGuiApplication.clipboard().setText(text)


def _as_text(reading: Reading, rows: Indices, progress: Progress) -> str:
    from svmstudio.files.exports.data import as_text_cell, class_cells

    scene, header, cells = reading.scene, [], []
    for column in COLUMNS:
        if (values := column.values(reading)) is not None:
            header.append(
                column.title if column.axis is None else as_text_cell(scene.axis_names[column.axis])
            )
            text = class_cells(scene).__getitem__ if column is CLASS else column.text
            cells.append(map(repr if values.dtype.kind == "f" else text, values[rows].tolist()))
    table = io.StringIO()
    writer = csv.writer(table, delimiter="\t", lineterminator="\n")
    writer.writerow(header)
    for row in zip(*cells, strict=True):  # Row by row, because `writerows` would hold the GIL throughout.
        progress(None)
        writer.writerow(row)
    return table.getvalue()
