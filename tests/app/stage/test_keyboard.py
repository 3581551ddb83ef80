import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QLineEdit, QScrollBar, QWidget

from svmstudio.app.explorers.catalogue import EXPLORERS
from svmstudio.app.files.images.dialog import ExportDialog
from svmstudio.app.presenting.sweep_dialog import SweepDialog
from svmstudio.app.window.help_menu import ShortcutSheet
from svmstudio.lessons.library import library
from svmstudio.machines import NEGATIVE, POSITIVE
from svmstudio.scene import Scene
from tests.app.hand import keys, pixel


def tab_stops(top):
    return [
        widget
        for widget in top.findChildren(QWidget)
        if widget.window() is top
        and widget.isVisible()
        and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not widget.focusProxy()
    ]


def faults(top):
    """The controls that a screen reader cannot name, or that neither Tab nor a menu leads to."""
    stops, found = tab_stops(top), []
    for widget in stops:
        face = QAccessible.queryAccessibleInterface(widget)
        named = widget.accessibleName() or face.relations(QAccessible.RelationFlag.Label)
        if not (named or (isinstance(widget, QAbstractButton) and widget.text())):
            found.append(f"unnamed {widget} in {widget.parent()}")
    for kind in (QAbstractButton, QAbstractSlider, QComboBox, QLineEdit):
        for widget in top.findChildren(kind):
            inner = isinstance(widget, QScrollBar) or isinstance(widget.parent(), QLineEdit)
            reached = widget in stops or widget.focusProxy() or widget.actions() or inner
            if widget.window() is top and widget.isVisible() and not reached:
                found.append(f"unreachable {widget} in {widget.parent()}")
    return found


def test_every_control_has_a_name_and_takes_the_focus(window):
    found = faults(window)
    window.workspace.show_generator()
    for name in EXPLORERS:
        window.explorers.open(name)
        found += faults(window)
    window.explorers.close()
    window.presenter.start()
    found += faults(window)
    window.lessons.open(library()[0].path)
    found += faults(window)
    document = window.document
    for dialog in (
        ExportDialog(window.canvas, window, document.scene),
        SweepDialog(document, window.sweeps.sweep, window),
        ShortcutSheet(window),
    ):
        dialog.show()
        found += faults(dialog)
        dialog.reject()
    assert not set(found)


def test_tab_goes_round_all_controls_with_no_trap(window):
    window.workspace.layers.more.click()
    wanted, seen = {widget for widget in tab_stops(window) if widget.isEnabled()}, set()
    for _ in range(len(wanted) + 5):
        keys(window, "Tab")
        seen.add(window.focusWidget())
    assert len(wanted) > 20 and not wanted - seen


def test_no_two_commands_share_a_key_and_the_sheet_lists_them_all(window):
    actions = [action for action in window.findChildren(QAction) if action.shortcuts()]
    taken = [key.toString() for action in actions for key in action.shortcuts()]
    assert sorted(taken) == sorted(set(taken))
    keys(window, "F1")
    listed = window.findChild(ShortcutSheet).page.toPlainText().split()
    assert {action.shortcut().toString() for action in actions if action.isVisible()} <= set(listed)


def test_points_are_added_selected_moved_and_deleted_without_a_mouse(open_window):
    window = open_window(Scene())
    document = window.document
    keys(window, "Return")
    assert len(document.scene) == 0  # The first press only shows the crosshair.
    for key in ("Return", "Shift+Right", "Shift+Return"):
        keys(window, key)
    first, second = (pixel(window, point) for point in document.scene.points)
    assert document.scene.classes.tolist() == [POSITIVE, NEGATIVE]
    assert (second - first).toTuple() == (48, 0)
    keys(window, "Return")
    assert document.selection.tolist() == [1]
    before = document.scene.points
    keys(window, "N")
    keys(window, "Up")
    assert np.sign(document.scene.points - before).tolist() == [[0, 1], [0, 0]]
    assert "Point 1 of 2" in window.canvas.accessibleDescription()
    keys(window, "Del")
    assert document.scene.classes.tolist() == [NEGATIVE]


def test_holding_space_drags_as_one_undo_step(open_window):
    window = open_window(Scene())
    document = window.document
    for key in ("Left", "Space"):
        keys(window, key)
    before = document.scene.points
    QTest.keyPress(window.canvas, Qt.Key.Key_Space)
    for _ in range(3):
        keys(window, "Down")
    QTest.keyRelease(window.canvas, Qt.Key.Key_Space)
    moved = (document.scene.points - before)[0] / window.canvas.pixel_size
    assert moved == pytest.approx([0, -24])
    document.undo()
    assert np.array_equal(document.scene.points, before)


def test_the_next_point_is_brought_into_view(window):
    for _ in range(4):
        keys(window, "Alt+Shift+Right")
    last = window.document.scene.points[-1]
    assert not window.canvas.plot_rect.contains(pixel(window, last))
    keys(window, "Shift+N")
    assert window.canvas.plot_rect.contains(pixel(window, last))
