from dataclasses import replace
from itertools import product
from math import e, inf, log, log2, sqrt

import numpy as np
import pytest

import svmstudio
from svmstudio.analysis.generalisation.bounds import BOUNDS, evidence_of, vc_dimension
from svmstudio.analysis.generalisation.rademacher import SignDraws, rademacher_complexity
from svmstudio.common.progress import unwatched
from svmstudio.kernels import parse_kernel
from svmstudio.machines import Model
from svmstudio.scene import Recipe
from svmstudio.scene.generators import generate

BY_HAND = {
    "ramp": lambda u: min(1, max(0, 1 - u)),
    "step": lambda u: u <= 1,
    "hinge": lambda u: max(0, 1 - u),
}


@pytest.mark.parametrize("name_of_loss", BY_HAND)
@pytest.mark.parametrize("offset", [True, False])
def test_each_bound_is_its_formula(offset, name_of_loss):
    points, classes = generate(Recipe("overlapping", 60, balance=0.3))
    solution = svmstudio.fit(points + 1, classes, "linear", offset=offset)
    seen, m, rho, delta = replace(evidence_of(solution), complexity=0.2), 60, 0.4, 0.1
    h = solution.decision / sqrt(solution.w @ solution.w + solution.b**2)
    loss = np.mean([BY_HAND[name_of_loss](u / rho) for u in solution.labels * h])
    r, d = sqrt(((points + 1) ** 2).sum(axis=1).max() + offset), 2 + offset
    once, twice = sqrt(log(1 / delta) / (2 * m)), sqrt(log(2 / delta) / (2 * m))
    expected = {
        "vc": solution.training_errors / m + sqrt(2 * d * log(e * m / d) / m) + once,
        "fixed": loss + 2 * sqrt(r**2 / rho**2 / m) + once,
        "uniform": loss + 4 * sqrt(r**2 / rho**2 / m) + sqrt(log(log2(2 * r / rho)) / m) + twice,
        "empirical": loss + 2 / rho * 0.2 + 3 * twice,
        "uniform-empirical": loss
        + 4 / rho * 0.2
        + sqrt(log(log2(2 * r / rho)) / m)
        + 3 * sqrt(log(4 / delta) / (2 * m)),
    }
    assert {
        name: bound.terms(seen, rho, m, delta, name_of_loss).sum() for name, bound in BOUNDS.items()
    } == pytest.approx(expected)
    assert not seen.radius_is_known
    assert BOUNDS["vc"].terms(seen, rho, 1, delta).sum() == inf


@pytest.mark.parametrize(
    ("kernel", "dimension"),
    [
        ("linear", 3),
        ("poly(degree=2)", 6),
        ("poly(degree=5)", 21),
        ("poly(degree=2, coef0=0)", 4),
        ("poly(degree=20)", 231),
        ("linear + rotate(scale(linear, x=2))", 3),
        ("poly(degree=3) + rotate(scale(poly(degree=2), x=100))", 10),
        ("rotate(scale(linear, x=0))", 2),
        ("rbf", inf),
    ],
)
def test_vc_dimensions(kernel, dimension):
    assert vc_dimension(Model(parse_kernel(kernel))) == dimension


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize(("size", "tolerance"), [(7, 1e-12), (500, 0.08)])
def test_the_rademacher_complexity_against_brute_force_and_its_trace_bound(kernel, size, tolerance):
    solution = svmstudio.fit(*generate(Recipe("moons", size)), kernel)
    gram = solution.model.kernel.matrix(solution.points, solution.points) + 1
    random = np.random.default_rng(5)
    signs = (
        np.array(list(product([-1, 1], repeat=size))) if size < 9 else random.choice([-1, 1], (3000, size))
    )
    expected = np.sqrt(((signs @ gram) * signs).sum(axis=1)).mean() / size
    assert rademacher_complexity(solution.points, solution.model, unwatched) == pytest.approx(
        expected, tolerance
    )


@pytest.mark.parametrize("kernel", ["linear", "poly(degree=2)", "rbf(gamma=0.001)"])
def test_the_best_function_has_norm_one_and_no_other_scores_higher(kernel):
    random = np.random.default_rng(1)
    points = random.normal(size=(6, 2)) * [1, 30]
    points[5] = points[0]
    draws = SignDraws.of(Model(parse_kernel(kernel)), points)
    dots, apart = points @ points.T, ((points[:, None] - points) ** 2).sum(axis=2)
    gram = {"l": dots, "p": (dots + 1) ** 2, "r": np.exp(-0.001 * apart)}[kernel[0]]
    assert {tuple(signs) for signs in draws.signs.T} == set(product([-1, 1], repeat=6))
    others = random.normal(size=(500, 6))
    others /= np.sqrt(((others @ gram) * others).sum(axis=1))[:, None]
    for draw, signs in enumerate(draws.signs.T):
        h = draws.best_function(draw)
        assert h.weights @ gram @ h.weights == pytest.approx(1)
        assert (
            (others @ gram @ signs).max() / 6 <= signs @ h.at(points) / 6 == pytest.approx(draws.scores[draw])
        )
    assert draws.running_means[-1] < draws.trace_bound == pytest.approx(sqrt(np.trace(gram)) / 6)


def test_signs_that_cancel_are_fitted_by_the_zero_function():
    draws = SignDraws.of(Model(parse_kernel("rbf")), np.ones((2, 2)))
    assert sorted(draws.scores) == [0, 0, 1, 1]
    assert not draws.best_function(draws.scores.argmin()).weights.any()


def test_the_best_rho_is_as_good_as_any_on_a_fine_grid():
    seen = evidence_of(svmstudio.fit(*generate(Recipe("separable", 400)), "rbf(gamma=0.2)"))
    bound = BOUNDS["uniform"]
    least = bound.terms(seen, np.linspace(0.001, seen.radius, 5000), 400, 0.05).sum(axis=0).min()
    assert bound.terms(seen, bound.best_rho(seen, 0.05), 400, 0.05).sum() == pytest.approx(least, abs=1e-3)
