"""Reads a number that a student types, such as 0.25, −1/6 or √2/2. The text is parsed, and never run."""

import math
import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from svmstudio.common.errors import Refusal
from svmstudio.common.surd import Surd

LONGEST = 60
LEAST_DIGITS = 3
"""A rounded decimal needs this many significant digits to count."""
LARGEST_SQUARE = Fraction(10) ** 200
DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]{1,2})?"
SPELLINGS = str.maketrans("−–—⁄∕÷×·⋅,[]{}", "---///***.()()")
HOW_TO_WRITE = "Write a number such as 2, −0.25, 1/6 or sqrt(2)/2."


@dataclass(frozen=True)
class TypedNumber:
    exact: Surd
    """What the text says: 0.1 is 1/10."""
    last_place: Fraction = Fraction(0)
    """For a plain decimal that has enough digits to count as rounded, the unit of its last digit. Else 0."""

    def __float__(self) -> float:
        return float(self.exact)

    def agrees_with(self, truth: Surd | Fraction | float) -> bool:
        """Whether it is `truth`, or `truth` rounded or cut off after at least three significant digits.

        A float is taken to be right only to a solver's tolerance.
        """
        if isinstance(truth, Surd | Fraction):
            equal = self.exact == (truth if isinstance(truth, Surd) else Surd.of(truth))
        else:
            equal = math.isclose(self, truth, rel_tol=1e-7, abs_tol=1e-9)
        if equal or not self.last_place or float(self) * float(truth) <= 0:
            return equal
        # Rounding to nine places keeps the noise of floating point from deciding a tie.
        return -0.5 <= round((abs(float(truth)) - abs(float(self))) / self.last_place, 9) < 1


def read_number(text: str) -> TypedNumber:
    """Read a product or quotient of decimals and square roots. Anything else is a `Refusal` that says why."""
    if len(text) > LONGEST:
        raise Refusal(f"A number has at most {LONGEST} characters.")
    if re.search(r"[\d.]\s*[¼-¾⅐-⅞]|\d\s+\d+\s*/", text):
        raise Refusal("Write a mixed number as one fraction, such as 3/2.")
    if re.search(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)", text):
        raise Refusal("That comma could mark decimals or thousands. Write a point, or leave the comma out.")
    if re.search(r"[²³¹⁰-₉^]|\*\*", text):
        raise Refusal(f"Work out the power first. {HOW_TO_WRITE}")
    # Normalizing turns full-width digits into plain ones, and ½ into a fraction.
    plain = unicodedata.normalize("NFKC", re.sub("[¼-¾⅐-⅞]", r"(\g<0>)", text)).translate(SPELLINGS)
    plain = re.sub(r"\\?sqrt|root", "√", plain.lower()).strip()
    tokens = re.findall(rf"{DECIMAL}|\S", plain)[::-1]
    signed_square = _product(tokens)
    if tokens:
        raise Refusal(f"Work out the sum first. {HOW_TO_WRITE}" if tokens[-1] in "+-" else HOW_TO_WRITE)
    if signed_square and not 1 / LARGEST_SQUARE < abs(signed_square) < LARGEST_SQUARE:
        raise Refusal("That number is too large or too small.")
    if "." in plain and (found := re.fullmatch(rf"[-+]?\s*({DECIMAL})", plain)):
        _, digits, exponent = Decimal(found[1]).as_tuple()
        if len(digits) >= LEAST_DIGITS:
            return TypedNumber(Surd(signed_square), Fraction(10) ** int(exponent))
    return TypedNumber(Surd(signed_square))


# Both functions take tokens from the end of the list. They return a signed square, which multiplies and
# divides as the number itself does.


def _product(tokens: list[str]) -> Fraction:
    value, divided = _factor(tokens), False
    while tokens and tokens[-1] in "*/√(":
        operator = tokens.pop() if tokens[-1] in "*/" else ""
        if divided and not operator:
            raise Refusal("Add brackets to show what you divide by, as in 1/(2√2) or (1/2)√2.")
        factor, divided = _factor(tokens), operator == "/"
        if divided and not factor:
            raise Refusal("A number cannot be divided by 0.")
        value = value / factor if divided else value * factor
    return value


def _factor(tokens: list[str]) -> Fraction:
    token = tokens.pop() if tokens else ""
    if token in ("+", "-"):
        return _factor(tokens) * (-1 if token == "-" else 1)
    if token == "√":
        inside = Surd(_factor(tokens)).fraction
        if inside is None or inside < 0:
            raise Refusal("A square root needs a whole number or a fraction that is not negative.")
        return inside
    if token == "(":
        value = _product(tokens)
        if not tokens:
            raise Refusal("A bracket is not closed.")
        if tokens.pop() == ")":
            return value
    elif re.fullmatch(DECIMAL, token):
        return Fraction(token) ** 2
    raise Refusal(HOW_TO_WRITE)
