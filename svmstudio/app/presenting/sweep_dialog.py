"""The dialog that sets a sweep up, then plays or exports it."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QProgressBar,
    QVBoxLayout,
    QWidget,
)

from svmstudio.analysis.parameters import Sweep
from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Lane
from svmstudio.app.document.notices import describe_error
from svmstudio.app.files.prompts import offer_to_write
from svmstudio.app.presenting.sweep_form import SweepForm
from svmstudio.app.widgets.styling import remembered_theme
from svmstudio.app.widgets.text import plain_label
from svmstudio.common.errors import Refusal
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.export.animation import Animation
from svmstudio.figure.export.sweep_export import Still, SweepExport
from svmstudio.figure.export.web_page import WebPage

POLL_MS = 60
WIDTH = 380


class SweepDialog(QDialog):
    chosen = Signal(object)
    play_wanted = Signal()

    def __init__(self, document: Document, sweep: Sweep, parent: QWidget, page: bool = False) -> None:
        """For a web `page` the dialog only saves, and leaves out what only an animation needs."""
        super().__init__(parent)
        self.setWindowTitle("Export Web Page" if page else "Animate")
        self._document = document
        self._kind = WebPage if page else Animation
        self._export: SweepExport[Any] | None = None
        self._canvas = Canvas(self)
        self._canvas.hide()
        self.form = SweepForm(document.scene.model, sweep, page)
        self.message = plain_label()
        self.message.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Progress")
        self.progress.hide()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.save_button = buttons.addButton("&Save…", QDialogButtonBox.ButtonRole.ActionRole)
        self.play_button = buttons.addButton("&Play", QDialogButtonBox.ButtonRole.AcceptRole)
        self.play_button.setVisible(not page)
        (self.save_button if page else self.play_button).setDefault(True)
        column = QVBoxLayout(self)
        for part in (self.form, self.message, self.progress, buttons):
            column.addWidget(part)
        self.setMinimumWidth(WIDTH)

        # The lane has no parent, because it must outlive the dialog until its job has stopped.
        self._lane = Lane("animation")
        self._worker = self._lane.worker()
        self._worker.finished.connect(self._lay_out)
        self._worker.failed.connect(self._report)
        self._poll = QTimer(self, interval=POLL_MS)
        self._poll.timeout.connect(self._show_progress)
        buttons.accepted.connect(self._play)
        buttons.rejected.connect(self.reject)
        self.save_button.clicked.connect(self._choose_file)

    def save(self, path: Path) -> None:
        """Write the animation or the page, then close."""
        try:
            if self._document.results.answer_hidden:
                raise Refusal("The answer is hidden, and the file would give it away. Show it first.")
            export = self._kind(
                self._document.scene, self.form.sweep(), self.form.options(remembered_theme()), path
            )
            # The file chooser has asked only about the name without a number.
            if taken := [each for each in export.paths if each != path and each.exists()]:
                raise Refusal(f"{taken[0].name} is already there. Choose another name or folder.")
        except Refusal as refusal:
            self._report(refusal)
            return
        self._export = export
        self._show_busy(True)
        self._worker.submit(partial(export.advance, None))

    def done(self, result: int) -> None:
        self._lane.close_later()
        super().done(result)

    def _take_sweep(self) -> bool:
        try:
            self.chosen.emit(self.form.sweep())
        except Refusal as refusal:
            self._report(refusal)
            return False
        return True

    def _play(self) -> None:
        if self._take_sweep():
            self.accept()
            self.play_wanted.emit()

    def _choose_file(self) -> None:
        if not self._take_sweep():
            return
        extension, folder = self.form.format.currentData(), (self._document.path or Path()).parent
        offer_to_write(
            self, "Export", self.form.format.currentText(), folder / f"sweep.{extension}", self.save
        )

    def _lay_out(self, still: Still | None) -> None:
        export = self._export
        assert export is not None
        if still:
            self._worker.submit(partial(export.advance, export.lay_out(still, self._canvas)))
            return
        names = " to ".join(dict.fromkeys((export.paths[0].name, export.paths[-1].name)))
        self._document.notify(f"Exported {names}. {export.remark()}".strip())
        self.accept()

    def _show_progress(self) -> None:
        if export := self._export:
            drawn = export.drawn
            self.message.setText(
                f"Drawing frame {drawn + 1} of {export.count}…" if drawn < export.count else "Writing…"
            )
            self.progress.setValue(max(self.progress.value(), round(100 * (self._worker.share or 0))))

    def _report(self, error: Exception) -> None:
        self._show_busy(False)
        self.message.setText(describe_error(error))

    def _show_busy(self, busy: bool) -> None:
        self.progress.reset()
        self.progress.setVisible(busy)
        for control in (self.form, self.save_button, self.play_button):
            control.setEnabled(not busy)
        if busy:
            self._poll.start()
        else:
            self._poll.stop()
