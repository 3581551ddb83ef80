"""The File menu, which also connects the window to opening, saving and recovery."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from svmstudio.app.document.document import Document
from svmstudio.app.files import prompts, recent
from svmstudio.app.files.autosave import Autosave
from svmstudio.app.files.opener import Opener
from svmstudio.app.files.recovery import Recovery
from svmstudio.app.files.saver import Saver
from svmstudio.app.files.text_exports import TextExports
from svmstudio.app.widgets.actions import Action, Entry, Submenu, literal
from svmstudio.scene import Scene, View
from svmstudio.scene.edits import with_model

Key = QKeySequence.StandardKey


class FileMenu(QObject):
    def __init__(self, window: QMainWindow, document: Document) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self.autosave = Autosave(document)
        self.saver = Saver(window, document, self.autosave.save_now)
        self.opener = Opener(window, document, self.saver.may_discard)
        self.recovery = Recovery(document, self.autosave, self.saver.may_discard)
        self.exports = TextExports(window, document)

    def entries(self) -> list[Entry]:
        open_tip = "Open a scene, a data file or an exported image"
        paste_tip = "Open cells copied from a spreadsheet"
        return [
            Action("new", "File", "&New", self._new, Key.New, "Start on an empty plane"),
            Action("open", "File", "&Open…", self._open, Key.Open, open_tip),
            Submenu("recent", "File", "Open &Recent", self._fill_recent),
            Action("save", "File", "&Save", self.saver.save, Key.Save, section=1),
            Action("save_as", "File", "Save &As…", self.saver.save_as, "Ctrl+Shift+S", section=1),
            *self.exports.actions(),
            self.opener.columns.action(),
            Action("paste", "Edit", "&Paste Data", self._paste, Key.Paste, paste_tip, section=1),
        ]

    def start(self, path: Path | None) -> None:
        if path:
            self.opener.settled.connect(self.recovery.offer_once)
            self.opener.open(path)
        else:
            self.recovery.offer_once()

    def may_close(self) -> bool:
        return self.saver.may_discard(closing=True) and self.exports.may_abandon()

    def accepts(self, mime: QMimeData) -> bool:
        return any(url.isLocalFile() for url in mime.urls()) or (mime.hasText() and not mime.hasUrls())

    def receive(self, mime: QMimeData) -> None:
        """Open what was dropped or pasted: a file, or the text of a table."""
        paths = [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]
        if len(paths) > 1:
            self._document.notify(f"Open one file at a time; these are {len(paths)}.", problem=True)
        elif paths:
            self.opener.open(paths[0])
        elif mime.text().strip():
            self.opener.paste(mime.text())
        else:
            self._document.notify("Nothing to paste. Copy columns of coordinates and labels first.")

    def _new(self) -> None:
        if self.saver.may_discard():
            self.opener.cancel()
            old = self._document.scene
            self._document.open(
                with_model(Scene(model=old.model, view=View(None, old.view.layers)), scaling=None)
            )

    def _open(self) -> None:
        if path := prompts.path_to_open(self._window):
            self.opener.open(path)

    def _paste(self) -> None:
        self.receive(QGuiApplication.clipboard().mimeData() or QMimeData())

    def _fill_recent(self, menu: QMenu) -> None:
        for draft in self.recovery.drafts():
            menu.addAction(literal(f"Unsaved: {draft.description}"), partial(self.recovery.recover, draft))
        menu.addSeparator()
        paths = recent.files()
        for path in paths:
            menu.addAction(literal(f"{path.name}  ({path.parent.name})"), partial(self.opener.open, path))
        menu.addSeparator()
        menu.addAction("Clear the List" if paths else "No Recent Files", recent.clear).setEnabled(bool(paths))
