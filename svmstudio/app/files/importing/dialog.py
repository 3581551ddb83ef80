"""Picks a table's columns and classes, beside a live scatter of the points that they give."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QWidget

from svmstudio.app.document.lanes import Lane
from svmstudio.app.document.notices import describe_error
from svmstudio.app.files import prompts
from svmstudio.app.files.importing.form import ImportForm
from svmstudio.app.files.importing.reading import Preview, Tables, labelled_from, modelled, preview
from svmstudio.app.widgets.text import plain_label
from svmstudio.common.errors import Refusal
from svmstudio.common.wording import counted
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.files.importing.choice import Choice, Imported
from svmstudio.scene import Scene

Button = QDialogButtonBox.StandardButton
FORM_WIDTH = 310


class ImportDialog(QDialog):
    def __init__(
        self, parent: QWidget, tables: Tables, earlier: Scene | None = None, in_place: bool = False
    ) -> None:
        """The data takes over the model of an `earlier` scene. `in_place` says that it is the same data."""
        super().__init__(parent)
        self.imported: Imported | None = None
        """The scene for the current choice. It is None while it is computed, or if it is refused."""
        self._earlier, self._choice = earlier, tables.sheet.choice
        self.setWindowTitle(f"{'Change the columns of' if in_place else 'Import'} {tables.sheet.table.name}")
        self.form = ImportForm(tables, earlier.model.machine if earlier else None)
        self.form.standardize_box.setChecked(not (in_place and earlier and earlier.model.scaling is None))
        self._in_place = in_place
        self.form.setFixedWidth(FORM_WIDTH)
        self.canvas = Canvas()
        self.canvas.set_layers({"legend"})
        self.message = plain_label()
        self.message.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        buttons = QDialogButtonBox(Button.Open | Button.Cancel)
        self.open_button = buttons.button(Button.Open)
        self.open_button.setText("Change" if in_place else self.open_button.text())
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
        self._label_reader = self._lane.worker()
        self._label_reader.finished.connect(self.form.replace_sheet)
        self._label_reader.failed.connect(lambda error: self.message.setText(describe_error(error)))
        self.form.labels_button.clicked.connect(self._ask_for_labels)
        self.form.sheet_box.currentIndexChanged.connect(self._label_reader.cancel)
        self.form.changed.connect(self._refresh)
        self.form.standardize_box.toggled.connect(lambda: self._refresh(False))
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._preview(tables.sheet.choice)

    def answer(self) -> Tables:
        """The file's tables, with the choice that was last shown."""
        return self.form.tables.with_sheet(replace(self.form.sheet, choice=self._choice))

    def done(self, result: int) -> None:
        self._lane.close()
        super().done(result)

    def _ask_for_labels(self) -> None:
        sheet = self.form.sheet
        if path := prompts.path_to_open(self, ["All files (*)"]):
            self._label_reader.submit(lambda _: labelled_from(sheet, path))

    def _refresh(self, new_label: bool) -> None:
        # Until the preview arrives, the class boxes still list the previous label column's classes.
        self._new_label |= new_label or not self.form.positive_box.count()
        self._preview(self.form.choice())

    def _preview(self, choice: Choice) -> None:
        self.imported = None
        self.open_button.setEnabled(False)
        table, afresh = self.form.sheet.table, self._new_label
        self._worker.submit(lambda _: preview(table, choice, afresh))

    def _show(self, shown: Preview) -> None:
        self._new_label, self._choice = False, shown.choice
        outcome, machine = shown.outcome, self.form.machine()
        if isinstance(outcome, Refusal):
            self.form.show_preview(shown, offer_standardize=False)
            self._show_error(outcome)
            return
        imported = modelled(outcome, self._earlier, machine)
        self.form.show_preview(shown, offer_standardize=imported.scene.model.scaling is not None)
        if not self.form.standardize_box.isChecked():
            imported = modelled(outcome, self._earlier, machine, standardize=False)
        self.imported, scene = imported, imported.scene
        told = [f"{counted(len(scene), 'point')}.", *filter(None, shown.doubts.values()), *imported.remarks]
        if shown.choice.label is None and scene.machine.needs_labels:
            told.append("With no label they are all in one class: select some in the window and flip them.")
        elif shown.choice.label is None and not (self.form.sheet.certain or self._in_place):
            told.append("If their labels are in a second file, press Labels from a File.")
        self._draw(scene, " ".join(told))
        self.open_button.setEnabled(True)
        self.open_button.setDefault(True)

    def _show_error(self, error: Exception) -> None:
        self._draw(Scene(), describe_error(error))

    def _draw(self, scene: Scene, message: str) -> None:
        self.canvas.show_scene(scene)
        self.canvas.fit()
        self.message.setText(message)
