import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from svmstudio.analysis.parameters import Sweep
from svmstudio.app.presenting.sweep_dialog import SweepDialog
from svmstudio.machines import COST
from tests.app.hand import click, keys, wait_until


@pytest.fixture
def dialog(window):
    keys(window, "Shift+A")
    dialog = window.findChild(SweepDialog)
    dialog.form.frames.setValue(3)
    return dialog


def start_playing(window):
    window.sweeps.choose(Sweep(COST, 0.01, 100, frames=300, rate=50))
    keys(window, "A")
    wait_until(lambda: 0.01 < window.document.scene.model.C < 0.1)


def test_a_sweep_shows_every_value_and_leaves_no_trace(window, dialog):
    document, solved = window.document, []
    before = document.scene.model
    document.results.changed.connect(lambda: solved.append(document.results.training.scene.model.C))
    dialog.form.last.setText("1")
    dialog.form.rate.setValue(50)
    QTest.mouseClick(dialog.play_button, Qt.MouseButton.LeftButton)
    wait_until(lambda: not window.sweeps.playing)
    assert {0.01, 0.1, 1} <= set(solved)
    assert document.scene.model == before and not document.modified
    assert document.undo_label is None and document.redo_label is None


def test_stopping_keeps_the_value_as_one_undo_step_and_escape_takes_it_back(window):
    document, before = window.document, window.document.scene.model
    start_playing(window)
    keys(window, "A")
    assert not window.sweeps.playing and document.scene.model.C < 0.1
    document.undo()
    assert document.scene.model == before and document.undo_label is None
    start_playing(window)
    keys(window, "Esc")
    assert not window.sweeps.playing and document.scene.model == before


def test_an_edit_stops_the_sweep_and_is_kept(window):
    count = len(window.document.scene)
    start_playing(window)
    bounds = window.canvas.bounds
    click(window, (0.97 * bounds.left + 0.03 * bounds.right, 0.97 * bounds.top + 0.03 * bounds.bottom))
    assert not window.sweeps.playing and len(window.document.scene) == count + 1


def test_the_dialog_writes_a_gif(window, dialog, tmp_path):
    dialog.save(tmp_path / "c.gif")
    wait_until(lambda: window.document.notice)
    assert window.document.notice.text == "Exported c.gif."
    with Image.open(tmp_path / "c.gif") as gif:
        assert (gif.n_frames, gif.size) == (3, (800, 600))


def test_cancel_leaves_no_files(window, dialog, tmp_path):
    (folder := tmp_path / "frames").mkdir()
    dialog.form.frames.setValue(300)
    dialog.save(folder / "c.png")
    wait_until(lambda: dialog.progress.value() > 0)
    worker = dialog._worker
    dialog.reject()
    worker.join()
    assert not list(folder.iterdir())


def test_the_dialog_names_what_is_wrong_and_overwrites_no_frames(dialog, tmp_path):
    (tmp_path / "c-002.png").write_text("mine")
    dialog.save(tmp_path / "c.png")
    assert "c-002.png is already there" in dialog.message.text()
    dialog.form.first.setText("0")
    dialog.play_button.click()
    assert dialog.isVisible() and "greater than 0" in dialog.message.text()
