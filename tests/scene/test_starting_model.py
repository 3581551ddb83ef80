"""When a data file starts with Standardize on."""

import numpy as np
import pytest

from svmstudio.scene import Recipe, Scene
from svmstudio.scene.generators import generate
from svmstudio.scene.starting_model import reason_to_standardize, with_starting_model

POINTS, CLASSES = generate(Recipe("moons", 40))


@pytest.mark.parametrize(
    "units", [(20, 20), (1e-3, 1e-3), (3, 0.1), (1e200, 1e200), (1e-200, 1e-200), (50, 0)]
)
def test_the_units_make_no_difference_once_they_defeat_the_kernel(units):
    scene, remark = with_starting_model(Scene(POINTS * units, CLASSES), kernel=None, C=1)
    assert remark.startswith("Standardize is on.")
    assert scene.model.scaled(scene.points).std(axis=0) == pytest.approx(np.sign(units))
    assert reason_to_standardize(scene) is None


@pytest.mark.parametrize("named", [{"kernel": "rbf"}, {"kernel": "linear"}, {"standardize": False}])
def test_a_named_kernel_or_scaling_is_obeyed(named):
    scene, remark = with_starting_model(Scene(POINTS * [1, 1000], CLASSES), **named)
    assert (scene.model.scaling, remark) == (None, None)


@pytest.mark.parametrize("points", [POINTS, POINTS + 1e6, POINTS * [1, 0] + 0.1, POINTS[:1], POINTS[:0]])
def test_suitable_units_are_left_alone(points):
    scene, remark = with_starting_model(Scene(points, CLASSES[: len(points)]))
    assert (scene.model.scaling, remark) == (None, None)


@pytest.mark.parametrize("units", [(100, 1), (1, 500), (1, 0.01)])
def test_a_regression_starts_on_a_curve_that_follows_its_points(units):
    wave, classes = generate(Recipe("wave", 60, 0.1))
    scene, _ = with_starting_model(Scene(wave * units, classes), machine="svr")
    assert scene.solve().squared_error < 0.3 * scene.points[:, 1].var()


def test_a_given_epsilon_keeps_its_height():
    scene, remark = with_starting_model(Scene(POINTS * 100, CLASSES), machine="svr", epsilon="5")
    assert scene.solve().tube == pytest.approx(5)
    assert "ε = 5 in the data's units" in remark
