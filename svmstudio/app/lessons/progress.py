"""How far the user has come in each lesson. All windows share it."""

import zlib
from collections.abc import Sequence

from PySide6.QtCore import QSettings


class LessonProgress:
    def __init__(self, title: str, step_titles: Sequence[str]) -> None:
        """The titles identify a lesson, so a file that was moved or sent again keeps its progress."""
        titles = "\n".join([title, *step_titles]).encode(errors="replace")
        self._key, self._count = f"lessons/{zlib.crc32(titles):08x}", len(step_titles)

    @property
    def done(self) -> set[int]:
        """The steps that were read, and whose task was answered."""
        words = str(QSettings().value(f"{self._key}/done", "")).split()
        return {index for index in range(self._count) if str(index) in words}

    @property
    def finished(self) -> bool:
        return len(self.done) == self._count

    @property
    def place(self) -> int:
        """The step at which to resume. A finished lesson starts again from the first step."""
        stored = str(QSettings().value(f"{self._key}/step", ""))
        return next((index for index in range(self._count) if str(index) == stored and not self.finished), 0)

    @property
    def remark(self) -> str:
        return "✓" if self.finished else f"{len(self.done)} of {self._count} done" if self.done else ""

    def arrive(self, index: int) -> None:
        QSettings().setValue(f"{self._key}/step", index)

    def complete(self, index: int) -> None:
        QSettings().setValue(f"{self._key}/done", " ".join(map(str, sorted({*self.done, index}))))


def forget_progress() -> None:
    QSettings().remove("lessons")
