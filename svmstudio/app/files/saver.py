"""Save, Save As, and the question before unsaved work is dropped."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from svmstudio.app.document.document import Document
from svmstudio.app.document.history import HistoryEntry
from svmstudio.app.document.notices import Notice, Remedy
from svmstudio.app.files import prompts, recent
from svmstudio.app.files.prompts import Button
from svmstudio.common.errors import Refusal
from svmstudio.files.scene_file import SUFFIX, save_scene


class Saver:
    """Each method returns False if the user cancelled or the file could not be written."""

    def __init__(self, window: QWidget, document: Document) -> None:
        self._window, self._document = window, document
        self._failure: Notice | None = None

    def save(self) -> bool:
        return self._save(self._document.present)

    def save_as(self) -> bool:
        return self._save_as(self._document.present)

    def may_discard(self) -> bool:
        self._document.give_back()  # The question is about the user's own scene, never a lesson's.
        if not (steps := self._document.unsaved):
            return True
        question = f"Save the changes to {' and '.join(f'“{step.source.name}”' for step in steps)}?"
        answer = prompts.ask(self._window, question, Button.Save, Button.Discard)
        return all(map(self._save, steps)) if answer == Button.Save else answer == Button.Discard

    def _save(self, step: HistoryEntry) -> bool:
        return self._write(step, step.source.path) if step.source.path else self._save_as(step)

    def _save_as(self, step: HistoryEntry) -> bool:
        proposal = step.source.path or prompts.proposal_for(step.source.name, SUFFIX)
        path = prompts.path_to_write(self._window, "Save Scene", "Scenes", proposal, (SUFFIX, ".json"))
        return path is not None and self._write(step, path)

    def _write(self, step: HistoryEntry, path: Path) -> bool:
        try:
            save_scene(step.scene, path)
        except Refusal as refusal:
            text = f"{refusal} Nothing was saved, and any earlier file is unchanged."
            remedy = Remedy("Save Elsewhere…", partial(self._save_as, step))
            self._document.notify(text, remedy, problem=True, sticky=True)
            self._failure = self._document.notice
            return False
        if self._failure and self._failure is self._document.notice:
            self._document.dismiss_notice()
        self._document.mark_saved(path, step)
        recent.add(path)
        return True
