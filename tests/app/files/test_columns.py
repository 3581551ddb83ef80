import numpy as np
import pytest
import scipy.io
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import svmstudio
from svmstudio.cli.main import main
from svmstudio.scene.edits import hold_out, with_settings
from tests.app.files.test_opening import WIDE_FILE, choose, dialog_for, drop
from tests.app.hand import LEFT, keys, wait_until


def change_columns(window):
    window.commands["columns"].trigger()
    changer = window.file_menu.opener.columns
    wait_until(lambda: changer.dialog and changer.dialog.imported)
    return changer.dialog


def test_columns_change_in_place_as_one_undo_step_that_keeps_the_model(window, user, file):
    document, path = window.document, file(WIDE_FILE)
    assert not window.commands["columns"].isEnabled()
    QTest.mouseClick(dialog_for(window, path).open_button, LEFT)
    document.edit("Model", lambda scene: with_settings(scene, kernel="linear", C=7, standardize=True))
    document.edit("Hold Out", lambda scene: hold_out(scene, 0.3))
    before = document.scene
    path.unlink()

    dialog = change_columns(window)
    choose(dialog, dialog.form.y_box, "pay")
    QTest.mouseClick(dialog.open_button, LEFT)
    scene = document.scene
    assert (scene.axis_names, len(scene), scene.test, document.name) == (("a", "pay"), 13, None, "data.csv")
    assert "Undo brings back your edits to the points and the test data" in document.notice.text
    assert (scene.model.kernel, scene.model.C) == (before.model.kernel, 7)
    assert scene.model.scaling.mean == pytest.approx(scene.points.mean(axis=0))
    dialog = change_columns(window)
    assert dialog.form.y_box.currentText() == "pay"
    dialog.reject()

    document.undo()
    assert document.scene.points is before.points
    dialog = change_columns(window)
    assert dialog.form.y_box.currentText() == "b"
    dialog.reject()


def test_columns_change_in_a_scene_that_the_command_line_made(window, user, file):
    path = file(WIDE_FILE)
    window.document.open(svmstudio.load(path, x="b", y="pay", kernel="linear"))
    window.file_menu.opener.columns.remember(path)
    dialog = change_columns(window)
    assert dialog.imported.scene.axis_names == ("b", "pay")
    dialog.reject()


def test_pasted_data_keeps_the_model_and_is_unsaved(window, user):
    document = window.document
    document.edit("Model", lambda scene: with_settings(scene, kernel="linear", C=np.inf))
    model = document.scene.model
    QApplication.clipboard().setText("100\t2\ta\n300\t4\tb\n")
    keys(window, "Ctrl+V")
    wait_until(lambda: len(document.scene) == 2)
    QApplication.clipboard().clear()
    assert (document.scene.model, document.present.unsaved) == (model, True)


def test_standardize_starts_on_alike_in_the_window_the_commands_and_load(window, user, file, capsys):
    path = file("maths,art,passed\n" + "".join(f"{7 * i % 90},{11 * i % 70},{i % 2}\n" for i in range(20)))
    drop(window, path)
    wait_until(lambda: window.document.name == "data.csv")
    assert "Standardize is on" in window.document.notice.text
    with pytest.warns(UserWarning, match="Standardize is on"):
        assert svmstudio.load(path).model == window.document.scene.model
    assert window.document.scene.model.scaling
    main(["fit", str(path)])
    assert "--no-standardize" in capsys.readouterr().err
    assert svmstudio.load(path, kernel="rbf").model.scaling is None


def test_the_dialog_asks_about_dates_and_labels(window, user, file):
    rows = (f"0{1 + i}/02/1970,{i % 4}.5,{['CO', 'Co', 'Na'][i % 3]}\n" for i in range(9))
    dialog = dialog_for(window, file("when,level,kind\n" + "".join(rows)))
    form = dialog.form
    assert all(box.isVisible() for box in (form.dates_box, form.similar_box, form.na_box))
    assert (dialog.imported.scene.points[0, 0], dialog.imported.scene.class_sizes) == (31, (3, 3))
    choose(dialog, form.dates_box, "4")
    choose(dialog, form.na_box, "A c")
    choose(dialog, form.similar_box, "Merge i")
    QTest.mouseClick(dialog.open_button, LEFT)
    scene = window.document.scene
    assert (scene.points[0, 0], scene.class_sizes, scene.date_axes) == (1, (6, 3), (True, False))


@pytest.mark.parametrize(("points", "machine"), [("1.5 2\n2.5 1\n4 4.5\n", "c"), ("1.5\n2.5\n4\n", "svr")])
def test_the_dialog_takes_labels_or_targets_from_a_second_file(window, user, file, points, machine):
    drop(window, file(points))
    wait_until(lambda: (dialog := window.file_menu.opener.dialog) and dialog.message.text())
    dialog = window.file_menu.opener.dialog
    user.will(file("0\n1\n", "short.txt"))
    QTest.mouseClick(dialog.form.labels_button, LEFT)
    wait_until(lambda: "has 2 values" in dialog.message.text())
    user.will(file("0\n1\n1\n", "y.txt"))
    QTest.mouseClick(dialog.form.labels_button, LEFT)
    wait_until(lambda: dialog.imported and dialog.imported.scene.model.machine == machine)
    QTest.mouseClick(dialog.open_button, LEFT)
    scene = window.document.scene
    assert (scene.classes if machine == "c" else scene.points[:, 1]).tolist() == [0, 1, 1]


def test_a_matlab_files_test_data_is_offered(window, user, tmp_path):
    X = np.array([[1, 2], [2, 1.5], [1.5, 1]])
    scipy.io.savemat(tmp_path / "a.mat", {"X": X, "y": [0, 1, 1], "Xval": X + 1, "yval": [1, 0, 1]})
    drop(window, tmp_path / "a.mat")
    wait_until(lambda: window.document.name == "a.mat")
    window.document.notice.remedies[0].run()
    test = window.document.scene.test
    assert (test.points.tolist(), test.classes.tolist()) == ((X + 1).tolist(), [1, 0, 1])
