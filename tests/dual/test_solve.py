"""What must hold for any problem, tried on seeded random ones."""

import numpy as np
import pytest
from cvxopt import solvers
from sklearn.svm import SVC

import svmstudio
from svmstudio.common.progress import Cancelled
from svmstudio.dual.finish import factorisations as blocks
from svmstudio.dual.finish.factorisations import TooMuchMemory
from svmstudio.scene import Recipe, Scene
from svmstudio.scene.generators import generate
from tests.machines.oracle import GRAMS, assert_optimal, random_edit, random_model, random_points


def moons(size):
    return generate(Recipe("moons", size, noise=0.4))


@pytest.mark.parametrize("seed", range(60))
def test_warm_equals_cold_after_any_edits(seed):
    random = np.random.default_rng(seed)
    (X, y), model = random_points(random, random.choice([6, 15, 40, 150])), random_model(random)
    warm = None
    for _ in range(8):
        warm, cold = svmstudio.fit(X, y, start=warm, **model), svmstudio.fit(X, y, **model)
        assert_optimal(warm, X, **model)
        assert_optimal(cold, X, **model)
        np.testing.assert_allclose(warm.decision, cold.decision, rtol=1e-6, atol=1e-6)
        if cold.alpha_is_unique and model["kernel"] == "linear":
            assert (warm.roles == cold.roles).all()
        X, y, model = random_edit(random, X, y, model)


@pytest.mark.parametrize(
    "model",
    [
        {"kernel": "linear", "C": 1e6},
        {"kernel": "linear", "C": 10, "loss": "squared-hinge"},
        {"kernel": "rbf", "C": 1e5},
        {"kernel": "rbf", "C": 10, "loss": "squared-hinge", "offset": False},
        {"kernel": "rbf(gamma=0.01)", "C": 1e6},
        {"kernel": "rbf(gamma=300)", "C": 10},
        {"kernel": "rbf(gamma=300)", "C": np.inf},
        {"kernel": "exp(gamma=0.5)", "C": 100},
        {"kernel": "laplacian(gamma=2)", "C": 10},
    ],
    ids=str,
)
def test_awkward_ends_on_many_points(model):
    X, y = moons(900)
    solution = svmstudio.fit(X, y, **model)
    assert_optimal(solution, X, **model)
    X[solution.support[0]] += 0.1
    assert_optimal(svmstudio.fit(X, y, start=solution, **model), X, **model)


def test_a_constant_classifier_with_a_whole_class_on_the_margin():
    X, y = generate(Recipe("circles", 900, balance=0.3))
    solution = svmstudio.fit(X, y, kernel="linear")
    assert_optimal(solution, X, "linear", 1)
    assert (solution.margin, solution.b, solution.alpha_is_unique) == (None, pytest.approx(-1), False)


@pytest.mark.parametrize(
    ("kernel", "settings"),
    [
        ("linear", {"kernel": "linear"}),
        ("poly(degree=2, gamma=0.5, coef0=2)", {"kernel": "poly", "degree": 2, "gamma": 0.5, "coef0": 2}),
        ("rbf(gamma=2)", {"gamma": 2}),
    ],
)
def test_scikit_learn_agrees(kernel, settings):
    X, y = moons(300)
    ours, theirs = svmstudio.fit(X, y, kernel=kernel, C=3), SVC(C=3, tol=1e-9, **settings).fit(X, y)
    elsewhere = np.random.default_rng(0).uniform(-2, 2, (700, 2))
    np.testing.assert_allclose(
        ours.decision_function(elsewhere), theirs.decision_function(elsewhere), atol=1e-3
    )
    assert set(ours.support) == set(theirs.support_)


@pytest.mark.parametrize("kernel", GRAMS)
def test_a_hard_margin_has_its_width_in_alpha(kernel):
    X, y = generate(Recipe("xor" if "coef0" in kernel else "separable", 40, noise=0.05))
    solution = svmstudio.fit(X, y, kernel=kernel, C=np.inf)
    assert solution.margin**2 == pytest.approx(1 / solution.alpha.sum())
    assert not solution.slack.any()


def test_rounding_does_not_gather_over_a_long_drag():
    (X, y), model = moons(80), {"kernel": "poly(degree=3)", "C": 1e3}
    solution = svmstudio.fit(X, y, **model)
    index = solution.support[0]
    for turn in np.linspace(0, 30, 600):
        X[index] = 2 * np.cos(turn), np.sin(turn)
        solution = svmstudio.fit(X, y, start=solution, **model)
    assert_optimal(solution, X, **model)


def test_large_cold_fits_go_through_cvxopt_and_small_moves_need_not(monkeypatch):
    calls, coneqp = [], solvers.coneqp
    monkeypatch.setattr(solvers, "coneqp", lambda *a, **k: calls.append(1) or coneqp(*a, **k))
    X, y = moons(400)
    cold = svmstudio.fit(X, y, C=10)
    assert calls and cold.method.startswith("cvxopt")
    calls.clear()
    X[cold.support[0]] += 0.001
    assert svmstudio.fit(X, y, C=10, start=cold).method.startswith("warm start")
    assert not calls


def test_working_sets_do_not_credit_a_cvxopt_that_failed(monkeypatch):
    monkeypatch.setattr(solvers, "coneqp", lambda *_, **__: 1 / 0)
    X, y = moons(150)
    solution = svmstudio.fit(X, y)
    assert_optimal(solution, X, "rbf", 1)
    assert "cvxopt" not in solution.method


def test_a_solution_is_untouched_by_later_edits_and_warm_starts():
    X, y = moons(100)
    first = svmstudio.fit(X, y, C=10)
    original = X.copy()
    X[first.support] += 0.05
    svmstudio.fit(X, y, C=20, start=first)
    assert (first.points == original).all()
    assert_optimal(first, original, "rbf", 10)


def test_progress_cancels_a_solve():
    def cancel(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        Scene(*moons(300)).solve(progress=cancel)


def test_a_solve_past_the_memory_limit_is_refused(monkeypatch):
    monkeypatch.setattr(blocks, "MOST_VALUES", 100_000)
    monkeypatch.setattr("svmstudio.dual.rows.MOST_VALUES", 50_000)
    with pytest.raises(TooMuchMemory, match="free support vectors"):
        svmstudio.fit(*moons(900), kernel="laplacian", loss="squared-hinge")


def test_a_flat_regression_whose_tube_just_holds_the_points_has_no_support_vector():
    fit = svmstudio.fit(
        [(0, 0.5), (0.5, 0), (0, 0), (-0.5, -0.5), (0, 0)], machine="svr", kernel="linear", epsilon=0.5
    )
    assert (fit.n_support, fit.w_norm, fit.b) == (0, 0, pytest.approx(0))
