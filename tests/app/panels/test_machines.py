"""Several classes and the further machines, worked by mouse and keys."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QSize
from PySide6.QtGui import QFontMetrics
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

from svmstudio.figure.canvas.pointer import readout
from svmstudio.kernels import Linear
from svmstudio.scene.class_edits import class_weights
from svmstudio.scene.edits import delete_points
from tests.app.hand import LEFT, PLAIN, RIGHT, click, keys, settle, type_into
from tests.app.scenes import gap
from tests.scene.samples import ring


def press_button(window, name):
    QTest.mouseClick(window.toolbar.widgetForAction(window.commands[name]), LEFT)


def numbers(window):
    settle(window)
    return {name: value.text() for name, value in window.workspace.solution.values.items()}


def titles(window):
    return [column.title for column in window.workspace.points.table.rows.columns]


def test_a_class_is_added_filled_flipped_removed_and_brought_back(open_window):
    window = open_window(gap())
    document = window.document
    keys(window, "3")
    press_button(window, "add_class")
    click(window, (0, 2.5))
    click(window, (-3, -2), RIGHT)
    keys(window, "2")
    click(window, (3, 2))
    keys(window, "F")
    assert document.scene.classes.tolist() == [0, 0, 1, 1, 2, 0, 2] and numbers(window)["n_pairs"] == "3"
    place = window.canvas.drawing.frame.to_pixels(np.array([[0.5, 2.6]]))[0]
    assert readout(window.canvas.drawing, QPoint(*place.astype(int)).toPointF()).endswith(
        "C wins here with 2 votes"
    )
    keys(window, "3")
    press_button(window, "remove_class")
    assert document.scene.class_names == ("A", "B") and numbers(window)["margin"] == "1"
    keys(window, "Ctrl+Z")
    assert len(document.scene) == 7 and numbers(window)["n_classes"] == "3"


def test_choosing_a_pair_shows_its_machine_and_is_no_edit(open_window):
    window = open_window(ring(3, 30))
    vote, before = window.document.results.solution, window.canvas.grab().toImage()
    assert "b" not in numbers(window) and window.workspace.layers.boxes["margins"].isHidden()
    keys(window, "V")
    keys(window, "V")
    assert window.workspace.solution.pair.currentText() == "a vs c"
    assert float(numbers(window)["b"].replace("−", "-")) == pytest.approx(vote.pairs[1].solution.b, rel=1e-3)
    rows = window.workspace.points.table.rows
    assert [bool(rows.text(point, titles(window).index("yf"))) for point in range(3)] == [True, False, True]
    assert window.document.results.solution is vote and window.document.undo_label is None
    assert "a (−1) against c (+1)" in window.canvas.caption() and window.canvas.grab().toImage() != before
    window.document.edit("Delete", lambda scene: delete_points(scene, scene.classes == 2))
    assert "margin" in numbers(window) and window.workspace.solution.pair.isHidden()


def test_each_machine_shows_only_its_own_settings_and_undo_goes_back(open_window):
    window = open_window(ring(2, 20))
    panel = window.workspace.model
    controls = {
        "C": panel.cost,
        "ν": panel.nu,
        "ε": panel.epsilon,
        "weights": panel.class_costs,
        "loss": panel.loss,
    }
    for key, shown, own in [
        (2, {"C", "weights", "loss"}, "loo_bound"),
        (3, {"ν"}, "equivalent_C"),
        (4, {"ν"}, "n_outside"),
        (5, {"C", "ε"}, "squared_error"),
    ]:
        keys(window, f"Alt+{key}")
        assert numbers(window)[own] != "…"
        assert {name for name, control in controls.items() if control.isVisible()} == shown
    type_into(panel.epsilon.field, "0.25")
    assert window.document.scene.model.epsilon == 0.25
    assert "ξ*" in titles(window) and "y" not in titles(window) and not window.commands["class_1"].isVisible()
    for _ in range(5):
        window.document.undo()
    assert panel.machine.currentText() == "C-SVM" and "margin" in numbers(window)
    assert {name for name, control in controls.items() if control.isVisible()} == {"C", "loss"}


def test_balanced_costs_follow_the_classes_until_one_is_set(open_window):
    window = open_window(gap())
    keys(window, "Alt+2")
    costs = window.workspace.model.class_costs
    for y in (2, 1, -1, -2):
        click(window, (3.5, y))
    assert [costs.sliders.controls[index].field.text() for index in (0, 1)] == ["20", "6.667"]
    type_into(costs.sliders.controls[0].field, "0.1")
    settle(window)
    assert not costs.balanced.isChecked() and window.document.results.solution.alpha[:2] == pytest.approx(0.1)
    type_into(costs.sliders.controls[0].field, "-3")
    assert "not -3" in window.document.notice.text
    QTest.mouseClick(costs.balanced, LEFT, PLAIN, QPoint(6, 7))
    assert class_weights(window.document.scene) == pytest.approx([2, 2 / 3])


@pytest.mark.parametrize(("nu", "words"), [(0.99, "too large"), (0.01, "too small")])
def test_an_unworkable_nu_is_explained_and_one_click_mends_it(open_window, nu, words):
    scene = ring(2, 40, spread=2.5, machine="nu", nu=nu, kernel=Linear())
    window = open_window(delete_points(scene, [0, 2, 4, 6]))
    banner = window.workspace.stage.problem
    assert words in banner.label.text() and "works" in banner.label.text()
    QTest.mouseClick(banner.buttons[0], LEFT)
    assert f"≤ {window.document.scene.model.nu:g} ≤" in numbers(window)["shares"] and banner.isHidden()


def test_with_eight_classes_nothing_is_clipped_for_any_machine(open_window):
    window = open_window(ring(8, 40))
    for sequence in ("Alt+2", "V", "Alt+3", "Alt+4", "Alt+5"):
        keys(window, sequence)
        settle(window)
        assert window.size() == QSize(1280, 720)
        assert not window.toolbar.findChild(QToolButton, "qt_toolbar_ext_button").isVisible()
        for value in window.workspace.solution.values.values():
            assert QFontMetrics(value.font()).horizontalAdvance(value.text()) <= value.width()
        assert window.workspace.solution.height() >= window.workspace.solution.sizeHint().height()
