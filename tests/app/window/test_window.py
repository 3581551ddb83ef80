import gc
import sys
from collections import Counter

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QAction, QFontMetrics
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QLineEdit, QSlider

import svmstudio.scene
from svmstudio.app.files.recovery import Recovery
from svmstudio.app.launch import run
from svmstudio.app.widgets.text import Readout
from svmstudio.app.window.window import Window
from svmstudio.figure.paint.theme import THEMES
from svmstudio.files.examples import examples
from svmstudio.scene.edits import with_test
from tests.app.hand import click, keys, pixel, settle, wait_until
from tests.app.scenes import gap


def open_example(window, number):
    window.document.visit("Open Example", examples()[number].load())
    settle(window)


def test_it_opens_solved_with_a_hint_and_the_canvas_takes_most_of_the_width(window):
    stage = window.workspace.stage
    assert window.canvas.drawing.solution and stage.hint.text()
    assert not (stage.problem.isVisible() or stage.message.isVisible() or window.isWindowModified())
    assert window.size() == QSize(1280, 720) and window.canvas.width() > 700


def test_no_text_is_cut_short_in_any_example(window):
    for number in range(len(examples())):
        open_example(window, number)
        assert window.size() == QSize(1280, 720)
        for widget in [*window.findChildren(Readout), *window.workspace.solution.findChildren(QLabel)]:
            lines = widget.height() // widget.fontMetrics().lineSpacing()
            assert QFontMetrics(widget.font()).horizontalAdvance(widget.text()) <= lines * widget.width(), (
                widget.text()
            )


def test_an_example_is_one_undo_step_and_unsaved_work_stays_marked(window, tmp_path):
    window.document.mark_saved(path := tmp_path / "mine.svmscene")
    open_example(window, 3)
    assert window.document.path is None and not window.isWindowModified()
    assert examples()[3].title in window.windowTitle()
    keys(window, "Ctrl+Z")
    assert window.document.path == path
    click(window, (0, 2.5))
    open_example(window, 2)
    assert window.isWindowModified()


def test_every_control_has_a_name_and_a_tooltip(window):
    keys(window, "Ctrl+2")
    for kind in (QAbstractButton, QComboBox, QLineEdit, QSlider):
        for part in (window.workspace.settings, window.toolbar):
            for control in part.findChildren(kind):
                if not control.objectName().startswith(("qt_", "Scroll")):
                    assert control.accessibleName() or control.text()
                    assert control.toolTip() or control.parentWidget().toolTip()


def test_every_command_is_in_a_menu_and_no_shortcut_is_taken_twice(window):
    listed = {action for menu in window.commands.menus.values() for action in menu.actions()}
    assert {action for action in window.findChildren(QAction) if action.objectName()} <= listed
    taken = Counter(key.toString() for action in listed for key in action.shortcuts())
    assert max(taken.values()) == 1
    assert not any(menu.isEmpty() for name, menu in window.commands.menus.items() if name.istitle())


def test_the_layout_is_remembered_and_can_be_reset(open_window):
    first = open_window()
    default = first.workspace.bars.height()
    first.workspace.readings.moveSplitter(400, 2)
    first.commands["part_Model and Layers"].trigger()
    first.close()
    second = open_window()
    assert second.workspace.settings.isHidden() and second.workspace.bars.height() > default + 50
    second.commands["reset_layout"].trigger()
    settle(second)
    assert second.workspace.settings.isVisible() and second.workspace.bars.height() == default


def test_the_bars_copy_as_a_picture_without_the_selection(window):
    QApplication.clipboard().clear()  # An earlier test may have left a picture there.
    pictures = []
    for selection in ([], [3]):
        window.document.select(selection)
        settle(window)
        window.commands["copy_bars"].trigger()
        wait_until(lambda: not QApplication.clipboard().image().isNull())
        pictures.append(QApplication.clipboard().image())
        QApplication.clipboard().clear()
    assert pictures[0] == pictures[1]


def test_run_returns_the_edited_scene_and_leaves_the_interpreter_as_it_was(tmp_path):
    def edit_and_close():
        window = next(
            each for each in QApplication.topLevelWidgets() if isinstance(each, Window) and each.isVisible()
        )
        click(window, (2, 2))
        window.document.mark_saved(tmp_path / "kept.svmscene")
        window.close()

    before = sys.getswitchinterval(), gc.isenabled(), sys.excepthook
    QTimer.singleShot(0, edit_and_close)
    assert len(run(scene=gap())) == 5
    assert (sys.getswitchinterval(), gc.isenabled(), sys.excepthook) == before


def test_a_scene_from_options_keeps_its_files_name_and_is_offered_recovery(monkeypatch):
    names = []

    def note_and_close(recovery):
        window = recovery.parent().parent()
        names.append(window.document.name)
        window.close()

    monkeypatch.setattr(Recovery, "offer_once", note_and_close)
    assert len(run("course/marks.csv", gap())) == 4
    assert names == ["marks.csv"]


def test_fit_takes_in_the_test_points(open_window):
    window = open_window(with_test(gap(), svmstudio.scene.TestSet([[40, -30]], [1], "far")))
    keys(window, "Ctrl+0")
    assert window.canvas.plot_rect.contains(pixel(window, (40, -30)))


def test_the_class_buttons_follow_the_theme(window):
    for name in ("dark", "light"):
        window.commands[f"theme_{name}"].trigger()
        image = window.commands["class_1"].icon().pixmap(18, 18).toImage()
        assert image.pixelColor(9, 9).name() == THEMES[name].marker_fills[1]
