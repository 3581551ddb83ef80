"""A kernel with fractions for its values, as the sum of cᵢⱼ(x₁z₁)ⁱ(x₂z₂)ʲ."""

import math
from collections import defaultdict
from fractions import Fraction
from functools import reduce

from svmstudio.analysis.exact.arithmetic import NoExactAnswer, as_typed, check_digits
from svmstudio.kernels import Kernel, Linear, Polynomial
from svmstudio.kernels.algebra.composite import walk
from svmstudio.kernels.algebra.maps import Rotate, Scale
from svmstudio.kernels.algebra.products import Power, Product
from svmstudio.kernels.algebra.sums import Constant, Sum

HIGHEST_DEGREE = 10

Terms = dict[tuple[int, int], Fraction]
"""A polynomial in two variables: the coefficient for each pair of powers."""


def kernel_terms(kernel: Kernel) -> Terms:
    """The cᵢⱼ, highest powers first. They are all positive, which proves that the dual is concave."""
    terms = _expanded(kernel)
    if any(value < 0 for value in terms.values()):
        raise NoExactAnswer("this difference of kernels has a negative term")
    order = sorted(terms, key=lambda powers: (sum(powers), powers), reverse=True)
    return {powers: terms[powers] for powers in order if terms[powers]}


def _expanded(kernel: Kernel) -> Terms:
    match kernel:
        case Linear():
            return {(1, 0): Fraction(1), (0, 1): Fraction(1)}
        case Polynomial(degree=degree, gamma=gamma, coef0=coef0):
            base = {(1, 0): as_typed(gamma), (0, 1): as_typed(gamma), (0, 0): as_typed(coef0)}
            return _product([base] * degree)
        case Constant(c=constant):
            return {(0, 0): as_typed(constant)}
        case Sum(parts=parts, signs=signs):
            total: Terms = defaultdict(Fraction)
            for part, sign in zip(parts, signs, strict=True):
                for powers, value in _expanded(part).items():
                    total[powers] += sign * value
            return total
        case Power(parts=[base_kernel], power=power):
            return _product([_expanded(base_kernel)] * power)
        case Product(parts=parts):
            return _product([*map(_expanded, parts)])
        case Scale(inner=inner, x=x, y=y):
            across, up = as_typed(x) ** 2, as_typed(y) ** 2
            return {(i, j): value * across**i * up**j for (i, j), value in _expanded(inner).items()}
        case Rotate(inner=inner) if not any(isinstance(part, Scale) for part in walk(inner)):
            return _expanded(inner)  # A rotation keeps x·z.
    raise NoExactAnswer(
        f"{kernel.name} gives irrational values. Use linear, poly, or sums and products of them"
    )


def _product(factors: list[Terms]) -> Terms:
    if sum(max(map(sum, factor)) for factor in factors) > HIGHEST_DEGREE:
        raise NoExactAnswer(f"they are worked out for kernels up to degree {HIGHEST_DEGREE}")

    def times(left: Terms, right: Terms) -> Terms:
        product: Terms = defaultdict(Fraction)
        for (i, j), one in left.items():
            for (k, n), other in right.items():
                product[i + k, j + n] += one * other
        check_digits(max(math.log10(abs(c.numerator) + c.denominator) for c in product.values()))
        return product

    return reduce(times, factors, {(0, 0): Fraction(1)})
