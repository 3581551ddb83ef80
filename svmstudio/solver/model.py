"""The settings that, with the points, decide the machine."""

import math
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, get_args

import numpy as np

from svmstudio.arrays import Floats
from svmstudio.errors import Refusal
from svmstudio.kernels import RBF, Kernel, Parameter

Loss = Literal["hinge", "squared-hinge"]
LOSSES: tuple[Loss, ...] = get_args(Loss)

COST = Parameter(
    "C",
    "C",
    "The price of slack. A large C punishes every point inside the margin; a small C buys a wider margin.",
    slider=(1e-3, 1e6),
    logarithmic=True,
)
NU = Parameter(
    "nu",
    "ν",
    "A share of the points: at most this share has slack, and at least this share are support vectors.",
    slider=(1e-2, 1),
    logarithmic=True,
    most=1,
)
EPSILON = Parameter(
    "epsilon",
    "ε",
    "Half the height of the tube around the curve. A point inside the tube costs nothing.",
    slider=(0, 1),
)
WEIGHT = Parameter("A class weight", "weight", "Multiplies C for one class.", (0.1, 10), logarithmic=True)

MachineName = Literal["c", "nu", "one-class", "svr"]
MACHINE_NAMES: tuple[MachineName, ...] = get_args(MachineName)
ClassWeights = Literal["balanced"] | tuple[tuple[Any, float], ...]
"""Pairs of a label and the factor on its C, which is 1 for the rest; or m/(k·the class's size) for each."""


@dataclass(frozen=True)
class Scaling:
    """The fixed shift and scale between the data's units and what the kernel sees."""

    mean: tuple[float, float]
    deviation: tuple[float, float]

    def __post_init__(self) -> None:
        if not all(map(math.isfinite, self.mean + self.deviation)) or min(self.deviation) <= 0:
            raise Refusal("Standardizing needs a finite mean and a finite standard deviation above 0.")

    @classmethod
    def standardizing(cls, points: Floats) -> Self:
        """Mean 0 and population standard deviation 1 for `points`; a constant column is only shifted."""
        if not len(points):
            return cls((0.0, 0.0), (1.0, 1.0))
        with np.errstate(over="ignore", invalid="ignore"):
            mean = points.mean(axis=0)
            deviation = np.where(np.ptp(points, axis=0) > 0, points.std(axis=0), 1.0)
        return cls(tuple(mean.tolist()), tuple(deviation.tolist()))

    def apply(self, points: Floats) -> Floats:
        return (points - self.mean) / self.deviation


UNSCALED = Scaling((0.0, 0.0), (1.0, 1.0))


@dataclass(frozen=True)
class Model:
    kernel: Kernel = field(default_factory=RBF)
    C: float = 1.0
    """Finite, and kept while `hard_margin` is on, so that switching back restores it."""
    hard_margin: bool = False
    loss: Loss = "hinge"
    offset: bool = True
    scaling: Scaling | None = None
    machine: MachineName = "c"
    """Each machine reads only some of the settings. The others are kept for switching back."""
    nu: float = 0.5
    epsilon: float = 0.1
    class_weights: ClassWeights = ()

    def __post_init__(self) -> None:
        values = [(COST, self.C), (NU, self.nu), (EPSILON, self.epsilon)]
        if self.class_weights != "balanced":
            values += [(WEIGHT, weight) for _, weight in self.class_weights]
        for parameter, value in values:
            if fault := parameter.fault(value):
                raise Refusal(fault)
        if self.machine not in MACHINE_NAMES:
            raise Refusal(f"Unknown machine {self.machine!r}. The machines are {', '.join(MACHINE_NAMES)}.")
        if self.loss not in LOSSES:
            raise Refusal(f"Unknown loss {self.loss!r}. The losses are {' and '.join(LOSSES)}.")

    @property
    def cost(self) -> float:
        """The C that is in force: infinite for a hard margin."""
        return math.inf if self.hard_margin else self.C

    @property
    def quadratic(self) -> bool:
        """Whether slack is paid for by its square."""
        return self.loss == "squared-hinge" and not self.hard_margin

    @property
    def rebalances(self) -> bool:
        """Whether each class's C follows the classes' sizes, and so changes when a point is left out."""
        return self.class_weights == "balanced" and not self.hard_margin

    def with_cost(self, cost: float) -> "Model":
        """This model with C = `cost`, where infinity means a hard margin."""
        hard = cost == math.inf
        return replace(self, C=self.C if hard else cost, hard_margin=hard)

    def scaled(self, points: Floats) -> Floats:
        """`points` as the kernel sees them."""
        return self.scaling.apply(points) if self.scaling else points
