"""Each gesture lives from a press to its release, and makes at most one undo step."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt

from svmstudio.app.document.document import NOTHING, Document
from svmstudio.app.stage.annotator import Annotator
from svmstudio.common.arrays import Floats
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.scene.edits import add_points, delete_points, move_points

DRAG_PIXELS = 4
BRUSH_PIXELS = 26
SPRAY_STRIDE_PIXELS = 8


@dataclass(frozen=True)
class Press:
    document: Document
    canvas: Canvas
    pos: QPointF
    class_index: int
    """The class that this press would add."""
    extending: bool
    """Whether a key is held that adds to the selection."""
    snapping: bool
    annotator: Annotator

    def placed(self, points: Floats) -> Floats:
        return snapped(points, self.canvas.grid_step) if self.snapping else points

    def inside(self, pos: QPointF) -> QPointF:
        """Return the nearest position in the plot. What is dropped outside it would be lost from sight."""
        area = self.canvas.plot_rect
        return QPointF(
            min(max(pos.x(), area.left()), area.right()), min(max(pos.y(), area.top()), area.bottom())
        )


def snapped(points: Floats, step: Floats) -> Floats:
    # Dividing by a whole number gives 0.3 where multiplying by 0.1 gives 0.30000000000000004.
    cells = np.round(points / step)
    return np.where(step < 1, cells / np.maximum(1, np.round(1 / step)), cells * step) + 0.0


class Gesture:
    """A click, unless the mouse travels far enough to make it a drag."""

    cursor: Qt.CursorShape | None = None

    def __init__(self, press: Press) -> None:
        self.press, self.document, self.canvas = press, press.document, press.canvas
        self.dragging = False
        self.pos = press.pos

    def move(self, pos: QPointF) -> None:
        self.dragging = self.dragging or (pos - self.press.pos).manhattanLength() >= DRAG_PIXELS
        if self.dragging:
            self.drag(pos)
            self.pos = pos

    def begin(self) -> None:
        """The button went down."""

    def drag(self, pos: QPointF) -> None:
        """The mouse went from `self.pos` to `pos`."""

    def hold(self) -> None:
        """Called at intervals while the button is down."""

    def click(self) -> None:
        """The button came up without a drag."""


class Pan(Gesture):
    cursor = Qt.CursorShape.ClosedHandCursor

    def drag(self, pos: QPointF) -> None:
        self.canvas.pan(pos.x() - self.pos.x(), pos.y() - self.pos.y())


class AddOrPan(Pan):
    def click(self) -> None:
        point = self.press.placed(self.canvas.to_data(self.press.pos))
        add = partial(add_points, points=point, class_index=self.press.class_index)
        self.document.edit("Add Point", add, selection=[len(self.document.scene)])


class Move(Gesture):
    """Selects the point under the mouse, and drags the selection with it."""

    cursor = Qt.CursorShape.ClosedHandCursor

    def __init__(self, press: Press, index: int) -> None:
        super().__init__(press)
        self._index = index
        self._was_selected = index in self.document.selection

    def begin(self) -> None:
        if not self._was_selected:
            self.document.select(
                np.append(self.document.selection if self.press.extending else NOTHING, self._index)
            )
        self._rows = self.document.selection
        points = self.document.scene.points
        self._offsets = points[self._rows] - points[self._index]
        self._grip = points[self._index] - self.canvas.to_data(self.press.pos)

    def drag(self, pos: QPointF) -> None:
        positions = (
            self.press.placed(self.canvas.to_data(self.press.inside(pos)) + self._grip) + self._offsets
        )
        label = "Move Point" if len(self._rows) == 1 else "Move Points"
        self.document.edit(label, partial(move_points, indices=self._rows, positions=positions))

    def click(self) -> None:
        if not self.press.extending:
            self.document.select([self._index])
        elif self._was_selected:
            self.document.select(self._rows[self._rows != self._index])


class BoxSelect(Gesture):
    def begin(self) -> None:
        self._kept = self.document.selection if self.press.extending else NOTHING
        self.document.select(self._kept)

    def drag(self, pos: QPointF) -> None:
        box = QRectF(self.press.pos, pos).normalized()
        self.canvas.show_rubber_band(box)
        self.document.select(np.append(self._kept, self.canvas.points_in(box)))


class Spray(Gesture):
    def begin(self) -> None:
        self._random = np.random.default_rng()
        self.hold()

    def drag(self, pos: QPointF) -> None:
        if (pos - self._last).manhattanLength() >= SPRAY_STRIDE_PIXELS:
            self._spray(pos)

    def hold(self) -> None:
        self._spray(self.pos)

    def _spray(self, pos: QPointF) -> None:
        self._last = pos
        if self.canvas.plot_rect.contains(pos):
            radius, angle = BRUSH_PIXELS * np.sqrt(self._random.random()), self._random.uniform(0, 2 * np.pi)
            point = self.canvas.to_data(pos + QPointF(radius * np.cos(angle), radius * np.sin(angle)))
            add = partial(add_points, points=self.press.placed(point), class_index=self.press.class_index)
            self.document.edit("Spray", add)


class Erase(Gesture):
    def begin(self) -> None:
        self.drag(self.pos)

    def drag(self, pos: QPointF) -> None:
        # Along the whole way, since a quick stroke jumps farther than the brush is wide.
        stroke = pos - self.pos
        shares = np.linspace(1, 0, 1 + int(2 * stroke.manhattanLength() / BRUSH_PIXELS), endpoint=False)
        stops = [self.pos + stroke * share for share in shares.tolist()]
        hits = [
            self.canvas.points_near(stop, BRUSH_PIXELS)
            for stop in stops
            if self.canvas.plot_rect.contains(stop)
        ]
        if len(rows := np.concatenate([NOTHING, *hits])):
            self.document.edit("Erase", partial(delete_points, indices=rows))
