"""The undo history: whole scenes, which share their unchanged arrays."""

import hashlib
from collections import deque
from dataclasses import dataclass, fields, replace
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.common.arrays import Indices, frozen
from svmstudio.figure.canvas.layers import DEFAULT_LAYERS
from svmstudio.files.scene_file import encode_scene
from svmstudio.scene import Scene, View

UNDO_STEPS = 500


def same_content(one: Scene, other: Scene, but: tuple[str, ...] = ("view",)) -> bool:
    """Whether two scenes differ in nothing but the fields named."""
    pairs = ((getattr(one, f.name), getattr(other, f.name)) for f in fields(Scene) if f.name not in but)
    return all(a is b or (np.array_equal(a, b) if isinstance(a, np.ndarray) else a == b) for a, b in pairs)


def fingerprint(scene: Scene) -> str:
    return hashlib.sha256(encode_scene(scene)).hexdigest()


@dataclass(eq=False)
class Source:
    """The file or example that a series of edits started from."""

    name: str
    path: Path | None = None
    """The scene file that Save writes to."""
    saved: Scene | None = None
    """The scene as it was last read or written. None means that it is in no file, as with pasted data."""
    recovered_fingerprint: str = ""
    """For a recovered draft, the fingerprint of the file that its lost window had read."""

    @property
    def expected_fingerprint(self) -> str:
        """The fingerprint of the scene at `path`, unless something else has written there."""
        return fingerprint(self.saved) if self.saved else self.recovered_fingerprint


@dataclass(eq=False)
class HistoryEntry:
    scene: Scene
    selection: Indices
    source: Source
    label: str = ""
    """The name of the edit that made this entry, as the Undo menu item shows it."""
    reframes: bool = False
    """Whether that edit also changed the view, so that undoing it must restore the old view."""

    @property
    def unsaved(self) -> bool:
        """Whether the scene differs from the saved one.

        Panning and zooming never count. The layers and the pair count only in the user's own scene file.
        """
        saved = self.source.saved
        if saved is None or not same_content(self.scene, saved):
            return True
        return self.source.path is not None and _arrangement(self.scene) != _arrangement(saved)


def _arrangement(scene: Scene) -> View:
    layers = scene.view.layers
    return replace(scene.view, bounds=None, layers=DEFAULT_LAYERS if layers is None else layers)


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
        return cls(HistoryEntry(scene, as_selection(selection), Source(name, path, scene if saved else None)))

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
