"""The undo history: whole scenes, which share their unchanged arrays."""

from collections import deque
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.common.arrays import Indices, frozen
from svmstudio.scene import Scene

UNDO_STEPS = 500


@dataclass(eq=False)
class Source:
    """The file or example that a series of edits started from, and which revision of it is saved."""

    name: str
    path: Path | None = None
    saved: object = None
    """The `revision` that was last saved or opened."""


@dataclass(eq=False)
class HistoryEntry:
    scene: Scene
    selection: Indices
    source: Source
    revision: object
    """A token that is new whenever the points or the model change, but not when the view does."""
    label: str = ""
    """The name of the edit that made this entry, as the Undo menu item shows it."""
    reframes: bool = False
    """Whether that edit also changed the view, so that undoing it must restore the old view."""

    @property
    def unsaved(self) -> bool:
        return self.revision is not self.source.saved


def as_selection(indices: ArrayLike) -> Indices:
    return frozen(np.unique(np.asarray(indices, np.intp)))


class History:
    def __init__(self, first: HistoryEntry) -> None:
        self.present = first
        self.past: deque[HistoryEntry] = deque(maxlen=UNDO_STEPS)
        self.future: list[HistoryEntry] = []
        self.left: dict[Source, HistoryEntry] = {}
        """The last entry of each earlier source. It is kept even when it is too old to be undone."""

    @classmethod
    def of(
        cls, scene: Scene, name: str, selection: ArrayLike = (), path: Path | None = None, saved: bool = True
    ) -> "History":
        revision = object()
        source = Source(name, path, revision if saved else None)
        return cls(HistoryEntry(scene, as_selection(selection), source, revision))

    def push(self, step: HistoryEntry) -> None:
        self._advance(step)
        self.future = []

    def back(self) -> None:
        self.future.append(self.present)
        self.present = self.past.pop()
        self.left.pop(self.present.source, None)

    def forward(self) -> None:
        self._advance(self.future.pop())

    def _advance(self, step: HistoryEntry) -> None:
        if step.source is not self.present.source:
            self.left[self.present.source] = self.present
        self.past.append(self.present)
        self.present = step
