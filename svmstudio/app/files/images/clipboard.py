"""Puts a figure on the clipboard, in forms that slides and documents paste rightly."""

import sys
from dataclasses import dataclass
from typing import Self

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPainter

from svmstudio.common.progress import Progress, unwatched
from svmstudio.figure.export.figure import Figure
from svmstudio.figure.export.formats import png_of

MOST_PIXELS = 4096 * 4096
"""Copied images are limited in size, because the system converts them on the GUI thread."""
WINDOWS_PNG = 'application/x-qt-windows-mime;value="PNG"'


@dataclass(frozen=True)
class Clipping:
    bitmap: QImage
    png: bytes

    @classmethod
    def of(cls, figure: Figure, progress: Progress = unwatched) -> Self:
        """Paint `figure`. Any thread may call this."""
        options = figure.options
        image = figure.image(min(1.0, (MOST_PIXELS / (options.width * options.height)) ** 0.5), progress)
        png = png_of(image)
        # Outside macOS, programs that take the bitmap in place of the PNG show transparency as black.
        if options.transparent and sys.platform != "darwin":
            with QPainter(image) as painter:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOver)
                painter.fillRect(image.rect(), QColor(figure.theme.paper))
        return cls(image, png)

    def copy(self) -> None:
        """Only the GUI thread may touch the clipboard."""
        content = QMimeData()
        content.setData(WINDOWS_PNG if sys.platform == "win32" else "image/png", self.png)
        content.setImageData(self.bitmap)
        QGuiApplication.clipboard().setMimeData(content)
