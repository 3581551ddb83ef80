"""Reads a kernel's written form, such as `2*rbf(gamma=3) + linear`. The text is parsed, never run.

sum     = ["-"] product {("+" | "-") ["-"] product}
product = power {"*" power}
power   = atom ["**" number]
atom    = number | "(" sum ")" | kernel ["(" settings ")"] | wrapper "(" sum ["," settings] ")"
"""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from svmstudio.common.wording import one_line
from svmstudio.kernels.algebra.clip import Clip
from svmstudio.kernels.algebra.maps import Polar, Rotate, Scale, Wrapper
from svmstudio.kernels.algebra.products import EXPONENT, Power, Product
from svmstudio.kernels.algebra.sums import WEIGHT, Constant, Sum
from svmstudio.kernels.base import Kernel, KernelError, Parameter
from svmstudio.kernels.polynomial import Polynomial
from svmstudio.kernels.standard import RBF, Exponential, Laplacian, Linear, Sigmoid

TOKEN = re.compile(
    r"(?P<number>([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?)|(?P<name>[^\W\d]\w*)|(?P<sign>\*\*|\S)"
)
# These symbols are accepted because users paste formulas from books.
SPELLINGS = {"^": "**", "−": "-", "–": "-", "×": "*", "·": "*", "γ": "gamma"}
EXCERPT = 32


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


class ExpressionError(KernelError):
    """A mistake at source[start:end]. Its text shows the place with carets; `reason` is the bare cause."""

    def __init__(self, reason: str, source: str, start: int, end: int) -> None:
        super().__init__(reason, source, start, end)
        self.reason, self.source, self.start, self.end = reason, source, start, end

    def __str__(self) -> str:
        first, last = max(0, self.start - EXCERPT), min(self.end, self.start + EXCERPT)
        shown = one_line(self.source[first : last + EXCERPT])
        carets = " " * (self.start - first) + "^" * max(1, last - self.start)
        return f"{self.reason}\n  {shown}\n  {carets}"


def tokenize(source: str) -> list[Token]:
    """The last token, of the kind "end", is empty."""
    tokens = [
        Token(match.lastgroup or "", SPELLINGS.get(match[0], match[0].lower()), *match.span())
        for match in TOKEN.finditer(source)
    ]
    end = tokens[-1].end if tokens else 0
    return [*tokens, Token("end", "", end, end)]


KERNELS: dict[str, type[Kernel]] = {
    kind.name: kind for kind in (Linear, Polynomial, RBF, Exponential, Laplacian, Sigmoid)
}
WRAPPERS: dict[str, type[Wrapper]] = {kind.name: kind for kind in (Scale, Rotate, Polar, Clip)}
MAX_PARTS = 24
MAX_NESTING = 8
MAX_LENGTH = 2400
"""This is enough for `MAX_PARTS` with all their digits, so any kernel that was saved can be read back."""


@lru_cache(maxsize=64)
def parse_kernel(text: str, scale: float | None = None) -> Kernel:
    """Reads `text`, or raises an `ExpressionError`. It is the inverse of `str(kernel)`.

    `scale` is the number that `gamma=scale` stands for, where there are points to measure it on.
    """
    if len(text) > MAX_LENGTH:
        reason = f"A kernel is at most {MAX_LENGTH:,} characters long; this one has {len(text):,}."
        raise ExpressionError(reason, text, MAX_LENGTH, len(text))
    return _Parser(text, scale).whole()


class _Parser:
    def __init__(self, source: str, scale: float | None) -> None:
        self._source, self._tokens, self._scale = source, tokenize(source), scale
        self._at = self._parts = self._depth = 0

    def whole(self) -> Kernel:
        kernel = self._sum()
        if self._next.text == ")":
            raise self._mistake("This bracket closes nothing.")
        if self._next.kind != "end":
            raise self._stray()
        return kernel

    def _sum(self) -> Kernel:
        signs, terms = [-1 if self._accept("-") else 1], [self._product()]
        while self._next.text in ("+", "-"):
            sign = 1 if self._take().text == "+" else -1
            signs.append(-sign if self._accept("-") else sign)
            terms.append(self._product())
        return terms[0] if signs == [1] else Sum(tuple(terms), tuple(signs))

    def _product(self) -> Kernel:
        factors = [self._power()]
        while self._accept("*"):
            factors.append(self._power())
        return factors[0] if len(factors) == 1 else Product(tuple(factors))

    def _power(self) -> Kernel:
        base = self._atom()
        if not self._accept("**"):
            return base
        self._count_part()
        return Power((base,), int(self._value(EXPONENT, "The ")))

    def _atom(self) -> Kernel:
        token = self._next
        if token.text == "(":
            opening = self._take()
            kernel = self._nested(opening)
            self._close(opening)
            return kernel
        if token.kind not in ("number", "name"):
            raise self._mistake("A kernel or a number is missing here.")
        self._count_part()
        if token.kind == "number":
            return Constant((), self._value(WEIGHT, "The constant "))
        if token.text in WRAPPERS:
            return self._wrapped(WRAPPERS[self._take().text])
        if token.text not in KERNELS:
            from difflib import get_close_matches

            close = get_close_matches(token.text, [*KERNELS, *WRAPPERS], 1)
            hint = f"Did you mean {close[0]}?" if close else f"The kernels are {', '.join(KERNELS)}."
            raise self._mistake(f"Unknown kernel {token.text[:40]!r}. {hint}")
        kind = KERNELS[self._take().text]
        return kind(**self._settings(kind, self._take())) if self._next.text == "(" else kind()

    def _wrapped(self, kind: type[Wrapper]) -> Kernel:
        name, opening = self._tokens[self._at - 1], self._take()
        if opening.text != "(" or self._next.text in (")", *(each.name for each in kind.parameters)):
            raise self._mistake(f"{kind.name} takes a kernel first, as in {kind.name}(rbf).", name)
        inner = self._nested(opening)
        if self._accept(","):
            return kind((inner,), **self._settings(kind, opening))
        self._close(opening)
        return kind((inner,))

    def _nested(self, opening: Token) -> Kernel:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise self._mistake(f"Brackets nest at most {MAX_NESTING} deep.", opening)
        kernel = self._sum()
        self._depth -= 1
        return kernel

    def _settings(self, kind: type[Kernel], opening: Token) -> dict[str, float]:
        known = {parameter.name: parameter for parameter in kind.parameters}
        takes, values = ", ".join(known) or "none", dict[str, float]()
        while self._next.text not in (")", ""):
            name = self._take()
            if name.kind != "name" and known:
                raise self._mistake(f"Name the parameter, as in {next(iter(known))}=2.", name)
            if name.text not in known:
                raise self._mistake(
                    f"{kind.name} has no parameter {name.text[:40]!r}; it takes {takes}.", name
                )
            if name.text in values:
                raise self._mistake(f"{name.text} is given twice.", name)
            if not self._accept("="):
                raise self._mistake(f"Give {name.text} a value, as in {name.text}=2.", name)
            if name.text == "gamma" and self._next.kind == "name":
                values[name.text] = self._measured_gamma()
            else:
                values[name.text] = self._value(known[name.text], f"In {kind.name}, ", fractions=True)
            if not self._accept(","):
                break
        self._close(opening)
        return values

    def _measured_gamma(self) -> float:
        word = self._take()
        if word.text != "scale":
            raise self._mistake("gamma must be a number, or scale.", word)
        if self._scale is None:
            raise self._mistake("There are no points here to measure gamma=scale on. Give a number.", word)
        if not 0 < self._scale < math.inf:
            raise self._mistake(
                "The points' variance is too extreme for gamma=scale. Standardize them.", word
            )
        return self._scale

    def _value(self, parameter: Parameter, where: str, fractions: bool = False) -> float:
        first = self._next
        sign = -1 if self._next.text in ("+", "-") and self._take().text == "-" else 1
        value = sign * self._number(f"{where}{parameter.name} must be a number.")
        if self._next.text == "," and self._tokens[self._at + 1].kind == "number":
            raise self._mistake("Write decimals with a point, as in 0.5.")
        if fractions and self._accept("/"):
            divisor = self._number("A number is missing here.")
            value = value / divisor if divisor else float("inf")
        if fault := parameter.fault(value):
            raise ExpressionError(where + fault, self._source, first.start, self._tokens[self._at - 1].end)
        return value + 0.0

    def _number(self, otherwise: str) -> float:
        if self._next.kind != "number":
            raise self._mistake(otherwise)
        return float(self._take().text)

    def _close(self, opening: Token) -> None:
        if self._next.kind == "end":
            raise self._mistake("This bracket is never closed.", opening)
        if not self._accept(")"):
            raise self._stray()

    def _count_part(self) -> None:
        self._parts += 1
        if self._parts > MAX_PARTS:
            raise self._mistake(f"A kernel has at most {MAX_PARTS} parts: names, constants and powers.")

    def _stray(self) -> ExpressionError:
        if self._next.kind != "sign" or self._next.text == "(":
            return self._mistake("A sign such as + or * is missing before this.")
        hints = {
            "/": "There is no division: multiply, as in 0.5*rbf.",
            "**": "A power of a power needs brackets.",
        }
        return self._mistake(hints.get(self._next.text, f"Unexpected {self._next.text!r}."))

    def _mistake(self, reason: str, token: Token | None = None) -> ExpressionError:
        token = token or self._next
        return ExpressionError(reason, self._source, token.start, token.end)

    @property
    def _next(self) -> Token:
        return self._tokens[self._at]

    def _take(self) -> Token:
        token = self._next
        self._at += token.kind != "end"
        return token

    def _accept(self, text: str) -> bool:
        return self._next.text == text and bool(self._take())
