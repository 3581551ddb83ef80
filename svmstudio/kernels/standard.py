"""The kernels that have a name."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from svmstudio.arrays import Floats, Indices
from svmstudio.kernels.base import Kernel
from svmstudio.kernels.gauss_transform import gauss_transform
from svmstudio.kernels.parameters import Parameter

# exp(−40) is 4e-18, which is lost when added to 1.
NEGLIGIBLE_EXPONENT = 40.0

NARROWNESS = Parameter(
    "gamma",
    "γ",
    "How fast a point's influence fades with distance. A large γ gives narrow bumps and a wiggly boundary.",
    slider=(1e-3, 1e3),
    logarithmic=True,
)
SCALE = Parameter(
    "gamma",
    "γ",
    "Scales the dot product x·z. A large γ gives the higher powers more weight.",
    slider=(1e-2, 1e1),
    logarithmic=True,
)
DEGREE = Parameter(
    "degree",
    "degree",
    "The highest power of the coordinates in the boundary's equation: 1 gives lines, 2 conics.",
    slider=(1, 10),
    whole=True,
    least=1,
    most=20,
)
COEF0 = Parameter(
    "coef0",
    "coef0",
    "The weight of the lower powers. At 0 only terms of the full degree remain.",
    slider=(0, 5),
)
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def squared_distances(left: Floats, right: Floats) -> Floats:
    # By differences: ‖x‖² − 2x·z + ‖z‖² loses digits far from the origin.
    across = right[:, 0] - left[:, :1]
    up = right[:, 1] - left[:, 1:]
    across *= across
    up *= up
    across += up
    return across


def squared_norms(points: Floats) -> Floats:
    return np.einsum("ij,ij->i", points, points)


def _times(factor: float) -> str:
    return "" if factor == 1 else f"{factor:.4g} "


@dataclass(frozen=True)
class Linear(Kernel):
    """x·z"""

    name = "linear"
    title = "Linear"

    def formula(self) -> str:
        return "x·z"

    def describe(self) -> str:
        return "The ordinary dot product. The boundary is a straight line."

    def matrix(self, left: Floats, right: Floats) -> Floats:
        return left @ right.T

    def diagonal(self, points: Floats) -> Floats:
        return squared_norms(points)

    def features(self, points: Floats) -> Floats:
        return points

    def expand(self, centres: Floats, weights: Floats, points: Floats) -> Floats:
        return points @ (weights @ centres)

    def expand_on_grid(self, centres: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        w = weights @ centres
        return w[0] * xs + w[1] * ys[:, None]


@lru_cache(maxsize=16)
def _monomials(degree: int, gamma: float, coef0: float) -> tuple[Indices, Indices, Floats]:
    """The powers (i, j) and coefficients of (x₁z₁)ⁱ(x₂z₂)ʲ in the polynomial kernel."""
    powers = [(i, j) for i in range(degree + 1) for j in range(degree + 1 - i) if coef0 or i + j == degree]
    counts = np.array([math.comb(degree, i) * math.comb(degree - i, j) for i, j in powers], float)
    across, up = np.array(powers).T
    return across, up, counts * float(gamma) ** (across + up) * float(coef0) ** (degree - across - up)


@dataclass(frozen=True)
class Polynomial(Kernel):
    """(γ x·z + coef0)^degree"""

    degree: int = 3
    gamma: float = 1.0
    coef0: float = 1.0

    name = "poly"
    title = "Polynomial"
    parameters = (DEGREE, SCALE, COEF0)

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "degree", int(self.degree))

    def formula(self) -> str:
        constant = f" + {self.coef0:.4g}" if self.coef0 else ""
        return f"({_times(self.gamma)}x·z{constant}){str(self.degree).translate(SUPERSCRIPTS)}"

    def describe(self) -> str:
        return f"A dot product of monomials. The boundary is a curve of degree {self.degree} at most."

    def matrix(self, left: Floats, right: Floats) -> Floats:
        return self._of_dot(left @ right.T)

    def diagonal(self, points: Floats) -> Floats:
        return self._of_dot(squared_norms(points))

    def features(self, points: Floats) -> Floats:
        across, up, coefficients = _monomials(self.degree, self.gamma, self.coef0)
        products = self._powers(points[:, 0])[across] * self._powers(points[:, 1])[up]
        return products.T * np.sqrt(coefficients)

    def expand(self, centres: Floats, weights: Floats, points: Floats) -> Floats:
        if len(centres) <= 8 * self.degree:
            return super().expand(centres, weights, points)
        by_second = self._polynomial(centres, weights) @ self._powers(points[:, 0])
        return np.einsum("ji,ji->i", by_second, self._powers(points[:, 1]))

    def expand_on_grid(self, centres: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        return self._powers(ys).T @ (self._polynomial(centres, weights) @ self._powers(xs))

    def _of_dot(self, dot: Floats) -> Floats:
        dot *= self.gamma
        dot += self.coef0
        power = dot
        for _ in range(self.degree - 1):  # Ten times faster than np.power.
            power = power * dot
        return power

    def _powers(self, values: Floats) -> Floats:
        powers = np.ones((self.degree + 1, len(values)))
        for exponent in range(self.degree):
            np.multiply(powers[exponent], values, out=powers[exponent + 1])
        return powers

    def _polynomial(self, centres: Floats, weights: Floats) -> Floats:
        """The expansion's coefficient of x₁ⁱx₂ʲ at [j, i]."""
        across, up, coefficients = _monomials(self.degree, self.gamma, self.coef0)
        moments = (self._powers(centres[:, 1]) * weights) @ self._powers(centres[:, 0]).T
        polynomial = np.zeros_like(moments)
        polynomial[up, across] = coefficients * moments[up, across]
        return polynomial


@dataclass(frozen=True)
class RBF(Kernel):
    """exp(−γ‖x − z‖²)"""

    gamma: float = 1.0

    name = "rbf"
    title = "Gaussian (RBF)"
    parameters = (NARROWNESS,)
    universal = True

    def formula(self) -> str:
        return f"exp(−{_times(self.gamma)}‖x − z‖²)"

    def describe(self) -> str:
        root = math.sqrt(self.gamma)
        return (
            "A smooth bump around each point. Courses write the same kernel in other ways:\n"
            f"exp(−‖x − z‖²/2σ²) with σ = {1 / (math.sqrt(2) * root):.4g}\n"
            f"exp(−‖x − z‖²/s²) with s = {1 / root:.4g}\n"
            f"exp(−t²‖x − z‖²) with t = {root:.4g}"
        )

    @property
    def reach(self) -> float:
        return math.sqrt(NEGLIGIBLE_EXPONENT / self.gamma)

    def matrix(self, left: Floats, right: Floats) -> Floats:
        exponent = squared_distances(left, right)
        exponent *= -self.gamma
        return np.exp(exponent, out=exponent)

    def diagonal(self, points: Floats) -> Floats:
        return np.ones(len(points))

    def expand(self, centres: Floats, weights: Floats, points: Floats) -> Floats:
        values = gauss_transform(self.gamma, centres, weights, points)
        return super().expand(centres, weights, points) if values is None else values

    def expand_on_grid(self, centres: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        across = np.exp(-self.gamma * (xs - centres[:, :1]) ** 2)
        up = np.exp(-self.gamma * (ys - centres[:, 1:]) ** 2)
        return (up.T * weights) @ across


@dataclass(frozen=True)
class Exponential(Kernel):
    """exp(γ x·z)"""

    gamma: float = 1.0

    name = "exp"
    title = "Exponential"
    parameters = (SCALE,)
    universal = True

    def formula(self) -> str:
        return f"exp({_times(self.gamma)}x·z)"

    def describe(self) -> str:
        return "A polynomial kernel with every degree at once. It grows very fast away from the origin."

    def matrix(self, left: Floats, right: Floats) -> Floats:
        return np.exp(self.gamma * (left @ right.T))

    def diagonal(self, points: Floats) -> Floats:
        return np.exp(self.gamma * squared_norms(points))

    def expand_on_grid(self, centres: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        across = np.exp(self.gamma * centres[:, :1] * xs)
        up = np.exp(self.gamma * centres[:, 1:] * ys)
        return (up.T * weights) @ across


@dataclass(frozen=True)
class Laplacian(Kernel):
    """exp(−γ‖x − z‖), with the Euclidean norm"""

    gamma: float = 1.0

    name = "laplacian"
    title = "Laplacian"
    parameters = (NARROWNESS,)
    universal = True

    def formula(self) -> str:
        return f"exp(−{_times(self.gamma)}‖x − z‖)"

    def describe(self) -> str:
        return "A pointed bump around each point, so the boundary can have corners. The norm is Euclidean."

    @property
    def reach(self) -> float:
        return NEGLIGIBLE_EXPONENT / self.gamma

    def matrix(self, left: Floats, right: Floats) -> Floats:
        exponent = squared_distances(left, right)
        np.sqrt(exponent, out=exponent)
        exponent *= -self.gamma
        return np.exp(exponent, out=exponent)

    def diagonal(self, points: Floats) -> Floats:
        return np.ones(len(points))
