"""Works the bundled window as a user would. It is frozen as a second program, which is not shipped.

Its arguments are a folder of data files, and the time at which it was started.
"""

import os
import pkgutil
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

import svmstudio
from svmstudio.app.runtime import application
from svmstudio.app.window.window import Window
from svmstudio.cli.main import main
from svmstudio.common.resources import MANUAL

FOLDER, STARTED = Path(sys.argv[1]), float(sys.argv[2])
PATIENCE = 120

Condition = Callable[[], object]


def steps() -> Iterator[Condition]:
    """Each step acts, and then yields what it waits for."""
    [window] = (each for each in QApplication.topLevelWidgets() if isinstance(each, Window))
    document = window.document
    yield lambda: window.windowHandle().isExposed() and window.canvas.drawing.solution
    window.canvas.repaint()
    print(f"The first picture came after {time.time() - STARTED:.2f} s on {QApplication.platformName()}.")

    for path in sorted(FOLDER.glob("points*")):
        window.file_menu.opener.open(path)
        yield lambda name=path.name: document.name == name and window.settled
        assert len(document.scene) == 6 and document.results.solution, path.name
        print(f"Opened {path.name}.")

    from svmstudio.app.explorers.catalogue import EXPLORERS
    from svmstudio.figure.paint.typesetting import typeset
    from svmstudio.lessons.library import library

    assert not typeset(r"\sum_i \frac{\alpha_i}{2}").outline.isEmpty()
    print("Typeset a formula.")

    for name in EXPLORERS:
        explorer = window.explorers.open(name)
        yield lambda explorer=explorer: explorer.settled
    window.explorers.close()
    print(f"Opened {len(EXPLORERS)} explorers.")

    window.lessons.open(library()[0].path, 0)
    window.commands["lesson_next"].trigger()
    yield lambda: window.lessons.player.index == 1 and window.settled
    window.commands["lesson_leave"].trigger()
    yield lambda: not window.lessons.running and window.settled
    print("Played a lesson step.")

    window.commands["copy_image"].trigger()
    yield lambda: not QApplication.clipboard().image().isNull()
    QApplication.clipboard().clear()
    print("Copied the figure.")

    from svmstudio.app.files.images.dialog import ExportDialog

    QTimer.singleShot(
        0, window.commands["export"].trigger
    )  # The command returns only when the dialog closes.
    yield lambda: window.findChild(ExportDialog)
    window.findChild(ExportDialog).save(FOLDER / "exported.png")
    yield lambda: window.findChild(ExportDialog) is None
    assert not QImage(str(FOLDER / "exported.png")).isNull()
    print("Exported the figure.")

    assert (MANUAL / "README.md").is_file()
    for module in pkgutil.walk_packages(svmstudio.__path__, "svmstudio."):
        import_module(module.name)
    window.commands["quit"].trigger()


def fail(error: BaseException) -> None:
    traceback.print_exception(error)
    sys.stdout.flush()
    os._exit(1)


class Driver(QTimer):
    def __init__(self) -> None:
        super().__init__(interval=10)
        self._steps, self._done, self._deadline = steps(), lambda: True, time.time() + PATIENCE
        self.finished = False
        self.timeout.connect(self._advance)
        self.start()

    def _advance(self) -> None:
        try:
            if self._done():
                self.stop()  # A step may run an event loop of its own.
                self._done, self._deadline = next(self._steps), time.time() + PATIENCE
                self.start()
            elif time.time() > self._deadline:
                self._steps.throw(TimeoutError("The window never reached the awaited state."))
        except StopIteration:
            self.finished = True
        except Exception as error:
            fail(error)


application()
# The window survives an unexpected error, and so does a worker, but the check must not.
Window.survive = lambda self, error: fail(error)
driver = Driver()
status = main([])
assert status == 0 and driver.finished, "The window closed early."
print("Quit.")
