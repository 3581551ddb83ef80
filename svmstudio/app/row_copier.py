"""Copies rows of the points table to the clipboard, with every number in full."""

import numpy as np
from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from svmstudio.app.document import Document
from svmstudio.app.panels.point_rows import PointRows


class RowCopier(QObject):
    def __init__(self, document: Document, table: PointRows) -> None:
        super().__init__(document)
        self._document, self._table = document, table
        self._worker = document.chores.worker()
        self._worker.finished.connect(self._place)
        self._worker.failed.connect(document.report)

    def copy(self) -> None:
        """The selected rows or else all, in the table's order. What is not computed yet is left out."""
        from svmstudio.files.exports.points_table import table_text

        document, results = self._document, self._document.results
        count = len(document.scene)
        rows = self._table.order if len(self._table.order) == count else np.arange(count)
        if len(document.selection):
            rows = rows[np.isin(rows, document.selection)]
        scene, solution = document.scene, results.solution
        loo = results.loo
        self._worker.submit(lambda progress: table_text(scene, solution, loo, rows, delimiter="\t"))

    def _place(self, text: str) -> None:
        QGuiApplication.clipboard().setText(text)
