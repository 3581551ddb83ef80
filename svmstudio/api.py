"""What `import svmstudio` offers."""

import os
import warnings
from typing import Any

from numpy.typing import ArrayLike

from svmstudio.analysis.spectrum import KernelReport, report_on
from svmstudio.common.errors import NoSolution, Refusal
from svmstudio.display import notebook_png, show
from svmstudio.kernels import Kernel, parse_kernel
from svmstudio.machines import (
    Model,
    Scaling,
    Settings,
    Solution,
    Trained,
    as_points,
    fit,
    leave_one_out,
    needs_labels,
)
from svmstudio.scene import Scene
from svmstudio.scene.edits import with_settings

__all__ = [
    "NoSolution",
    "Refusal",
    "Scene",
    "Solution",
    "Trained",
    "check_kernel",
    "fit",
    "leave_one_out",
    "load",
    "notebook_png",
    "save",
    "show",
]


def check_kernel(X: ArrayLike, kernel: str | Kernel = "rbf", standardize: bool = False) -> KernelReport:
    """The spectrum of the Gram matrix on the points X, and whether it is positive semidefinite."""
    points = as_points(X)
    scaling = Scaling.standardizing(points) if standardize else None
    return report_on(Model(parse_kernel(str(kernel)), scaling=scaling), points)


def load(path: str | os.PathLike[str], **options: Any) -> Scene:
    """The scene in a scene file, an exported image or a data file.

    `options` are the command line's: those that choose from a data file, and the settings of `show`.
    Rows that are left out are told in a warning.
    """
    from svmstudio.files.loading import load_scene

    settings = {name: options.pop(name) for name in Settings._fields if name in options}
    imported = load_scene(path, needs_labels(settings.get("machine")), **options)
    scene = with_settings(imported.scene, **settings)
    if imported.remarks:
        warnings.warn(" ".join(imported.remarks), stacklevel=2)
    return scene


def save(scene: Scene, path: str | os.PathLike[str]) -> None:
    """Write `scene` as a scene file."""
    from svmstudio.files.scene_file import save_scene

    save_scene(scene, path)
