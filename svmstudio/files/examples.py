"""The ready scenes in resources/examples, in the order of their file names."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from svmstudio.common.resources import RESOURCES
from svmstudio.files.scene_file import SUFFIX, decode_scene
from svmstudio.scene import Scene

GROUPS = {
    "Straight boundaries": (1, 2, 3, 4, 5),
    "Kernels": (7, 8, 9, 11, 12),
    "Choosing a model": (6, 10, 13, 14, 15),
    "Other machines": (16, 17, 18, 19, 20),
    "Figures": (21, 22, 23, 24, 25),
}
"""The numbers of the files in each group."""


@dataclass(frozen=True)
class Example:
    path: Path

    @property
    def title(self) -> str:
        return self._scene.title

    @property
    def group(self) -> str:
        number = int(self.path.name.partition("-")[0])
        return next((name for name, numbers in GROUPS.items() if number in numbers), "More examples")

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
