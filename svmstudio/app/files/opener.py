"""Reads files and pasted text off the GUI thread, and asks about columns only where it must."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Worker
from svmstudio.app.document.notices import Notice, Remedy
from svmstudio.app.files import recent
from svmstudio.app.files.column_changer import ColumnChanger
from svmstudio.common.errors import Refusal
from svmstudio.scene import Scene
from svmstudio.scene.edits import with_test

if TYPE_CHECKING:
    from svmstudio.app.files.importing.dialog import ImportDialog
    from svmstudio.app.files.importing.reading import OpenedFile, Tables
    from svmstudio.files.importing.choice import Imported
    from svmstudio.files.importing.table import Table

PATIENCE_MS = 300


class Opener(QObject):
    settled = Signal()
    """An attempt to open something has ended, whether or not it succeeded."""
    lesson_read = Signal(object, object)
    """A lesson file was read. The signal carries the lesson and its path."""

    def __init__(self, window: QWidget, document: Document, may_discard: Callable[[], bool]) -> None:
        super().__init__(window)
        self.dialog: ImportDialog | None = None
        self._window, self._document, self._may_discard = window, document, may_discard
        self.columns = ColumnChanger(window, document)
        self._path: Path | None = None
        self._earlier: Scene | None = None
        """The scene whose model pasted data takes over."""
        self._waiting_notice: Notice | None = None
        self._worker = self._new_worker()
        self._patience = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self._patience.timeout.connect(self._say_reading)

    def open(self, path: Path) -> None:
        self._read(path.absolute())

    def paste(self, text: str) -> None:
        self._read(text)

    def cancel(self) -> None:
        self._worker.cancel()
        self._stop_waiting()

    def _new_worker(self) -> Worker:
        worker = self._document.chores.worker()
        worker.finished.connect(self._on_read)
        worker.failed.connect(self._on_failed)
        return worker

    def _read(self, source: Path | str) -> None:
        def job(progress: object) -> "OpenedFile":
            from svmstudio.app.files.importing.reading import read

            return read(source, earlier)

        if self.dialog:
            self.dialog.reject()
        self._path = source if isinstance(source, Path) else None
        earlier = self._earlier = None if self._path else self._document.scene
        if self._worker.occupied:  # A parser cannot be interrupted, and this file should not wait for it.
            self._worker.cancel()
            self._worker = self._new_worker()
        self._worker.submit(job)
        self._patience.start()

    def _say_reading(self) -> None:
        name = self._path.name if self._path else "the pasted text"
        self._document.notify(f"Reading {name}…", Remedy("Cancel", self.cancel), sticky=True)
        self._waiting_notice = self._document.notice

    def _stop_waiting(self) -> None:
        self._patience.stop()
        if self._waiting_notice and self._waiting_notice is self._document.notice:
            self._document.dismiss_notice()

    def _on_failed(self, error: Exception) -> None:
        self._stop_waiting()
        self._document.report(error)
        self.settled.emit()

    def _on_read(self, reading: "OpenedFile") -> None:
        self._stop_waiting()
        if reading.lesson and self._path:
            recent.add(self._path)
            self.lesson_read.emit(reading.lesson, self._path)
            self.settled.emit()
            return
        if reading.imported:
            self._show(reading.imported, reading.tables, reading.is_scene_file)
        elif reading.tables:
            self._ask(reading.tables)

    def _ask(self, tables: "Tables") -> None:
        from svmstudio.app.files.importing.dialog import ImportDialog

        self.dialog = ImportDialog(self._window, tables, self._earlier)
        self.dialog.finished.connect(self._on_answered)
        self.dialog.open()

    def _on_answered(self, accepted: int) -> None:
        dialog, self.dialog = self.dialog, None
        if dialog:
            dialog.deleteLater()
        if dialog and accepted and dialog.imported:
            self._show(dialog.imported, dialog.answer(), is_scene_file=False)
        else:
            self.settled.emit()

    def _show(self, imported: "Imported", tables: "Tables | None", is_scene_file: bool) -> None:
        document, path, scene = self._document, self._path, imported.scene
        if path is None:
            # Pasting can be undone, so there is no need to ask about unsaved work.
            document.adopt("Paste", replace(scene, title=scene.title or "Pasted data"))
        else:
            written = _last_written(path)
            if not self._may_discard():  # Ask only now, because the user may have edited during the read.
                self.settled.emit()
                return
            if (
                is_scene_file and _last_written(path) != written
            ):  # The answer was to save over this very file.
                self.open(path)
                return
            document.open(scene, path if is_scene_file else None, path.name)
            recent.add(path)
        remarks, remedies = list(imported.remarks), []
        if tables:
            self.columns.remember(tables)
            if test := tables.sheet.table.test_sheet:
                remarks.append(f"The file also holds test data, in {test.sheet}.")
                remedies.append(Remedy("Use as Test Data", partial(self._test_on, test)))
        if remarks:
            document.notify(" ".join(remarks), *remedies)
        self.settled.emit()

    def _test_on(self, table: "Table") -> None:
        from svmstudio.files.importing.test_data import read_test_set

        try:
            test, remarks = read_test_set(table, self._document.scene)
        except Refusal as refusal:
            self._document.report(refusal)
            return
        if self._document.edit("Test Data", partial(with_test, test=test)) and remarks:
            self._document.notify(" ".join(remarks))


def _last_written(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None
