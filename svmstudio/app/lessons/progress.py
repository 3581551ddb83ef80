"""How far the user has come in each lesson. All windows share it."""

import zlib
from collections.abc import Iterable

from PySide6.QtCore import QSettings

from svmstudio.lessons.library import Outline, steps_before_ids


class LessonProgress:
    def __init__(self, lesson: Outline) -> None:
        """A lesson with an id keeps its progress when it is rewritten. Any other goes by its titles."""
        if lesson.id:
            self._key, self._steps = f"lessons/id-{_digest(lesson.id)}", list(map(_digest, lesson.step_ids))
            self._bring_forward(lesson.id)
        else:
            self._key = _key_by_titles(lesson.title, lesson.step_titles)
            self._steps = list(map(str, range(len(lesson.step_titles))))

    @property
    def done(self) -> set[int]:
        """The steps that were read, and whose task was answered."""
        words = _stored(f"{self._key}/done")
        return {index for index, step in enumerate(self._steps) if step in words}

    @property
    def finished(self) -> bool:
        return len(self.done) == len(self._steps)

    @property
    def place(self) -> int:
        """The step at which to resume. A finished lesson starts again from the first step."""
        stored = [] if self.finished else _stored(f"{self._key}/step")
        return next((index for index, step in enumerate(self._steps) if step in stored), 0)

    def arrive(self, index: int) -> None:
        _store(f"{self._key}/step", [self._steps[index]])

    def complete(self, index: int) -> None:
        _store(f"{self._key}/done", [*_stored(f"{self._key}/done"), self._steps[index]])

    def _bring_forward(self, lesson_id: str) -> None:
        """Convert what was saved before lessons had ids. The ids of those lessons are their old titles."""
        titles = steps_before_ids().get(lesson_id, [])
        old = _key_by_titles(lesson_id, titles)
        for part in ("done", "step"):
            if indices := _stored(f"{old}/{part}"):
                steps = [_digest(title) for index, title in enumerate(titles) if str(index) in indices]
                finished = part == "done" and len(steps) == len(titles)
                _store(f"{self._key}/{part}", self._steps if finished else steps)
                QSettings().remove(f"{old}/{part}")


def _digest(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def _key_by_titles(title: str, step_titles: Iterable[str]) -> str:
    return "lessons/" + _digest("\n".join([title, *step_titles]))


def _stored(key: str) -> list[str]:
    return str(QSettings().value(key, "")).split()


def _store(key: str, words: Iterable[str]) -> None:
    QSettings().setValue(key, " ".join(sorted(set(words))))
