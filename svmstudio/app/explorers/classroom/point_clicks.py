"""Reports clicks on the canvas's points, and leaves them to the canvas's own tools as well."""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent

from svmstudio.app.stage.gestures import DRAG_PIXELS
from svmstudio.figure.canvas.canvas import Canvas


class PointClicks(QObject):
    clicked = Signal(int)

    def __init__(self, canvas: Canvas, parent: QObject) -> None:
        super().__init__(parent)
        self._canvas = canvas
        self._pressed: tuple[int | None, QPointF] = None, QPointF()

    def listen(self, on: bool) -> None:
        surface = self._canvas.viewport()
        (surface.installEventFilter if on else surface.removeEventFilter)(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.button() == Qt.MouseButton.LeftButton:
            if event.type() == QEvent.Type.MouseButtonPress:
                self._pressed = self._canvas.point_at(event.position()), event.position()
            elif event.type() == QEvent.Type.MouseButtonRelease:
                (point, place), self._pressed = self._pressed, (None, QPointF())
                if point is not None and (event.position() - place).manhattanLength() < DRAG_PIXELS:
                    self.clicked.emit(point)
        return False
