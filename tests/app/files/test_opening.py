import threading

import numpy as np
import openpyxl
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from svmstudio.app.files.importing import reading
from tests.app.hand import LEFT, PLAIN, click, keys, wait_until

Button = QMessageBox.StandardButton
PLAIN_FILE = "length,mass,animal\n1.5,2,fox\n2.5,NA,fox\n3.5,1,wolf\n"
WIDE_FILE = "id,a,b,pay,kind\n" + "".join(
    f"{i},{i}.5,{i % 5}.25,{i * i}001,{'uvw'[i % 3]}\n" for i in range(13)
)


def drop(window, path):
    mime, action = QMimeData(), Qt.DropAction.CopyAction
    mime.setUrls([QUrl.fromLocalFile(str(path))])
    QApplication.sendEvent(window, QDragEnterEvent(QPoint(600, 300), action, mime, LEFT, PLAIN))
    QApplication.sendEvent(window, QDropEvent(QPointF(600, 300), action, mime, LEFT, PLAIN))


def dialog_for(window, path):
    drop(window, path)
    wait_until(lambda: window.file_menu.opener.dialog and window.file_menu.opener.dialog.imported)
    return window.file_menu.opener.dialog


def choose(dialog, box, text):
    QTest.keyClicks(box, text)
    assert box.currentText().startswith(text)
    wait_until(lambda: dialog.imported or not len(dialog.canvas.drawing.scene))


def listed_classes(dialog):
    tree = dialog.form.counts
    return [[tree.topLevelItem(row).text(c) for c in range(3)] for row in range(tree.topLevelItemCount())]


def test_a_plain_file_opens_unasked_and_joins_the_recent_files(window, user, file):
    user.will(file(PLAIN_FILE, "R&D.csv"))
    keys(window, "Ctrl+O")
    document = window.document
    wait_until(lambda: document.name == "R&D.csv")
    assert (document.scene.axis_names, document.scene.class_names) == (("length", "mass"), ("fox", "wolf"))
    assert "Dropped 1 row" in document.notice.text
    assert (document.path, document.modified) == (None, False)

    window.commands["new"].trigger()
    assert len(document.scene) == 0
    menu = window.commands.menus["recent"]
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text().startswith("R&&D.csv")).trigger()
    wait_until(lambda: len(document.scene) == 2)


def test_a_bad_file_leaves_the_open_scene_alone(window, user, file):
    click(window, (0, -1))
    before = window.document.scene
    drop(window, file('{"format": "svmstudio scene", "version": 1, "poi', "cut.svmscene"))
    wait_until(lambda: window.document.notice)
    assert "cut.svmscene is damaged" in window.document.notice.text
    assert window.document.scene is before


def test_an_edit_made_while_a_file_is_read_is_not_lost(window, user, file, monkeypatch):
    gate, read = threading.Event(), reading.read
    monkeypatch.setattr(reading, "read", lambda *given: gate.wait(30) and read(*given))
    drop(window, file(PLAIN_FILE))
    click(window, (0, -1))
    edited = window.document.scene
    user.will(Button.Cancel)
    gate.set()
    wait_until(lambda: user.questions)
    assert window.document.scene is edited


def test_cells_pasted_from_a_spreadsheet_are_one_undo_step(window, user):
    before = len(window.document.scene)
    QApplication.clipboard().setText("1,5\t2\ta\r\n3\t4,25\tb\r\n")
    keys(window, "Ctrl+V")
    wait_until(lambda: len(window.document.scene) == 2)
    assert window.document.scene.points.tolist() == [[1.5, 2], [3, 4.25]]
    keys(window, "Ctrl+Z")
    assert len(window.document.scene) == before
    QApplication.clipboard().clear()


def test_the_dialog_picks_columns_and_classes_with_a_live_preview(window, user, file):
    dialog = dialog_for(window, file(WIDE_FILE))
    form = dialog.form
    assert [box.currentText() for box in (form.x_box, form.y_box, form.label_box)] == ["a", "b", "kind"]
    assert listed_classes(dialog) == [["u", "5", "class 1"], ["v", "4", "class 2"], ["w", "4", "class 3"]]
    assert dialog.canvas.drawing.scene.class_sizes == (5, 4, 4)
    choose(dialog, form.several_box, "Two")
    assert listed_classes(dialog) == [["u", "5", "−1"], ["v", "4", "+1"], ["w", "4", "left out"]]
    assert len(dialog.canvas.drawing.scene) == 9
    assert not form.standardize_box.isVisible()

    choose(dialog, form.positive_box, "u")
    assert [row[2] for row in listed_classes(dialog)] == ["+1", "−1", "−1"]
    choose(dialog, form.x_box, "b")
    assert "three different columns" in dialog.message.text()
    assert not dialog.open_button.isEnabled()
    QTest.keyClicks(form.y_box, "pay")
    wait_until(lambda: dialog.imported)
    assert form.standardize_box.isVisible()
    assert dialog.imported.scene.model.scaling
    QTest.keyClick(form.standardize_box, Qt.Key.Key_Space)
    wait_until(lambda: dialog.imported)
    QTest.mouseClick(dialog.open_button, LEFT)

    scene = window.document.scene
    assert (len(scene), scene.axis_names, scene.class_names) == (13, ("b", "pay"), ("not u", "u"))
    assert scene.model.scaling is None
    assert scene.points[2, 1] == 4001


@pytest.mark.parametrize("header", ["a,b", "x,target"])
def test_a_file_without_labels_opens_for_one_class_or_regression(window, user, file, header):
    dialog = dialog_for(window, file(f"{header}\n1.5,2\n2.5,7\n0.5,3\n"))
    assert dialog.imported.scene.model.machine == "one-class"
    choose(dialog, dialog.form.machine_box, "Regression")
    QTest.mouseClick(dialog.open_button, LEFT)
    assert (window.document.scene.model.machine, len(window.document.scene)) == ("svr", 3)


def test_a_stray_label_is_pointed_out_and_left_out_until_it_is_ticked(window, user, file):
    rows = (f"{i}.5,{i % 7}.1,{'x' if i == 6 else 'uvw'[i % 3]}\n" for i in range(20))
    dialog = dialog_for(window, file("".join(rows)))
    assert "x (1, on line 7) may be a stray label" in dialog.message.text()
    assert dialog.imported.scene.class_names == ("u", "v", "w")
    tree = dialog.form.counts
    tree.setCurrentItem(tree.topLevelItem(3))
    QTest.keyClick(tree, Qt.Key.Key_Space)
    wait_until(lambda: dialog.imported)
    assert dialog.imported.scene.class_names == ("u", "v", "w", "x")


def test_a_large_file_offers_a_sample_and_escape_changes_nothing(window, user, file):
    before = window.document.scene
    dialog = dialog_for(window, file("".join(f"{i / 8},{i % 999}.5,{i % 2}\n" for i in range(20_002))))
    assert dialog.form.sample_box.isVisible()
    dialog.form.sample_box.setValue(100)
    wait_until(lambda: dialog.imported)
    assert np.bincount(dialog.imported.scene.classes).tolist() == [50, 50]
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    assert (window.file_menu.opener.dialog, window.document.scene) == (None, before)


def test_the_dialog_offers_each_sheet_and_each_reading_of_a_comma(window, user, tmp_path):
    book = openpyxl.Workbook()
    for sheet, values in ((book.active, [1.5, 2.5]), (book.create_sheet("later"), ["1,234", "5,678"])):
        for row in (["a", "b", "c"], [values[0], 7, "u"], [values[1], 3, "v"]):
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    dialog = dialog_for(window, tmp_path / "book.xlsx")
    choose(dialog, dialog.form.sheet_box, "later")
    assert dialog.form.decimal_box.isVisible()
    assert dialog.imported.scene.points[0, 0] == 1234
    choose(dialog, dialog.form.decimal_box, "1.")
    assert dialog.imported.scene.points[0, 0] == 1.234
    dialog.reject()


def test_a_file_opens_while_a_cancelled_read_still_runs(window, tmp_path, monkeypatch):
    entered, released, read = threading.Event(), threading.Event(), reading.read
    monkeypatch.setattr(reading, "read", lambda *given: (entered.set(), released.wait()))
    window.file_menu.opener.open(tmp_path / "huge.csv")
    assert entered.wait(10)
    window.file_menu.opener.cancel()
    monkeypatch.setattr(reading, "read", read)
    window.file_menu.opener.paste("0,0,a\n1,2,b\n2,1,b")
    try:
        wait_until(lambda: len(window.document.scene) == 3)
    finally:
        released.set()
