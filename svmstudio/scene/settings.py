"""The model's settings as a user states them, on the command line or in Python."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from svmstudio.errors import Refusal
from svmstudio.kernels import Kernel, parse_kernel
from svmstudio.scene.edits import standardized, with_model
from svmstudio.scene.scene import Scene
from svmstudio.solver import MACHINES, ClassWeights, Loss, MachineName, Model
from svmstudio.solver.inputs import as_number
from svmstudio.solver.machines.base import OPTIONAL_SETTINGS

SETTINGS = ("kernel", "C", "loss", "offset", "standardize", "machine", "nu", "epsilon", "class_weight")
WEIGHT_PAIR = r"\s*(.+?)\s*=([^,=]+)(?:,|$)"


def needs_labels(machine: MachineName | None) -> bool:
    return machine is None or MACHINES[Model(machine=machine).machine].needs_labels


def with_settings(
    scene: Scene,
    kernel: str | Kernel | None = None,
    C: float | None = None,
    loss: Loss | None = None,
    offset: bool | None = None,
    standardize: bool | None = None,
    machine: MachineName | None = None,
    nu: float | None = None,
    epsilon: float | None = None,
    class_weight: Mapping[Any, float] | str | None = None,
    spelled: Callable[[str], str] = str,
) -> Scene:
    """None changes nothing, and an infinite C is a hard margin. Classes go by their names.

    A setting that the machine lacks is refused, under its name as `spelled`.
    """
    given: dict[str, Any] = {"kernel": kernel, "machine": machine, "loss": loss, "nu": nu, "epsilon": epsilon}
    given |= {"C": C, "offset": offset, "class_weights": class_weight}
    given = {name: value for name, value in given.items() if value is not None}
    for name in given.keys() & {"C", "nu", "epsilon"}:
        wanted = "a number greater than 0, or inf" if name == "C" else "a number"
        given[name] = as_number(name, given[name], wanted)
    _refuse_unread(Model(machine=given.get("machine", scene.model.machine)), given, spelled)
    readers = {
        "kernel": lambda text: parse_kernel(str(text)),
        "offset": bool,
        "class_weights": lambda weights: _class_weights(weights, scene.class_names),
    }
    given |= {name: read(given[name]) for name, read in readers.items() if name in given}
    if "C" in given:
        scene = replace(scene, model=scene.model.with_cost(given.pop("C")))
    scene = with_model(scene, **given)
    if standardize is not None and standardize != (scene.model.scaling is not None):
        scene = standardized(scene, standardize)
    return scene


def _refuse_unread(model: Model, given: dict[str, Any], spelled: Callable[[str], str]) -> None:
    machine = MACHINES[model.machine]
    asked = {name: spelled(name.removesuffix("s") if name == "class_weights" else name) for name in given}
    if given.get("offset"):  # Every machine can have one.
        del asked["offset"]
    if given.get("C") == math.inf:
        asked["hard_margin"] = f"{spelled('C')} inf"
    for name, option in asked.items():
        if name in OPTIONAL_SETTINGS and name not in machine.settings:
            owners = " or ".join(key for key, each in MACHINES.items() if name in each.settings)
            raise Refusal(
                f"The {machine.title} has no {OPTIONAL_SETTINGS[name]}: "
                f"{option} goes with {spelled('machine')} {owners}."
            )


def _class_weights(given: Any, names: tuple[str, ...]) -> ClassWeights:
    if isinstance(given, Mapping):
        pairs = list(given.items())
    elif (word := str(given).strip().lower()) in ("balanced", "none"):
        return "balanced" if word == "balanced" else ()
    elif not (pairs := re.findall(WEIGHT_PAIR, str(given))) or re.sub(WEIGHT_PAIR, "", str(given)).strip():
        raise Refusal(f"Class weights are balanced, none, or pairs such as {names[-1]}=2, not {given!r}.")
    weights = {_class_index(str(name), names): as_number("A class weight", weight) for name, weight in pairs}
    if len(weights) < len(pairs):
        raise Refusal("A class is given two weights.")
    return tuple(sorted(weights.items()))


def _class_index(wanted: str, names: tuple[str, ...]) -> int:
    for same in (str, label_named, str.casefold):
        for index, name in enumerate(names):
            if same(name) == same(wanted):
                return index
    raise Refusal(f"There is no class {wanted!r} to give a weight to. The classes are {', '.join(names)}.")


def label_named(name: str) -> str | float:
    """A class's name as its file had it: a number as a number, and anything else as text."""
    if not re.fullmatch(r"[-+−]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?", name[:100], re.ASCII) or name[100:]:
        return name
    text = name.replace("−", "-")
    return int(text) if text.lstrip("+-").isdigit() else float(text)
