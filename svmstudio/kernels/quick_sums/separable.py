"""A kernel multiplied out into terms that factor by axis. It gives fast grids and explicit features."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmstudio.common.arrays import Floats

Envelope = tuple[float, float, float, float]
"""(g₁, g₂, e₁, e₂) in exp(−g₁(x₁ − z₁)² − g₂(x₂ − z₂)² + e₁x₁z₁ + e₂x₂z₂)."""
Term = tuple[Envelope, int, int]
"""An envelope times (x₁z₁)ⁱ(x₂z₂)ʲ."""

FLAT: Envelope = (0.0, 0.0, 0.0, 0.0)
MOST_MONOMIALS = 256
MOST_DEGREE = 64
MOST_ENVELOPED = 24
"""Each such term costs a matrix product. Past this many, tracing the curves node by node is quicker."""


@dataclass(frozen=True, eq=False)
class Separable:
    """A weighted sum of terms. An operation returns None if its result has too many terms to be useful."""

    terms: dict[Term, float]

    @classmethod
    def of(cls, terms: dict[Term, float]) -> "Separable | None":
        terms = {term: value for term, value in terms.items() if value}
        enveloped = sum(envelope != FLAT for envelope, _, _ in terms)
        small = enveloped <= MOST_ENVELOPED and len(terms) - enveloped <= MOST_MONOMIALS
        small &= all(i + j <= MOST_DEGREE for _, i, j in terms)
        return cls(terms) if small and all(map(math.isfinite, terms.values())) else None

    def plus(self, other: "Separable", sign: float) -> "Separable | None":
        terms = dict(self.terms)
        for term, value in other.terms.items():
            terms[term] = terms.get(term, 0.0) + sign * value
        return self.of(terms)

    def times(self, other: "Separable") -> "Separable | None":
        terms: dict[Term, float] = {}
        if len(self.terms) * len(other.terms) > 16 * MOST_MONOMIALS:
            return None
        for (one, i, j), left in self.terms.items():
            for (two, k, n), right in other.terms.items():
                term = (one[0] + two[0], one[1] + two[1], one[2] + two[2], one[3] + two[3]), i + k, j + n
                terms[term] = terms.get(term, 0.0) + left * right
        return self.of(terms)

    def stretched(self, across: float, up: float) -> "Separable | None":
        """The same kernel after the map x ↦ (across·x₁, up·x₂)."""
        terms: dict[Term, float] = {}
        a, b = across * across, up * up
        for ((g1, g2, e1, e2), i, j), value in self.terms.items():
            term = (g1 * a, g2 * b, e1 * a, e2 * b), i, j
            terms[term] = terms.get(term, 0.0) + value * math.prod([a] * i + [b] * j)
        return self.of(terms)

    @cached_property
    def positive(self) -> bool:
        return all(value > 0 for value in self.terms.values())

    @cached_property
    def finite(self) -> bool:
        """Whether it is a polynomial kernel, with one feature for each term."""
        return self.positive and all(envelope == FLAT for envelope, _, _ in self.terms)

    def features(self, points: Floats) -> Floats:
        across, up, values = self._by_envelope.get(FLAT, ([0], [0], np.zeros(1)))
        products = powers(points[:, 0], max(across))[across] * powers(points[:, 1], max(up))[up]
        return products.T * np.sqrt(values)

    def expand_on_grid(self, centres: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        total = np.zeros((len(ys), len(xs)))
        first, second = centres[:, :1], centres[:, 1:]
        for envelope, (across, up, values) in self._by_envelope.items():
            moments = powers(first[:, 0], max(across))[across] * powers(second[:, 0], max(up))[up]
            moments *= values[:, None] * weights
            by_x, by_y = powers(xs, max(across))[across], powers(ys, max(up))[up]
            if envelope == FLAT:
                total += (by_y.T * moments.sum(axis=1)) @ by_x
                continue
            g1, g2, e1, e2 = envelope
            columns = np.exp(e1 * first * xs - g1 * (xs - first) ** 2)
            rows = np.exp(e2 * second * ys - g2 * (ys - second) ** 2)
            for moment, x_power, y_power in zip(moments, by_x, by_y, strict=True):
                total += (rows.T * moment * y_power[:, None]) @ (columns * x_power)
        return total

    @cached_property
    def _by_envelope(self) -> dict[Envelope, tuple[list[int], list[int], Floats]]:
        grouped: dict[Envelope, list[tuple[int, int, float]]] = {}
        for (envelope, i, j), value in self.terms.items():
            grouped.setdefault(envelope, []).append((i, j, value))
        return {
            envelope: ([t[0] for t in terms], [t[1] for t in terms], np.array([t[2] for t in terms]))
            for envelope, terms in grouped.items()
        }


def powers(values: Floats, degree: int) -> Floats:
    """values⁰ … values^degree, a row each."""
    table = np.ones((degree + 1, len(values)))
    for exponent in range(degree):
        np.multiply(table[exponent], values, out=table[exponent + 1])
    return table


def whole_power(values: Floats, exponent: int) -> Floats:
    power = values if exponent else np.ones_like(values)
    for _ in range(exponent - 1):  # This is ten times faster than np.power.
        power = power * values
    return power
