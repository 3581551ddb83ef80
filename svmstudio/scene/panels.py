"""The settings in which a scene's panels differ, and the model of each panel."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from typing import Any, Self

import numpy as np

from svmstudio.common.errors import Refusal
from svmstudio.common.wording import exact_text, shortened
from svmstudio.kernels import KERNELS, Kernel
from svmstudio.machines import COST, EPSILON, NU, MachineName, Model, Settings, machine_of

MOST_PANELS = 9
KERNEL, LOSS = "kernel", "loss"
LOSS_WORDS = {"hinge": "Hinge loss", "squared-hinge": "Quadratic hinge loss"}
_MACHINE_SYMBOLS = {each.name: each.symbol for each in (COST, NU, EPSILON)}
_OWNERS: dict[str, MachineName] = {NU.name: "nu", EPSILON.name: "svr"}


def comparable(model: Model) -> dict[str, str]:
    """The name and the symbol of each setting of `model` in which panels can differ."""
    read = machine_of(model).settings
    return (
        {name: symbol for name, symbol in _MACHINE_SYMBOLS.items() if name in read}
        | {KERNEL: KERNEL}
        | {each.name: each.symbol for each in model.kernel.settings()}
        | ({LOSS: LOSS} if LOSS in read else {})
    )


def value_of(model: Model, name: str) -> str:
    """The value of a setting, as text that `with_value` reads back exactly."""
    if name in (KERNEL, LOSS):
        return str(getattr(model, name))
    if name == COST.name:
        return exact_text(machine_of(model).as_read(model).cost)
    of_kernel = {each.name: value for each, value in model.kernel.settings().items()}
    return exact_text(getattr(model, name) if name in _MACHINE_SYMBOLS else of_kernel[name])


def with_value(model: Model, name: str, text: str) -> Model:
    if name not in (offered := comparable(model)):
        raise Refusal(
            f"There is no {shortened(name, 40)!r} to compare. "
            f"The {machine_of(model).title} with the kernel {model.kernel} has {', '.join(offered)}."
        )
    value: Any = text if name in (KERNEL, LOSS) else _number(name, text)
    if name in (KERNEL, LOSS, *_MACHINE_SYMBOLS):
        return Settings(**{name: value}).applied_to(model, np.empty((0, 2)), dict)
    whole = any(each.whole for each in model.kernel.settings() if each.name == name) and value.is_integer()
    return replace(model, kernel=model.kernel.with_value(name, int(value) if whole else value))


def _number(name: str, text: str) -> float:
    try:
        return float(text.replace("−", "-").replace("∞", "inf"))
    except ValueError:
        raise Refusal(f"Each value of {name} must be a number, not {shortened(text, 40)!r}.") from None


def kernel_words(kernel: Kernel, without: tuple[str, ...] = ()) -> str:
    """A short name, such as "Gaussian, γ = 2". After the first, parameters at their defaults are left out."""
    if kernel.name not in KERNELS:
        return str(kernel)
    usual = KERNELS[kernel.name]().settings()
    stated = (
        _equation(each.symbol, exact_text(value))
        for place, (each, value) in enumerate(kernel.settings().items())
        if each.name not in without and (place == 0 or value != usual[each])
    )
    return ", ".join([kernel.title.partition(" (")[0], *stated])


def _equation(symbol: str, value: str) -> str:
    return f"{symbol} = {value.replace('-', '−').replace('inf', '∞')}"


@dataclass(frozen=True)
class Varied:
    """One setting, with its values as they are written on the command line."""

    name: str
    values: tuple[str, ...]


@dataclass(frozen=True)
class Panels:
    """One setting gives a panel for each value. Of two, the first gives the rows and the second the columns.

    In all else the panels have the scene's model, which is itself the chosen panel's.
    """

    varied: tuple[Varied, ...]
    chosen: int = 0
    """Panels count from 0, row by row."""

    def __post_init__(self) -> None:
        if len(self.varied) not in (1, 2):
            raise Refusal(f"Panels differ in one setting or in two, not in {len(self.varied)}.")
        if len(set(self.names)) < len(self.names):
            raise Refusal(
                f"The rows and the columns must differ in two settings, not both in {self.names[0]}."
            )
        for each in self.varied:
            if len(each.values) < 2:
                raise Refusal(
                    f"Give at least two values of {each.name} to compare, with commas between them."
                )
        if len(self) > MOST_PANELS:
            raise Refusal(f"A comparison has at most {MOST_PANELS} panels, not {len(self):,}.")
        if self.chosen not in range(len(self)):
            raise Refusal(f"The chosen panel must be from 0 to {len(self) - 1}, not {self.chosen}.")

    def __len__(self) -> int:
        return math.prod(len(each.values) for each in self.varied)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.varied)

    @property
    def columns(self) -> int:
        if len(self.varied) == 2:
            return len(self.varied[1].values)
        return 2 if len(self) == 4 else min(len(self), 3)

    @property
    def rows(self) -> int:
        return math.ceil(len(self) / self.columns)

    def check_values(self) -> None:
        """Refuse a value that no model could have. One that only the present model refuses may stay."""
        for each in self.varied:
            for text in each.values:
                if each.name in (KERNEL, LOSS, *_MACHINE_SYMBOLS):
                    owner = _OWNERS.get(each.name, Model.machine)
                    with_value(Model(machine=owner), each.name, text)
                else:
                    _number(each.name, text)

    def fault(self, shared: Model) -> str:
        """Why there can be no such panels with the model `shared`. It is empty where there can."""
        try:
            self.models(shared)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def models(self, shared: Model) -> tuple[Model, ...]:
        """Each panel's model. Raise a `Refusal` if `shared` lacks a setting, or a value does not suit it."""
        return _models(self.varied, shared)

    def following(self, model: Model) -> Self:
        """These panels, with the chosen one's values taken from `model` where it has such settings."""
        places = np.unravel_index(self.chosen, [len(each.values) for each in self.varied])
        offered, varied = comparable(model), []
        for each, place in zip(self.varied, places, strict=True):
            values = list(each.values)
            if each.name in offered:
                values[place] = value_of(model, each.name)
            varied.append(Varied(each.name, tuple(values)))
        return self if tuple(varied) == self.varied else replace(self, varied=tuple(varied))

    def heading(self, model: Model) -> str:
        """The settings that set the panel with `model` apart."""

        def words(name: str) -> str:
            if name == KERNEL:
                return kernel_words(model.kernel, without=self.names)
            if name == LOSS:
                return LOSS_WORDS[model.loss]
            return _equation(comparable(model)[name], value_of(model, name))

        return ", ".join(map(words, self.names))


@lru_cache(maxsize=4)
def _models(varied: tuple[Varied, ...], shared: Model) -> tuple[Model, ...]:
    models = []
    for values in product(*(each.values for each in varied)):
        settings, model = dict(zip((each.name for each in varied), values, strict=True)), shared
        for name in sorted(settings, key=lambda name: name != KERNEL):  # A kernel, then its parameter.
            model = with_value(model, name, settings[name])
        models.append(model)
    return tuple(models)
