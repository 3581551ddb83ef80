import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QMessageBox

import svmstudio
from svmstudio.app.files import autosave
from svmstudio.scene import Scene
from svmstudio.scene.edits import add_points
from tests.app.hand import click, wait_until

KILLED_WITH_TWO_DRAFTS = """
import os
from svmstudio.app.document.document import Document
from svmstudio.app.files.autosave import Autosave, drafts_folder
from svmstudio.app.runtime import application
from svmstudio.scene import Scene

app, kept = application(), []
for age, name in enumerate(["newer", "older"], 1):
    document = Document(Scene())
    document.open(Scene([[age, 7]], [1]), name=name, modified=True)
    kept += [document, Autosave(document)]
    kept[-1].save_now()
    os.utime(min(drafts_folder().glob("*.svmscene"), key=os.path.getmtime), (4e9 - age, 4e9 - age))
os._exit(9)
"""


@pytest.fixture(autouse=True)
def no_delay(monkeypatch):
    monkeypatch.setattr(autosave, "DELAY_MS", 0)


def drafts():
    return [svmstudio.load(path) for path in autosave.drafts_folder().glob("*.svmscene")]


def remedy(window, text):
    next(remedy for remedy in window.document.notice.remedies if remedy.text == text).run()


def test_a_draft_follows_unsaved_work_and_goes_with_it(window, user):
    click(window, (0, -1))
    wait_until(drafts)
    assert len(drafts()[0]) == len(window.document.scene)
    window.document.undo()
    wait_until(lambda: not list(autosave.drafts_folder().glob("*.svmscene")))
    window.document.redo()
    wait_until(drafts)
    user.will(QMessageBox.StandardButton.Discard)
    window.close()
    assert not list(autosave.drafts_folder().iterdir())


def test_work_that_another_scene_replaced_is_kept_until_it_is_saved(window, user, tmp_path):
    document = window.document
    click(window, (0, -1))
    name, size = document.name, len(document.scene)
    for title in ("glanced at", "edited"):
        document.visit("Open Example", Scene([[5, 5]], [1], title=title))
    document.edit("Add", lambda scene: add_points(scene, [[0, 0]], 0))
    window.file_menu.autosave.save_now()
    assert sorted(map(len, drafts())) == [2, size]
    user.will(tmp_path / "later.svmscene")
    window.file_menu.saver.save()
    window.file_menu.autosave.save_now()
    assert list(map(len, drafts())) == [size]
    user.will(QMessageBox.StandardButton.Save, tmp_path / "earlier.svmscene")
    window.close()
    assert user.questions == [f"Save the changes to “{name}”?"]
    assert len(svmstudio.load(tmp_path / "earlier.svmscene")) == size and not drafts()


def test_a_living_windows_draft_is_neither_offered_nor_removed(open_window, user):
    first = open_window()
    click(first, (0, -1))
    wait_until(drafts)
    second = open_window()
    second.file_menu.start(None)
    assert second.document.notice is None
    second.close()
    assert len(drafts()) == 1


def test_each_killed_windows_work_is_recovered_once(open_window, user):
    root = Path(svmstudio.__file__).parents[1]
    assert subprocess.run([sys.executable, "-c", KILLED_WITH_TWO_DRAFTS], cwd=root).returncode == 9
    ignoring, first, second = open_window(), open_window(), open_window()
    for window in (ignoring, first, second):
        window.file_menu.start(None)
        assert "“newer”" in window.document.notice.text
    ignoring.close()

    remedy(first, "Recover")
    document = first.document
    assert (document.name, document.modified, document.scene.points.tolist()) == ("newer", True, [[1, 7]])
    remedy(second, "Recover")
    assert "Another window" in second.document.notice.text
    assert [draft.name for draft in second.file_menu.recovery.drafts()] == ["older"]
    assert len(drafts()) == 2
