"""The one parser of settings as a user states them, in Python or on the command line."""

import math
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from svmstudio.common.arrays import Floats
from svmstudio.common.errors import Refusal
from svmstudio.kernels import Kernel, parse_kernel
from svmstudio.machines.catalogue import MACHINES, machine_of
from svmstudio.machines.inputs import as_number
from svmstudio.machines.machine import OPTIONAL_SETTINGS
from svmstudio.machines.model import ClassWeights, Loss, MachineName, Model, Scaling

WEIGHT_PAIR = r"\s*(.+?)\s*=([^,=]+)(?:,|$)"


class Settings(NamedTuple):
    """The settings under their names in `fit`. None changes nothing, and an infinite C is a hard margin."""

    kernel: str | Kernel | None = None
    C: float | None = None
    loss: Loss | None = None
    offset: bool | None = None
    standardize: bool | None = None
    machine: MachineName | None = None
    nu: float | None = None
    epsilon: float | None = None
    class_weight: Mapping[Any, float] | str | None = None

    def applied_to(
        self,
        model: Model,
        points: Floats,
        classes: Callable[[], Mapping[Any, Any]],
        as_option: Callable[[str], str] | None = None,
    ) -> Model:
        """`model` with these settings. One that the machine lacks is refused, unless it is at its default.

        `classes` gives each class's key in the model with the name that the user knows it by. On the command
        line, `as_option` gives a setting's option, and one that is lacking is refused even at its default.
        """
        given = self._as_fields()
        name = given.get("machine", model.machine)
        machine = MACHINES.get(name) or machine_of(Model(machine=name))  # An unknown name is refused.
        for setting in [each for each in given if each in OPTIONAL_SETTINGS and each not in machine.settings]:
            value, spelled = given.pop(setting), as_option or str
            # Every machine has an offset and a soft margin, so asking for those is never a mistake.
            if value != getattr(Model, setting) or (as_option and not isinstance(value, bool)):
                owners = " or ".join(key for key, each in MACHINES.items() if setting in each.settings)
                option = {"hard_margin": f"{spelled('C')} inf", "class_weights": spelled("class_weight")}
                raise Refusal(
                    f"The {machine.title} has no {OPTIONAL_SETTINGS[setting]}: "
                    f"{option.get(setting, spelled(setting))} goes with {spelled('machine')} {owners}."
                )
        if given.get("class_weights", ()) not in ((), "balanced"):
            given["class_weights"] = _weights_by_key(given["class_weights"], classes())
        if self.standardize is not None and bool(self.standardize) != (model.scaling is not None):
            given["scaling"] = Scaling.standardizing(points) if self.standardize else None
        if isinstance(self.kernel, str):
            measured_by = Model(**vars(model) | given) if _is_measured(self.kernel) else model
            given["kernel"] = read_kernel(self.kernel, points, measured_by)
        return Model(**vars(model) | given)

    def _as_fields(self) -> dict[str, Any]:
        """Those that are given, as the fields of a `Model`. A kernel's text is read later."""
        given: dict[str, Any] = {}
        if self.machine is not None:
            given["machine"] = str(self.machine)
        if self.loss is not None:
            given["loss"] = str(self.loss)
        if self.offset is not None:
            given["offset"] = bool(self.offset)
        if isinstance(self.kernel, Kernel):
            given["kernel"] = self.kernel
        elif not isinstance(self.kernel, str | None):
            raise Refusal(f"kernel must be text such as 'rbf(gamma=2)', not {self.kernel!r}.")
        if self.C is not None:
            cost = as_number("C", self.C, "a number greater than 0, or inf")
            given |= {"hard_margin": True} if cost == math.inf else {"C": cost, "hard_margin": False}
        for name, value in ("nu", self.nu), ("epsilon", self.epsilon):
            if value is not None:
                given[name] = as_number(name, value)
        if self.class_weight is not None:
            given["class_weights"] = _weights_by_name(self.class_weight)
        return given


def read_kernel(text: str, points: Floats, model: Model) -> Kernel:
    """The kernel that a user typed, with `gamma=scale` measured on `points` as `model` sees them.

    That is scikit-learn's rule: 1/(d·v), where v is the variance of all d coordinates taken together.
    """
    if not _is_measured(text) or not len(points):
        return parse_kernel(text)
    dimensions = 1 if machine_of(model).predicts_heights else 2
    with np.errstate(all="ignore"):
        seen = model.scaled(points)[:, :dimensions]
        return parse_kernel(text, float(1 / (dimensions * seen.var())) if np.ptp(seen) else 1.0)


def _is_measured(kernel_text: str) -> bool:
    return "scale" in kernel_text.lower()


def _weights_by_name(given: Any) -> ClassWeights:
    if isinstance(given, Mapping):
        pairs = list(given.items())
    elif (word := str(given).strip().lower()) in ("balanced", "none"):
        return "balanced" if word == "balanced" else ()
    elif not (pairs := re.findall(WEIGHT_PAIR, str(given))) or re.sub(WEIGHT_PAIR, "", str(given)).strip():
        raise Refusal(
            f"Class weights are balanced, none, or pairs such as NAME=2 (in Python, a dict), not {given!r}."
        )
    return tuple((name, as_number("A class weight", weight)) for name, weight in pairs)


def _weights_by_key(pairs: tuple[tuple[Any, float], ...], classes: Mapping[Any, Any]) -> ClassWeights:
    weights = {_key_of(name, classes): weight for name, weight in pairs}
    if len(weights) < len(pairs):
        raise Refusal("A class is given two weights.")
    return tuple((key, weights[key]) for key in classes if key in weights)


def _key_of(wanted: Any, classes: Mapping[Any, Any]) -> Any:
    readings: tuple[Callable[[Any], Any], ...] = (
        lambda name: name,
        str,
        lambda name: label_named(str(name)),
        lambda name: str(name).casefold(),
    )
    for read in readings:
        for key, name in classes.items():
            if read(name) == read(wanted):
                return key
    listed = ", ".join(map(str, classes.values()))
    raise Refusal(f"There is no class {wanted!r} to give a weight to. The classes are {listed}.")


def label_named(name: str) -> str | float:
    """A class's name as its file had it: a number as a number, and anything else as text."""
    if not re.fullmatch(r"[-+−]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?", name[:100], re.ASCII) or name[100:]:
        return name
    text = name.replace("−", "-")
    return int(text) if text.lstrip("+-").isdigit() else float(text)
