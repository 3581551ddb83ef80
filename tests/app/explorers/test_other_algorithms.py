"""SMO, the perceptron and the other learners, worked with the mouse and the keys."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from svmstudio.scene import Recipe, Scene
from svmstudio.scene.edits import with_settings
from svmstudio.scene.generators import generated
from tests.app.explorers.test_classroom import tick
from tests.app.explorers.test_generalising import drag_on, explore, finish, picture
from tests.app.hand import LEFT, click, drag
from tests.app.scenes import gap


def test_two_clicks_choose_a_pair_for_smo(open_window):
    window = open_window(gap(hard_margin=True))
    view, scene = explore(window, "replay"), window.document.scene
    QTest.keyClick(view.solver, Qt.Key.Key_Down)
    assert finish(window).lesson.text().startswith("Step 0: every α is 0")
    negative, positive = np.flatnonzero(scene.classes == 0), np.flatnonzero(scene.classes == 1)
    click(window, scene.points[negative[0]])
    assert f"You chose point {negative[0] + 1}" in finish(window).lesson.text()
    click(window, scene.points[negative[1]])
    assert "does not move" in finish(window).lesson.text()
    for row in (negative[0], positive[1]):
        click(window, scene.points[row])
    still = finish(window).result
    squared = np.sum((scene.points[negative[0]] - scene.points[positive[1]]) ** 2)
    assert still.index == 2 and still.run.steps[2].alpha[positive[1]] == pytest.approx(2 / squared)
    assert view.parabola.isVisible() and np.array_equal(window.document.scene.points, scene.points)
    drag(window, scene.points[positive[0]], scene.points[positive[0]] + (0.3, 0))
    assert "You chose" not in finish(window).lesson.text(), "A drag is not a click."
    QTest.mouseClick(view.again, LEFT)
    finish(window)
    QTest.mouseClick(view.stepper.next, LEFT)
    assert finish(window).result.index == 1 and "D rises" in view.lesson.text()


def test_the_perceptron_steps_and_its_end_depends_on_the_order(open_window):
    window = open_window(with_settings(generated(Scene(), Recipe("separable", 20, 0.5)), kernel="linear"))
    view = explore(window, "perceptron")
    assert view.lesson.text().startswith("Update 1, in pass 1: point 1 had yf = 0")
    drag_on(view.errors, (len(view.result.run), 1))
    assert "the perceptron stops" in finish(window).lesson.text() and not view.stepper.next.isEnabled()
    first, before = view.result.run.final.at(np.eye(2)), picture(window.canvas)
    drag_on(view.lengths, (3, 2))
    assert finish(window).result.order == 3 and not np.allclose(view.result.run.final.at(np.eye(2)), first)
    tick(view.all_orders)
    assert len(finish(window).result.faint) == 12 and picture(window.canvas) != before


def test_each_learner_is_drawn_beside_the_svm_with_its_test_error(open_window):
    window = open_window(generated(Scene(), Recipe("moons", 30, 0.3)))
    view = explore(window, "other-learners")
    drag_on(view.detail, (7, 0.1))
    assert finish(window).result.k == 7
    pictures = []
    for name in ("neighbours", "logistic", "perceptron"):
        assert f"test error {finish(window).result.entrants[name].test_error:.1%}" in view.lesson.text()
        assert picture(window.canvas) not in pictures
        pictures.append(picture(window.canvas))
        QTest.keyClick(view.learner, Qt.Key.Key_Down)


def test_without_test_data_only_training_errors_are_shown(open_window):
    view = explore(open_window(gap()), "other-learners")
    assert "training error" in view.lesson.text() and "hold out points" in view.summary.text()
