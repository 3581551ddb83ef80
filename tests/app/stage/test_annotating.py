"""Notes, arrows, probes, the pen and the pointer, and the touchpad, worked as a user works them."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmstudio.app.document.document import layers_on
from svmstudio.app.widgets import key_names
from tests.app.hand import LEFT, PLAIN, click, drag, keys, pixel, settle, type_into, wait_until
from tests.app.scenes import gap


@pytest.fixture
def window(open_window):
    return open_window(gap())


def notes(window):
    return window.document.scene.annotations.notes


def near(place):
    return pytest.approx(place, abs=0.05)


def write(window, text):
    type_into(window.focusWidget(), text)
    settle(window)


def double_click(window, place):
    QTest.mouseDClick(window.canvas.viewport(), LEFT, PLAIN, pixel(window, place))


def present(window):
    keys(window, "F5")
    window.activateWindow()
    settle(window)


def test_a_note_is_written_moved_reworded_deleted_and_brought_back(window):
    keys(window, "X")
    click(window, (2, 2))
    write(window, "far side")
    keys(window, "Esc")
    drag(window, (2, 2), (2, 1), (2.5, -2))
    assert notes(window)[0].place == near((2.5, -2))
    double_click(window, (2.5, -2))
    write(window, "positive")
    click(window, (2.5, -2))
    keys(window, "Del")
    assert not notes(window) and len(window.document.scene) == 4
    keys(window, "Ctrl+Z")
    assert [note.text for note in notes(window)] == ["positive"]


def test_escape_drops_a_text_and_a_click_elsewhere_keeps_it_without_adding_a_point(window):
    keys(window, "X")
    click(window, (2, 2))
    write(window, "old")
    keys(window, "P")
    for finish, text in ((lambda: keys(window, "Esc"), "old"), (lambda: click(window, (-3, -2)), "new")):
        double_click(window, (2, 2))
        QTest.keyClicks(window.focusWidget(), "new")
        finish()
        settle(window)
        assert notes(window)[0].text == text and len(window.document.scene) == 4


def test_an_arrow_drawn_to_a_point_follows_it(window):
    keys(window, "W")
    drag(window, (1, 2), (2, 1), (3, -1))
    keys(window, "Esc")
    drag(window, (3, -1), (3, -1.5), (2, -2))
    assert notes(window)[0].target == near((2, -2)) and notes(window)[0].place == near((0, 1))
    keys(window, "Ctrl+Z")
    keys(window, "Ctrl+Z")
    assert not notes(window)


def test_a_probe_is_dragged_about_without_retraining(window):
    solution = window.document.results.solution
    keys(window, "O")
    click(window, (2, 2))
    keys(window, "Esc")
    drag(window, (2, 2), (0, 2), (-2, -2))
    settle(window)
    (probe,) = window.document.scene.annotations.probes
    assert probe == near((-2, -2)) and window.document.results.solution is solution
    keys(window, "Del")
    assert not window.document.scene.annotations.probes


def test_the_pointer_changes_nothing_and_the_pen_only_draws(window):
    present(window)
    keys(window, "L")
    click(window, (2, 2))
    drag(window, (1, 0), (2, 1))
    assert window.document.undo_label is None
    keys(window, "D")
    drag(window, (1, 0), (2, 1), (2, 2))
    scene = window.document.scene
    assert len(scene.annotations.strokes[0]) == 3 and np.array_equal(scene.points, gap().points)
    keys(window, "Shift+D")
    assert not window.document.scene.annotations.strokes


def test_the_layers_are_revealed_one_by_one_and_leaving_restores_them(window):
    before = layers_on(window.document)
    present(window)
    keys(window, "R")
    assert layers_on(window.document) == {"legend", "test"}
    for key in ("R", "R", "Shift+R"):
        keys(window, key)
    assert layers_on(window.document) == {"legend", "test", "boundary"}
    window.showNormal()  # As the system does.
    wait_until(lambda: not window.presenter.on)
    assert layers_on(window.document) == before and window.toolbar.isVisible()


def test_an_explorer_crops_no_point_in_presenter_mode(window):
    present(window)
    click(window, window.canvas.to_data(window.canvas.plot_rect.topLeft() + QPointF(12, 90)))
    keys(window, "Ctrl+L")
    settle(window)
    drawing = window.canvas.drawing
    assert window.explorers.name and len(drawing.scene) == 5 and drawing.frame.holds(drawing.pixels).all()


def test_a_pinch_zooms_about_the_fingers_and_two_fingers_pan(window):
    canvas, at = window.canvas, QPointF(pixel(window, (2, 1)))
    size, device = canvas.pixel_size, QPointingDevice.primaryPointingDevice()
    pinch = QNativeGestureEvent(
        Qt.NativeGestureType.ZoomNativeGesture, device, 2, at, at, at, 0.25, QPointF()
    )
    QApplication.sendEvent(canvas.viewport(), pinch)
    assert canvas.pixel_size == pytest.approx(size / 1.25) and canvas.to_data(at) == near((2, 1))
    step, phase = QPoint(30, -20), Qt.ScrollPhase.ScrollUpdate
    scroll = QWheelEvent(at, at, step, step * 2, Qt.MouseButton.NoButton, PLAIN, phase, False)
    QApplication.sendEvent(canvas.viewport(), scroll)
    assert canvas.pixel_size == pytest.approx(size / 1.25) and canvas.to_data(at + step) == near((2, 1))


def test_the_rarer_layers_are_one_click_away(window):
    panel = window.workspace.layers
    assert sum(box.isVisible() for box in panel.boxes.values()) == 5
    QTest.mouseClick(panel.more, LEFT)
    assert panel.boxes["equations"].isVisible()


def test_keys_in_a_sentence_get_the_platforms_names(monkeypatch):
    mac = {"Ctrl+A": "⌘A", "Ctrl+Shift+A": "⇧⌘A", "Alt+A": "⌥A"}
    monkeypatch.setattr(key_names, "native_name", mac.get)
    sentence = "Ctrl-drag, Ctrl+Shift+Z or Alt+Arrows. Alter nothing."
    assert key_names.with_native_keys(sentence) == "⌘-drag, ⇧⌘Z or ⌥Arrows. Alter nothing."
