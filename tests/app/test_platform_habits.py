import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtGui import QAction

from svmstudio.app.files.autosave import drafts_folder
from svmstudio.cli.main import main

Role = QAction.MenuRole


def roles(window):
    entries = [action for menu in window.commands.menus.values() for action in menu.actions()]
    named = [action for action in entries if action.objectName()]
    return {action.text(): action.menuRole() for action in named if action.menuRole() != Role.NoRole}


def test_a_mac_moves_only_about_and_quit_and_finds_the_editing_commands(open_window, monkeypatch):
    monkeypatch.setattr("svmstudio.app.widgets.actions.sys", type("Mac", (), {"platform": "darwin"}))
    editing = dict.fromkeys(["Copy", "Paste", "Select All"], Role.TextHeuristicRole)
    assert roles(open_window()) == {"&About svmstudio": Role.AboutRole, "&Quit": Role.QuitRole, **editing}


def test_settings_and_drafts_go_to_the_chosen_home(tmp_path):
    assert Path(QSettings().fileName()).is_relative_to(tmp_path / "home")
    assert drafts_folder() == tmp_path / "home" / "drafts"


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a display.")
def test_without_a_display_one_sentence_gives_the_remedy():
    unset = {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}
    done = subprocess.run(
        [sys.executable, "-m", "svmstudio"],
        cwd=Path(__file__).parents[2],
        env={name: value for name, value in os.environ.items() if name not in unset},
        capture_output=True,
        text=True,
    )
    [sentence] = done.stderr.splitlines()
    assert done.returncode == 1 and "no display" in sentence and "svmstudio render" in sentence


@pytest.mark.parametrize(
    ("library", "package"),
    [("libEGL.so.1", "libegl1"), ("libdbus-1.so.3", "libdbus-1-3"), ("libglib-2.0.so.0", "libglib2.0-0")],
)
def test_a_missing_library_is_named_with_its_package(library, package, monkeypatch, capsys):
    def run(**_):
        raise ImportError(f"{library}: cannot open shared object file: No such file or directory")

    monkeypatch.setattr("svmstudio.app.launch.run", run)
    assert main([]) == 1
    [sentence] = capsys.readouterr().err.splitlines()
    assert library in sentence and f"apt install {package})" in sentence
