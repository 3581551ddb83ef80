import numpy as np
import pytest

import svmstudio
from svmstudio.common.errors import Refusal
from svmstudio.scene import Recipe, Scene
from svmstudio.scene.edits import standardized
from svmstudio.scene.generators import SHAPES, generate, generated


@pytest.mark.parametrize("shape", SHAPES)
def test_a_shape_is_seeded_balanced_and_learnable_at_gamma_1(shape):
    points, classes = generate(Recipe(shape, 300, seed=1))
    assert np.array_equal(points, generate(Recipe(shape, 300, seed=1))[0])
    fresh, fresh_classes = generate(Recipe(shape, 400, balance=0.25, seed=2))
    assert fresh_classes.sum() == 100
    assert (svmstudio.fit(points, classes, C=10).predict(fresh) == fresh_classes).mean() > 0.8


@pytest.mark.parametrize("noise", [0, 0.5, 3])
def test_separable_blobs_have_a_hard_margin_at_any_noise(noise):
    for seed in range(5):
        points, classes = generate(Recipe("separable", 200, noise, seed=seed))
        assert svmstudio.fit(points, classes, kernel="linear", C=np.inf).margin >= 0.3


def test_a_larger_size_keeps_the_earlier_points():
    assert np.array_equal(generate(Recipe("moons", 20))[0][:10], generate(Recipe("moons", 60))[0][:10])


def test_both_classes_are_present_at_any_balance():
    assert [generate(Recipe("xor", 10, balance=share))[1].sum() for share in (0, 1)] == [1, 9]


def test_generating_keeps_the_model_and_renews_the_scaling():
    old = standardized(Scene([[0, 0], [1, 5000]], [0, 1], axis_names=("age", "pay")), True)
    new = generated(old, Recipe("circles"))
    assert new.axis_names == Scene.axis_names
    assert np.allclose(new.model.scaled(new.points).std(axis=0), 1)


@pytest.mark.parametrize(
    "wrong", [{"shape": "cube"}, {"size": 1}, {"size": 10**9}, {"noise": -1}, {"balance": 2}, {"seed": -1}]
)
def test_a_bad_recipe_is_refused(wrong):
    with pytest.raises(Refusal):
        generate(Recipe(**{"shape": "xor"} | wrong))
