"""The map's quick route gives the losses that separate fits give."""

from dataclasses import replace

import numpy as np
import pytest

from svmstudio.analysis.generalisation import fold_losses as module
from svmstudio.analysis.generalisation.dense_guess import DenseGuess
from svmstudio.analysis.generalisation.scores import Score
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


def compare(scene, kind="errors"):
    """The held-out points are near the training points, on them, and far from all."""
    points = scene.points + np.random.default_rng(0).normal(0, 0.3, scene.points.shape)
    points[::7], points[1] = scene.points[::7], scene.points[1] + 40
    held_out, score = replace(scene, points=points), Score.of(scene, kind, 1)
    models = [scene.model.with_cost(cost) for cost in COSTS]
    for model, loss in zip(
        models, module.fold_losses(scene, models, held_out, score, unwatched), strict=True
    ):
        try:
            expected = replace(scene, model=model).solve()
        except NoSolution:
            continue
        # Rounding alone orders equal values of f, and so moves the AUC a little.
        allowed = 0.02 if kind == "auc" else 1e-9
        assert loss == pytest.approx(score.on_fold(expected, points, scene.classes), abs=allowed)


@pytest.fixture
def solved(monkeypatch):
    """The values of C that are left to the solver."""
    costs, refits = [], module.refits

    def noting(scene, models, *rest):
        costs.extend(model.C for model in models)
        return refits(scene, models, *rest)

    monkeypatch.setattr(module, "refits", noting)
    return costs


def test_guessed_losses_are_those_of_separate_fits(solved):
    for seed in range(18):
        compare(random_scene(seed), ("errors", "balanced", "errors", "auc")[seed % 4])
    assert len(solved) < 0.1 * 18 * len(COSTS)


def test_a_wrong_guess_is_never_used(monkeypatch, solved):
    at = DenseGuess.at

    def wrong_above_one(self, cost):
        beta, b = at(self, cost)
        return beta, b + 1e-6 * (cost > 1)

    monkeypatch.setattr(DenseGuess, "at", wrong_above_one)
    compare(random_scene(0))
    assert solved == list(COSTS[3:])
