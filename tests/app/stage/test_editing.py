import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmstudio.app.document.document import Document
from svmstudio.app.document.history import UNDO_STEPS
from svmstudio.scene.edits import with_model
from tests.app.hand import (
    CONTROL,
    PLAIN,
    RIGHT,
    SHIFT,
    click,
    drag,
    keys,
    move,
    pixel,
    press,
    release,
    settle,
    wait_until,
    wheel,
)
from tests.app.scenes import gap

NEAR = 0.02


@pytest.fixture
def window(open_window):
    return open_window(gap())


def points(window):
    return window.document.scene.points


def undone_in_one_step(window):
    keys(window, "Ctrl+Z")
    scene = window.document.scene
    same = np.array_equal(scene.points, gap().points) and np.array_equal(scene.classes, gap().classes)
    return same and window.document.undo_label is None and not window.isWindowModified()


def test_clicks_add_points_of_either_class_without_moving_the_view(window):
    view = window.canvas.bounds
    click(window, (2, 2))
    click(window, (-3, -2), RIGHT)
    click(window, (-3, 2), keys=SHIFT)
    keys(window, "2")
    click(window, (-2, -2))
    settle(window)
    assert window.document.scene.classes[4:].tolist() == [1, 0, 0, 0]
    assert points(window)[4] == pytest.approx((2, 2), abs=NEAR)
    assert len(window.canvas.drawing.solution.points) == 8
    assert window.canvas.bounds == view
    assert window.isWindowModified()


def test_a_drag_retrains_on_the_way_and_is_one_undo_step(window):
    press(window, (1, 0))
    for x in (0.6, 0.2):
        move(window, (x, 0))
        settle(window)
        assert window.canvas.drawing.solution.margin == pytest.approx((x + 1) / 2, abs=NEAR)
    release(window, (0.2, 0))
    assert undone_in_one_step(window)
    keys(window, "Ctrl+Shift+Z")
    assert points(window)[2] == pytest.approx((0.2, 0), abs=NEAR)


def test_escape_takes_a_drag_back_and_keeps_what_could_be_redone(window):
    click(window, (2, 2))
    keys(window, "Ctrl+Z")
    press(window, (1, 0))
    move(window, (2, 1))
    keys(window, "Esc")
    move(window, (2, 2))
    release(window, (2, 2))
    assert np.array_equal(points(window), gap().points)
    assert (window.document.undo_label, window.document.redo_label) == (None, "Add Point")


def test_deleting_in_mid_drag_ends_the_drag_and_moves_no_other_point(window):
    press(window, (1, 0))
    move(window, (2, 1))
    keys(window, "Del")
    move(window, (2, 2))
    release(window, (2, 2))
    assert np.array_equal(points(window), gap().points[[0, 1, 3]])


def test_selecting_one_or_many_and_dragging_them_together(window):
    click(window, (-1, 0))
    click(window, (1, 0), keys=SHIFT)
    assert window.document.selection.tolist() == [0, 2]
    click(window, (-1, 0), keys=SHIFT)
    drag(window, (-3, 2), (-0.5, -1), keys=CONTROL)
    assert window.document.selection.tolist() == [0, 1, 2]
    assert window.document.undo_label is None
    drag(window, (1, 0), (1, 1))
    assert points(window) == pytest.approx(gap().points + np.outer([1, 1, 1, 0], [0, 1]), abs=NEAR)


def test_flip_delete_and_clear_can_each_be_undone(window):
    click(window, (3, -1))
    keys(window, "F")
    assert window.document.scene.classes.tolist() == [0, 0, 1, 0]
    assert undone_in_one_step(window)
    keys(window, "Del")
    assert (len(points(window)), len(window.document.selection)) == (3, 0)
    assert undone_in_one_step(window)
    assert window.document.selection.tolist() == [3]
    keys(window, "Ctrl+Del")
    assert len(points(window)) == 0
    assert undone_in_one_step(window)


def test_a_held_arrow_key_is_one_undo_step(window):
    click(window, (1, 0))
    QTest.keyPress(window.canvas, Qt.Key.Key_Up)
    for kind in [QEvent.Type.KeyRelease, QEvent.Type.KeyPress] * 4:
        QApplication.sendEvent(window.canvas, QKeyEvent(kind, Qt.Key.Key_Up, PLAIN, "", True))
    QTest.keyRelease(window.canvas, Qt.Key.Key_Up)
    assert points(window)[2] == pytest.approx((1, 10 * window.canvas.pixel_size[1]))
    assert undone_in_one_step(window)


def test_spray_and_erase_are_one_step_each(window):
    keys(window, "S")
    drag(window, *[(x, 2) for x in np.linspace(1, 3, 8)], button=RIGHT)
    sprayed = points(window)[4:]
    assert len(sprayed) >= 8 and (abs(sprayed[:, 1] - 2) < 0.4).all()
    assert not window.document.scene.classes[4:].any()
    assert undone_in_one_step(window)
    keys(window, "E")
    drag(window, (-3, 0), (2, 0))
    assert np.array_equal(points(window), gap().points[[1, 3]])
    assert undone_in_one_step(window)


def test_snapping_gives_exactly_round_coordinates(window):
    keys(window, "G")
    step = window.canvas.grid_step[0]
    click(window, (3.2 * step, -1.9 * step))
    keys(window, "Right")
    assert points(window)[4].tolist() == [round(4 * step, 9), round(-2 * step, 9)]
    assert "grid" in window.canvas.layers


def test_panning_and_zooming_neither_retrain_nor_enter_the_history(window):
    solution, before = window.document.results.solution, window.canvas.bounds
    drag(window, (2, 2), (1, 2))
    assert window.canvas.bounds.left == pytest.approx(before.left + 1, abs=NEAR)
    wheel(window, pixel(window, (0, 0)), 3)
    settle(window)
    assert window.canvas.bounds.top < before.top
    assert window.document.scene.view.bounds == window.canvas.bounds
    assert window.canvas.backdrop.request == window.canvas.field_request()
    assert window.document.results.solution is solution
    assert window.document.undo_label is None and not window.isWindowModified()


def test_a_right_click_on_a_point_opens_its_menu(window):
    click(window, (1, 0), RIGHT)
    wait_until(window.point_menu.isVisible)
    QTest.keyClick(window.point_menu, Qt.Key.Key_F)
    assert window.document.scene.classes.tolist() == [0, 0, 0, 1]


def test_the_history_keeps_its_last_steps_and_they_share_the_points():
    document = Document(gap())
    document.close()  # Nothing needs solving here.
    first = document.scene.points
    for cost in range(1, UNDO_STEPS + 20):
        document.edit("C", lambda scene, cost=cost: with_model(scene, C=100.0 + cost))
    while document.undo_label:
        document.undo()
    assert document.scene.model.C == 119 and document.scene.points is first


def test_after_random_gestures_the_window_shows_the_true_solution_and_undo_leads_home(window):
    random = np.random.default_rng(5)
    for _ in range(120):
        here, there = random.uniform(-2.5, 2.5, (2, 2))
        if len(points(window)) and random.random() < 0.4:
            here = random.choice(points(window))
        match random.integers(5):
            case 0 | 1:
                click(window, here, keys=SHIFT if random.random() < 0.5 else PLAIN)
            case 2:
                drag(window, here, (here + there) / 2, there)
                keys(window, "Ctrl+0")
            case _:
                keys(
                    window,
                    str(random.choice(["F", "Del", "Ctrl+Z", "Ctrl+Y", "Up", "]", "Ctrl+3", "Ctrl+1"])),
                )
        QApplication.processEvents()
    settle(window)
    shown, truth = window.canvas.drawing.solution, window.document.scene.solve()
    assert np.array_equal(shown.points, points(window))
    assert shown.dual_objective == pytest.approx(truth.dual_objective)
    while window.document.undo_label:
        window.document.undo()
    assert np.array_equal(points(window), gap().points) and not window.isWindowModified()
