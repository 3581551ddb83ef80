"""A pointer for the keyboard. It sends the canvas mouse events, so every tool works without a mouse."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from svmstudio.app.document.document import Document
from svmstudio.app.stage.tools import ARROWS, Button, Modifier
from svmstudio.app.widgets.actions import Action, Entry
from svmstudio.common.wording import number
from svmstudio.figure.canvas.canvas import Canvas

STEP_PIXELS, LONG_STEP = 8, 6
"""A step is shorter than a marker's reach, so that every point can be hit."""
BUTTON_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)
TABBING = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
HELP = "Arrows move the crosshair or the selected points, Enter clicks, and N selects the next point."


class Crosshair(QObject):
    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._document, self._canvas = document, canvas
        self.position: QPointF | None = None
        """The position in the viewport's pixels. It is kept while the crosshair is hidden."""
        self._shown = self._pressed = False
        self._count = 0
        """The number of points when the button went down."""
        canvas.installEventFilter(self)
        canvas.setAccessibleDescription(HELP)

    def entries(self) -> Iterator[Entry]:
        action = partial(Action, menu="Edit", section=2, enabled=lambda: len(self._document.scene) > 0)
        yield action("next_point", text="Select Ne&xt Point", run=partial(self.select_next, 1), shortcut="N")
        run = partial(self.select_next, -1)
        yield action("previous_point", text="Select Pre&vious Point", run=run, shortcut="Shift+N")

    def select_next(self, step: int) -> None:
        """Select one point, bring it into view, and describe it for screen readers."""
        scene, selection, canvas = self._document.scene, self._document.selection, self._canvas
        index = (int(selection[-1]) + step if len(selection) else min(step, 0)) % len(scene)
        self._document.select([index])
        place = QPointF(*canvas.to_pixels(scene.points[index])[0])
        if not canvas.plot_rect.contains(place):
            canvas.pan(*(canvas.plot_rect.center() - place).toTuple())
        canvas.setFocus()
        self._hide()
        x, y = map(number, scene.points[index])
        name = scene.class_names[scene.classes[index]]
        canvas.setAccessibleDescription(
            f"Point {index + 1} of {len(scene)}, class {name}, at {x}, {y}. {HELP}"
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QKeyEvent) and kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            return self._key(event, down=kind == QEvent.Type.KeyPress)
        if isinstance(event, QFocusEvent) and event.gotFocus() and event.reason() in TABBING:
            self._move(QPointF())
        elif kind == QEvent.Type.FocusOut:
            self._release()
            self._hide()
        elif kind == QEvent.Type.MouseButtonPress and event.spontaneous():
            self._hide()
        return False

    def _key(self, event: QKeyEvent, down: bool) -> bool:
        held = event.modifiers()
        if event.key() in BUTTON_KEYS:
            if event.isAutoRepeat():
                pass
            elif not down:
                self._release()
            elif not self._shown:  # A stray key must not add a point where nobody is looking.
                self._move(QPointF())
            elif not self._pressed:
                self._pressed, self._count = True, len(self._document.scene)
                self._send(QEvent.Type.MouseButtonPress, Button.LeftButton, held)
            return True
        if event.key() not in ARROWS:
            return False
        aiming = self._pressed or held & Modifier.ControlModifier or not len(self._document.selection)
        if down and (aiming or held & Modifier.AltModifier):
            right, up = ARROWS[Qt.Key(event.key())]
            step = QPointF(right, -up) * STEP_PIXELS * (LONG_STEP if held & Modifier.ShiftModifier else 1)
            if held & Modifier.AltModifier:
                self._canvas.pan(*(step * -LONG_STEP).toTuple())
            else:
                self._move(step)
            return True
        if down:
            self._hide()  # The arrows are about to nudge the selection.
        return False

    def _move(self, step: QPointF) -> None:
        area = self._canvas.plot_rect.adjusted(STEP_PIXELS, STEP_PIXELS, -STEP_PIXELS, -STEP_PIXELS)
        wanted = (area.center() if self.position is None else self.position) + step
        self.position = QPointF(
            min(max(wanted.x(), area.left()), area.right()), min(max(wanted.y(), area.top()), area.bottom())
        )
        if not self._shown:
            self._shown = True
            self._canvas.viewport().installEventFilter(
                self
            )  # The newest filter runs before those of the tools.
        self._canvas.show_crosshair(self.position)
        self._send(QEvent.Type.MouseMove, Button.NoButton)

    def _release(self) -> None:
        if self._pressed:
            self._pressed = False
            self._send(QEvent.Type.MouseButtonRelease, Button.LeftButton)
            if len(self._document.scene) > self._count:  # The arrows should not move the new point.
                self._document.select([])

    def _hide(self) -> None:
        if self._shown:
            self._shown = False
            self._canvas.viewport().removeEventFilter(self)
            self._canvas.show_crosshair(None)
            self._canvas.show_readout(None)

    def _send(
        self, kind: QEvent.Type, button: Qt.MouseButton, held: Qt.KeyboardModifier = Modifier.NoModifier
    ) -> None:
        assert self.position is not None
        surface, buttons = self._canvas.viewport(), Button.LeftButton if self._pressed else Button.NoButton
        event = QMouseEvent(kind, self.position, surface.mapToGlobal(self.position), button, buttons, held)
        QApplication.sendEvent(surface, event)
