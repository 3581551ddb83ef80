"""A model's numbers as one list, whether they are the machine's or the kernel's."""

from dataclasses import replace

import numpy as np

from svmstudio.common.arrays import Floats
from svmstudio.kernels import Parameter
from svmstudio.machines import COST, EPSILON, NU, Model, machine_of
from svmstudio.scene import Scene


def price_of(model: Model) -> Parameter:
    """What trades the fit against the norm: C or ν."""
    return COST if COST.name in machine_of(model).settings else NU


def settings_of(model: Model) -> dict[Parameter, float]:
    """All that can be swept, with its value: the machine's own parameters first, then the kernel's."""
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
