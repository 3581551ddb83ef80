"""Lets the user choose other columns of the data file behind the open scene, as one undo step."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from svmstudio.app.document.document import Document
from svmstudio.app.document.history import Source
from svmstudio.app.widgets.actions import Action
from svmstudio.scene import Scene

if TYPE_CHECKING:
    from svmstudio.app.files.importing.dialog import ImportDialog
    from svmstudio.app.files.importing.reading import OpenedFile, Tables


@dataclass
class _Origin:
    path: Path | None = None
    """The file to read, if the window has not read it itself."""
    choices: dict[tuple[str, ...], "Tables"] = field(default_factory=dict)
    """Each choice so far, under the names that it gave a scene, so that Undo also brings back its choice."""
    as_read: list[Scene] = field(default_factory=list)
    """The scenes that came straight from the file."""


class ColumnChanger(QObject):
    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self.dialog: ImportDialog | None = None
        self._window, self._document = window, document
        self._origins: WeakKeyDictionary[Source, _Origin] = WeakKeyDictionary()
        self._worker = document.chores.worker()
        self._worker.finished.connect(self._on_read)
        self._worker.failed.connect(document.report)
        document.reframed.connect(self._abandon)

    def action(self) -> Action:
        tip = "Choose the axes and the label again from the data file, and keep the model"
        return Action("columns", "Data", "Change Co&lumns…", self.ask, (), tip, 3, self._has_origin)

    def remember(self, origin: "Tables | Path") -> None:
        """Note where the scene that is now open came from."""
        known = self._origins.setdefault(self._document.present.source, _Origin())
        known.as_read.append(self._document.scene)
        if isinstance(origin, Path):
            known.path = origin.absolute()
        else:
            known.choices[_names(self._document.scene)] = origin
        self._document.state_changed.emit()

    def ask(self) -> None:
        from svmstudio.app.files.importing.reading import read_again

        scene, origin = self._document.scene, self._origins.get(self._document.present.source, _Origin())
        if origin.choices:
            self._open_dialog(origin.choices.get(_names(scene)) or [*origin.choices.values()][-1])
        elif path := origin.path:
            self._worker.submit(lambda _: read_again(path, scene))

    def _has_origin(self) -> bool:
        return self._document.present.source in self._origins

    def _abandon(self) -> None:
        self._worker.cancel()
        if self.dialog:
            self.dialog.reject()

    def _on_read(self, opened: "OpenedFile") -> None:
        if opened.tables:
            self._open_dialog(opened.tables)

    def _open_dialog(self, tables: "Tables") -> None:
        from svmstudio.app.files.importing.dialog import ImportDialog

        self._abandon()
        self.dialog = ImportDialog(self._window, tables, self._document.scene, in_place=True)
        self.dialog.finished.connect(self._on_answered)
        self.dialog.open()

    def _on_answered(self, accepted: int) -> None:
        dialog, self.dialog = self.dialog, None
        if not dialog:
            return
        dialog.deleteLater()
        if not (accepted and (imported := dialog.imported)):
            return
        document, before = self._document, self._document.scene
        as_read = self._origins.get(document.present.source, _Origin()).as_read
        edited = not any(before.points is each.points and before.classes is each.classes for each in as_read)
        if not document.edit("Change Columns", lambda old: _succeeding(old, imported.scene), reframe=True):
            return
        self.remember(dialog.answer())
        lost = ["your edits to the points"] * edited
        lost += ["the test data"] * bool(before.test and not document.scene.test)
        remarks = [*imported.remarks, *[f"Undo brings back {' and '.join(lost)}."] * bool(lost)]
        if remarks:
            document.notify(" ".join(remarks))


def _names(scene: Scene) -> tuple[str, ...]:
    return *scene.axis_names, *scene.class_names


def _succeeding(old: Scene, new: Scene) -> Scene:
    """Carry over what still makes sense. Whatever has a place on the plane needs the same axes."""
    new = replace(new, title=old.title, notes=old.notes)
    if new.axis_names == old.axis_names:
        new = replace(new, annotations=old.annotations, pins=old.pins)
    if new.class_names == old.class_names:
        new = replace(new, style=old.style, panels=old.panels)
    if new.axis_names != old.axis_names:
        new = replace(new, style=replace(new.style, limits=(None, None), grid_steps=(None, None)))
    if _names(new) == _names(old) and old.test and not old.test.held_out:
        new = replace(new, test=old.test)
    return new
