"""Textbook problems and degenerate ones, each with its answer worked out elsewhere."""

from math import inf, sqrt

import numpy as np
import pytest

import svmstudio
from svmstudio.machines import BeyondPrecision, NoPoints, NotSeparable, OneClass, Role, ValuesTooLarge

OVERLAPPING = [(0, 0), (2, 0), (1, 3)], [(1, 1), (4, 4)]
CLASHING = [(1, 1), (3, 3)], [(1, 1), (-1, -1)]
SALARIES = [(45, 90e3), (50, 30e3), (30, 140e3)], [(25, 40e3), (35, 60e3), (28, 85e3)]


def fit(positives, negatives, kernel="linear", C=1, **options):
    labels = [1] * len(positives) + [-1] * len(negatives)
    return svmstudio.fit([*positives, *negatives], labels, kernel=kernel, C=C, **options)


CASES = {
    "XOR (Haykin)": (
        ([(-1, 1), (1, -1)], [(-1, -1), (1, 1)], "poly(degree=2)", inf),
        {"alpha": [1 / 8] * 4, "b": 0, "dual_objective": 1 / 4, "alpha_is_unique": True},
    ),
    "three points (Li Hang, example 7.2)": (
        ([(3, 3), (4, 3)], [(1, 1)], "linear", inf),
        {"alpha": [1 / 4, 0, 1 / 4], "w": [1 / 2, 1 / 2], "b": -2, "margin": sqrt(2), "loo": 1},
    ),
    "five points (Li Hang, exercise 7.2)": (
        ([(1, 2), (2, 3), (3, 3)], [(2, 1), (3, 2)], "linear", 1e4),
        {"w": [-1, 2], "b": -2, "n_support": 3},
    ),
    "five points on the margins (Zaki and Meira, table 21.1)": (
        (
            [(3.5, 4.25), (4, 3), (4, 4), (4.5, 1.75), (4.9, 4.5), (5, 4), (5.5, 2.5), (5.5, 3.5)],
            [(0.5, 1.5), (1, 2.5), (1.25, 0.5), (1.5, 1.5), (2, 2), (2.5, 0.75)],
            "linear",
            inf,
        ),
        {"w": [5 / 6, 1 / 3], "b": -10 / 3, "loo": 0, "alpha_is_unique": False},
    ),
    "an outlier does not set b": (
        ([(2, 0), (2, 2), (3, 1), (-1, 1)], [(0, 0), (0, 2), (-1, 0), (-2, 1)]),
        {"w": [1, 0], "b": -1},
    ),
    "b is the middle of its interval": (
        ([(2, 0), (3, 0)], [(0, 0), (-4, 0)], "linear", 0.01),
        {"w": [0.09, 0], "b": 0.045, "b_interval": (-0.64, 0.73), "n_outliers": 4},
    ),
    "tiny alphas are not zero": (
        ([(2e3, 2e3), (3e3, 3e3), (4e3, 1.5e3)], [(0, 0), (-1e3, 0), (0, -2e3)], "linear", inf),
        {"b": -1, "alpha": [2.5e-7, 0, 0, 2.5e-7, 0, 0], "n_support": 2},
    ),
    "on the margin but not needed": (
        ([(2, 0), (2, 3)], [(0, 0), (-1, 3)], "linear", inf),
        {
            "w": [1, 0],
            "b": -1,
            "n_support": 2,
            "roles": [Role.ON_MARGIN, Role.NOT_NEEDED, Role.ON_MARGIN, Role.BEYOND_MARGIN],
            "alpha_is_unique": True,
        },
    ),
    "two parallel rows": (
        ([(1, -1), (1, 0), (1, 1)], [(-1, -1), (-1, 0), (-1, 1)], "linear", 10),
        {"w": [1, 0], "b": 0, "alpha_is_unique": False},
    ),
    "a repeated point": (([(2, 0), (2, 0)], [(0, 0)], "linear", 10), {"w": [1, 0], "b": -1, "loo": 1}),
    "a repeated point, Gaussian": (([(2, 0), (2, 0)], [(0, 0)], "rbf", 10), {"alpha_is_unique": False}),
    "one place with both labels": ((*CLASHING, "rbf"), {"dual_objective": 3}),
    "a huge C on overlapping classes": ((*OVERLAPPING, "linear", 1e6), {"w": [-0.6, -0.2], "b": 2.2}),
    "a constant classifier": (
        ([(0, 0)], [(1, 0), (-1, 1), (-1, -1)]),
        {"w": [0, 0], "b": -1, "margin": None},
    ),
    "XOR with a line": (([(0, 0), (2, 2)], [(0, 2), (2, 0)]), {"w": [0, 0], "b": 0, "margin": None}),
    "two points": (([(2, 0)], [(0, 0)], "linear", 10), {"w": [1, 0], "b": -1, "loo": 2}),
    "leaving one out flips the majority": (
        ([(2, 0), (3, 1), (3, -1)], [(-2, 0), (-3, 1), (-3, -1)], "linear", 1e-3),
        {"training_errors": 0, "loo": 6},
    ),
    "far from the origin": (([(1e9, 0)], [(1e9 + 1, 0)], "linear", inf), {"w": [-2, 0], "b": 2e9 + 1}),
    "ages against salaries": (SALARIES, {"training_errors": 0}),
}


@pytest.mark.parametrize(("problem", "expected"), CASES.values(), ids=CASES)
def test_known_answer(problem, expected):
    solution = fit(*problem)
    for name, wanted in expected.items():
        found = svmstudio.leave_one_out(solution).count if name == "loo" else getattr(solution, name)
        if wanted is None or isinstance(wanted, bool):
            assert found is wanted, name
        else:
            np.testing.assert_allclose(found, wanted, rtol=1e-7, atol=1e-12, err_msg=name)
    assert solution.primal_objective == pytest.approx(solution.dual_objective, rel=1e-6)


def test_standardizing_uses_the_population_deviation():
    solution = fit(*SALARIES, "poly(degree=3)", standardize=True)
    assert solution.dual_objective == pytest.approx(0.181118208)
    np.testing.assert_allclose(solution.decision_function(solution.points), solution.decision)


@pytest.mark.parametrize("labels", [(0, 1), ("cat", "dog"), (False, True), (-7.5, -2)])
@pytest.mark.parametrize("order", [[0, 1], [1, 0]])
def test_the_greater_label_is_positive_in_any_order(labels, order):
    points, labels = np.array([(0, 0), (2, 0)])[order], np.array(labels)[order]
    solution = svmstudio.fit(points, labels, kernel="linear", C=10)
    np.testing.assert_allclose([*solution.w, solution.b], [1, 0, -1], atol=1e-12)
    assert (solution.predict(points) == labels).all()


@pytest.mark.parametrize(
    ("problem", "options", "error", "words"),
    [
        (([], []), {}, NoPoints, "no points"),
        (([(1, 1), (2, 2)], []), {}, OneClass, "one class"),
        (CLASHING, {"kernel": "rbf", "C": inf}, NotSeparable, "points 1 and 3"),
        (OVERLAPPING, {"C": inf}, NotSeparable, "not separable"),
        (([(0, 0)], [(1, 1)]), {"C": inf, "offset": False}, NotSeparable, "no offset"),
        (([(0, 0)], [(1e-8, 0)]), {"kernel": "rbf", "C": inf}, BeyondPrecision, "larger γ"),
        (([(1e9, 0)], [(1e9 + 1, 0)]), {"C": inf, "offset": False}, NotSeparable, "Standardize"),
        (SALARIES, {"kernel": "exp"}, ValuesTooLarge, "Standardize"),
        ((SALARIES[0], [*SALARIES[1], SALARIES[0][0]]), {"kernel": "poly"}, ValuesTooLarge, "Standardize"),
    ],
)
def test_a_problem_with_no_answer_names_the_cause(problem, options, error, words):
    with pytest.raises(error, match=words):
        fit(*problem, **options)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"X": [(0, 0), (1, np.nan)]}, "Coordinate 2 of point 2 is NaN"),
        ({"X": [(inf, 0), (1, 1)]}, "infinite"),
        ({"X": [(0, 0, 0), (1, 1, 1)]}, "two columns"),
        ({"X": [("a", 0), (1, 1)]}, "real numbers"),
        ({"X": np.zeros((20_001, 2))}, "at most 20,000"),
        ({"y": [1, np.nan]}, "label of point 2"),
        ({"y": [1, -1, 1]}, "2 points"),
        ({"C": 0}, "C must be greater than 0"),
        ({"C": np.nan}, "C must be a finite number"),
        ({"C": "high"}, "C must be a number"),
        ({"kernel": "gauss"}, "gauss"),
        ({"kernel": "rbf(gamma=-1)"}, "gamma must be greater than 0"),
        ({"loss": "logistic"}, "Unknown loss"),
        ({"start": 3}, "earlier solution"),
    ],
)
def test_bad_input_is_named(change, words):
    with pytest.raises(ValueError, match=words):
        svmstudio.fit(**{"X": [(0, 0), (1, 1)], "y": [1, -1]} | change)
