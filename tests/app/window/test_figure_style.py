from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QImage
from PySide6.QtTest import QTest

from svmstudio.app.files.images.dialog import ExportDialog
from svmstudio.app.stage.text_field import TextField
from svmstudio.figure.paint.lettering import typesetter
from svmstudio.files.examples import opening_scene
from svmstudio.files.scene_file import decode_scene, encode_scene
from svmstudio.scene import Bounds
from svmstudio.scene.style_edits import restyled
from tests.app.hand import LEFT, PLAIN, keys, settle, type_into, wait_until


def rename(window, which, text):
    place = next(rect for name, rect in window.canvas.names() if getattr(name, "text", name) == which)
    QTest.mouseDClick(window.canvas.viewport(), LEFT, PLAIN, place.center().toPoint())
    type_into(next(field for field in window.findChildren(TextField) if field.isVisible()), text)
    settle(window)


def style_dialog(window):
    window.commands["figure_style"].trigger()
    return window.figure_style.dialog


def is_red(colour):
    return colour.red() > 150 and colour.green() < 70 and colour.blue() < 70


def test_names_are_edited_where_they_stand_then_saved_and_undone(open_window):
    first = restyled(opening_scene(), heading="Old")
    window = open_window(first)
    for which, text in [
        ("heading", "New"),
        ("bottom", "mass"),
        ("left", "age"),
        ("+1", "ill"),
        ("boundary", "H"),
    ]:
        rename(window, which, text)
    scene = decode_scene(encode_scene(window.document.scene), "It")
    assert (scene.style.heading, scene.axis_names, scene.class_names[1]) == ("New", ("mass", "age"), "ill")
    assert scene.style.legend_names == (("boundary", "H"),) and len(scene) == len(first)
    rename(window, "H", "$H_0$")
    assert window.document.scene.style.legend_names == (("boundary", "$H_0$"),)
    rename(window, "ill", " ")
    assert "needs a name" in window.document.notice.text
    for _ in range(6):
        keys(window, "Ctrl+Z")
    assert window.document.scene.style == first.style and window.document.scene.axis_names == first.axis_names


def test_a_formula_appears_on_screen_by_itself(window):
    rename(window, "bottom", r"$\alpha_{17}$")
    name = window.canvas.getAxis("bottom").name_item
    wait_until(lambda: not typesetter().pending and not isinstance(name.lettering.runs[0][1], str))


def test_a_class_colour_reaches_the_canvas_the_toolbar_the_table_and_the_bars(window):
    def reds():
        parts = window.canvas, window.toolbar, window.workspace.points.table, window.workspace.bars.bars
        images = [part.grab().toImage() for part in parts]
        return [
            any(
                is_red(image.pixelColor(x, y))
                for x in range(0, image.width(), 3)
                for y in range(0, image.height(), 3)
            )
            for image in images
        ]

    assert reds() == [False] * 4
    QTest.keyClick(style_dialog(window).classes[1].colour, Qt.Key.Key_Down)
    settle(window)
    assert reds() == [True] * 4


def test_limits_and_the_grid_step_are_exact_and_a_fault_is_named(window):
    dialog = style_dialog(window)
    across, up = dialog.axes
    type_into(across.low, "4")
    type_into(across.high, "-4")
    assert "larger" in dialog.message.text() and not window.document.modified
    for field, text in [
        (across.high, "4.5"),
        (across.low, "-4"),
        (up.low, "-2"),
        (up.high, "3"),
        (up.step, "0.25"),
    ]:
        type_into(field, text)
    settle(window)
    canvas = window.canvas
    assert canvas.bounds == Bounds(-4, 4.5, -2, 3) and canvas.grid_step[1] == 0.25 and "grid" in canvas.layers
    assert canvas.pixel_size[0] == pytest.approx(canvas.pixel_size[1], rel=0.01)
    canvas.zoom(2)
    window.commands["fit"].trigger()
    assert canvas.bounds == Bounds(-4, 4.5, -2, 3)


def test_a_transparent_copy_is_a_png_and_the_dialog_remembers_all_but_the_scene(window, qtbot):
    dialog = ExportDialog(window.canvas, window, window.document.scene)
    dialog.show()
    form = dialog.form
    type_into(form.dpi, "150")
    for box in (form.transparent, form.embed):
        QTest.keyClick(box, Qt.Key.Key_Space)
    QTest.keyClick(form.format, Qt.Key.Key_Down)
    QTest.mouseClick(dialog.copy_button, LEFT)
    wait_until(lambda: "Copied" in dialog.message.text())
    copied = QGuiApplication.clipboard().mimeData()
    png = next(name for name in copied.formats() if "png" in name.lower())
    assert QImage.fromData(copied.data(png)).pixelColor(0, 0).alpha() == 0
    assert QGuiApplication.clipboard().image().pixelColor(0, 0) != QColor("black")
    QGuiApplication.clipboard().clear()
    dialog.reject()
    again = ExportDialog(window.canvas, window, window.document.scene)
    assert replace(again.form.options(), text_size=1) == replace(form.options(), text_size=1)
    assert (again.form.extension, again.form.scene_to_embed) == ("svg", None)
    again.reject()


def test_the_dialog_quotes_errors_and_makes_a_question(window, tmp_path):
    def saved(*boxes):
        results = window.document.results
        dialog = ExportDialog(
            window.canvas, window, window.document.scene, None, results.solution, results.loo
        )
        for box in boxes:
            QTest.keyClick(box(dialog.form), Qt.Key.Key_Space)
        wait_until(dialog.save_button.isEnabled)
        dialog.save(tmp_path / "figure.svg")
        wait_until(lambda: dialog.written)
        return dialog.written.read_text("utf-8")

    answer = saved(lambda form: form.caption, lambda form: form.errors["loo"])
    assert "LOO error " in answer and "support vector" in answer
    question = saved(lambda form: form.embed, lambda form: form.question)
    assert not any(word in question for word in ("LOO", "support vector", "boundary", "svmstudio:scene"))
    assert window.canvas.drawing.description and "boundary" in window.canvas.layers
