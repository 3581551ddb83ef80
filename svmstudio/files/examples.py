"""The ready scenes in resources/examples, in the order of their file names."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from svmstudio.common.resources import RESOURCES
from svmstudio.files.scene_file import SUFFIX, decode_scene
from svmstudio.scene import Scene

GROUPS = {"01": "Straight boundaries", "07": "Kernels", "14": "Bounds and other machines", "21": "Figures"}
"""Each group, by the number of its first file."""


@dataclass(frozen=True)
class Example:
    path: Path

    @property
    def title(self) -> str:
        return self._scene.title

    @property
    def group(self) -> str:
        return GROUPS[max(first for first in GROUPS if first <= self.path.name)]

    @property
    def notes(self) -> str:
        """One sentence that suggests what to try."""
        return self._scene.notes

    def load(self) -> Scene:
        return self._scene

    @cached_property
    def _scene(self) -> Scene:
        return decode_scene(self.path.read_bytes(), self.path.name)


@cache
def examples() -> tuple[Example, ...]:
    return tuple(map(Example, sorted((RESOURCES / "examples").glob(f"*{SUFFIX}"))))


def opening_scene() -> Scene:
    """What the window shows when it is given nothing."""
    return examples()[0].load()
