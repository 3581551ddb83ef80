"""Several classes, class weights, ν-SVC, one-class and regression."""

import numpy as np
import pytest
from sklearn.svm import SVC, SVR, NuSVC, OneClassSVM

import svmstudio
from svmstudio.common.errors import NoSolution
from svmstudio.machines import OneClass, UnworkableNu
from tests.machines.oracle import random_edit, random_points

KERNELS = {"linear": {"kernel": "linear"}, "rbf(gamma=0.7)": {"gamma": 0.7}}
# Our options, scikit-learn's estimator and its options, and the number of classes.
# Where νm is a whole number b can be an interval, in which LIBSVM's choice depends on rounding.
FAMILY = {
    "four classes": ({"C": 3}, SVC, {"C": 3}, 4),
    "weights": ({"class_weight": {0: 4, 1: 0.5}}, SVC, {"class_weight": {0: 4, 1: 0.5}}, 2),
    "balanced": ({"class_weight": "balanced"}, SVC, {"class_weight": "balanced"}, 2),
    "three balanced": ({"class_weight": "balanced"}, SVC, {"class_weight": "balanced"}, 3),
    "nu": ({"machine": "nu", "nu": 0.5531}, NuSVC, {"nu": 0.5531}, 2),
    "nu, three classes": ({"machine": "nu", "nu": 0.5531}, NuSVC, {"nu": 0.5531}, 3),
    "one-class": ({"machine": "one-class", "nu": 0.2317}, OneClassSVM, {"nu": 0.2317}, 2),
    "svr": ({"machine": "svr", "C": 2, "epsilon": 0.3}, SVR, {"C": 2, "epsilon": 0.3}, 2),
}


def blobs(classes, size, seed=0):
    random = np.random.default_rng(seed)
    y = random.choice(classes, size, p=np.arange(4, classes + 4) / sum(range(4, classes + 4)))
    return 1.3 * np.column_stack((np.cos(1.8 * y), np.sin(1.8 * y))) + random.normal(2, 0.8, (size, 2)), y


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("name", FAMILY)
@pytest.mark.parametrize("size", [50, 400])
def test_scikit_learn_agrees(name, kernel, size):
    options, estimator, settings, classes = FAMILY[name]
    (X, y), (elsewhere, _) = blobs(classes, size), blobs(classes, 200, seed=1)
    ours, theirs = (
        svmstudio.fit(X, y, kernel=kernel, **options),
        estimator(tol=1e-10, **settings, **KERNELS[kernel]),
    )
    if estimator is SVR:
        expected = theirs.fit(X[:, :1], X[:, 1]).predict(elsewhere[:, :1])
    else:
        expected = theirs.fit(X, y).decision_function(elsewhere)
        assert (ours.predict(elsewhere) == theirs.predict(elsewhere)).all()
    # LIBSVM keeps kernel values in single precision.
    np.testing.assert_allclose(ours.decision_function(elsewhere), expected, rtol=1e-5, atol=2e-4)
    np.testing.assert_allclose(ours.decision, ours.decision_function(X), atol=1e-9)
    assert (ours.predictions == pytest.approx(ours.predict(X))) and "support vectors" in repr(ours)


def answer(X, y, start=None, **options):
    try:
        return svmstudio.fit(X, y, start=start, **options)
    except UnworkableNu:
        return None


@pytest.mark.parametrize("name", FAMILY)
@pytest.mark.parametrize("seed", range(6))
def test_warm_equals_cold_after_any_edits(name, seed):
    random, (options, _, _, classes) = np.random.default_rng(seed), FAMILY[name]
    X, signs = random_points(random, random.choice([12, 40, 120]))
    options, start = options | {"kernel": ["linear", "rbf", "poly(degree=2)"][seed % 3]}, None
    for _ in range(8):
        y = (signs > 0) + (classes > 2) * 2 * (X[:, 1] > 0.4)
        warm, cold = answer(X, y, start, **options), answer(X, y, **options)
        assert (warm is None) == (cold is None)
        for solution in [warm, cold] if warm else []:
            for single in [pair.solution for pair in getattr(solution, "pairs", [])] or [solution]:
                assert single.primal_objective == pytest.approx(single.dual_objective, rel=1e-7, abs=1e-8)
            np.testing.assert_allclose(solution.decision, cold.decision_function(X), rtol=1e-6, atol=1e-6)
        start = warm or start
        X, signs, _ = random_edit(random, X, signs, {"C": 1.0})
        for setting in {"C", "nu", "epsilon"} & set(options):
            options[setting] *= random.choice([1, 1, 0.9, 1.05])


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("name", FAMILY)
@pytest.mark.parametrize("size", [13, 30])
def test_leave_one_out_equals_brute_force(name, kernel, size):
    options, estimator, _, classes = FAMILY[name]
    X, y = blobs(classes, size, seed=size)
    options = options | {"kernel": kernel} | ({"nu": 0.5} if estimator is NuSVC else {})
    if not (solution := answer(X, y, **options)):
        X, y = blobs(classes, 36)
        solution = svmstudio.fit(X, y, **options)
    result = svmstudio.leave_one_out(solution)
    for index in range(len(y)):
        try:
            predicted = svmstudio.fit(np.delete(X, index, 0), np.delete(y, index), **options).predict(
                X[[index]]
            )[0]
        except (OneClass, UnworkableNu):
            assert result.errors[index] or classes > 2
            continue
        if estimator is SVR:
            assert result.residuals[index] == pytest.approx(X[index, 1] - predicted, abs=1e-8)
        else:
            assert result.errors[index] == (predicted != (1 if estimator is OneClassSVM else y[index]))


@pytest.mark.parametrize("nu", [0.45, 0.6, 0.8])
def test_nu_lies_between_the_shares_and_its_c_gives_the_same_machine(nu):
    X, y = blobs(2, 90)
    solution = svmstudio.fit(X, y, machine="nu", nu=nu)
    assert solution.margin_errors <= nu * len(y) <= solution.n_support
    np.testing.assert_allclose(
        svmstudio.fit(X, y, C=solution.equivalent_C).decision, solution.decision, atol=1e-8
    )


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(("nu", "words"), [(0.01, "too small"), (1, "too large")])
def test_a_nu_that_fails_is_explained_with_a_range_that_works(nu, words, classes):
    X, y = blobs(classes, 90)
    with pytest.raises(UnworkableNu, match=f"{words}.*works") as caught:
        svmstudio.fit(X, y, kernel="linear", machine="nu", nu=nu)
    least, most = caught.value.workable
    worked = [
        answer(X, y, kernel="linear", machine="nu", nu=nu) for nu in (least - 2e-3, least, most, most + 2e-3)
    ]
    assert [solution is not None for solution in worked] == [False, True, True, False]


def test_a_regression_keeps_the_units_of_the_data():
    X, _ = blobs(2, 60)
    options = {"machine": "svr", "standardize": True}
    plain, large = svmstudio.fit(X, **options), svmstudio.fit(X[:, 0] * 1e-3, X[:, 1] * 1e6 + 5e7, **options)
    np.testing.assert_allclose(large.decision, plain.decision * 1e6 + 5e7)
    assert large.tube == pytest.approx(plain.tube * 1e6)
    scaled = svmstudio.fit(X * [1, 1e6], machine="svr", C=1e6, epsilon=1e5)
    np.testing.assert_allclose(scaled.slack, 1e6 * svmstudio.fit(X, machine="svr").slack, atol=1e-3)


def test_one_point_is_no_regression():
    with pytest.raises(NoSolution, match="two points"):
        svmstudio.fit([(1, 2)], machine="svr")


def test_weights_set_each_class_its_own_quadratic_cost():
    X, y = blobs(2, 60)
    solution = svmstudio.fit(X, y, loss="squared-hinge", C=2, class_weight={1: 5})
    slack = np.maximum(0, 1 - solution.labels * solution.decision_function(X))
    np.testing.assert_allclose(solution.alpha, 2 * np.where(y == 1, 10, 2) * slack, atol=1e-9)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"machine": "tree"}, "Unknown machine"),
        ({"machine": "nu", "nu": 0}, "nu must be greater than 0"),
        ({"machine": "one-class", "nu": 1.5}, "nu must be at most 1"),
        ({"machine": "svr", "epsilon": -1}, "epsilon must be at least 0"),
        ({"machine": "svr", "C": np.inf}, "no hard margin"),
        ({"machine": "nu", "loss": "squared-hinge"}, "no choice of loss"),
        ({"nu": 0.3}, "C-SVM has no nu"),
        ({"class_weight": {0: -1}}, "class weight must be greater than 0"),
        ({"class_weight": {7: 2}}, "no class 7"),
        ({"class_weight": "equal"}, "balanced, none, or pairs"),
        ({"y": None}, "needs a label"),
        ({"y": np.arange(20) % 9}, "9 classes"),
    ],
)
def test_bad_settings_are_named(options, words):
    X, y = blobs(2, 20)
    with pytest.raises(ValueError, match=words) as caught:
        svmstudio.fit(**{"X": X, "y": y} | options)
    assert not isinstance(caught.value, NoSolution)
