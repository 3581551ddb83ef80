import gc

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QSettings

from svmstudio.app.runtime import application, smooth_interpreter


@pytest.fixture(autouse=True)
def private_home(qapp, tmp_path, monkeypatch):
    """Settings, recent files and autosaves go to a folder of this test's own."""
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for kind in ("CONFIG", "DATA", "STATE", "CACHE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / "home" / kind.lower()))
    application()
    QSettings.setPath(
        QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "home" / "config")
    )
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
