"""A step that does not repeat the points still has everything that depends on them."""

import json

import numpy as np
import pytest

from svmstudio.lessons.lesson_file import decode_lesson

POINTS = [[1, 1, 0], [3, 3, 1], [4, 3, 1]]


def second_scene(**fields):
    scene = {"format": "svmstudio scene", "version": 3, "points": POINTS, **fields}
    lesson = {"format": "svmstudio lesson", "version": 2, "title": "Two", "steps": [{"scene": scene}, {}]}
    return decode_lesson(json.dumps(lesson).encode(), "two.svmlesson").steps[1].setup.scene


def test_a_pin_keeps_its_points():
    (pin,) = second_scene(pins=[{"label": "before", "model": {}}]).pins
    assert pin.points.tolist() == [row[:2] for row in POINTS]


def test_gamma_is_measured_on_the_points():
    (gamma,) = second_scene(model={"kernel": "rbf(gamma=scale)"}).model.kernel.settings().values()
    assert gamma == pytest.approx(1 / (2 * np.array(POINTS)[:, :2].var()), rel=1e-3)
