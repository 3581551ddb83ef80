"""Picks a table's columns and classes, beside a live scatter of the points that they give."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QWidget

from svmstudio.app.document.lanes import Lane
from svmstudio.app.document.notices import describe_error
from svmstudio.app.files.importing.form import ImportForm
from svmstudio.app.files.importing.reading import Preview, Sheet, preview
from svmstudio.app.widgets.text import plain_label
from svmstudio.common.errors import Refusal
from svmstudio.common.wording import counted
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.files.importing.choice import Imported, doubt_about_decimals
from svmstudio.scene import Scene
from svmstudio.scene.edits import reason_to_standardize, standardized, with_model

Button = QDialogButtonBox.StandardButton
FORM_WIDTH = 310


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, sheets: tuple[Sheet, ...]) -> None:
        super().__init__(parent)
        self.imported: Imported | None = None
        """The scene for the current choice. It is None while it is computed, or if it is refused."""
        self.setWindowTitle(f"Import {sheets[0].table.name}")
        self.form = ImportForm(sheets)
        self.form.setFixedWidth(FORM_WIDTH)
        self.canvas = Canvas()
        self.canvas.set_layers({"legend"})
        self.message = plain_label()
        self.message.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        buttons = QDialogButtonBox(Button.Open | Button.Cancel)
        self.open_button = buttons.button(Button.Open)
        layout = QGridLayout(self)
        layout.setSpacing(14)
        layout.addWidget(self.form, 0, 0)
        layout.addWidget(self.canvas, 0, 1, 1, 2)
        layout.addWidget(self.message, 1, 0, 1, 2)
        layout.addWidget(buttons, 1, 2, Qt.AlignmentFlag.AlignBottom)
        layout.setColumnStretch(1, 1)
        layout.setRowStretch(0, 1)
        self.resize(940, 560)

        self._new_label = False
        self._lane = Lane("import", self)
        self._worker = self._lane.worker()
        self._worker.finished.connect(self._show)
        self._worker.failed.connect(self._show_error)
        self.form.changed.connect(self._refresh)
        self.form.standardize_box.toggled.connect(lambda: self._refresh(False))
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._refresh(new_label=True)

    def done(self, result: int) -> None:
        self._lane.close()
        super().done(result)

    def _refresh(self, new_label: bool) -> None:
        self.imported = None
        self.open_button.setEnabled(False)
        # Until the preview arrives, the class boxes still list the previous label column's classes.
        self._new_label |= new_label
        table, choice, afresh = self.form.sheet.table, self.form.choice(), self._new_label
        self._worker.submit(lambda progress: preview(table, choice, afresh))

    def _show(self, shown: Preview) -> None:
        self._new_label = False
        outcome = shown.outcome
        advised = isinstance(outcome, Imported) and bool(reason_to_standardize(outcome.scene))
        self.form.show_preview(shown, offer_standardize=advised)
        if isinstance(outcome, Refusal):
            self._show_error(outcome)
            return
        scene = standardized(outcome.scene, advised and self.form.standardize_box.isChecked())
        scene = with_model(scene, machine=self.form.machine())
        self.imported = replace(outcome, scene=scene)
        told = [f"{counted(len(scene), 'point')}.", *filter(None, [shown.doubt]), *outcome.remarks]
        if shown.choice.label is None and scene.machine.needs_labels:
            told.append("With no label they are all in one class: select some in the window and flip them.")
        told.append(doubt_about_decimals(self.form.sheet.table, shown.choice) or "")
        self._draw(scene, " ".join(told).strip())
        self.open_button.setEnabled(True)
        self.open_button.setDefault(True)

    def _show_error(self, error: Exception) -> None:
        self._draw(Scene(), describe_error(error))

    def _draw(self, scene: Scene, message: str) -> None:
        self.canvas.show_scene(scene)
        self.canvas.fit()
        self.message.setText(message)
