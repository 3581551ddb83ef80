import numpy as np
import pytest

from svmstudio.kernels import ExpressionError, parse_kernel
from svmstudio.kernels.parser import MAX_LENGTH, MAX_NESTING, MAX_PARTS
from tests.kernels.expressions import expression

PIECES = [*"()+-*/^=,. '\n\0²é", "**", "rbf", "poly", "sigmoid", "clip(", "scale(", "polar(", "gamma=", "x="]
PIECES += ["0", "2", "1e999", "1e-320", "1e300", "nan", "٣", "__import__", "degree=", "İ"]


@pytest.mark.parametrize(
    ("text", "culprit", "words"),
    [
        ("2*rbff + linear", "rbff", "Did you mean rbf?"),
        ("rbf(gama=2)", "gama", "it takes gamma"),
        ("linear + rbf(gamma=-1)", "-1", "greater than 0"),
        ("rbf(gamma=0,5)", ",", "with a point"),
        ("rbf(2)", "2", "gamma=2"),
        ("(linear + 1)**2.5", "2.5", "whole number"),
        ("(linear + 1", "(", "never closed"),
        ("2 rbf", "rbf", "missing before"),
        ("rbf/2", "/", "no division"),
        ("rbf +", "", "missing here"),
        ("scale(x=2)", "scale", "kernel first"),
        ("(" * (MAX_NESTING + 1) + "rbf", "(", "deep"),
        ("1+" * MAX_PARTS + "rbf", "rbf", "parts"),
        (" " * MAX_LENGTH + "rbf", "rbf", "characters"),
    ],
)
def test_a_mistake_is_pointed_at(text, culprit, words):
    with pytest.raises(ExpressionError) as caught:
        parse_kernel(text)
    error = caught.value
    assert text[error.start : error.end] == culprit and words in error.reason
    _, shown, carets = str(error).split("\n")
    assert shown[carets.index("^") : len(carets)] == culprit


def test_a_kernel_may_be_typed_as_it_is_printed_in_a_book():
    assert parse_kernel("2·RBF(γ=1/2) − (Linear+1)^2") == parse_kernel("2*rbf(gamma=0.5) - (linear + 1)**2")


def test_the_longest_kernel_can_be_read_back():
    kernel = parse_kernel(" - ".join(["poly(degree=20)"] * MAX_PARTS))
    for parameter in kernel.settings():
        if not parameter.whole:
            kernel = kernel.with_value(parameter.name, 1.2345678901234567e-100)
    assert parse_kernel(str(kernel)) == kernel


def test_fuzzed_text_is_a_kernel_that_reads_back_or_a_located_mistake():
    rng, kernels = np.random.default_rng(3), 0
    for _ in range(6000):
        text = expression(rng, signs="+*-")[0] if rng.random() < 0.8 else ""
        for _ in range(rng.integers(4)):
            at = rng.integers(len(text) + 1)
            text = text[:at] + PIECES[rng.integers(len(PIECES))] + text[at + rng.integers(3) :]
        try:
            kernel = parse_kernel(text)
        except ExpressionError as error:
            assert 0 <= error.start <= error.end <= len(text) and str(error).count("\n") == 2
        else:
            kernels += 1
            assert parse_kernel(str(kernel)) == kernel and kernel.formula() and kernel.explanation(), text
    assert 1000 < kernels < 5000
