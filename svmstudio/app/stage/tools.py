"""Turns the canvas's mouse and key events into gestures, according to the chosen tool."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from svmstudio.app.document.document import Document
from svmstudio.app.stage.annotation_gestures import DrawArrow, MoveAnnotation, Pen, PlaceProbe, Write
from svmstudio.app.stage.annotator import Annotator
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
from svmstudio.app.stage.navigation import follow_native_gesture, follow_wheel
from svmstudio.app.widgets.gesture_slider import HeldKeys
from svmstudio.app.widgets.key_names import with_native_keys
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.canvas.notes import Handle
from svmstudio.machines import POSITIVE
from svmstudio.scene import Scene
from svmstudio.scene.edits import move_points

Button, Modifier, Cursor = Qt.MouseButton, Qt.KeyboardModifier, Qt.CursorShape

HOLD_MS = 70
NUDGE_PIXELS, LONG_NUDGE = 2, 10
ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}


@dataclass(frozen=True)
class Tool:
    name: str
    key: str
    hint: str
    gesture: Callable[[Press], Gesture]
    grabs: tuple[str, ...] = ("points", "probes", "notes", "strokes")
    """A press on one of these takes hold of it, in place of the tool's own gesture."""
    brush: bool = False
    unlabelled_hint: str = ""

    def hint_for(self, scene: Scene) -> str:
        hint = self.hint if scene.kind.labelled else self.unlabelled_hint or self.hint
        return with_native_keys(
            hint if len(scene.class_names) == 2 else hint.replace("other class", "next class")
        )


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
        grabs=(),
        brush=True,
        unlabelled_hint="Hold the button to spray points.",
    ),
    Tool("Erase", "E", "Drag over points to erase them.", Erase, grabs=(), brush=True),
)
POINTER = Tool(
    "Pointer", "L", "Point at things. Clicks change nothing. Esc puts the pointer away.", Gesture, ()
)
PEN = Tool("Pen", "D", "Drag to draw. Shift+D wipes the drawing, and Esc puts the pen away.", Pen, ())
ANNOTATING_TOOLS = (
    Tool(
        "Text",
        "X",
        "Click to write a note, or click a point to tie one to it. Esc ends this.",
        Write,
        ("notes",),
    ),
    Tool(
        "Arrow",
        "W",
        "Drag to a point or any place. Double-click the arrow to add a text. Esc ends this.",
        DrawArrow,
        ("notes",),
    ),
    Tool(
        "Probe",
        "O",
        "Click to place a test point, and drag it to see what pulls it. Esc ends this.",
        PlaceProbe,
        ("probes",),
    ),
    PEN,
    POINTER,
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
        self.annotator = Annotator(document, canvas)
        self._gesture: Gesture | None = None
        self._button = Button.NoButton
        self._acting = False
        self._hovered: QPointF | None = None
        self._readout: QPointF | None = None
        self._spot: QPointF | None = None
        self._holding = QTimer(self, interval=HOLD_MS)
        self._holding.timeout.connect(self._hold)
        self._handlers: dict[QEvent.Type, Callable] = {
            QEvent.Type.MouseButtonPress: self._pressed,
            QEvent.Type.MouseButtonDblClick: self._double_clicked,
            QEvent.Type.MouseMove: self._moved,
            QEvent.Type.MouseButtonRelease: self._released,
            QEvent.Type.Wheel: partial(follow_wheel, canvas),
            QEvent.Type.NativeGesture: partial(follow_native_gesture, canvas),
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
        self._hover(self._hovered)
        self.changed.emit()

    def choose_class(self, class_index: int) -> None:
        self._class_index = class_index
        if self.tool.gesture not in (AddOrPan, Spray):
            self.choose_tool(TOOLS[0])
        self.changed.emit()

    def set_snapping(self, on: bool) -> None:
        self.snapping = on
        self.changed.emit()

    def delete_annotation(self) -> None:
        """Delete the selected annotation, and end any drag that holds it."""
        self._finish()
        self.annotator.delete_picked()

    def escape(self) -> None:
        """Take back the gesture in progress, or else select nothing and put an annotating tool away."""
        if self._gesture or self._document.in_gesture:
            self._document.cancel_gesture()
            self._finish()
        elif self.tool in ANNOTATING_TOOLS:
            self.annotator.pick(None)
            self.choose_tool(TOOLS[0])
        elif self.annotator.picked:
            self.annotator.pick(None)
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

    def _double_clicked(self, event: QMouseEvent) -> None:
        held = self._grabbed(event.position())
        if isinstance(held, Handle) and held.kind == "notes" and event.button() == Button.LeftButton:
            self.annotator.write(self._document.scene.annotations.notes[held.number])
        else:
            self._pressed(event)

    def _grabbed(self, pos: QPointF) -> Handle | int | None:
        """Return the annotation or the point that a press would take hold of. Only a probe hides a point."""
        grabs = self.tool.grabs
        if not (grabs and self._canvas.plot_rect.contains(pos)):
            return None
        handle = self.annotator.handle_at(pos)
        handle = handle if handle and handle.kind in grabs else None
        point = self._canvas.point_at(pos) if "points" in grabs else None
        return handle if point is None or (handle and handle.kind == "probes") else point

    def _pressed(self, event: QMouseEvent) -> None:
        if self._gesture or not self._canvas.plot_rect.contains(event.position()):
            return
        self._canvas.setFocus()
        if self.annotator.typing:  # This click only ends the typing.
            return
        self.annotator.pick(None)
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
            self._document,
            self._canvas,
            event.position(),
            class_index,
            shift or control,
            self.snapping,
            self.annotator,
        )
        if event.button() != Button.LeftButton and (not right or self.tool in ANNOTATING_TOOLS):
            return Pan(press)
        index = self._grabbed(press.pos)
        if isinstance(index, Handle):
            return MoveAnnotation(press, index)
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

    def _hold(self) -> None:
        if self._gesture:
            self._act(self._gesture.hold)

    def _hover(self, pos: QPointF | None) -> None:
        canvas, gesture = self._canvas, self._gesture
        if pos is not None and not canvas.plot_rect.contains(pos):
            pos = None
        dragging = gesture is not None and gesture.dragging
        self._hovered, pointing = pos, self.tool is POINTER
        spot = pos - canvas.plot_rect.topLeft() if pointing and pos is not None else None
        if spot != self._spot:
            self._spot = spot
            canvas.show_pointer(spot=spot)
        readout = None if dragging or pointing or self.tool is PEN else pos
        if readout != self._readout:  # Each call repaints the canvas, which would slow a drag.
            self._readout = readout
            canvas.show_readout(readout)
        if self.tool.brush:
            canvas.show_brush(pos, BRUSH_PIXELS)
        if spot is not None:
            cursor = Cursor.BlankCursor
        elif gesture and dragging:
            cursor = gesture.cursor or Cursor.CrossCursor
        elif pos is None:
            cursor = Cursor.ArrowCursor
        else:
            cursor = Cursor.CrossCursor if self._grabbed(pos) is None else Cursor.OpenHandCursor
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
