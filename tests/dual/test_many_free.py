"""Narrow kernels, where most support vectors are free and a drag keeps their rows and their factor."""

import numpy as np
import pytest

import svmstudio
from svmstudio.dual.certificate import certify_folds
from svmstudio.dual.finish.basis_factor import BasisFactor
from svmstudio.dual.leave_out.refit import Refits
from svmstudio.scene import Recipe
from svmstudio.scene.generators import generate
from tests.machines.oracle import assert_optimal
from tests.machines.test_leave_one_out import assert_equals_brute_force

MODELS = [
    {"kernel": "rbf", "C": 1},
    {"kernel": "rbf", "C": 100, "offset": False},
    {"kernel": "rbf", "C": 10, "loss": "squared-hinge"},
    {"kernel": "rbf(gamma=300)", "C": 1},
    {"kernel": "laplacian(gamma=2)", "C": 3},
]


def moons(size):
    """They are spread out, so that γ = 1 is a narrow kernel."""
    X, y = generate(Recipe("moons", size, noise=0.4))
    return 3 * X, y


def counting(monkeypatch, owner, name):
    calls, method = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: calls.append(1) or method(*arguments))
    return calls


@pytest.mark.parametrize("model", MODELS, ids=str)
def test_long_drags_stay_optimal_and_seldom_factorise(model, monkeypatch):
    (X, y), random = moons(450), np.random.default_rng(0)
    solutions = [svmstudio.fit(X, y, **model)]
    factors = counting(monkeypatch, BasisFactor, "__init__")
    for index in random.choice(solutions[0].support, 18):
        direction = 0.06 * random.normal(size=2)
        for _ in range(4):
            X[index] += direction
            solutions.append(svmstudio.fit(X, y, start=solutions[-1], **model))
        assert_optimal(solutions[-1], X, **model)
    assert all(solution.method.startswith("warm start") for solution in solutions[1:])
    assert len(factors) < len(solutions) / 4


def test_later_fits_do_not_disturb_what_a_start_shares_with_them():
    X, y = moons(450)
    start = svmstudio.fit(X, y, **MODELS[0])
    moves = [X + 0.02 * (np.arange(len(X)) == index)[:, None] for index in start.support[:3]]
    start = svmstudio.fit(moves[0], y, start=start, **MODELS[0])
    first, *_, again = (svmstudio.fit(moves[k], y, start=start, **MODELS[0]) for k in (1, 2, 0, 1))
    assert np.abs(first.alpha - again.alpha).max() < 1e-10
    assert_optimal(again, moves[1], **MODELS[0])


@pytest.mark.parametrize("model", MODELS, ids=str)
def test_folds_refitted_together_equal_brute_force(model, monkeypatch):
    alone = counting(monkeypatch, Refits, "without")
    assert_equals_brute_force(*moons(150), model, start_from_full=True)
    assert len(alone) < 10


def test_only_the_optimum_of_a_fold_passes():
    solution = svmstudio.fit(*moons(60), **MODELS[0])
    whole, index = solution.optimum, solution.support[:1]
    fold = Refits(solution.solved).without(index, lambda _: None)
    nudged = fold.beta.copy()
    nudged[np.flatnonzero(fold.free)[:2]] += 1e-6, -1e-6
    betas = np.array([fold.beta, whole.beta, nudged, fold.beta])
    offsets = np.array([fold.offsets, whole.offsets, fold.offsets, fold.offsets + 1e-6])
    f = certify_folds(whole.dual, np.tile(index, (4, 1)), betas, offsets)
    assert f[0] == pytest.approx(fold.expansion[index[0]])
    assert np.isnan(f[1:]).all()
