"""A two-class C-SVM in fractions, and a candidate for its optimum with the test of the KKT conditions."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Self

import numpy as np

from svmstudio.analysis.exact.arithmetic import (
    Fractions,
    NoExactAnswer,
    Scaled,
    as_typed,
    check_digits,
    fractions,
)
from svmstudio.analysis.exact.kernel import Terms, kernel_terms
from svmstudio.common.arrays import Floats
from svmstudio.common.surd import Surd
from svmstudio.kernels import Linear
from svmstudio.machines import Model

MOST_POINTS = 100


def checked_terms(model: Model, size: int) -> Terms:
    """The kernel's terms, if this model on so many points can have an answer in fractions."""
    terms = kernel_terms(model.kernel)
    if model.scaling:
        raise NoExactAnswer("standardizing divides by a square root. Switch it off")
    if size > MOST_POINTS:
        raise NoExactAnswer(
            f"they are worked out for up to {MOST_POINTS} points, and this scene has {size:,}"
        )
    return terms


@dataclass(frozen=True, eq=False)
class ExactProblem:
    points: Fractions
    labels: Fractions
    """±1 for each point."""
    model: Model
    terms: Terms
    costs: Fractions | None
    """Each point's C, with its class's weight. A hard margin has none."""

    @classmethod
    def of(cls, points: Floats, labels: Floats, model: Model, classes: tuple[object, ...] = (0, 1)) -> Self:
        terms = checked_terms(model, len(points))
        signs = [1 if label > 0 else -1 for label in labels]
        # With the sizes as fractions, balanced weights come out as fractions too.
        sizes = [Fraction(signs.count(sign)) for sign in (-1, 1)]
        factors = model.class_factors(classes, sizes)  # type: ignore[arg-type]
        prices = [as_typed(model.C) * as_typed(factor) for factor in factors]
        costs = None if model.hard_margin else fractions(prices[sign > 0] for sign in signs)
        typed = fractions(map(as_typed, points.ravel())).reshape(-1, 2)
        return cls(typed, fractions(signs), model, terms, costs)

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def caps(self) -> Fractions:
        """The upper bound on each α, or `math.inf`."""
        return fractions([math.inf] * len(self)) if self.costs is None or self.model.quadratic else self.costs

    @cached_property
    def ridge(self) -> Fractions:
        """What the quadratic hinge adds to the diagonal of the Gram matrix."""
        return 1 / (2 * self.costs) if self.costs is not None and self.model.quadratic else 0 * self.labels

    @cached_property
    def gram(self) -> Scaled:
        points, unit = Scaled.of(self.points)
        degree = max(map(sum, self.terms), default=0)
        check_digits(4 * degree * math.log10(np.abs(points).max() + unit))
        weights = Scaled.of(fractions(c / unit ** (2 * sum(powers)) for powers, c in self.terms.items()))
        monomials = self.monomials(points)
        return Scaled(monomials * weights.numerators @ monomials.T, weights.denominator)

    @cached_property
    def kernel_values(self) -> Fractions:
        return self.gram.numerators * Fraction(1, self.gram.denominator)

    def monomials(self, points: Fractions) -> Fractions:
        """x₁ⁱx₂ʲ, with a row for each point and a column for each of the kernel's terms."""
        return fractions([x**i * y**j for i, j in self.terms] for x, y in points)


@dataclass(frozen=True, eq=False)
class ExactSolution:
    """The machine that these α give. It is the optimum if `is_optimal`."""

    problem: ExactProblem
    alpha: Fractions

    @cached_property
    def beta(self) -> Fractions:
        return self.alpha * self.problem.labels

    @cached_property
    def expansion(self) -> Fractions:
        """f − b at each point."""
        return self.problem.gram.times(self.beta)

    @cached_property
    def wanted_offsets(self) -> Fractions:
        """For each point, the b that would make its constraint hold with equality."""
        return self.problem.labels - self.expansion - self.problem.ridge * self.beta

    @cached_property
    def b_limits(self) -> tuple[Fraction, Fraction]:
        """The least and the greatest b that the KKT conditions allow. They cross where α is not optimal."""
        if not self.problem.model.offset:
            return Fraction(0), Fraction(0)
        positive, may_rise, may_fall = self.problem.labels > 0, self.alpha < self.problem.caps, self.alpha > 0
        lows = self.wanted_offsets[np.where(positive, may_rise, may_fall)].tolist()
        highs = self.wanted_offsets[np.where(positive, may_fall, may_rise)].tolist()
        return max(lows) if lows else min(highs), min(highs) if highs else max(lows)

    @property
    def b_interval(self) -> tuple[Fraction, Fraction] | None:
        low, high = self.b_limits
        return (low, high) if low < high else None

    @cached_property
    def b(self) -> Fraction:
        return sum(self.b_limits, Fraction(0)) / 2

    @cached_property
    def functional_margins(self) -> Fractions:
        return self.problem.labels * (self.expansion + self.b)

    @cached_property
    def slack(self) -> Fractions:
        return np.maximum(1 - self.functional_margins, 0)

    @property
    def is_optimal(self) -> bool:
        """Whether every KKT condition holds exactly."""
        problem, alpha = self.problem, self.alpha
        excess = self.functional_margins - 1 + problem.ridge * alpha
        return bool(
            ((alpha >= 0) & (alpha <= problem.caps)).all()
            and not (problem.model.offset and self.beta.sum())
            and (excess[alpha > 0] <= 0).all()
            and (excess[alpha < problem.caps] >= 0).all()
        )

    @cached_property
    def coefficients(self) -> Terms:
        """f − b as a polynomial in x₁ and x₂."""
        problem = self.problem
        moments = Scaled.of(problem.monomials(problem.points).T).times(self.beta)
        return {
            powers: c * moment for (powers, c), moment in zip(problem.terms.items(), moments, strict=True)
        }

    @cached_property
    def polynomial(self) -> Terms:
        """f itself."""
        return self.coefficients | {(0, 0): self.coefficients.get((0, 0), Fraction(0)) + self.b}

    @property
    def has_boundary(self) -> bool:
        """Whether f depends on x at all."""
        return any(value for powers, value in self.coefficients.items() if any(powers))

    def decision_at(self, x: int, y: int) -> Fraction:
        return sum((value * x**i * y**j for (i, j), value in self.polynomial.items()), Fraction(0))

    @property
    def w(self) -> Fractions | None:
        """The weight vector, for the linear kernel."""
        return (
            fractions(self.coefficients.values()) if isinstance(self.problem.model.kernel, Linear) else None
        )

    @cached_property
    def squared_norm(self) -> Fraction:
        return Fraction((self.beta * self.expansion).sum())

    @property
    def w_norm(self) -> Surd:
        return Surd(self.squared_norm)

    @property
    def margin(self) -> Surd | None:
        return Surd(1 / self.squared_norm) if self.squared_norm else None

    @property
    def primal_objective(self) -> Fraction:
        costs, power = self.problem.costs, 2 if self.problem.model.quadratic else 1
        return self.squared_norm / 2 + (0 if costs is None else costs @ self.slack**power)

    @property
    def dual_objective(self) -> Fraction:
        return self.alpha.sum() - (self.squared_norm + self.problem.ridge @ self.alpha**2) / 2

    def as_json(self) -> dict[str, object]:
        w = None if self.w is None else [*map(str, self.w)]
        return {"alpha": [*map(str, self.alpha)], "b": str(self.b), "w": w}
