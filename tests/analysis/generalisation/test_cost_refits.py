"""The map's quick route gives the machines that separate fits give."""

from dataclasses import replace

import numpy as np
import pytest

from svmstudio.analysis.generalisation.cost_refits import ROUTE, cost_refits
from svmstudio.analysis.generalisation.dense_guess import DenseGuess
from svmstudio.common.errors import NoSolution
from svmstudio.common.progress import unwatched
from svmstudio.scene import Scene
from svmstudio.scene.edits import with_settings

COSTS = (0.01, 0.3, 1, 3, 30, 1000, 30_000)
KERNELS = ("rbf(gamma=0.02)", "rbf", "rbf(gamma=30)", "linear", "poly(degree=2)", "laplacian + linear")


def random_scene(seed):
    """Some have repeated points, far points, a class without points, three classes or class weights."""
    random = np.random.default_rng(seed)
    classes = random.choice([[0, 1], [0, 3], [0, 2, 3]][seed % 3], random.integers(12, 130))
    points = random.normal(size=(len(classes), 2)) + random.random() * classes[:, None]
    points = (points.round() if random.random() < 0.4 else points) + random.choice([0, 0, 30])
    weights = [None, None, "balanced", {"a": 2.5}][random.integers(4)]
    scene = Scene(points, classes, class_names=tuple("abcd"))
    kernel, standardize = KERNELS[random.integers(len(KERNELS))], random.random() < 0.3
    return with_settings(scene, kernel=kernel, class_weight=weights, standardize=standardize)


def routes_of_checked(scene):
    models, routes = [scene.model.with_cost(cost) for cost in COSTS], []
    for model, found in zip(models, cost_refits(scene, models, unwatched), strict=True):
        try:
            expected = replace(scene, model=model).solve()
        except NoSolution:
            continue
        assert found.classes == expected.classes
        for (one, _), (other, _) in zip(found.parts, expected.parts, strict=True):
            allowed = 1e-5 + 1e3 * other.kkt_residual
            assert one.decision_function(scene.points) == pytest.approx(
                other.decision_function(scene.points), abs=allowed
            )
        routes.append(found.method)
    return routes


def test_guessed_machines_are_those_of_separate_fits():
    routes = [route for seed in range(18) for route in routes_of_checked(random_scene(seed))]
    assert routes.count(ROUTE) > 0.9 * len(routes)


def test_a_wrong_guess_is_never_used(monkeypatch):
    at = DenseGuess.at
    monkeypatch.setattr(DenseGuess, "at", lambda self, cost: at(self, min(cost, 1)))
    routes = routes_of_checked(random_scene(0))
    assert routes[:3] == [ROUTE] * 3
    assert ROUTE not in routes[3:]
