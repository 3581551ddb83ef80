"""Puts a plot on the clipboard."""

import threading
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication, QImage

from svmstudio.figure.export import Figure, screen_options
from svmstudio.figure.plot import Plot


class _Courier(QObject):
    """Carries an image from a worker to the clipboard, which only the GUI thread may touch."""

    painted = Signal(QImage)
    copied = Signal()

    def __init__(self, parent: QObject | None) -> None:
        super().__init__(parent)
        self.painted.connect(self._deliver)

    def _deliver(self, image: QImage) -> None:
        QGuiApplication.clipboard().setImage(image)
        self.copied.emit()
        self.deleteLater()


def copy_to_clipboard(plot: Plot, when_copied: Callable[[], None] | None = None) -> None:
    """Copy the plot as it is on screen, with no cursor or selection. It is painted in the background."""
    figure, courier = Figure(plot, screen_options(plot)), _Courier(QGuiApplication.instance())
    if when_copied:
        courier.copied.connect(when_copied)
    threading.Thread(target=lambda: courier.painted.emit(figure.image()), name="copy").start()
