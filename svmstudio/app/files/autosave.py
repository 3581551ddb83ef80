"""Keeps a draft of each unsaved scene on disk. A draft is locked while its window is open."""

import os
import threading
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from svmstudio.app.document.document import UNTITLED, Document
from svmstudio.app.document.history import HistoryEntry, Source
from svmstudio.app.files.profile import data_folder
from svmstudio.files.atomic import write_atomically
from svmstudio.files.scene_file import SUFFIX, save_scene
from svmstudio.scene import Scene

DELAY_MS = 1000


def drafts_folder() -> Path:
    return data_folder() / "drafts"


@dataclass(frozen=True)
class Draft:
    """An autosaved file. Files beside it hold the document's name, its origin and the lock."""

    path: Path

    @classmethod
    def new(cls, folder: Path, suffix: str) -> "Draft":
        return cls(folder / f"{os.urandom(8).hex()}{suffix}")

    @property
    def name(self) -> str:
        with suppress(OSError):
            return self.path.with_suffix(".name").read_text("utf-8", "replace")
        return UNTITLED

    @property
    def origin(self) -> tuple[Path | None, str]:
        """The scene file that the work belongs in, if any, and the fingerprint of what was read from it."""
        with suppress(OSError):
            expected, _, path = self.path.with_suffix(".origin").read_bytes().partition(b" ")
            return Path(os.fsdecode(path)) if path else None, expected.decode(errors="replace")
        return None, ""

    @property
    def time(self) -> datetime:
        with suppress(OSError):
            return datetime.fromtimestamp(self.path.stat().st_mtime)
        return datetime.now()

    @property
    def description(self) -> str:
        return f"“{self.name}”, {self.time.day} {self.time:%b at %H:%M}"

    def claim(self) -> QLockFile | None:
        """Take the lock, which is held until the returned object is freed. None means that it is in use."""
        lock = QLockFile(str(self.path.with_suffix(".lock")))
        lock.setStaleLockTime(0)  # A lock is freed when its process ends, and never because of its age.
        return lock if lock.tryLock(0) else None

    def write(self, scene: Scene, source: Source) -> None:
        if source.name != self.name:
            write_atomically(self.path.with_suffix(".name"), source.name.encode(errors="replace"))
        if (path := source.path) and (path, expected := source.expected_fingerprint) != self.origin:
            write_atomically(self.path.with_suffix(".origin"), b"%s %s" % (expected.encode(), bytes(path)))
        save_scene(scene, self.path)

    def remove(self) -> None:
        for path in (self.path, self.path.with_suffix(".name"), self.path.with_suffix(".origin")):
            with suppress(OSError):
                path.unlink()


class Autosave(QObject):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document, self._folder = document, drafts_folder()
        self._drafts: dict[Source, tuple[Draft, QLockFile | None]] = {}
        self._written: dict[Source, Scene] = {}
        self._closed = self._warned = False
        self._wanted: dict[Source, Scene] = {}
        """The scenes that should be on disk. The next thread to call `_sync` writes them."""
        self._disk = threading.Lock()
        self._worker = document.chores.worker()
        self._worker.failed.connect(self._warn)
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self._save_later)
        document.state_changed.connect(self._on_changed)

    def save_now(self) -> bool:
        self._note_unsaved()
        try:
            self._sync()
        except Exception as error:  # This is the last resort after other failures, so it must not raise.
            self._warn(error)
            return False
        return True

    def close(self) -> None:
        """Remove the drafts, because the user has saved or discarded the work."""
        self._closed = True
        self._timer.stop()
        self.save_now()

    @property
    def _unsaved(self) -> list[HistoryEntry]:
        return self._document.unsaved + self._document.lesson_work()

    def _on_changed(self) -> None:
        unsaved = self._unsaved
        if self._wanted and not unsaved:
            self._save_later()
        elif unsaved and not self._timer.isActive():  # Restarting would delay the save.
            self._timer.start()

    def _save_later(self) -> None:
        self._note_unsaved()
        self._worker.submit(lambda progress: self._sync())

    def _note_unsaved(self) -> None:
        self._wanted = {} if self._closed else {step.source: step.scene for step in self._unsaved}

    def _sync(self) -> None:
        with self._disk:
            wanted = self._wanted
            failures = []
            for source, scene in wanted.items():
                try:
                    if scene is not self._written.get(source):
                        self._write(source, scene)
                except Exception as error:  # One scene's failure must not cost the others their drafts.
                    failures.append(error)
            if failures:
                raise failures[0]
            self._written = wanted
            for source in self._drafts.keys() - wanted:
                self._drafts[source][0].remove()  # Do this while locked, or another window may offer it.
                del self._drafts[source]

    def _write(self, source: Source, scene: Scene) -> None:
        fresh = Draft.new(self._folder, SUFFIX)
        draft, claim = self._drafts.get(source, (fresh, None))
        with suppress(OSError):  # Writing the draft will say what is wrong.
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
        self._drafts[source] = draft, claim or draft.claim()
        draft.write(scene, source)

    def _warn(self, error: Exception) -> None:
        if not self._warned:
            self._warned = True
            self._document.notify(
                f"Autosave is not working, so save often. {error}", problem=True, sticky=True
            )
