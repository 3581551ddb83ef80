"""The lesson in the editor, with its file and an autosaved copy of any unsaved changes."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from svmstudio.app.document.document import Document
from svmstudio.app.document.notices import describe_error
from svmstudio.app.files import prompts, recent
from svmstudio.app.files.autosave import DELAY_MS, Draft, drafts_folder
from svmstudio.app.files.prompts import Button
from svmstudio.common.errors import Refusal
from svmstudio.files.atomic import write_atomically
from svmstudio.lessons.lesson import Lesson
from svmstudio.lessons.lesson_file import encode_lesson, load_lesson
from svmstudio.lessons.library import SUFFIX

BLANK = Lesson("My lesson")


class LessonDraft(QObject):
    replaced = Signal()
    reported = Signal(str)

    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.lesson = self._saved = BLANK
        self.path: Path | None = None
        self._parent = parent
        self._copy = Draft.new(drafts_folder(), SUFFIX)
        self._claim: QLockFile | None = None
        self._worker = document.chores.worker()
        self._worker.finished.connect(self._write_copy)
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self._encode_copy)

    @property
    def modified(self) -> bool:
        return self.lesson != self._saved and bool(self.lesson.steps)

    def change(self, lesson: Lesson) -> None:
        self.lesson = lesson
        if not self._timer.isActive():
            self._timer.start()

    def replace(self, lesson: Lesson, path: Path | None = None) -> None:
        if self.may_discard():
            self.lesson = self._saved = lesson
            self.path = path
            self.replaced.emit()

    def recover(self) -> None:
        """Recover a lesson that was unsaved when an earlier window crashed or was killed."""
        for copy in map(Draft, drafts_folder().glob(f"*{SUFFIX}")):
            if claim := copy.claim():
                with suppress(Refusal):
                    self.lesson, self._copy, self._claim = load_lesson(copy.path), copy, claim
                    self.replaced.emit()
                    self.reported.emit("This lesson was left unsaved, and has been recovered.")
                    return

    def open(self) -> None:
        if path := prompts.path_to_open(self._parent, [f"Lessons (*{SUFFIX})", "All files (*)"]):
            try:
                self.replace(load_lesson(path), path)
            except Refusal as refusal:
                self.reported.emit(str(refusal))

    def save(self) -> bool:
        proposal = self.path or prompts.proposal_for(self.lesson.title, SUFFIX)
        if not (path := prompts.path_to_write(self._parent, "Save Lesson", "Lessons", proposal, (SUFFIX,))):
            return False
        try:
            write_atomically(path, encode_lesson(self.lesson))
        except Exception as error:  # Whatever went wrong, the editor must stay open with its work.
            self.reported.emit(f"{describe_error(error)} Nothing was saved.")
            return False
        self.path, self._saved = path, self.lesson
        self._copy.remove()
        recent.add(path)
        self.reported.emit(f"Saved {path.name}. Students open it with File ▸ Open.")
        return True

    def may_discard(self) -> bool:
        if self.modified:
            question = f"Save the lesson “{self.lesson.title}”?"
            answer = prompts.ask(self._parent, question, Button.Save, Button.Discard)
            if answer != Button.Discard and not (answer == Button.Save and self.save()):
                return False
            self._saved = self.lesson
        self._copy.remove()
        return True

    def _encode_copy(self) -> None:
        lesson = self.lesson
        self._worker.submit(lambda progress: encode_lesson(lesson))

    def _write_copy(self, data: bytes) -> None:
        if not self.modified:
            self._copy.remove()
            return
        try:
            self._copy.path.parent.mkdir(0o700, parents=True, exist_ok=True)
            self._claim = self._claim or self._copy.claim()
            write_atomically(self._copy.path, data)
        except (OSError, Refusal) as error:
            self.reported.emit(f"Autosave is not working, so save often. {error}")
