"""Settings of the application and of the interpreter that keep the window smooth."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QSettings, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from svmstudio.app.widgets.styling import apply_theme, remembered_theme
from svmstudio.common.resources import RESOURCES
from svmstudio.figure.paint.theme import THEMES

# Python's default of 5 ms lets a busy worker keep the GUI thread waiting at each of its many calls into Qt.
SWITCH_INTERVAL = 2e-4
COLLECT_EVERY_MS = 500


def application() -> QApplication:
    """The running application, or a new one, with svmstudio's name and look."""
    running = QApplication.instance()
    app = running if isinstance(running, QApplication) else QApplication(["svmstudio"])
    app.setOrganizationName("svmstudio")
    app.setApplicationName("svmstudio")
    app.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    apply_theme(THEMES[remembered_theme()])
    return app


@contextmanager
def smooth_interpreter() -> Iterator[None]:
    """Hand the GIL over quickly, and collect cycles only on the GUI thread, which may destroy widgets."""
    interval, collecting = sys.getswitchinterval(), gc.isenabled()
    sys.setswitchinterval(SWITCH_INTERVAL)
    gc.disable()
    gc.freeze()  # A full collection then skips the imported modules, and takes a millisecond or two.
    timer = QTimer(interval=COLLECT_EVERY_MS)
    timer.timeout.connect(_collect)
    timer.start()
    try:
        yield
    finally:
        timer.stop()
        gc.unfreeze()
        sys.setswitchinterval(interval)
        if collecting:
            gc.enable()


def _collect() -> None:
    due = [count > limit for count, limit in zip(gc.get_count(), gc.get_threshold(), strict=True)]
    if any(due):
        gc.collect(2 if due[2] else int(due[1]))
