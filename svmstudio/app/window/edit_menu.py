"""The Edit menu."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication, QKeySequence

from svmstudio.app.document.document import Document
from svmstudio.app.panels.point_rows import PointRows
from svmstudio.app.stage.tools import ARROWS, MouseTools
from svmstudio.app.widgets.actions import Action, Entry, Submenu
from svmstudio.scene.edits import clear_points, delete_points, flip_points


class RowCopier(QObject):
    def __init__(self, document: Document, table: PointRows) -> None:
        super().__init__(document)
        self._document, self._table = document, table
        self._worker = document.chores.worker()
        self._worker.finished.connect(self._place)
        self._worker.failed.connect(document.report)

    def copy(self) -> None:
        """Copy the selected rows, or all rows, in the table's order. Values not yet computed are left out."""
        from svmstudio.files.exports.points_table import table_text

        document, results = self._document, self._document.results
        count = len(document.scene)
        # A table that is off the screen keeps its last order, which may be that of a now hidden α.
        in_order = len(self._table.order) == count and not results.answer_hidden
        rows = self._table.order if in_order else np.arange(count)
        if len(document.selection):
            rows = rows[np.isin(rows, document.selection)]
        scene, solution = document.scene, results.solution
        loo = results.loo
        self._worker.submit(lambda progress: table_text(scene, solution, loo, rows, delimiter="\t"))

    def _place(self, text: str) -> None:
        QGuiApplication.clipboard().setText(text)


Standard = QKeySequence.StandardKey


def entries(document: Document, tools: MouseTools, copier: RowCopier) -> Iterator[Entry]:
    def selected() -> bool:
        return len(document.selection) > 0

    def select_all() -> None:
        document.select(range(len(document.scene)))

    def select_support() -> None:
        if solution := document.results.solution:
            document.select(solution.support)

    def flip() -> None:
        document.edit("Flip Class", partial(flip_points, indices=document.selection))

    def delete() -> None:
        if tools.annotator.picked:
            tools.delete_annotation()
        else:
            document.edit("Delete", partial(delete_points, indices=document.selection))

    def deletable() -> bool:
        return selected() or tools.annotator.picked is not None

    yield Action(
        "undo",
        "Edit",
        lambda: f"&Undo {document.undo_label or ''}".strip(),
        document.undo,
        Standard.Undo,
        "Take back the last change",
        enabled=lambda: document.undo_label is not None,
    )
    yield Action(
        "redo",
        "Edit",
        lambda: f"&Redo {document.redo_label or ''}".strip(),
        document.redo,
        ("Ctrl+Shift+Z", "Ctrl+Y"),
        "Make the change again",
        enabled=lambda: document.redo_label is not None,
    )
    tip = "Copy the selected points, or all of them, as rows for a spreadsheet"
    yield Action("copy", "Edit", "&Copy Rows", copier.copy, "Ctrl+C", tip, section=1)
    yield Action("select_all", "Edit", "Select &All", select_all, "Ctrl+A", section=2)
    yield Action(
        "select_support", "Edit", "Select &Support Vectors", select_support, "Ctrl+Shift+A", section=2
    )
    yield Action("select_none", "Edit", "Select &None", tools.escape, "Esc", section=2)
    yield Action(
        "flip",
        "Edit",
        lambda: "&Flip Class" if len(document.scene.class_names) == 2 else "&Flip to Next Class",
        flip,
        "F",
        section=3,
        enabled=selected,
        visible=lambda: document.scene.kind.labelled,
    )
    yield Action("delete", "Edit", "&Delete", delete, ("Del", "Backspace"), section=3, enabled=deletable)
    yield Submenu("nudge", "Edit", "Nud&ge", section=3)
    for key, direction in ARROWS.items():
        # The canvas handles the arrows itself, so that sliders and the table keep theirs.
        name = QKeySequence(key).toString()
        run = partial(tools.nudge, direction)
        yield Action(f"nudge_{name.lower()}", "nudge", f"{name} (arrow key)", run, enabled=selected)
    clear = partial(document.edit, "Clear Points", clear_points)
    yield Action(
        "clear",
        "Edit",
        "C&lear Points",
        clear,
        "Ctrl+Del",
        section=4,
        enabled=lambda: len(document.scene) > 0,
    )
