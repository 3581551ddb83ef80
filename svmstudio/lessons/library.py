"""Lists the built-in lessons in the order of their file names, without loading their scenes."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

from svmstudio.common.resources import RESOURCES

SUFFIX = ".svmlesson"
FORMAT = "svmstudio lesson"


class _Titled(msgspec.Struct):
    title: str
    id: str = ""


class _LessonSummary(_Titled, kw_only=True):
    summary: str
    group: str = ""
    steps: list[_Titled]


@dataclass(frozen=True)
class Outline:
    """What identifies a lesson and its steps."""

    id: str
    title: str
    step_ids: tuple[str, ...]
    step_titles: tuple[str, ...]


@dataclass(frozen=True)
class LessonListing(Outline):
    path: Path
    summary: str
    group: str


@cache
def library() -> tuple[LessonListing, ...]:
    return tuple(map(_listing, sorted((RESOURCES / "lessons").glob(f"*{SUFFIX}"))))


def _listing(path: Path) -> LessonListing:
    file = msgspec.json.decode(path.read_bytes(), type=_LessonSummary)
    ids, titles = zip(*((step.id or step.title, step.title) for step in file.steps), strict=True)
    return LessonListing(file.id, file.title, ids, titles, path, file.summary, file.group)


@cache
def steps_before_ids() -> dict[str, list[str]]:
    """The titles of the built-in lessons of format 1 and of their steps, by which progress was saved."""
    return msgspec.json.decode((RESOURCES / "lessons" / "steps-before-ids.json").read_bytes())


def is_lesson(path: Path) -> bool:
    """Recognise a lesson by its extension or its first bytes, since mail and browsers rename files."""
    if not (path.is_file() and os.access(path, os.R_OK)):
        return False
    with path.open("rb") as file:
        return path.suffix.lower() == SUFFIX or f'"{FORMAT}"'.encode() in file.read(80)
