import math
from dataclasses import replace

import pytest

from svmstudio.common.errors import Refusal
from svmstudio.files.scene_file import decode_scene, encode_scene
from svmstudio.kernels import parse_kernel
from svmstudio.scene import Recipe, Scene
from svmstudio.scene.comparing import choose_panel, compared, pinned
from svmstudio.scene.edits import delete_points, with_settings
from svmstudio.scene.generators import generated

MOONS = generated(Scene(), Recipe("moons", 30))


def test_two_settings_give_rows_and_columns_and_the_present_model_is_chosen():
    scene = compared(MOONS, ["c = 0.5, 1, inf", "γ=3,1"])
    found = [(model.cost, model.kernel.gamma) for model in scene.panel_models]
    assert found == [(0.5, 3), (0.5, 1), (1, 3), (1, 1), (math.inf, 3), (math.inf, 1)]
    assert (scene.panels.columns, scene.panels.chosen, scene.model) == (2, 3, MOONS.model)
    assert scene.panels.heading(scene.panel_models[4]) == "C = ∞, γ = 3"


def test_commas_in_brackets_belong_to_the_value():
    kernels = ["poly(degree=2, coef0=3)", "linear + rbf(gamma=2)"]
    scene = compared(MOONS, [f"kernel={','.join(kernels)}"])
    assert [model.kernel for model in scene.panel_models] == list(map(parse_kernel, kernels))


def test_a_compared_setting_changes_in_the_chosen_panel_and_any_other_in_all():
    scene = choose_panel(compared(MOONS, ["C=0.1,1,10"]), 2)
    scene = choose_panel(with_settings(scene, C=50, loss="squared-hinge"), 0)
    for each in (scene, decode_scene(encode_scene(scene))):
        assert [(model.C, model.quadratic) for model in each.panel_models] == [(0.1, 1), (1, 1), (50, 1)]


def test_panels_wait_while_the_model_lacks_their_setting():
    linear = with_settings(compared(MOONS, ["gamma=1,5"]), kernel="linear")
    linear = decode_scene(encode_scene(linear))
    assert linear.panel_models == ()
    assert [model.kernel.gamma for model in with_settings(linear, kernel="rbf").panel_models] == [1, 5]


def test_a_value_that_the_machine_refuses_is_kept_through_the_file():
    regression = with_settings(compared(MOONS, ["C=1,inf"]), machine="svr")
    opened = decode_scene(encode_scene(regression))
    assert opened.panel_models == () and "hard margin" in opened.panels.fault(opened.model)
    assert with_settings(opened, machine="c").panel_models[1].hard_margin


@pytest.mark.parametrize(
    ("requests", "words"),
    [
        (["C"], "Write a setting and its values"),
        (["C=1"], "at least two"),
        (["C=1,x"], "must be a number, not 'x'"),
        (["C=1,-2"], "greater than 0"),
        (["C=1,nan"], "C must be"),
        (["nu=0.1,0.2"], "no 'nu' to compare"),
        (["loss=hinge,log"], "Unknown loss"),
        (["C=1,2", "c=3,4"], "two settings"),
        (["C=1,2,3,4", "gamma=1,2,3"], "at most 9 panels, not 12"),
        (["C=1,2", "gamma=1,2", "loss=hinge,squared-hinge"], "not in 3"),
        (["kernel=rbf,linear", "gamma=1,2"], "no 'gamma' to compare"),
        (["kernel=poly,poly(coef0=2)", "degree=2,2.5"], "whole number"),
    ],
)
def test_a_bad_comparison_is_refused_with_its_cause(requests, words):
    with pytest.raises(Refusal, match=words):
        compared(MOONS, requests)


def test_a_pin_keeps_its_own_points_through_edits_samples_and_the_file():
    scene = pinned(MOONS, MOONS.describe(MOONS.solve()))
    assert len(encode_scene(scene)) < len(encode_scene(MOONS)) + 400
    for edited in (scene, delete_points(scene, [0]), generated(scene, replace(scene.recipe, seed=5))):
        (pin,) = decode_scene(encode_scene(edited)).pins
        assert pin == scene.pins[0] and pin.points.tolist() == MOONS.points.tolist()
