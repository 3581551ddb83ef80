"""The settings that, with the points, decide the machine."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, get_args

import numpy as np

from svmstudio.common.arrays import Floats
from svmstudio.common.errors import Refusal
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
"""Either "balanced", or pairs of a label and the factor on its C. `Model.class_factors` applies them."""
NEGATIVE, POSITIVE = 0, 1
"""The places of the two classes of a two-class machine."""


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
        # Dividing by a power of two is exact, and keeps the squares from overflowing or vanishing.
        unit = np.ldexp(0.5, np.frexp(np.abs(points).max(axis=0))[1])
        near_one = points / unit
        mean, deviation = unit * near_one.mean(axis=0), unit * near_one.std(axis=0)
        deviation = np.where((np.ptp(near_one, axis=0) > 0) & (deviation > 0), deviation, 1.0)
        return cls(tuple(mean.tolist()), tuple(deviation.tolist()))

    def apply(self, points: Floats) -> Floats:
        # Halving is exact, and keeps the difference of two huge coordinates finite.
        return (points / 2 - np.divide(self.mean, 2)) / self.deviation * 2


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

    def class_factors(self, classes: Sequence[Any], sizes: Sequence[int]) -> list[float]:
        """The factor on C for each of `classes`, which have these `sizes`.

        Balancing gives m/(kn) to a class of n points, among m points in k classes that are not empty.
        """
        if self.class_weights == "balanced":
            total, present = sum(sizes), sum(size > 0 for size in sizes)
            return [total / (present * size) if size else 1.0 for size in sizes]
        given = dict(self.class_weights)
        return [given.get(label, 1.0) for label in classes]

    def with_cost(self, cost: float) -> "Model":
        """This model with C = `cost`, where infinity means a hard margin."""
        hard = cost == math.inf
        return replace(self, C=self.C if hard else cost, hard_margin=hard)

    def scaled(self, points: Floats) -> Floats:
        """`points` as the kernel sees them."""
        return self.scaling.apply(points) if self.scaling else points
