"""What `import svmstudio` offers."""

import os
import warnings
from typing import Any

from numpy.typing import ArrayLike

from svmstudio.analysis.leave_one_out import leave_one_out
from svmstudio.analysis.spectrum import KernelReport, report_on
from svmstudio.display import notebook_png, show
from svmstudio.errors import Refusal
from svmstudio.kernels import Kernel, parse_kernel
from svmstudio.scene import Scene
from svmstudio.solver import Model, NoSolution, Scaling, Solution, as_points, fit

__all__ = [
    "NoSolution",
    "Refusal",
    "Scene",
    "Solution",
    "check_kernel",
    "fit",
    "leave_one_out",
    "load",
    "save",
    "show",
]

# Attached here because the solver may not know the packages that draw.
Solution._repr_png_ = notebook_png  # type: ignore[attr-defined]


def check_kernel(X: ArrayLike, kernel: str | Kernel = "rbf", standardize: bool = False) -> KernelReport:
    """The spectrum of the Gram matrix on the points X, and whether it is positive semidefinite."""
    points = as_points(X)
    scaling = Scaling.standardizing(points) if standardize else None
    return report_on(Model(parse_kernel(str(kernel)), scaling=scaling), points)


def load(path: str | os.PathLike[str], **columns: Any) -> Scene:
    """The scene in a scene file, an exported image or a data file.

    `columns` are the command line's: x, y, label, positive, negative, sheet, decimal, sample and seed.
    Rows that are left out are told in a warning.
    """
    from svmstudio.files.loading import load_scene

    imported = load_scene(path, **columns)
    if imported.remarks:
        warnings.warn(" ".join(imported.remarks), stacklevel=2)
    return imported.scene


def save(scene: Scene, path: str | os.PathLike[str]) -> None:
    """Write `scene` as a scene file."""
    from svmstudio.files.scene_file import save_scene

    save_scene(scene, path)
