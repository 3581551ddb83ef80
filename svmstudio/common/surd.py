"""Exact numbers whose square is a fraction, such as a margin."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

LARGEST_TRIAL_FACTOR = 10_000
"""A number below the cube of this is simplified fully. A larger one may keep a square under the root."""


@dataclass(frozen=True)
class Surd:
    signed_square: Fraction
    """The number times its absolute value. So `Surd(x)` is the square root of x, for any x ≥ 0."""

    @classmethod
    def of(cls, value: Fraction | int) -> Self:
        return cls(Fraction(value) * abs(Fraction(value)))

    def __float__(self) -> float:
        return math.copysign(math.sqrt(abs(self.signed_square)), self.signed_square)

    def __str__(self) -> str:
        """As in -3√2/4."""
        factor, radicand = self.simplified()
        if radicand == 1:
            return str(factor)
        top = {1: "", -1: "-"}.get(factor.numerator, factor.numerator)
        return f"{top}√{radicand}" + f"/{factor.denominator}" * (factor.denominator > 1)

    @property
    def fraction(self) -> Fraction | None:
        """The number itself, if it is rational."""
        factor, radicand = self.simplified()
        return factor if radicand == 1 else None

    def simplified(self) -> tuple[Fraction, int]:
        """A fraction, and the whole number whose square root it multiplies."""
        top, top_rest = _square_and_rest(abs(self.signed_square.numerator))
        bottom, bottom_rest = _square_and_rest(self.signed_square.denominator)
        factor = Fraction(top, bottom * bottom_rest)
        return factor if self.signed_square > 0 else -factor, top_rest * bottom_rest


def _square_and_rest(whole: int) -> tuple[int, int]:
    """a and b such that `whole` = a²b."""
    root = rest = 1
    for factor in range(2, LARGEST_TRIAL_FACTOR):
        if factor**3 > whole:  # What remains has at most two prime factors.
            break
        while whole % factor**2 == 0:
            whole, root = whole // factor**2, root * factor
        if whole % factor == 0:
            whole, rest = whole // factor, rest * factor
    last = math.isqrt(whole)
    return (root * last, rest) if last**2 == whole else (root, rest * whole)
