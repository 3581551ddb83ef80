"""What the gallery lists: every lesson, example and explorer that exists, in groups."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from svmstudio.app.explorers.catalogue import EXPLORERS
from svmstudio.app.lessons.progress import LessonProgress
from svmstudio.common.resources import RESOURCES
from svmstudio.files.examples import examples
from svmstudio.lessons.library import library
from svmstudio.scene import Scene

THUMBNAILS = RESOURCES / "thumbnails"
THUMBNAIL_SIZE = 432, 240
"""Twice the size on a card, for screens of high density."""


@dataclass(frozen=True)
class Item:
    picture: str
    group: str
    title: str
    line: str
    open: Callable[[], object]
    steps: tuple[int, int] | None = None
    """For a lesson, how many of its steps are done, and how many it has."""

    @property
    def finished(self) -> bool:
        return self.steps is not None and self.steps[0] == self.steps[1]

    def mentions(self, words: str) -> bool:
        text = f"{self.group} {self.title} {self.line}".casefold()
        return all(word in text for word in words.casefold().split())


@dataclass(frozen=True)
class Shelf:
    title: str
    remark: str
    items: Callable[[], list[Item]]


def picture_name(kind: str, name: str) -> str:
    """A file's number is no part of its picture's name, so that files can be put in another order."""
    return f"{kind}-{name.lstrip('0123456789-')}"


def thumbnail_path(picture: str, dark: bool) -> Path:
    return THUMBNAILS / f"{picture}{'.dark' * dark}.webp"


def lesson_shelf(open_lesson: Callable[[Path], object], practise: Callable[[], object]) -> Shelf:
    line = "Solve small problems by hand, and have your answers checked."
    practice = Item("practice", "On your own", "Practice", line, practise)

    def items() -> list[Item]:
        return [
            Item(
                picture_name("lesson", each.path.stem),
                each.group,
                f"{number}. {each.title}",
                each.summary,
                partial(open_lesson, each.path),
                (len(LessonProgress(each).done), len(each.step_titles)),
            )
            for number, each in enumerate(library(), 1)
        ] + [practice]

    return Shelf("Lessons", "Take them in order. Your own scene waits until you leave the lesson.", items)


def example_shelf(visit: Callable[[Scene], object]) -> Shelf:
    def items() -> list[Item]:
        return [
            Item(
                picture_name("example", each.path.stem),
                each.group,
                each.title,
                each.notes.partition("\n")[0],
                partial(visit, each.load()),
            )
            for each in examples()
        ]

    return Shelf("Examples", "Each is a ready scene with something to try. Undo brings your own back.", items)


def explorer_shelf(open_explorer: Callable[[str], object]) -> Shelf:
    def items() -> list[Item]:
        return [
            Item(
                picture_name("explorer", name),
                each.group,
                each.title,
                each.question,
                partial(open_explorer, name),
            )
            for name, each in EXPLORERS.items()
        ]

    return Shelf("Explorers", "An explorer opens beside the canvas, and works on your own points.", items)
