"""The polynomial kernel, summed through its monomials."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from svmstudio.common.arrays import Floats, Indices
from svmstudio.kernels.base import Kernel, Parameter
from svmstudio.kernels.notation import PLAIN, Notation
from svmstudio.kernels.quick_sums.separable import FLAT, Separable, powers, whole_power
from svmstudio.kernels.standard import SCALE, squared_norms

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


@lru_cache(maxsize=16)
def _monomials(degree: int, gamma: float, coef0: float) -> tuple[Indices, Indices, Floats]:
    """The powers (i, j) and coefficients of (x₁z₁)ⁱ(x₂z₂)ʲ in the polynomial kernel."""
    pairs = [(i, j) for i in range(degree + 1) for j in range(degree + 1 - i) if coef0 or i + j == degree]
    counts = np.array([math.comb(degree, i) * math.comb(degree - i, j) for i, j in pairs], float)
    across, up = np.array(pairs).T
    return across, up, counts * float(gamma) ** (across + up) * float(coef0) ** (degree - across - up)


@dataclass(frozen=True)
class Polynomial(Kernel):
    """(γ x·z + coef0)^degree"""

    degree: int = 3
    gamma: float = 1.0
    coef0: float = 1.0

    name = "poly"
    title = "Polynomial"
    numpy_code = "({gamma} * {A} @ {B}.T + {coef0}) ** {degree}"
    parameters = (DEGREE, SCALE, COEF0)

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "degree", int(self.degree))

    def formula(self, write: Notation = PLAIN) -> str:
        base = write.plus(write.times(self.gamma, write.dot()), self.coef0)
        return write.power(write.brackets(base), self.degree)

    def explanation(self) -> str:
        return f"A dot product of monomials. The boundary is a curve of degree {self.degree} at most."

    @property
    def ignores_origin(self) -> bool:
        return self.degree == 1

    @property
    def separable(self) -> Separable | None:
        with np.errstate(all="ignore"):
            across, up, values = (each.tolist() for each in _monomials(self.degree, self.gamma, self.coef0))
        return Separable.of({(FLAT, i, j): value for i, j, value in zip(across, up, values, strict=True)})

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
        return whole_power(dot, self.degree)

    def _powers(self, values: Floats) -> Floats:
        return powers(values, self.degree)

    def _polynomial(self, centres: Floats, weights: Floats) -> Floats:
        """The weighted sum as a polynomial, with the coefficient of x₁ⁱx₂ʲ at [j, i]."""
        across, up, coefficients = _monomials(self.degree, self.gamma, self.coef0)
        moments = (self._powers(centres[:, 1]) * weights) @ self._powers(centres[:, 0]).T
        polynomial = np.zeros_like(moments)
        polynomial[up, across] = coefficients * moments[up, across]
        return polynomial
