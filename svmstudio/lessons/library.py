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


class _LessonSummary(_Titled):
    summary: str
    steps: list[_Titled]


@dataclass(frozen=True)
class LessonListing:
    path: Path
    title: str
    summary: str
    step_titles: tuple[str, ...]


@cache
def library() -> tuple[LessonListing, ...]:
    paths = sorted((RESOURCES / "lessons").glob(f"*{SUFFIX}"))
    summaries = {path: msgspec.json.decode(path.read_bytes(), type=_LessonSummary) for path in paths}
    return tuple(
        LessonListing(path, each.title, each.summary, tuple(step.title for step in each.steps))
        for path, each in summaries.items()
    )


def is_lesson(path: Path) -> bool:
    """Recognise a lesson by its extension or its first bytes, since mail and browsers rename files."""
    if not (path.is_file() and os.access(path, os.R_OK)):
        return False
    with path.open("rb") as file:
        return path.suffix.lower() == SUFFIX or f'"{FORMAT}"'.encode() in file.read(80)
