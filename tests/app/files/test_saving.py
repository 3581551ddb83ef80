import numpy as np
import pytest
from PySide6.QtWidgets import QMessageBox

import svmstudio
from svmstudio.app.files import recent
from svmstudio.files.embedding import embed_scene
from tests.app.hand import click, keys, wait_until

Button = QMessageBox.StandardButton


def test_save_asks_for_a_name_once(window, user, tmp_path):
    click(window, (0, -1))
    user.will(tmp_path / "lesson")
    keys(window, "Ctrl+S")
    assert not window.isWindowModified()
    click(window, (1, -1))
    window.commands["save"].trigger()
    assert np.array_equal(svmstudio.load(tmp_path / "lesson.svmscene").points, window.document.scene.points)
    assert window.close()


@pytest.mark.parametrize("name", ["data.csv", "fourclass", "figure.svg"])
def test_a_scene_never_replaces_the_file_it_came_from(window, user, tmp_path, name):
    source = tmp_path / name
    content = embed_scene(b"<svg></svg>", window.document.scene) if "svg" in name else b"1.5,2,a\n3,4.5,b\n"
    source.write_bytes(content)
    window.file_menu.start(source)
    wait_until(lambda: window.document.name == name)
    user.will(source, *[Button.Yes] * bool(source.suffix))
    window.commands["save"].trigger()
    assert user.proposals == [f"{source.stem}.svmscene"]
    assert source.read_bytes() == content
    assert window.document.path == tmp_path / f"{name}.svmscene"


def test_closing_asks_and_a_failed_save_keeps_the_window_open(window, user, tmp_path):
    path = tmp_path / "a.svmscene"
    svmstudio.save(window.document.scene, path)
    window.file_menu.start(path)
    wait_until(lambda: window.document.path == path)
    click(window, (0, -1))
    path.chmod(0o444)
    user.will(Button.Cancel, Button.Save, Button.Discard)
    assert not window.close()
    assert not window.close()
    assert "read-only" in window.document.notice.text
    assert window.close()
    assert len(svmstudio.load(path)) == len(window.document.scene) - 1


@pytest.mark.parametrize(
    ("export", "suffix", "sign"),
    [
        ("table_csv", ".csv", "alpha,slack"),
        ("table_latex", ".tex", r"\hline"),
        ("data_csv", ".csv", "x₂,class\n"),
        ("data_libsvm", ".libsvm", "-1 1:"),
        ("script", ".py", "SVC("),
    ],
)
def test_each_text_export_is_in_the_menu(window, user, tmp_path, export, suffix, sign):
    recent.set_folder(tmp_path)
    user.will("out")
    window.commands[f"export_{export}"].trigger()
    wait_until(lambda: "Exported" in window.document.notice.text)
    assert sign in (tmp_path / f"out{suffix}").read_text("utf-8")
