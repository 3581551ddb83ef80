import numpy as np
import pytest

import svmstudio
from svmstudio.machines import OneClass
from svmstudio.scene import Recipe
from svmstudio.scene.generators import generate
from tests.machines.oracle import random_model, random_points


def assert_equals_brute_force(X, y, model, start_from_full=False):
    solution = svmstudio.fit(X, y, **model)
    errors = svmstudio.leave_one_out(solution).errors
    for index, label in enumerate(solution.labels):
        others = np.delete(X, index, axis=0), np.delete(y, index)
        try:
            fold = svmstudio.fit(*others, start=solution if start_from_full else None, **model)
        except OneClass:
            assert errors[index]
            continue
        margin = label * fold.decision_function(X[[index]])[0]
        if not 1e-13 < margin < 1e-8:  # In between, rounding decides.
            assert errors[index] == (margin <= 1e-13), index


@pytest.mark.parametrize("seed", range(60))
def test_it_equals_brute_force(seed):
    random = np.random.default_rng(seed)
    assert_equals_brute_force(*random_points(random, random.choice([3, 6, 12, 24])), random_model(random))


@pytest.mark.parametrize(
    "model",
    [
        {"kernel": "linear", "C": 10},
        {"kernel": "rbf", "C": 10},
        {"kernel": "rbf", "C": 100, "offset": False},
        {"kernel": "poly", "C": 1, "loss": "squared-hinge"},
        {"kernel": "rbf(gamma=8)", "C": np.inf},
    ],
    ids=str,
)
def test_points_cleared_without_a_refit_are_right(model):
    assert_equals_brute_force(*generate(Recipe("moons", 130, noise=0.45)), model, start_from_full=True)


def test_with_more_free_points_than_one_pool_holds():
    X, y = generate(Recipe("moons", 620, noise=0.45))
    assert_equals_brute_force(X, y, {"kernel": "linear", "C": 0.1, "loss": "squared-hinge"}, True)


def test_the_bound_is_withheld_where_w_is_zero():
    square = [(0, 0), (2, 2), (0, 2), (2, 0)]
    assert svmstudio.leave_one_out(svmstudio.fit(square, [1, 1, 0, 0], kernel="linear")).bound is None
    assert svmstudio.leave_one_out(svmstudio.fit(square, [1, 0, 1, 0], kernel="linear")).bound > 0


@pytest.mark.parametrize(("C", "flips"), [(1e-4, True), (1, False)])
def test_a_flipped_majority_is_told(C, flips):
    result = svmstudio.leave_one_out(svmstudio.fit(*generate(Recipe("separable", 20)), kernel="linear", C=C))
    assert (result.majority_flips, result.rate) == (flips, float(flips))


@pytest.mark.parametrize("settings", [{}, {"class_weight": "balanced"}, {"machine": "nu"}], ids=str)
def test_a_vote_that_is_dragged_agrees_with_one_trained_afresh(settings):
    random = np.random.default_rng(0)
    X, y = random.normal(size=(170, 2)), np.arange(170) % 5
    X[:, 0] += y
    vote = svmstudio.fit(X, y, **settings)
    for index in (0, 0, 1, 7):
        svmstudio.leave_one_out(vote)
        X[index] += random.normal(size=2)
        vote, afresh = svmstudio.fit(X, y, start=vote, **settings), svmstudio.fit(X, y, **settings)
        assert "6 pairs unchanged" in vote.method
        assert vote.training_errors == np.count_nonzero(afresh.predict(X) != y)
        assert vote.decision == pytest.approx(afresh.decision_function(X), abs=1e-7)
        assert np.array_equal(svmstudio.leave_one_out(vote).errors, svmstudio.leave_one_out(afresh).errors)
