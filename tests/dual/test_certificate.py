"""The certificate passes the optimum and nothing else, whatever the optimiser believes."""

from dataclasses import replace

import numpy as np
import pytest

import svmstudio
from svmstudio.dual.certificate import certify
from svmstudio.dual.fast.warm_start import carry_over
from svmstudio.scene import Recipe
from svmstudio.scene.generators import generate
from tests.machines.oracle import assert_optimal


@pytest.fixture
def optimum():
    return svmstudio.fit([(3, 3), (4, 3), (1, 1)], [1, 1, -1], kernel="linear", C=10).optimum


@pytest.mark.parametrize(
    ("beta", "b", "passes"),
    [
        ([0.25, 0, -0.25], -2, True),
        ([0.25, 0, -0.25], -2 + 1e-7, False),
        ([0.25, 1e-9, -0.25], -2, False),
        ([0.25 + 1e-10, -1e-10, -0.25], -2, False),
        ([0.2, 0.05, -0.25], -2, False),
        ([0, 0, 0], 0, False),
        ([np.nan, 0, -0.25], -2, False),
        ([0.25, 0, -0.25], np.nan, False),
    ],
)
def test_only_the_optimum_passes(optimum, beta, b, passes):
    assert bool(certify(optimum.dual, np.array(beta, float), np.array([b], float))) == passes


def test_an_alpha_above_c_does_not_pass(optimum):
    assert not certify(replace(optimum.dual, C=np.full(3, 0.2)), optimum.beta, optimum.offsets)


def test_nothing_else_can_make_or_change_an_optimum(optimum):
    with pytest.raises(TypeError, match="Only certify"):
        replace(optimum, violation=0.0, seal=object())
    with pytest.raises(ValueError, match="read-only"):
        optimum.beta[0] = 1


@pytest.mark.parametrize("size", [40, 700])
def test_an_optimiser_that_loses_its_residual_still_gives_no_wrong_answer(monkeypatch, size):
    X, y = generate(Recipe("moons", size, noise=0.4))
    start = svmstudio.fit(X, y, C=10)
    X[start.support[0]] += 0.2

    def forgetful(old, basis, dual):
        warm = carry_over(old, basis, dual)
        warm.iterate.residual[:] = old.residual
        return warm

    monkeypatch.setattr("svmstudio.dual.solve.carry_over", forgetful)
    assert_optimal(svmstudio.fit(X, y, C=10, start=start), X, "rbf", 10)


def test_updating_f_over_a_long_drag_gathers_no_error():
    X, y = generate(Recipe("moons", 700, noise=0.4))
    solution, updates = svmstudio.fit(X, y, C=10), []
    index = solution.support[0]
    for _ in range(150):
        X[index] += 0.003
        solution = svmstudio.fit(X, y, C=10, start=solution)
        updates.append(solution.optimum.sums.updates)
    assert max(updates) > 5 and 0 in updates
    assert np.abs(solution.decision - solution.decision_function(X)).max() <= solution.kkt_residual
