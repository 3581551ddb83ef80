"""Explorers follow a moving hand, end on the exact picture, and are never exported while they lag."""

import threading

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from svmstudio.app.explorers.generalisation import left_out
from svmstudio.scene import Recipe, Scene
from svmstudio.scene.edits import with_settings
from svmstudio.scene.generators import generate
from tests.app.hand import keys, move, press, release, wait_until


@pytest.fixture
def moons(open_window):
    return open_window(with_settings(Scene(*generate(Recipe("moons", 40, 0.3))), kernel="rbf", C=10))


def opened(window, name):
    explorer = window.explorers.open(name)
    wait_until(lambda: window.settled and explorer.settled)
    return explorer


@pytest.mark.parametrize(
    ("name", "points_of", "detail_of"),
    [
        ("leave-one-out", lambda found: found.solution.points, lambda found: len(found.ghosts)),
        ("perceptron", lambda found: found.run.solution.points, lambda found: len(found.boundary[0])),
        ("other-learners", lambda found: found.contest.solution.points, lambda found: len(found.boundary[0])),
    ],
)
def test_a_draft_arrives_before_the_hand_rests(moons, name, points_of, detail_of):
    explorer, document = opened(moons, name), moons.document
    explorer.restore({"Update": 20} if name == "perceptron" else {})
    place = document.scene.points[document.results.solution.support[0]]
    press(moons, place)
    move(moons, place + 0.2)

    def followed():
        document.results.make_way()
        return explorer.settled and np.array_equal(points_of(explorer.result), document.scene.points)

    wait_until(followed, 20)
    draft = detail_of(explorer.result)
    release(moons, place + 0.2)
    wait_until(lambda: moons.settled and explorer.settled)
    assert detail_of(explorer.result) > 1.5 * draft


def test_the_canvas_is_not_copied_while_the_explorers_drawing_lags(moons, monkeypatch):
    explorer, gate, trace = opened(moons, "leave-one-out"), threading.Event(), left_out.boundary_of
    monkeypatch.setattr(left_out, "boundary_of", lambda *arguments: gate.wait(20) and trace(*arguments))
    moons.document.edit("C", lambda scene: with_settings(scene, C=1))
    wait_until(lambda: moons.settled)
    keys(moons, "Ctrl+Shift+C")
    said = moons.document.notice and moons.document.notice.text
    gate.set()
    assert "explorer is still drawing" in said
    wait_until(lambda: explorer.settled)
    keys(moons, "Ctrl+Shift+C")
    wait_until(lambda: not QApplication.clipboard().image().isNull())
