"""Save, Save As, and the question before unsaved work is dropped."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from svmstudio.app.document.document import Document
from svmstudio.app.document.history import HistoryEntry, Source, fingerprint
from svmstudio.app.document.notices import Notice, Remedy, describe_error
from svmstudio.app.files import prompts, recent
from svmstudio.app.files.prompts import Button
from svmstudio.app.widgets.pending_text import commit_typing
from svmstudio.common.errors import Refusal
from svmstudio.files.scene_file import MAX_SCENE_BYTES, SUFFIX, decode_scene, save_scene


class Saver:
    """Each method returns False if the user cancelled or the file could not be written."""

    def __init__(self, window: QWidget, document: Document, keep_draft: Callable[[], bool]) -> None:
        self._window, self._document, self._keep_draft = window, document, keep_draft
        self._failure: Notice | None = None

    def save(self) -> bool:
        return self._save(self._document.present)

    def save_as(self) -> bool:
        return self._save_as(self._document.present)

    def may_discard(self, closing: bool = False) -> bool:
        commit_typing(self._window)
        steps = self._document.unsaved
        if steps or not closing:
            self._document.give_back()  # The user should see the scene that the question is about.
        if not (steps := steps + (self._document.lesson_work() if closing else [])):
            return True
        *first, last = (f"“{step.source.name}”" for step in steps)
        question = f"Save the changes to {', '.join(first)}{' and ' * bool(first)}{last}?"
        answer = prompts.ask(self._window, question, Button.Save, Button.Discard)
        return all(map(self._save, steps)) if answer == Button.Save else answer == Button.Discard

    def _save(self, step: HistoryEntry) -> bool:
        if (path := step.source.path) is None:
            return self._save_as(step)
        if not _changed_on_disk(step.source, path):
            return self._write(step, path)
        question = (
            f"“{path.name}” has been changed by another window or program since it was read here.\n\n"
            "Save your scene under another name to keep both, or replace the file and lose those changes."
        )
        labels = {Button.Save: "Save &As…", Button.Yes: "&Replace"}
        answer = prompts.ask(self._window, question, *labels, labels=labels)
        if answer == Button.Save:
            return self._save_as(step, prompts.unused_path(path.parent, path.stem, path.suffix))
        return answer == Button.Yes and self._write(step, path)

    def _save_as(self, step: HistoryEntry, proposal: Path | None = None) -> bool:
        proposal = proposal or step.source.path or prompts.proposal_for(step.source.name, SUFFIX)
        path = prompts.path_to_write(self._window, "Save Scene", "Scenes", proposal, (SUFFIX, ".json"))
        return path is not None and self._write(step, path)

    def _write(self, step: HistoryEntry, path: Path) -> bool:
        try:
            save_scene(step.scene, path)
        except Exception as error:  # Whatever went wrong, the window must stay open with its work.
            drafted = " A draft of your work is kept." * (self._keep_draft() and self._document.modified)
            text = f"{describe_error(error)} Nothing was saved, and any earlier file is unchanged.{drafted}"
            remedy = Remedy("Save Elsewhere…", partial(self._save_as, step))
            self._document.notify(text, remedy, problem=True, sticky=True)
            self._failure = self._document.notice
            return False
        if self._failure and self._failure is self._document.notice:
            self._document.dismiss_notice()
        self._document.mark_saved(path, step)
        recent.add(path)
        return True


def _changed_on_disk(source: Source, path: Path) -> bool:
    """Whether writing to `path` would destroy something other than the scene that was read from it."""
    if not os.path.isfile(path):
        return False
    try:
        with path.open("rb") as file:
            return fingerprint(decode_scene(file.read(MAX_SCENE_BYTES + 1))) != source.expected_fingerprint
    except (OSError, Refusal):
        return True
