import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog

from svmstudio.app.files.images.dialog import ExportDialog
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.export.figure import Figure
from svmstudio.figure.paint.plot import Plot
from svmstudio.files.embedding import extract_scene
from svmstudio.scene import Scene
from tests.app.hand import wait_until

SCENE = Scene([(0, 0), (1, 1), (2, 0)], [0, 1, 0])


@pytest.fixture
def dialog(qtbot, tmp_path):
    canvas = Canvas()
    qtbot.addWidget(canvas, before_close_func=lambda _: dialog.reject())
    canvas.resize(400, 300)
    canvas.show()
    canvas.show_scene(SCENE)
    canvas.show_solution(SCENE.describe(SCENE.solve()))
    dialog = ExportDialog(canvas, canvas, SCENE, tmp_path)
    dialog.show()
    return dialog


def save_as(qtbot, dialog, name):
    qtbot.mouseClick(dialog.save_button, Qt.MouseButton.LeftButton)
    chooser = dialog.findChild(QFileDialog)
    chooser.focusWidget().selectAll()
    qtbot.keyClicks(chooser.focusWidget(), name)
    chooser.accept()
    wait_until(lambda: dialog.written)
    return dialog.written


def test_the_preview_follows_the_preset(qtbot, dialog):
    image = dialog.preview
    wait_until(lambda: not image.image.isNull())
    assert image.image.width() / image.image.height() == pytest.approx(4 / 3, abs=0.01)
    qtbot.keyClick(dialog.form.preset, Qt.Key.Key_Down)
    wait_until(lambda: abs(image.image.width() / image.image.height() - 16 / 9) < 0.01)


def test_the_scene_can_be_included_and_the_dialog_says_what_that_adds(qtbot, dialog, tmp_path):
    qtbot.keyClick(dialog.form.embed, Qt.Key.Key_Space)
    assert "3 points" in dialog.form.embed_note.text()
    assert save_as(qtbot, dialog, "C=0.1") == tmp_path / "C=0.1.png"
    assert (extract_scene(dialog.written.read_bytes()).points == SCENE.points).all()


def test_an_image_holds_no_scene_unless_asked(qtbot, dialog):
    with pytest.raises(ValueError, match="holds no scene"):
        extract_scene(save_as(qtbot, dialog, "bare.svg").read_bytes())


def test_a_typed_size_reaches_the_file(qtbot, dialog):
    dialog.form.pixels_across.selectAll()
    qtbot.keyClicks(dialog.form.pixels_across, "500")
    qtbot.keyClick(dialog.form.pixels_across, Qt.Key.Key_Up)
    assert QImage(str(save_as(qtbot, dialog, "small"))).size().toTuple() == (501, 600)


def test_copy(qtbot, dialog):
    qtbot.mouseClick(dialog.copy_button, Qt.MouseButton.LeftButton)
    wait_until(lambda: "Copied" in dialog.message.text())
    assert QGuiApplication.clipboard().image().size().toTuple() == (800, 600)


def test_a_failed_save_says_why_and_keeps_the_dialog(qtbot, dialog, tmp_path):
    dialog.save(tmp_path / "missing" / "figure.pdf")
    wait_until(lambda: "folder does not exist" in dialog.message.text())
    assert dialog.isVisible() and dialog.save_button.isEnabled()


def test_cancelling_a_running_export_writes_nothing(qtbot, dialog, tmp_path, monkeypatch):
    started, release, workers = threading.Event(), threading.Event(), []

    def held(*_):
        workers.append(threading.current_thread())
        started.set()
        release.wait(10)
        return b"late"

    monkeypatch.setattr(Figure, "encode", held)
    dialog.save(tmp_path / "figure.png")
    assert started.wait(10)
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    assert not dialog.isVisible()
    release.set()
    workers[0].join(10)
    assert not list(tmp_path.iterdir())


def test_a_plain_plot_offers_no_scene_or_caption(qtbot):
    plot = Plot()
    qtbot.addWidget(plot)
    dialog = ExportDialog(plot, plot)
    dialog.show()
    wait_until(lambda: not dialog.preview.image.isNull())
    assert not dialog.form.embed.isVisible() and not dialog.form.caption.isVisible()
    dialog.reject()
