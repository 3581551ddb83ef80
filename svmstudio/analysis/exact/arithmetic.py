"""Arrays of fractions, and linear equations solved without rounding."""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress

Fractions = NDArray[Any]
"""An array of Python's `Fraction`s or `int`s, which never overflow."""

MOST_DIGITS = 1000


class NoExactAnswer(Refusal):
    def __init__(self, reason: str) -> None:
        super().__init__(f"There is no answer in fractions: {reason}.")


def check_digits(digits: float) -> None:
    """Refuse before working with numbers of this length, which would be slow and of no use to a reader."""
    if digits > MOST_DIGITS:
        raise NoExactAnswer(
            f"working them out would take numbers of more than {MOST_DIGITS:,} digits. "
            "Use fewer points, or round their coordinates"
        )


def as_typed(value: float | Fraction) -> Fraction:
    """The decimal that a float is written as: 0.1 is 1/10."""
    return value if isinstance(value, Fraction) else Fraction(repr(float(value)))


def fractions(values: Iterable[object]) -> Fractions:
    return np.array(list(values), object)


class Scaled(NamedTuple):
    """Fractions over one denominator. Whole numbers are many times quicker to work with."""

    numerators: Fractions
    denominator: int

    @classmethod
    def of(cls, values: Fractions) -> "Scaled":
        common = math.lcm(*(value.denominator for value in values.flat))
        whole = fractions(value.numerator * (common // value.denominator) for value in values.flat)
        return cls(whole.reshape(values.shape), common)

    def times(self, vector: Fractions) -> Fractions:
        numerators, denominator = Scaled.of(vector)
        return self.numerators @ numerators * Fraction(1, self.denominator * denominator)


def in_lowest_terms(values: Iterable[Fraction]) -> Fractions:
    """The smallest whole numbers in the same ratios. The first of them that is not 0 is positive."""
    whole = Scaled.of(fractions(values)).numerators
    return whole // (math.gcd(*whole) * (1 if whole[whole != 0][0] > 0 else -1))


def solve_or_null(matrix: Fractions, right: Fractions, progress: Progress) -> tuple[Fractions, bool]:
    """Solve a square system with whole coefficients by Bareiss's elimination, whose divisions are all exact.

    Return the solution and True or, if the matrix is singular, a vector that it maps to 0 and False.
    """
    size, (whole, denominator) = len(matrix), Scaled.of(right)
    rows, determinant = np.column_stack((matrix, whole)), 1
    for column in range(size):
        progress(None)
        candidates = np.flatnonzero(rows[column:, column])
        if not len(candidates):
            combination = _substitute_back(rows, column, determinant)
            return fractions([*combination, -determinant, *[0] * (size - column - 1)]), False
        rows[[column, column + candidates[0]]] = rows[[column + candidates[0], column]]
        pivot_row, below = rows[column, column:], rows[column + 1 :, column:]
        below[:] = (pivot_row[0] * below - np.outer(below[:, 0], pivot_row)) // determinant
        determinant = pivot_row[0]
    return _substitute_back(rows, size, determinant) * Fraction(1, determinant * denominator), True


def _substitute_back(rows: Fractions, column: int, determinant: int) -> Fractions:
    """The weights that make `column` from the triangle before it, times the determinant, so all whole."""
    weights = np.zeros(column, object)
    for row in reversed(range(column)):
        weights[row] = (determinant * rows[row, column] - rows[row, :column] @ weights) // rows[row, row]
    return weights
