"""The controls that a step can offer. The others are hidden, and edits that need them are refused."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

import numpy as np

from svmstudio.common.errors import Refusal
from svmstudio.scene import Scene


@dataclass(frozen=True)
class Control:
    title: str
    use: str = ""
    """What it lets a student do."""
    changes: Callable[[Scene, Scene], bool] = lambda old, new: False


def _setting(name: str) -> Callable[[Scene, Scene], bool]:
    return lambda old, new: getattr(old.model, name) != getattr(new.model, name)


def _classes_changed(old: Scene, new: Scene) -> bool:
    return not np.array_equal(old.classes, new.classes)


def _moved(old: Scene, new: Scene) -> bool:
    return len(old) == len(new) and not np.array_equal(old.points, new.points)


def _other_kernel(old: Scene, new: Scene) -> bool:
    """Whether the kernels differ in more than the values of their parameters."""
    kernel, settings = old.model.kernel, new.model.kernel.settings()
    if kernel == new.model.kernel:
        return False
    if kernel.name != new.model.kernel.name or list(kernel.settings()) != list(settings):
        return True
    for parameter, value in settings.items():
        kernel = kernel.with_value(parameter.name, value)
    return kernel != new.model.kernel


def _parameters_changed(old: Scene, new: Scene) -> bool:
    return old.model.kernel != new.model.kernel and not _other_kernel(old, new)


SETTINGS = {
    "machine": Control("Machine", "change the machine", _setting("machine")),
    "kernel": Control("Kernel", "change the kernel", _other_kernel),
    "parameters": Control("Kernel's parameters", "change the kernel's parameters", _parameters_changed),
    "C": Control("C", "change C", _setting("C")),
    "nu": Control("ν", "change ν", _setting("nu")),
    "epsilon": Control("ε", "change ε", _setting("epsilon")),
    "loss": Control("Loss", "change the loss", _setting("loss")),
    "hard_margin": Control("Hard margin", "switch the hard margin", _setting("hard_margin")),
    "offset": Control("Offset b", "switch the offset", _setting("offset")),
    "standardize": Control("Standardize", "change the scaling", _setting("scaling")),
    "class_weights": Control("Class weights", "change the class weights", _setting("class_weights")),
}
CONTROLS = {
    "move": Control("Move points", "move points", _moved),
    "add": Control("Add, delete and flip points", "add, delete or flip points", _classes_changed),
    **SETTINGS,
    "solution": Control("Solution panel"),
    "bars": Control("α and ξ bars"),
    "table": Control("Points table"),
}


def check_edit(offered: Collection[str], old: Scene, new: Scene) -> None:
    """Refuse an edit that takes a control which is not `offered`."""
    for name, control in CONTROLS.items():
        # A student who may change the kernel may also change its parameters.
        free = name in offered or (name == "parameters" and "kernel" in offered)
        if not free and control.changes(old, new):
            raise Refusal(f"This step of the lesson does not let you {control.use}.")
