import math
import random
from fractions import Fraction

import pytest

from svmstudio.common.errors import Refusal
from svmstudio.common.surd import Surd
from svmstudio.common.typed_number import read_number

SPELLINGS = {
    0.5: ["1/2", " 0.5 ", ".5", "0,5", "+½", "5e-1", "2 / 4", "１／２", "sqrt(1/4)", "-1/-2", "0,500"],
    -1.5: ["-3/2", "−1.5", "- 3/2", "-(3/2)", "–3÷2", "3*-0.5"],
    0.5**0.5: ["1/sqrt(2)", "√2/2", "1/√2", "SQRT 2 / 2", "(1/2)√2", "√0.5", "2/(2√2)", r"\sqrt{2}/2", "½√2"],
    0: ["0", "-0", "0.000", "0/7", "√0"],
}


@pytest.mark.parametrize("value", SPELLINGS)
def test_each_spelling_gives_the_same_exact_number(value):
    [exact] = {read_number(text).exact for text in SPELLINGS[value]}
    assert float(exact) == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *[
            (text, "Write a number")
            for text in ("", "abc", "1/", "1 2", "1.2.3", "nan", "1e999", "exit()", "2)")
        ],
        ("1/0", "divided by 0"),
        ("sqrt(-2)", "not negative"),
        ("√√2", "square root needs"),
        ("1/2√2", "Add brackets"),
        ("1 1/2", "mixed number"),
        ("1½", "mixed number"),
        ("1,414", "comma"),
        ("2²", "power"),
        ("9**9**9", "power"),
        ("1+1", "sum"),
        ("sqrt(2", "not closed"),
        ("1e99*1e99", "too large"),
        ("(" * 500, "at most 60"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_number(text)


@pytest.mark.parametrize("truth", [Fraction(1, 6), Surd(Fraction(1, 36)), 1 / 6 + 1e-12])
def test_a_decimal_counts_from_three_right_digits(truth):
    assert all(read_number(text).agrees_with(truth) for text in ("1/6", "0.167", "0.166", "0.16666667"))
    wrong = ("0.17", "0.168", "0.165", "-0.167", "0.1670", "167/1000", "0")
    assert not any(read_number(text).agrees_with(truth) for text in wrong)


def test_a_neighbour_of_a_short_decimal_does_not_count():
    assert not any(read_number(text).agrees_with(Fraction(1, 4)) for text in ("0.249", "0.251"))


def test_roots_are_simplified_and_read_back():
    assert [str(Surd(Fraction(n, d))) for n, d in ((1, 2), (8, 1), (9, 4), (-9, 8), (0, 1))] == [
        *("√2/2", "2√2", "3/2", "-3√2/4", "0")
    ]
    rng = random.Random(0)
    for _ in range(300):
        surd = Surd(Fraction(rng.randrange(1, 3000) * rng.randrange(1, 200) ** 2, rng.randrange(1, 3000)))
        factor, radicand = surd.simplified()
        assert factor**2 * radicand == surd.signed_square and read_number(str(surd)).exact == surd
        assert all(radicand % n**2 for n in range(2, math.isqrt(radicand) + 1))
