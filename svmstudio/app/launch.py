"""Opens the window."""

import signal
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QTimer

from svmstudio.app.runtime import Application, application, host_preserved, smooth_interpreter
from svmstudio.app.window.window import Window
from svmstudio.files.examples import opening_scene
from svmstudio.scene import Scene


@host_preserved()
def run(path: Path | str | None = None, scene: Scene | None = None) -> Scene:
    """Show `scene`, or the file at `path`, or else the opening example. Return the scene as it was left.

    If both are given, `path` only supplies the name in the title bar.
    """
    app = application()
    window = Window(scene or opening_scene())
    if scene is not None and path:
        window.document.open(scene, name=Path(path).name)
        window.file_menu.opener.columns.remember(Path(path))
    unread = Path(path) if path and scene is None else None

    def show_uncaught(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, Exception):
            window.survive(error)
        else:
            traceback.print_exception(kind, error, trace)

    # Run a local event loop, so that a host such as IPython keeps its application and can call again.
    loop = QEventLoop()
    window.closed.connect(loop.quit)
    if isinstance(app, Application):
        app.file_opened.connect(window.file_menu.opener.open)
    window.show_on_screen()
    QTimer.singleShot(0, window, lambda: window.file_menu.start(unread))
    hook, sys.excepthook = sys.excepthook, show_uncaught
    interrupt = signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, window, window.close))
    try:
        with smooth_interpreter():
            loop.exec()
    finally:
        signal.signal(signal.SIGINT, interrupt)
        sys.excepthook = hook
        window.file_menu.autosave.save_now()  # The loop can end without a question, as at a logout.
        window.document.close()
        window.deleteLater()
        # Delete it now, because a host may have no event loop running to do so.
        QCoreApplication.sendPostedEvents(window, QEvent.Type.DeferredDelete)
    return window.document.scene
