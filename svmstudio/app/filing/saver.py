"""Save, Save As, and the question before unsaved work is dropped."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from svmstudio.app.document import Document
from svmstudio.app.filing import prompts, recent
from svmstudio.app.filing.prompts import Button
from svmstudio.app.notices import Notice, Remedy
from svmstudio.errors import Refusal
from svmstudio.files.scene_file import SUFFIX, save_scene


class Saver:
    """Each method tells whether the work is now safe."""

    def __init__(self, window: QWidget, document: Document) -> None:
        self._window, self._document = window, document
        self._failure: Notice | None = None

    def save(self) -> bool:
        path = self._document.path
        return self._write(path) if path else self.save_as()

    def save_as(self) -> bool:
        proposal = self._document.path or prompts.proposal_for(self._document.name, SUFFIX)
        path = prompts.path_to_write(self._window, "Save Scene", "Scenes", proposal, (SUFFIX, ".json"))
        return path is not None and self._write(path)

    def may_discard(self) -> bool:
        self._document.give_back()  # The question is about the user's own scene, never a lesson's.
        if not self._document.modified:
            return True
        question = f"Save the changes to “{self._document.name}”?"
        answer = prompts.ask(self._window, question, Button.Save, Button.Discard)
        return self.save() if answer == Button.Save else answer == Button.Discard

    def _write(self, path: Path) -> bool:
        try:
            save_scene(self._document.scene, path)
        except Refusal as refusal:
            text = f"{refusal} Nothing was saved, and any earlier file is unchanged."
            self._document.notify(text, Remedy("Save Elsewhere…", self.save_as), problem=True, sticky=True)
            self._failure = self._document.notice
            return False
        if self._failure and self._failure is self._document.notice:
            self._document.dismiss_notice()
        self._document.mark_saved(path)
        recent.add(path)
        return True
