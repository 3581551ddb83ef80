"""Products and whole powers of kernels."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np

from svmstudio.common.arrays import Floats
from svmstudio.kernels.algebra.composite import (
    MOST_FEATURES,
    Composite,
    bracketed,
    bracketed_formula,
    features_of,
)
from svmstudio.kernels.algebra.sums import Constant, Sum
from svmstudio.kernels.base import Kernel, Parameter
from svmstudio.kernels.notation import PLAIN, Notation
from svmstudio.kernels.quick_sums.separable import FLAT, Separable, whole_power

EXPONENT = Parameter("power", "power", "How many times the kernel is a factor.", (1, 10), whole=True, most=20)
ONE = Separable({(FLAT, 0, 0): 1.0})


class Product(Composite):
    """K₁ K₂ …"""

    def __str__(self) -> str:
        return "*".join(bracketed(part, Sum, Product) for part in self.parts)

    def formula(self, write: Notation = PLAIN) -> str:
        texts = [bracketed_formula(part, write, Sum, Product) for part in self.parts]
        if len(self._varying) > 1:
            texts = [write.brackets(text) if text.endswith("z") else text for text in texts]
        formula = texts[0]
        for before, text in zip(self.parts, texts[1:], strict=False):
            sign = "×" if text[0].isdigit() else ""
            formula += (
                write.space if isinstance(before, Constant) and not sign else write.operator(sign)
            ) + text
        return formula

    @cached_property
    def separable(self) -> Separable | None:
        product: Separable | None = ONE
        for factor in self._factors:
            product = product.times(factor.separable) if product and factor.separable else None
        return product

    @property
    def universal(self) -> bool:
        return self.independent and any(factor.universal for factor in self._varying)

    @property
    def independent(self) -> bool:
        return self._weight > 0 and bool(self._varying) and all(f.independent for f in self._varying)

    @property
    def ignores_origin(self) -> bool:
        return len(self._varying) == 1 and self._varying[0].ignores_origin

    @property
    def factors_by_axis(self) -> bool:
        return self._varying[0].factors_by_axis if len(self._varying) == 1 else super().factors_by_axis

    @property
    def reach(self) -> float:
        """The reach is finite only if every factor fades with distance, because any other factor may grow."""
        reaches = [factor.reach for factor in self._varying] or [math.inf]
        return min(reaches) if max(reaches) < math.inf else math.inf

    @property
    def grain(self) -> float:
        return super().grain / math.sqrt(len(self._varying) or 1)

    def matrix(self, left: Floats, right: Floats) -> Floats:
        return self._product(lambda part: part.matrix(left, right))

    def diagonal(self, points: Floats) -> Floats:
        return self._product(lambda part: part.diagonal(points))

    def magnitude(self, points: Floats) -> Floats:
        return self._product(lambda part: part.magnitude(points))

    def expand(self, centres: Floats, weights: Floats, points: Floats) -> Floats:
        if len(self._varying) == 1:
            return self._varying[0].expand(centres, self._weight * weights, points)
        own = self.features(centres)
        if own is not None and own.shape[1] < len(centres) and (others := self.features(points)) is not None:
            return others @ (weights @ own)
        return super().expand(centres, weights, points)

    def expand_on_grid(self, centres: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        if len(self._varying) == 1:
            return self._varying[0].expand_on_grid(centres, self._weight * weights, xs, ys)
        return super().expand_on_grid(centres, weights, xs, ys)

    @property
    def _factors(self) -> tuple[Kernel, ...]:
        return self.parts

    @cached_property
    def _varying(self) -> list[Kernel]:
        return [factor for factor in self._factors if not isinstance(factor, Constant)]

    @cached_property
    def _weight(self) -> float:
        return math.prod(factor.c for factor in self._factors if isinstance(factor, Constant))

    def _product(self, values_of: Callable[[Kernel], Floats]) -> Floats:
        if not self._varying:
            return values_of(Constant((), 1.0)) * self._weight
        product = reduce(np.multiply, map(values_of, self._varying))
        return product if self._weight == 1 else product * self._weight

    def _combined_features(self, points: Floats) -> Floats | None:
        blocks = features_of(self.parts, points)
        return _tensor_product(blocks, len(points)) if blocks else None


@dataclass(frozen=True)
class Power(Product):
    """K^power"""

    power: int

    parameters = (EXPONENT,)

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "power", int(self.power))

    def __str__(self) -> str:
        return f"{bracketed(self.parts[0], Sum, Product, Power)}**{self.power}"

    def formula(self, write: Notation = PLAIN) -> str:
        base = self.parts[0].formula(write)
        return write.power(base if base.isdecimal() else write.brackets(base), self.power)

    @property
    def _factors(self) -> tuple[Kernel, ...]:
        return self.parts * self.power

    @property
    def independent(self) -> bool:
        return self.power > 0 and self.parts[0].independent

    @property
    def universal(self) -> bool:
        return self.power > 0 and self.parts[0].universal

    @property
    def reach(self) -> float:
        return self.parts[0].reach if self.power else math.inf

    def _product(self, values_of: Callable[[Kernel], Floats]) -> Floats:
        return whole_power(values_of(self.parts[0]), self.power)

    def _combined_features(self, points: Floats) -> Floats | None:
        blocks = features_of(self.parts, points)
        return _tensor_product(blocks * self.power, len(points)) if blocks else None


def _tensor_product(blocks: list[Floats], rows: int) -> Floats | None:
    if math.prod(block.shape[1] for block in blocks) > MOST_FEATURES:
        return None
    product = np.ones((rows, 1))
    for block in blocks:
        product = (product[:, :, None] * block[:, None]).reshape(rows, product.shape[1] * block.shape[1])
    return product
