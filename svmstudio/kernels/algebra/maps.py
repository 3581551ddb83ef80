"""K(A(x), A(z)): a kernel applied after a map A of the plane."""

import math
from abc import abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from svmstudio.common.arrays import Floats
from svmstudio.common.wording import exact_text
from svmstudio.kernels.algebra.composite import Composite, walk
from svmstudio.kernels.base import Kernel, Parameter
from svmstudio.kernels.notation import PLAIN, Notation
from svmstudio.kernels.quick_sums.separable import Separable

ACROSS = Parameter(
    "x", "x scale", "Stretches the horizontal axis. At 0 the kernel ignores it.", (0, 5), most=1e12
)
UP = Parameter("y", "y scale", "Stretches the vertical axis. At 0 the kernel ignores it.", (0, 5), most=1e12)
ANGLE = Parameter(
    "angle", "angle", "Turns the points anticlockwise, in degrees.", (-180, 180), least=-math.inf
)


class Wrapper(Composite):
    """A kernel that is typed as a call with another kernel as its first argument, such as `polar(rbf)`."""

    numpy_function: ClassVar[str]
    """The definition of the function of the same name in an exported script."""

    def __str__(self) -> str:
        values = "".join(f", {p.name}={exact_text(getattr(self, p.name))}" for p in self.parameters)
        return f"{self.name}({self.inner}{values})"

    @property
    def inner(self) -> Kernel:
        return self.parts[0]


class Mapped(Wrapper):
    maps_points = True

    @abstractmethod
    def apply(self, points: Floats) -> Floats: ...

    @abstractmethod
    def _image(self, point: str, write: Notation) -> str:
        """The formula for A(point)."""

    def formula(self, write: Notation = PLAIN) -> str:
        x, z = self._image(write.x, write), self._image(write.z, write)
        return self.inner.formula(replace(write, x=x, z=z))

    def bound_to(self, points: Floats) -> Self:
        return super().bound_to(self.apply(points))

    @property
    def universal(self) -> bool:
        return self.inner.universal

    @property
    def ignores_origin(self) -> bool:
        return self.inner.ignores_origin

    @property
    def independent(self) -> bool:
        return self.inner.independent

    def places(self, points: Floats) -> Floats:
        return self.inner.places(self.apply(points))

    def matrix(self, left: Floats, right: Floats) -> Floats:
        return self.inner.matrix(self.apply(left), self.apply(right))

    def diagonal(self, points: Floats) -> Floats:
        return self.inner.diagonal(self.apply(points))

    def magnitude(self, points: Floats) -> Floats:
        return self.inner.magnitude(self.apply(points))

    def expand(self, centres: Floats, weights: Floats, points: Floats) -> Floats:
        return self.inner.expand(self.apply(centres), weights, self.apply(points))

    def _combined_features(self, points: Floats) -> Floats | None:
        return self.inner.features(self.apply(points))


@dataclass(frozen=True)
class Scale(Mapped):
    x: float = 1.0
    y: float = 1.0

    name = "scale"
    parameters = (ACROSS, UP)
    note = "S[a, b] stretches the horizontal axis by a and the vertical one by b."
    numpy_function = "def scale(P, x, y):\n    return P * [x, y]\n"

    def apply(self, points: Floats) -> Floats:
        return points * np.array([self.x, self.y], points.dtype)

    def _image(self, point: str, write: Notation) -> str:
        return write.subscript("S", f"{write.number(self.x)}, {write.number(self.y)}") + point

    @cached_property
    def separable(self) -> Separable | None:
        return self.inner.separable and self.inner.separable.stretched(self.x, self.y)

    @property
    def universal(self) -> bool:
        return min(self.x, self.y) > 0 and self.inner.universal

    @property
    def factors_by_axis(self) -> bool:
        return self.inner.factors_by_axis

    @property
    def reach(self) -> float:
        return self.inner.reach / min(self.x, self.y) if min(self.x, self.y) else math.inf

    @property
    def grain(self) -> float:
        return self.inner.grain / (max(self.x, self.y) or 1)

    def expand_on_grid(self, centres: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        return self.inner.expand_on_grid(self.apply(centres), weights, self.x * xs, self.y * ys)


@dataclass(frozen=True)
class Rotate(Mapped):
    angle: float = 45.0

    name = "rotate"
    parameters = (ANGLE,)
    note = "R[θ] turns the points by θ. That matters only to a scale or polar inside it."
    numpy_function = """def rotate(P, degrees):
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return P @ [[cos, sin], [-sin, cos]]\n"""

    def apply(self, points: Floats) -> Floats:
        quarters, rest = divmod(self.angle % 360, 90)  # This keeps right angles exact.
        turn = complex(math.cos(math.radians(rest)), math.sin(math.radians(rest))) * 1j ** int(quarters)
        x, y = points.T
        return np.array([turn.real * x - turn.imag * y, turn.imag * x + turn.real * y]).T

    def _image(self, point: str, write: Notation) -> str:
        return write.subscript("R", f"{write.number(self.angle)}°") + point

    @cached_property
    def separable(self) -> Separable | None:
        """The named kernels see only lengths and angles, which a rotation keeps."""
        return None if any(isinstance(k, Scale) for k in walk(self)) else self.inner.separable

    @property
    def reach(self) -> float:
        return self.inner.reach


class Polar(Mapped):
    name = "polar"
    ignores_origin = False
    note = "polar(x) is (r, θ), with θ in radians from −π to π. It jumps on the negative horizontal axis."
    numpy_function = """def polar(P):
    return np.column_stack([np.hypot(*P.T), np.arctan2(P[:, 1] + 0.0, P[:, 0] + 0.0)])\n"""

    def apply(self, points: Floats) -> Floats:
        x, y = points.T + 0.0  # arctan2 tells −0 from 0.
        return np.array([np.hypot(x, y), np.arctan2(y, x)]).T

    def _image(self, point: str, write: Notation) -> str:
        return write.call("polar", point)
