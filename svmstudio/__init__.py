"""A desktop playground for support vector machines. The names below are described in docs/manual/api.md."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from svmstudio.api import check_kernel, load, render, save, show
    from svmstudio.common.errors import NoSolution, Refusal
    from svmstudio.machines import Solution, Trained, fit, leave_one_out
    from svmstudio.scene import Scene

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
    "render",
    "save",
    "show",
]


def __getattr__(name: str) -> object:
    # Import on first use, so that each command and the window load only what they need.
    if name not in __all__:
        raise AttributeError(f"module 'svmstudio' has no attribute {name!r}")
    from svmstudio import api, machines
    from svmstudio.common import errors

    owner = next(module for module in (api, machines, errors) if hasattr(module, name))
    return globals().setdefault(name, getattr(owner, name))


def __dir__() -> list[str]:
    return __all__
