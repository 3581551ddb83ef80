"""The base class of all kernels, and the description of their parameters."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from svmstudio.common.arrays import Floats, Mask, grid_points, picked
from svmstudio.common.errors import Refusal
from svmstudio.common.wording import exact_text
from svmstudio.kernels.notation import PLAIN, Notation
from svmstudio.kernels.quick_sums.separable import Separable
from svmstudio.kernels.quick_sums.tiles import tiles

# Kernel values are made this many at a time: they stay in cache, and no m×m matrix ever exists.
CHUNK = 1 << 15
SUBNORMAL_RISK = 1e-100


class KernelError(Refusal):
    """A kernel that is misspelt, or a parameter out of range."""


@dataclass(frozen=True)
class Parameter:
    """Sliders, validation and help texts are all made from this one description."""

    name: str
    symbol: str
    help: str
    slider: tuple[float, float]
    """The slider's ends. A typed value may lie outside them."""
    logarithmic: bool = False
    """A logarithmic parameter must be above 0."""
    whole: bool = False
    least: float = 0.0
    most: float = math.inf

    def fault(self, value: float) -> str | None:
        """Why `value` is not allowed, or None where it is."""
        if not math.isfinite(value):
            need = "a finite number"
        elif self.logarithmic and value <= 0:
            need = "greater than 0"
        elif self.whole and value != int(value):
            need = "a whole number"
        elif value < self.least:
            need = f"at least {self.least:g}"
        elif value > self.most:
            need = f"at most {self.most:g}"
        else:
            return None
        return f"{self.name} must be {need}, not {value:g}."


@dataclass(frozen=True)
class Kernel(ABC):
    """K(x, z) on points given as the rows of an array."""

    name: ClassVar[str]
    title: ClassVar[str]
    parameters: ClassVar[tuple[Parameter, ...]] = ()
    """The kernel's own parameters. `settings` also lists those of the kernels that it is built from."""
    numpy_code: ClassVar[str]
    """The Gram matrix of the points {A} and {B} in an exported script, which has `np` and `cdist`."""
    distance_power: ClassVar[int] = 0
    """The power of ‖x − z‖ that γ multiplies, if any. Tuning uses it to suit γ to the data's spread."""

    def __post_init__(self) -> None:
        for parameter in self.parameters:
            if fault := parameter.fault(getattr(self, parameter.name)):
                raise KernelError(f"In the {self.name} kernel, {fault}")

    def __str__(self) -> str:
        values = ", ".join(f"{p.name}={exact_text(value)}" for p, value in self.settings().items())
        return f"{self.name}({values})" if values else self.name

    def settings(self) -> dict[Parameter, float]:
        """Every parameter of the kernel, with its value."""
        return {parameter: getattr(self, parameter.name) for parameter in self.parameters}

    def with_value(self, name: str, value: float) -> Self:
        return replace(self, **{name: value})

    @property
    def positive(self) -> bool:
        """Whether every Gram matrix is positive semidefinite by construction, and so needs no test."""
        return True

    @property
    def separable(self) -> Separable | None:
        """The kernel as a sum of terms that factor by axis, or None if it cannot be written so."""
        return None

    @property
    def universal(self) -> bool:
        """Whether it is known to separate any distinct points, whatever their labels."""
        return False

    @property
    def independent(self) -> bool:
        """Whether points at distinct `places` are known to be linearly independent in feature space."""
        return self.universal

    @property
    def ignores_origin(self) -> bool:
        """Whether shifting all the points changes Σ βᵢK(xᵢ, ·) only by a constant, given that Σ βᵢ = 0."""
        return False

    @property
    def factors_by_axis(self) -> bool:
        """Whether the kernel can fill a grid more cheaply than by evaluating it at every node."""
        return type(self).expand_on_grid is not Kernel.expand_on_grid

    def places(self, points: Floats) -> Floats:
        """What the kernel sees of each point, as a row. It cannot tell points with equal rows apart."""
        return points

    def magnitude(self, points: Floats) -> Floats:
        """|K(x, x)| as it would be if nothing in it cancelled."""
        return np.abs(self.diagonal(points))

    def bound_to(self, points: Floats) -> Self:
        """Returns this kernel prepared for training on `points`. Only `clip` depends on them."""
        return self

    @abstractmethod
    def formula(self, write: Notation = PLAIN) -> str:
        """The right-hand side of K(x, z) = …, with its numbers, in the given notation."""

    @abstractmethod
    def explanation(self) -> str:
        """What a student should know about this kernel, as plain text."""

    @abstractmethod
    def matrix(self, left: Floats, right: Floats) -> Floats:
        """The matrix of K(left[i], right[j]). It is fastest when `right` is the longer array."""

    def truncated_matrix(self, left: Floats, right: Floats) -> Floats:
        """`matrix`, in which a value that is far below rounding may be any other such value.

        None is so small that its products are subnormal, which would make the arithmetic many times slower.
        """
        values = self.matrix(left, right)
        if self.reach < math.inf:
            values[np.abs(values) < SUBNORMAL_RISK] = 0.0
        return values

    def alike(self, points: Floats, cosine: float, gram: Floats | None = None) -> Mask:
        """For each two of `points`, whether the cosine of their angle in feature space is at least this."""
        gram = self.truncated_matrix(points, points) if gram is None else gram
        lengths = np.sqrt(cosine * gram.diagonal())
        return np.abs(gram) >= lengths[:, None] * lengths

    def fill(self, values: Floats, left: Floats, right: Floats) -> Floats:
        """Writes a large `truncated_matrix` into `values`, a few rows at a time."""
        step = max(1, CHUNK // max(1, len(right)))
        for first in range(0, len(left), step):
            values[first : first + step] = self.truncated_matrix(left[first : first + step], right)
        return values

    @abstractmethod
    def diagonal(self, points: Floats) -> Floats:
        """K(x, x) for each point."""

    def features(self, points: Floats) -> Floats | None:
        """Φ(x) for each point, as a row, or None if the feature space has infinitely many dimensions."""
        return None

    @property
    def reach(self) -> float:
        """The distance past which K is below the rounding error of K(x, x)."""
        return math.inf

    @property
    def grain(self) -> float:
        """The `reach` of the kernel's narrowest part, which decides how finely f must be drawn."""
        return self.reach

    def expand(self, centres: Floats, weights: Floats, points: Floats) -> Floats:
        """Σⱼ weights[j] K(centres[j], x) at each of `points`."""
        if len(centres) * len(points) < 3 * CHUNK or self.reach > np.ptp(points[:, 0]) / 3:
            return self._expand_all(centres, weights, points)
        # The kernel is narrow, so each tile of points needs only the centres within reach of it.
        total = np.empty(len(points))
        for tile in tiles(points, 100):
            low, high = points[tile].min(axis=0) - self.reach, points[tile].max(axis=0) + self.reach
            inside = (centres >= low) & (centres <= high)
            near = inside[:, 0] & inside[:, 1]
            own, their = picked(points, tile), picked(centres, near.nonzero()[0])
            total[tile] = self.fill(np.empty((len(own), len(their))), own, their) @ weights[near]
        return total

    def _expand_all(self, centres: Floats, weights: Floats, points: Floats) -> Floats:
        total = np.zeros(len(points))
        points = np.asfortranarray(points)
        step = max(1, CHUNK // max(1, len(points)))
        for first in range(0, len(centres), step):
            total += weights[first : first + step] @ self.matrix(centres[first : first + step], points)
        return total

    def expand_on_grid(self, centres: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        """`expand` at every (xs[j], ys[i]), indexed [i, j]."""
        return self.expand(centres, weights, grid_points(xs, ys)).reshape(len(ys), len(xs))
