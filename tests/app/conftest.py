import gc
import sys

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QSettings, QStandardPaths
from PySide6.QtGui import QFont

from svmstudio.app.runtime import application, smooth_interpreter


@pytest.fixture(autouse=True, scope="session")
def usual_font(qapp):
    """Offscreen on Windows, Qt takes the first font that it finds, and rounds the width of each letter."""
    if sys.platform == "win32":
        font = qapp.font()
        font.setFamilies(["Segoe UI", "DejaVu Sans"])
        font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
        qapp.setFont(font)


@pytest.fixture(autouse=True, scope="session")
def file_dialog_history_restored(qapp):
    """Qt's file dialog keeps its history in the registry on Windows, and nothing can redirect it."""
    settings = QSettings(QSettings.Scope.UserScope, "QtProject")
    settings.beginGroup("FileDialog")
    before = {key: settings.value(key) for key in settings.allKeys()}
    yield
    settings.sync()
    settings.remove("")
    for key, value in before.items():
        settings.setValue(key, value)
    settings.sync()


@pytest.fixture(autouse=True)
def private_home(qapp, tmp_path, monkeypatch):
    """Settings, recent files and autosaves go to a folder of this test's own."""
    monkeypatch.setenv("SVMSTUDIO_HOME", str(tmp_path / "home"))
    # Windows and macOS find Documents, where the dialogs start, without looking at the environment.
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda place: str(tmp_path / "home" / place.name))
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    application()
    yield
    # Without a screen, Qt frees the clipboard after Python has ended, and crashes if Python made its content.
    qapp.clipboard().clear()


@pytest.fixture
def open_window(qapp):
    """Opens a window on a scene, or on the opening example, and waits until all in it is final."""
    from svmstudio.app.window.window import Window
    from svmstudio.files.examples import opening_scene
    from tests.app.hand import settle

    windows = []

    def open_window(scene=None):
        window = Window(scene or opening_scene())
        windows.append(window)
        window.show()
        window.activateWindow()
        settle(window)
        return window

    with smooth_interpreter():
        yield open_window
        for window in windows:
            window.document.close()
            window.hide()
            window.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        # Here, so that no later test's worker is the one to destroy these widgets.
        windows.clear()
        gc.collect()


@pytest.fixture
def window(open_window):
    return open_window()
