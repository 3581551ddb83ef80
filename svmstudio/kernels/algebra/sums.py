"""Constants, and sums and differences of kernels."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import add

import numpy as np

from svmstudio.common.arrays import Floats
from svmstudio.common.wording import exact_text
from svmstudio.kernels.algebra.composite import Composite, bracketed, bracketed_formula, features_of
from svmstudio.kernels.base import Parameter
from svmstudio.kernels.notation import PLAIN, Notation
from svmstudio.kernels.quick_sums.separable import FLAT, Separable

WEIGHT = Parameter(
    "c", "const", "A constant: as a factor it weighs a kernel, as a term it adds a feature.", (0, 5)
)


@dataclass(frozen=True)
class Constant(Composite):
    """c"""

    c: float

    parameters = (WEIGHT,)
    ignores_origin = True

    def __str__(self) -> str:
        return exact_text(self.c)

    def formula(self, write: Notation = PLAIN) -> str:
        return write.number(self.c)

    @cached_property
    def separable(self) -> Separable | None:
        return Separable.of({(FLAT, 0, 0): self.c})

    def places(self, points: Floats) -> Floats:
        return np.zeros((len(points), 1))

    def matrix(self, left: Floats, right: Floats) -> Floats:
        return np.full((len(left), len(right)), float(self.c))

    def diagonal(self, points: Floats) -> Floats:
        return np.full(len(points), float(self.c))

    def expand(self, centres: Floats, weights: Floats, points: Floats) -> Floats:
        return np.full(len(points), self.c * float(weights.sum()))


@dataclass(frozen=True)
class Sum(Composite):
    """± K₁ ± K₂ …"""

    signs: tuple[int, ...]

    def __str__(self) -> str:
        first, *rest = (bracketed(part, Sum) for part in self.parts)
        later = (f" {'+' if s > 0 else '-'} {term}" for s, term in zip(self.signs[1:], rest, strict=True))
        return "-" * (self.signs[0] < 0) + first + "".join(later)

    def formula(self, write: Notation = PLAIN) -> str:
        first, *rest = (bracketed_formula(part, write, Sum) for part in self.parts)
        signs = (write.operator("+" if sign > 0 else "−") for sign in self.signs[1:])
        return (first if self.signs[0] > 0 else write.negative(first)) + "".join(map(add, signs, rest))

    @cached_property
    def separable(self) -> Separable | None:
        total: Separable | None = Separable({})
        for part, sign in zip(self.parts, self.signs, strict=True):
            total = total.plus(part.separable, sign) if total and part.separable else None
        return total

    @property
    def positive(self) -> bool:
        return self._adds_kernels or bool(self.separable and self.separable.positive)

    @property
    def ignores_origin(self) -> bool:
        return all(part.ignores_origin for part in self.parts)

    @property
    def universal(self) -> bool:
        return self._adds_kernels and any(part.universal for part in self.parts)

    @property
    def factors_by_axis(self) -> bool:
        return all(part.factors_by_axis for part in self.parts)

    @property
    def reach(self) -> float:
        return max(part.reach for part in self.parts)

    def matrix(self, left: Floats, right: Floats) -> Floats:
        return self._total(part.matrix(left, right) for part in self.parts)

    def diagonal(self, points: Floats) -> Floats:
        values = self._total(part.diagonal(points) for part in self.parts)
        if not self._adds_kernels:  # Rounding alone must not make K(x, x) negative.
            values[(values < 0) & (values > -1e-14 * self.magnitude(points))] = 0.0
        return values

    def magnitude(self, points: Floats) -> Floats:
        return np.sum([part.magnitude(points) for part in self.parts], axis=0)

    def expand(self, centres: Floats, weights: Floats, points: Floats) -> Floats:
        return self._total(part.expand(centres, weights, points) for part in self.parts)

    def expand_on_grid(self, centres: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        return self._total(part.expand_on_grid(centres, weights, xs, ys) for part in self.parts)

    @property
    def _adds_kernels(self) -> bool:
        return min(self.signs) > 0 and super().positive

    def _combined_features(self, points: Floats) -> Floats | None:
        blocks = features_of(self.parts, points) if min(self.signs) > 0 else None
        return np.hstack(blocks) if blocks else None

    def _total(self, terms: Iterable[Floats]) -> Floats:
        return reduce(np.add, (t if sign > 0 else -t for t, sign in zip(terms, self.signs, strict=True)))
