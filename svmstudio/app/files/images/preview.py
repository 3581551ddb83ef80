"""Shows an export as large as fits, on a chequerboard that reveals transparency."""

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QBrush, QImage, QPainter, QPaintEvent, QResizeEvent, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

from svmstudio.figure.paint.theme import LIGHT, tint

BORDER, CHEQUER = 12, 8


class ExportPreview(QWidget):
    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.setMinimumSize(360, 280)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName("Preview")

    def sizeHint(self) -> QSize:
        return QSize(620, 480)

    def fitted(self, size: QSize) -> QSizeF:
        room = QSizeF(self.size()) - QSizeF(2 * BORDER, 2 * BORDER)
        return QSizeF(size).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)

    def show_image(self, image: QImage) -> None:
        self.image = image
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), tint(LIGHT.muted, 0.2))
            if self.image.isNull():
                return
            page = QRectF(QRectF(self.rect()).topLeft(), self.fitted(self.image.size()))
            page.moveCenter(QRectF(self.rect()).center())
            chequers = QBrush(tint(LIGHT.faint, 0.5), Qt.BrushStyle.Dense4Pattern)
            chequers.setTransform(QTransform.fromScale(CHEQUER, CHEQUER))
            painter.setRenderHint(QPainter.RenderHint.NonCosmeticBrushPatterns)
            painter.fillRect(page.toRect(), tint(LIGHT.paper, 1))
            painter.fillRect(page.toRect(), chequers)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(page.toRect(), self.image)
