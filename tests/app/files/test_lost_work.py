import errno
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

import svmstudio
from svmstudio.app.document.document import show_layer
from svmstudio.app.files import autosave, recent, saver
from svmstudio.app.widgets import banner
from svmstudio.app.widgets.parameter_control import ParameterControl
from svmstudio.app.window.style_dialog import StyleDialog
from svmstudio.common.errors import Refusal
from svmstudio.files import atomic
from svmstudio.files.examples import opening_scene
from svmstudio.scene import TestSet as LabelledSet
from svmstudio.scene.edits import flip_points, hold_out, with_settings
from tests.app.hand import click, keys, settle, wait_until, wheel
from tests.app.lessons.student import begin

Button = QMessageBox.StandardButton
TABLE = "x,y,kind\n0.5,1.5,a\n1.5,0.25,b\n2.5,2.5,a\n3.25,1.5,b\n"


@pytest.fixture
def path(tmp_path):
    svmstudio.save(opening_scene(), tmp_path / "shared.svmscene")
    return tmp_path / "shared.svmscene"


def opened(window, path):
    window.file_menu.opener.open(path)
    wait_until(lambda: window.document.path == path)
    settle(window)
    return window


def drafts(window):
    window.file_menu.autosave.save_now()
    return list(autosave.drafts_folder().glob("*.svmscene"))


def paste(window):
    before = window.document.scene
    QApplication.clipboard().setText(TABLE)
    window.commands["paste"].trigger()
    wait_until(lambda: window.document.scene.points is not before.points)


def take_from_a_lesson(window):
    begin(window, "The maximum margin")
    window.commands["lesson_take"].trigger()


def pin(window):
    window.commands["pin_boundary"].trigger()


@pytest.mark.parametrize("work", [paste, take_from_a_lesson, pin])
def test_work_that_is_in_no_file_has_a_draft_and_a_question(window, user, work):
    work(window)
    assert window.isWindowModified() and len(drafts(window)) == 1
    user.will(Button.Cancel)
    assert not window.close()


def test_unsaved_scenes_have_distinct_names(window, user):
    for _ in range(3):
        paste(window)
    user.will(Button.Cancel)
    window.close()
    assert user.questions == ["Save the changes to “Pasted data”, “Pasted data 2” and “Pasted data 3”?"]


def test_modified_means_different_from_the_file(window, path):
    show_layer(window.document, "grid", True)
    assert not window.isWindowModified()  # An example is only being looked at.
    document = opened(window, path).document
    wheel(window, window.canvas.rect().center(), 2)
    assert not window.isWindowModified()
    for expected in (True, False):
        document.edit("Flip", lambda scene: flip_points(scene, [0]))
        assert window.isWindowModified() == expected
    for expected in (True, False):
        show_layer(document, "grid", expected)
        assert window.isWindowModified() == expected


def test_saving_over_another_windows_work_asks(open_window, user, path):
    first, second = opened(open_window(), path), opened(open_window(), path)
    size = len(first.document.scene)
    click(first, (0, -1))
    first.commands["save"].trigger()
    for place in ((1, -1), (2, -1)):
        click(second, place)
    user.will(Button.Cancel, Button.Save, path.with_name("mine.svmscene"))
    for _ in range(2):
        second.commands["save"].trigger()
    assert "changed by another" in user.questions[0] and user.proposals == ["shared 2.svmscene"]
    assert [len(svmstudio.load(each)) for each in (path, second.document.path)] == [size + 1, size + 2]

    os.utime(path, (1, 1))  # The content decides, not the time.
    first.commands["save"].trigger()
    path.write_text("someone's notes")
    user.will(Button.Yes)
    first.commands["save"].trigger()
    assert len(svmstudio.load(path)) == size + 1


@pytest.mark.parametrize("changed_since", [False, True])
def test_a_recovered_draft_knows_its_file(open_window, user, path, changed_since):
    lost = opened(open_window(), path)
    click(lost, (0, -1))
    drafts(lost)
    for _, lock in lost.file_menu.autosave._drafts.values():
        lock.unlock()  # As if its process had ended.
    if changed_since:
        svmstudio.save(replace(opening_scene(), title="Newer"), path)
        user.will(Button.Yes)
    window = open_window()
    window.file_menu.recovery.recover(*window.file_menu.recovery.drafts())
    window.commands["save"].trigger()
    assert len(svmstudio.load(path)) == len(lost.document.scene) and not window.isWindowModified()


@pytest.mark.parametrize("broken", ["save_scene", "commit_typing"])
def test_a_failure_while_closing_keeps_the_window_and_a_draft(window, user, path, monkeypatch, broken):
    click(opened(window, path), (0, -1))
    monkeypatch.setattr(saver, broken, lambda *_: 1 / 0)
    user.will(*[Button.Save] * (broken == "save_scene"))
    assert not window.close()
    assert "ZeroDivisionError" in window.document.notice.text
    (draft,) = autosave.drafts_folder().glob("*.svmscene")
    assert len(svmstudio.load(draft)) == len(window.document.scene)


def test_a_failure_after_the_question_does_not_keep_the_window_open(window, monkeypatch):
    monkeypatch.setattr(window.workspace, "remember", lambda _: 1 / 0)
    assert window.close() and window.document.chores.closed


def test_a_name_that_is_not_utf8_is_saved(window, user, path):
    name = b"caf\xe9.csv".decode(errors="surrogateescape")
    opened(window, path).document.edit(
        "Test", lambda scene: replace(scene, title=name, test=LabelledSet([[0, 0]], [1], name))
    )
    user.will(Button.Save)
    assert window.close()
    assert svmstudio.load(path).test.source.startswith("caf")


def type_only(field, text):
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)


def field_of_c(window):
    controls = window.workspace.model.findChildren(ParameterControl)
    return next(each.field for each in controls if each.label.text() == "C")


def test_commands_see_what_was_typed_without_enter(window, user, path):
    type_only(field_of_c(opened(window, path)), "37")
    keys(window, "Ctrl+S")
    assert svmstudio.load(path).model.C == 37

    window.document.edit("Kernel", lambda scene: with_settings(scene, kernel="rbf + linear"))
    settle(window)
    type_only(window.workspace.model.editor, "laplacian")
    keys(window, "Ctrl+S")
    assert svmstudio.load(path).model.kernel.name == "laplacian"

    settle(window)
    table = window.workspace.points.table
    column = next(index for index, each in enumerate(table.rows.columns) if each.axis == 0)
    table.edit(table.model().index(0, column))
    type_only(window.focusWidget(), "0.125")
    user.will(Button.Save)
    assert window.close()
    assert svmstudio.load(path).points[0, 0] == 0.125


def test_a_command_gets_the_solution_for_what_was_typed(window, monkeypatch):
    monkeypatch.setattr("svmstudio.app.window.window.TYPING_PATIENCE_MS", 20_000)
    type_only(field_of_c(window), "37")
    keys(window, "Ctrl+G")
    assert window.document.undo_label.startswith("Pin") and window.document.scene.model.C == 37


def test_closing_sees_what_was_typed_in_a_dialog(window, user, path):
    opened(window, path)
    next(each for each in window.findChildren(QAction) if "Style…" in each.text().replace("&", "")).trigger()
    dialog = window.findChild(StyleDialog)
    dialog.activateWindow()
    wait_until(dialog.isActiveWindow)
    type_only(dialog.marker_size, "150")
    user.will(Button.Save)
    assert window.close()
    assert svmstudio.load(path).style.marker_size == 1.5


def test_escape_takes_typing_back(window):
    field = field_of_c(window)
    before = field.text()
    type_only(field, "37")
    QTest.keyClick(field, Qt.Key.Key_Escape)
    assert field.text() == before and not window.document.modified


@pytest.mark.parametrize("suffix", ["csv", "libsvm"])
def test_exported_data_has_the_points_that_are_held_out(window, user, tmp_path, suffix):
    points, out = window.document.scene.points.tolist(), tmp_path / f"out.{suffix}"
    window.document.edit("Hold Out", lambda scene: hold_out(scene, 0.3))
    user.will(out)
    window.commands[f"export_data_{suffix}"].trigger()
    wait_until(out.exists)
    assert sorted(svmstudio.load(out).points.tolist()) == sorted(points)


def test_a_success_fades_into_the_status_bar_and_a_problem_stays(window, monkeypatch):
    for name in ("GLANCE_MS", "MS_PER_CHARACTER"):
        monkeypatch.setattr(banner, name, 0)
    QTest.mouseMove(window.status)
    window.document.notify("Exported a.png.")
    wait_until(lambda: window.status.activity.text() == "Exported a.png.")
    assert not window.workspace.stage.message.isVisible()
    window.document.report(Refusal("No."))
    QTest.qWait(banner.FADE_MS + 100)
    assert window.workspace.stage.message.isVisible()


@pytest.mark.parametrize("denials", [2, 99])
def test_a_brief_lock_is_waited_out_and_a_lasting_one_is_named(tmp_path, monkeypatch, denials):
    target, remaining, swap = tmp_path / "out" / "table.csv", iter(range(denials, -1, -1)), os.replace

    def locked(*paths):
        if next(remaining):
            raise PermissionError(errno.EACCES, "Access is denied")
        swap(*paths)

    target.parent.mkdir()
    target.write_bytes(b"old")
    monkeypatch.setattr(atomic, "LOCK_PAUSES", (0, 0, 0))
    monkeypatch.setattr(os, "replace", locked)
    if denials == 2:
        atomic.write_atomically(target, b"new")
    else:
        with pytest.raises(Refusal, match="another program has it open"):
            atomic.write_atomically(target, b"new")
    assert [each.read_bytes() for each in target.parent.iterdir()] == [b"new" if denials == 2 else b"old"]


def test_dialogs_start_in_documents_and_then_where_they_were_last(tmp_path, monkeypatch):
    places = {QStandardPaths.StandardLocation.DocumentsLocation: str(tmp_path / "Documents")}
    monkeypatch.setattr(QStandardPaths, "writableLocation", places.get)
    assert recent.folder() == Path.home()
    (tmp_path / "Documents").mkdir()
    assert recent.folder() == tmp_path / "Documents"
    recent.set_folder(tmp_path)
    assert recent.folder() == tmp_path


OPENED_BY_THE_SYSTEM = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from svmstudio.app.launch import run
from svmstudio.app.runtime import application

app = application()
QTimer.singleShot(0, lambda: app.sendEvent(app, QFileOpenEvent(sys.argv[1])))
timer = QTimer(interval=10)
timer.timeout.connect(lambda: [w.close() for w in app.topLevelWidgets() if "shared" in w.windowTitle()])
timer.start()
print(run().title)
"""


def test_a_file_that_the_system_sends_is_opened(path):
    svmstudio.save(replace(opening_scene(), title="From the Finder"), path)
    command, root = [sys.executable, "-c", OPENED_BY_THE_SYSTEM, path], Path(svmstudio.__file__).parents[1]
    assert subprocess.check_output(command, cwd=root, text=True, timeout=60) == "From the Finder\n"
