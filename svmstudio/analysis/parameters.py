"""A model's parameters as one list, whether they are the machine's or the kernel's, and sweeps over one."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from svmstudio.common.arrays import Floats
from svmstudio.common.errors import Refusal
from svmstudio.kernels import Parameter
from svmstudio.machines import COST, EPSILON, NU, Model, machine_of
from svmstudio.scene import Scene


def price_of(model: Model) -> Parameter:
    """The parameter that trades the fit against the norm of w, which is C or ν."""
    return COST if COST.name in machine_of(model).settings else NU


def settings_of(model: Model) -> dict[Parameter, float]:
    """Every parameter that can be swept, with its value. The machine's come before the kernel's."""
    own = {COST: machine_of(model).as_read(model).cost, NU: model.nu, EPSILON: model.epsilon}
    read = machine_of(model).settings
    return {each: value for each, value in own.items() if each.name in read} | model.kernel.settings()


def with_setting(model: Model, parameter: Parameter, value: float) -> Model:
    if parameter == COST:
        return model.with_cost(value)
    if parameter in (NU, EPSILON):
        return replace(model, nu=value) if parameter == NU else replace(model, epsilon=value)
    return replace(model, kernel=model.kernel.with_value(parameter.name, value))


def spread_over(parameter: Parameter, count: int) -> Floats:
    """Up to `count` values of `parameter`, evenly along its slider."""
    values = (np.geomspace if parameter.logarithmic else np.linspace)(*parameter.slider, count)
    return np.unique(values.round()) if parameter.whole else values


def scene_with(scene: Scene, parameter: Parameter, value: float) -> Scene:
    return replace(scene, model=with_setting(scene.model, parameter, value))


FRAMES, USUAL_FRAMES = range(2, 300 + 1), 30
RATES, USUAL_RATE = range(1, 50 + 1), 8
"""The rates are in frames a second. Browsers slow down a GIF that is any faster."""
USUAL_COSTS = (0.01, 100.0)
"""This is narrower than C's slider, over most of which the boundary no longer moves."""


@dataclass(frozen=True)
class Sweep:
    parameter: Parameter
    first: float
    last: float
    frames: int = USUAL_FRAMES
    rate: int = USUAL_RATE

    def __post_init__(self) -> None:
        if fault := self.parameter.fault(self.first) or self.parameter.fault(self.last):
            raise Refusal(fault)
        if self.first == self.last:
            raise Refusal(f"A sweep needs two different ends, but both are {self.first:g}.")
        if self.frames not in FRAMES:
            raise Refusal(f"A sweep has {FRAMES[0]} to {FRAMES[-1]} frames, not {self.frames}.")
        if self.rate not in RATES:
            raise Refusal(f"A sweep plays {RATES[0]} to {RATES[-1]} frames a second, not {self.rate}.")

    @classmethod
    def usual(cls, parameter: Parameter) -> Self:
        return cls(parameter, *(USUAL_COSTS if parameter == COST else parameter.slider))

    @classmethod
    def read(cls, text: str, model: Model) -> Self:
        """Reads "NAME=FIRST:LAST". A name alone gives the usual range."""
        name, equals, ends = (part.strip() for part in text.partition("="))
        offered = list(settings_of(model))
        named = [each for each in offered if name.lower() in (each.name.lower(), each.symbol.lower())]
        if not named:
            listed = ", ".join(each.name for each in offered)
            raise Refusal(f"There is no {name!r} to sweep. This model, with {model.kernel}, has {listed}.")
        if not equals:
            return cls.usual(named[0])
        try:
            first, last = map(float, re.split(r":|\.\.", ends.replace("−", "-")))
        except ValueError:
            raise Refusal(f"Cannot read the sweep {text!r}. Write two ends, as in C=0.01:100.") from None
        return cls(named[0], first, last)

    @cached_property
    def values(self) -> list[float]:
        """The values, spaced as on the slider. An integer is never repeated, so there may be fewer frames."""
        spread = np.geomspace if self.parameter.logarithmic else np.linspace
        exact = spread(float(self.first), float(self.last), self.frames).tolist()
        if self.parameter.whole:
            return list(dict.fromkeys(map(round, exact)))
        # Values are rounded before training, so that a frame's label is exactly the value that was used.
        for digits in range(3, 18):
            values = [self.first, *(float(f"{value:.{digits}g}") for value in exact[1:-1]), self.last]
            if (np.sign(np.diff(values)) == np.sign(self.last - self.first)).all():
                break
        return values

    def label(self, value: float) -> str:
        return f"{self.parameter.symbol} = {value:.15g}".replace("-", "−")
