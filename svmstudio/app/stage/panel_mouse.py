"""Lets the mouse work in any panel. A press chooses the panel, and the one canvas gets the gesture."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from svmstudio.app.stage.navigation import follow_native_gesture
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.canvas.panels import PanelGrid

HANDLED = {
    QEvent.Type.MouseButtonPress,
    QEvent.Type.MouseButtonDblClick,
    QEvent.Type.MouseMove,
    QEvent.Type.MouseButtonRelease,
    QEvent.Type.Wheel,
    QEvent.Type.NativeGesture,
    QEvent.Type.Leave,
}


class PanelMouse(QObject):
    def __init__(self, grid: PanelGrid, choose: Callable[[int], None]) -> None:
        super().__init__(grid)
        self._grid, self._choose = grid, choose
        self._panels: dict[QObject, int] = {}
        grid.panel_added.connect(self._watch)
        for other in grid.others:
            self._watch(other)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in HANDLED:
            return False
        index, canvas = self._panels[watched], self._grid.canvas
        other = self._grid.others[index]
        if isinstance(event, QWheelEvent):
            turn = event.pixelDelta(), event.angleDelta(), event.buttons(), event.modifiers(), event.phase()
            place = self._same_place(other, event.position())
            QApplication.sendEvent(
                canvas.viewport(),
                QWheelEvent(place, event.globalPosition(), *turn, False, device=event.pointingDevice()),
            )
        elif isinstance(event, QNativeGestureEvent):
            self._choose(index)
            follow_native_gesture(canvas, event)
        elif isinstance(event, QMouseEvent):
            if event.type() != QEvent.Type.MouseMove and event.buttons() == event.button():
                self._choose(index)
            if index == self._grid.chosen:
                self._forward(other, event)
            else:
                self._hover(other, event.position())
        else:
            other.show_readout(None)
            return False
        return True

    def _watch(self, other: Canvas) -> None:
        self._panels[other.viewport()] = self._grid.others.index(other)
        other.viewport().installEventFilter(self)

    def _same_place(self, other: Canvas, position: QPointF) -> QPointF:
        return position - other.plot_rect.topLeft() + self._grid.canvas.plot_rect.topLeft()

    def _forward(self, other: Canvas, event: QMouseEvent) -> None:
        """The canvas now covers `other`, but Qt sends a gesture to the widget on which it began."""
        surface, place = self._grid.canvas.viewport(), self._same_place(other, event.position())
        state = event.globalPosition(), event.button(), event.buttons(), event.modifiers()
        QApplication.sendEvent(surface, QMouseEvent(event.type(), place, *state))
        other.viewport().setCursor(surface.cursor())

    def _hover(self, other: Canvas, position: QPointF) -> None:
        other.show_readout(position)
        grabs = other.point_at(position) is not None
        other.viewport().setCursor(Qt.CursorShape.OpenHandCursor if grabs else Qt.CursorShape.CrossCursor)
