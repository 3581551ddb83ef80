"""Turns the canvas's mouse and key events into gestures, according to the chosen tool."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent

from svmstudio.app.document.document import Document
from svmstudio.app.stage.gestures import (
    BRUSH_PIXELS,
    AddOrPan,
    BoxSelect,
    Erase,
    Gesture,
    Move,
    Pan,
    Press,
    Spray,
    snapped,
)
from svmstudio.app.widgets.gesture_slider import HeldKeys
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.machines import POSITIVE
from svmstudio.scene import Scene
from svmstudio.scene.edits import move_points

Button, Modifier, Cursor = Qt.MouseButton, Qt.KeyboardModifier, Qt.CursorShape

HOLD_MS = 70
ZOOM_PER_NOTCH = 1.2
NUDGE_PIXELS, LONG_NUDGE = 2, 10
ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}


@dataclass(frozen=True)
class Tool:
    name: str
    key: str
    hint: str
    gesture: Callable[[Press], Gesture]
    brush: bool = False
    """A brush works over points too; with the other tools a press on a point grabs it."""
    unlabelled_hint: str = ""

    def hint_for(self, scene: Scene) -> str:
        if not scene.kind.labelled:
            return self.unlabelled_hint or self.hint
        return self.hint if len(scene.class_names) == 2 else self.hint.replace("other class", "next class")


TOOLS = (
    Tool(
        "Point",
        "P",
        "Click to add a point, right-click for the other class. Drag a point to move it.",
        AddOrPan,
        unlabelled_hint="Click to add a point. Drag a point to move it.",
    ),
    Tool(
        "Select",
        "B",
        "Drag a box around points, with Shift to add to the selection. Then drag, flip or delete them.",
        BoxSelect,
        unlabelled_hint="Drag a box around points, with Shift to add more. Then drag or delete them.",
    ),
    Tool(
        "Spray",
        "S",
        "Hold the button to spray points. The right button sprays the other class.",
        Spray,
        brush=True,
        unlabelled_hint="Hold the button to spray points.",
    ),
    Tool("Erase", "E", "Drag over points to erase them.", Erase, brush=True),
)


class MouseTools(QObject):
    changed = Signal()
    """The tool, the class or snapping changed."""
    menu_wanted = Signal(QPoint)
    escaped = Signal()
    """Esc was pressed when there was no gesture to cancel and no selection to clear."""

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._document, self._canvas, self._surface = document, canvas, canvas.viewport()
        self.tool, self._class_index, self.snapping = TOOLS[0], POSITIVE, False
        self._gesture: Gesture | None = None
        self._button = Button.NoButton
        self._acting = False
        self._readout: QPointF | None = None
        self._holding = QTimer(self, interval=HOLD_MS)
        self._holding.timeout.connect(self._hold)
        self._handlers: dict[QEvent.Type, Callable] = {
            QEvent.Type.MouseButtonPress: self._pressed,
            QEvent.Type.MouseButtonDblClick: self._pressed,
            QEvent.Type.MouseMove: self._moved,
            QEvent.Type.MouseButtonRelease: self._released,
            QEvent.Type.Wheel: self._wheeled,
        }
        self._surface.installEventFilter(self)
        canvas.installEventFilter(self)
        HeldKeys(canvas, document, set(ARROWS))
        document.scene_changed.connect(self._scene_changed)

    @property
    def class_index(self) -> int:
        """The class of new points. If the chosen class has been removed, it is the last class."""
        return min(self._class_index, len(self._document.scene.class_names) - 1)

    def choose_tool(self, tool: Tool) -> None:
        self.tool = tool
        self._canvas.show_brush(None, BRUSH_PIXELS)
        self.changed.emit()

    def choose_class(self, class_index: int) -> None:
        self._class_index = class_index
        if self.tool.gesture not in (AddOrPan, Spray):
            self.choose_tool(TOOLS[0])
        self.changed.emit()

    def set_snapping(self, on: bool) -> None:
        self.snapping = on
        self.changed.emit()

    def escape(self) -> None:
        """Take back the gesture in progress, or else select nothing."""
        if self._gesture or self._document.in_gesture:
            self._document.cancel_gesture()
            self._finish()
        elif len(self._document.selection):
            self._document.select([])
        else:
            self.escaped.emit()

    def nudge(self, direction: tuple[int, int], times: int = 1) -> None:
        rows, canvas = self._document.selection, self._canvas
        if len(rows):
            step = canvas.grid_step if self.snapping else NUDGE_PIXELS * canvas.pixel_size
            positions = self._document.scene.points[rows] + times * step * np.array(direction)
            positions = snapped(positions, step) if self.snapping else positions
            self._document.edit("Nudge", partial(move_points, indices=rows, positions=positions))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if watched is self._surface and kind in self._handlers:
            self._handlers[kind](event)
            event.accept()
            return True
        if kind == QEvent.Type.Leave:
            self._hover(None)
        elif kind == QEvent.Type.WindowDeactivate:
            self._finish()  # The release may never come.
        elif kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() in ARROWS:
            far = event.modifiers() & Modifier.ShiftModifier
            self.nudge(ARROWS[Qt.Key(event.key())], LONG_NUDGE if far else 1)
            return True
        return False

    def _pressed(self, event: QMouseEvent) -> None:
        if self._gesture or not self._canvas.plot_rect.contains(event.position()):
            return
        self._canvas.setFocus()
        if gesture := self._gesture_for(event):
            self._gesture, self._button = gesture, event.button()
            self._document.begin_gesture()
            self._holding.start()
            self._act(gesture.begin)

    def _gesture_for(self, event: QMouseEvent) -> Gesture | None:
        right = event.button() == Button.RightButton
        shift = bool(event.modifiers() & Modifier.ShiftModifier)
        control = bool(event.modifiers() & Modifier.ControlModifier)
        class_index = (self.class_index + (right or shift)) % len(self._document.scene.class_names)
        press = Press(
            self._document, self._canvas, event.position(), class_index, shift or control, self.snapping
        )
        if not right and event.button() != Button.LeftButton:
            return Pan(press)
        index = None if self.tool.brush else self._canvas.point_at(press.pos)
        if index is None:
            return BoxSelect(press) if control else self.tool.gesture(press)
        if not right:
            return Move(press, index)
        if index not in self._document.selection:
            self._document.select([index])
        self.menu_wanted.emit(event.globalPosition().toPoint())
        return None

    def _moved(self, event: QMouseEvent) -> None:
        if gesture := self._gesture:
            self._act(partial(gesture.move, event.position()))
        self._hover(event.position())

    def _released(self, event: QMouseEvent) -> None:
        if self._gesture and event.button() == self._button:
            gesture = self._gesture
            self._finish()
            if not gesture.dragging:
                gesture.click()
            self._hover(event.position())

    def _wheeled(self, event: QWheelEvent) -> None:
        self._canvas.zoom(ZOOM_PER_NOTCH ** (event.angleDelta().y() / 120), event.position())

    def _hold(self) -> None:
        if self._gesture:
            self._act(self._gesture.hold)

    def _hover(self, pos: QPointF | None) -> None:
        canvas, gesture = self._canvas, self._gesture
        if pos is not None and not canvas.plot_rect.contains(pos):
            pos = None
        dragging = gesture is not None and gesture.dragging
        readout = None if dragging else pos
        if readout != self._readout:  # Each call repaints the canvas, which would slow a drag.
            self._readout = readout
            canvas.show_readout(readout)
        if self.tool.brush:
            canvas.show_brush(pos, BRUSH_PIXELS)
        if gesture and dragging:
            cursor = gesture.cursor or Cursor.CrossCursor
        elif pos is None:
            cursor = Cursor.ArrowCursor
        else:
            grabs = not self.tool.brush and canvas.point_at(pos) is not None
            cursor = Cursor.OpenHandCursor if grabs else Cursor.CrossCursor
        if cursor != self._surface.cursor().shape():
            self._surface.setCursor(cursor)

    def _act(self, step: Callable[[], None]) -> None:
        self._acting = True
        try:
            step()
        finally:
            self._acting = False

    def _scene_changed(self) -> None:
        # End the gesture if a key such as Delete or Undo changed the scene, since its points may be gone.
        if not self._acting:
            self._finish()

    def _finish(self) -> None:
        if self._gesture:
            self._gesture = None
            self._holding.stop()
            self._canvas.show_rubber_band(None)
            self._document.end_gesture()
