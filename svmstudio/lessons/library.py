"""The lessons in resources/lessons, in the order of their file names. LessonListing them loads no scene."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

from svmstudio.common.resources import RESOURCES

SUFFIX = ".svmlesson"
FORMAT = "svmstudio lesson"


class _Heading(msgspec.Struct):
    title: str


class _Cover(_Heading):
    summary: str
    steps: list[_Heading]


@dataclass(frozen=True)
class LessonListing:
    path: Path
    title: str
    summary: str
    step_titles: tuple[str, ...]


@cache
def library() -> tuple[LessonListing, ...]:
    paths = sorted((RESOURCES / "lessons").glob(f"*{SUFFIX}"))
    covers = {path: msgspec.json.decode(path.read_bytes(), type=_Cover) for path in paths}
    return tuple(
        LessonListing(path, cover.title, cover.summary, tuple(step.title for step in cover.steps))
        for path, cover in covers.items()
    )


def is_lesson(path: Path) -> bool:
    """By its name, or by how it begins, since mail and browsers rename files."""
    if not (path.is_file() and os.access(path, os.R_OK)):
        return False
    with path.open("rb") as file:
        return path.suffix.lower() == SUFFIX or f'"{FORMAT}"'.encode() in file.read(80)
