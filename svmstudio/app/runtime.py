"""Sets up the Qt application and the interpreter for the window, and restores them afterwards."""

import gc
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSettings, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from svmstudio.app.display import display_checked
from svmstudio.app.files.profile import locate_settings
from svmstudio.app.widgets.styling import apply_theme, remembered_theme
from svmstudio.common.resources import RESOURCES
from svmstudio.figure.paint.theme import THEMES

# Python's default of 5 ms lets a busy worker keep the GUI thread waiting at each of its many calls into Qt.
SWITCH_INTERVAL = 2e-4
COLLECT_EVERY_MS = 500


class Application(QApplication):
    file_opened = Signal(object)
    """The system asks for the file at this path, as macOS does for a double click in the Finder."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def application() -> QApplication:
    """Return the running application, or a new one, after giving it svmstudio's name and style."""
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        with display_checked():
            app = Application(["svmstudio"])
    app.setOrganizationName("svmstudio")
    app.setApplicationName("svmstudio")
    app.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    locate_settings()
    apply_theme(THEMES[remembered_theme()])
    return app


@contextmanager
def host_preserved() -> Iterator[None]:
    """If a host program already has a QApplication, undo on exit all that `application` does to it."""
    app = QApplication.instance()
    with ExitStack() as undo:
        if isinstance(app, QApplication):
            undo.callback(app.setOrganizationName, app.organizationName())
            undo.callback(app.setApplicationName, app.applicationName())
            undo.callback(app.setWindowIcon, app.windowIcon())
            undo.callback(QSettings.setDefaultFormat, QSettings.defaultFormat())
            undo.callback(app.setStyleSheet, app.styleSheet())
            app.setStyleSheet("")  # While there is a style sheet, `style()` is only a wrapper.
            undo.callback(app.setPalette, app.palette())
            # Qt deletes a style that it replaces, unless the style has another parent.
            style, keeper = app.style(), QObject()
            style.setParent(keeper)
            undo.callback(app.setStyle, style)
            undo.callback(app.setStyleSheet, "")
            undo.callback(_restore_colour_scheme, app.styleHints().colorScheme())
        yield


def _restore_colour_scheme(scheme: Qt.ColorScheme) -> None:
    """Follow the system's scheme again, unless the host had chosen a different one."""
    hints = QApplication.styleHints()
    hints.unsetColorScheme()
    if hints.colorScheme() != scheme:
        hints.setColorScheme(scheme)


@contextmanager
def smooth_interpreter() -> Iterator[None]:
    """Switch threads often, and collect garbage only on the GUI thread, where widgets may be destroyed."""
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
