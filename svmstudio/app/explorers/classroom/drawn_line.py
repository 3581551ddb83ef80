"""The user's own line: drawn, turned and moved with the mouse, ahead of the canvas's tools."""

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent

from svmstudio.app.explorers.classroom.straight import unscaled
from svmstudio.common.arrays import Floats
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.canvas.pointer import GRAB_RADIUS

SHORTEST = 8
"""The least distance between the handles, in pixels. Any closer, the direction would be arbitrary."""
BODY = 2
"""Stands for the line itself being dragged, where 0 and 1 stand for its handles."""
PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class DrawnLine(QObject):
    changed = Signal()

    def __init__(self, canvas: Canvas, parent: QObject) -> None:
        super().__init__(parent)
        self._canvas = canvas
        self._ends: Floats | None = None
        self._held: int | None = None
        self._pressed_at, self._ends_at_press = np.zeros(2), np.zeros((2, 2))

    @property
    def ends(self) -> Floats | None:
        """The two handles, in the data's units. With no offset the line runs through the origin."""
        model = self._canvas.drawing.scene.model
        if self._ends is None or model.offset:
            return self._ends
        return self._ends - self._ends.mean(axis=0) + unscaled(model, np.zeros(2))

    def place(self, ends: Floats | None) -> None:
        self._ends = ends
        self.changed.emit()

    def listen(self, on: bool) -> None:
        surface = self._canvas.viewport()
        if on:
            surface.installEventFilter(self)
        else:
            surface.removeEventFilter(self)
            self._held = None

    def nudge(self, degrees: float, pixels: float) -> None:
        """Turn the line anticlockwise and move it sideways. If there is none, start with a horizontal one."""
        frame, ends = self._canvas.drawing.frame, self.ends
        if ends is None:
            self.place(frame.centre + np.outer((-1, 1), (frame.extent[0] / 4, 0)))
            return
        half = complex(*(ends[1] - ends[0]) / 2 / frame.pixel_size) * np.exp(1j * np.radians(degrees))
        moves = 1j * pixels * half / abs(half) + np.array([-half, half])
        self.place(ends.mean(axis=0) + np.column_stack([moves.real, moves.imag]) * frame.pixel_size)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        kind, position, left = event.type(), event.position(), event.button() == Qt.MouseButton.LeftButton
        if self._held is None:
            if kind in PRESSES and left and event.modifiers() == Qt.KeyboardModifier.NoModifier:
                return self._grab(position)
            if kind == QEvent.Type.MouseMove and not event.buttons() and self._part_at(position) is not None:
                self._canvas.show_readout(None)
                self._canvas.viewport().setCursor(Qt.CursorShape.SizeAllCursor)
                return True
            return False
        if kind == QEvent.Type.MouseMove:
            self._drag(self._canvas.to_data(position))
        elif kind == QEvent.Type.MouseButtonRelease and left:
            self._held = None
        return True

    def _grab(self, position: QPointF) -> bool:
        if not self._canvas.plot_rect.contains(position):
            return False
        self._pressed_at, ends = self._canvas.to_data(position), self.ends
        self._held = 1 if ends is None else self._part_at(position)
        self._ends_at_press = np.array([self._pressed_at] * 2) if ends is None else ends
        if self._held is not None:
            self._canvas.show_readout(None)
        return self._held is not None

    def _part_at(self, position: QPointF) -> int | None:
        """Return what a press grabs. A handle takes priority over a point, and a point over the line."""
        canvas, ends = self._canvas, self.ends
        if ends is None or not canvas.plot_rect.contains(position):
            return None
        reach = GRAB_RADIUS * canvas.theme.marker_radius
        offsets = (ends - canvas.to_data(position)) / canvas.pixel_size
        if (away := np.hypot(*offsets.T)).min() <= 1.3 * reach:
            return int(away.argmin())
        beside = abs(np.linalg.det(offsets)) / np.hypot(*(offsets[1] - offsets[0]))
        return BODY if beside <= reach and canvas.point_at(position) is None else None

    def _drag(self, place: Floats) -> None:
        ends, step = self._ends_at_press.copy(), place - self._pressed_at
        if self._held == BODY:
            ends += step
        elif self._canvas.drawing.scene.model.offset or (ends[0] == ends[1]).all():
            ends[self._held] += step
        else:
            ends += np.outer((1, -1) if self._held == 0 else (-1, 1), step)
        if np.hypot(*(ends[1] - ends[0]) / self._canvas.pixel_size) >= SHORTEST:
            self.place(ends)
