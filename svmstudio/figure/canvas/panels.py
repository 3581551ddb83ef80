"""Canvases side by side, under one title and legend. They share a view, and each has a heading."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QMargins, QRect, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from svmstudio.common.arrays import Floats
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.canvas.panel_headings import Heading, ReasonNote, heading_height, headings
from svmstudio.figure.canvas.picture import STALE_OPACITY
from svmstudio.figure.paint.frame import spare_room, within_limits
from svmstudio.figure.paint.plot import EDGE, Plot
from svmstudio.figure.paint.theme import Theme, tint
from svmstudio.scene import Bounds, Scene

TALLEST = 1.35
"""A panel is at most this many times as high as it is wide."""

SpareRoom = Callable[[tuple[float, float]], Floats]
"""How much of a plane's width and height is not needed."""


@dataclass(frozen=True)
class Cell:
    heading: QRect
    canvas: QRect
    """It has the axes, so it is larger on the grid's outer edges."""
    plane: QRect


class Masthead(Plot):
    """A plot that shows only its title and its legend."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("Legend")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for side in ("left", "bottom"):
            self.plotItem.hideAxis(side)

    def height_at(self, width: int) -> int:
        self.plotItem.resize(width, self.plotItem.size().height())
        return round(self.plotItem.layout.getContentsMargins()[1])


class PanelGrid(QWidget):
    """It holds `canvas` alone, or in the chosen panel's place among the others.

    So whatever works with the one canvas, such as a mouse tool or an explorer, works with the chosen panel.
    """

    panel_added = Signal(Canvas)
    heading_clicked = Signal(int)
    arranged = Signal()

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self.canvas = canvas
        self.others: list[Canvas] = []
        """A canvas for each panel, and any that are left over. The chosen panel's lies under `canvas`."""
        self.settings: tuple[str, ...] = ()
        """What sets each panel apart. There are none while the canvas is alone."""
        self.chosen, self.columns = 0, 1
        self.cells: list[Cell] = []
        self.headings: list[Heading] = []
        self._notes: dict[Canvas, ReasonNote] = {}
        self.is_current: Callable[[], bool] = lambda: True
        """Whether every panel and pinned boundary is up to date."""
        self._masthead: Masthead | None = None
        self._stale: frozenset[int] = frozenset()
        self._sources: tuple = ()
        """What the headings were made from."""
        self._exact = False
        self._later = QTimer(self, singleShot=True, interval=0)
        self._later.timeout.connect(self._arrange)
        canvas.setParent(self)
        canvas.view_changed.connect(self.share_view)
        canvas.legend_changed.connect(self._arrange_later)

    @property
    def canvases(self) -> list[Canvas]:
        """The canvas that shows each panel."""
        panels = enumerate(self.others[: len(self.settings)])
        return [self.canvas if index == self.chosen else other for index, other in panels]

    @property
    def masthead(self) -> Masthead:
        self._masthead = self._masthead or Masthead(self)
        return self._masthead

    def split_for(self, scene: Scene) -> None:
        """Make room for the panels of `scene`, or for the canvas alone."""
        panels, models = scene.panels, scene.panel_models
        before = len(self.settings), self.chosen, self.columns
        self.settings = tuple(map(panels.heading, models)) if panels else ()
        self.chosen, self.columns = (panels.chosen, panels.columns) if panels and models else (0, 1)
        if before == (len(models), self.chosen, self.columns):
            return
        while len(self.others) < len(models):
            self._add_panel()
        for index, other in enumerate(self.others):
            other.set_outer_sides(self._outer_sides(index))
            other.setVisible(index < len(models))
        self.masthead.setVisible(bool(models))
        self.canvas.set_outer_sides(self._outer_sides(self.chosen) if models else None)
        self.canvas.raise_()
        self._arrange()

    def show_headings(self, stale: frozenset[int] | None = None) -> None:
        """Read the key numbers from the canvases again. Those of the `stale` panels are dimmed."""
        stale = self._stale if stale is None else stale
        drawings = [canvas.drawing for canvas in self.canvases]
        read = [(each.description, each.loo if "loo" in each.layers else None) for each in drawings]
        if (sources := (read, self.settings, self.cells, self.canvas.theme, stale)) == self._sources:
            return
        before, flipped = dict(enumerate(self.headings)), stale ^ self._stale
        self._sources, self._stale = sources, stale
        self.headings = self.headings_for(self.cells, self.canvas.theme) if self.cells else []
        for index, (cell, heading) in enumerate(zip(self.cells, self.headings, strict=True)):
            if heading != before.get(index) or index in flipped:
                self.update(cell.heading)
        self.setAccessibleDescription("; ".join(f"{each.setting}: {each.numbers}" for each in self.headings))

    def headings_for(self, cells: Sequence[Cell], theme: Theme) -> list[Heading]:
        drawings = [canvas.drawing for canvas in self.canvases]
        return headings(self.settings, drawings, theme, cells[0].heading.width())

    def show_reason(self, canvas: Canvas, reason: str) -> None:
        """Say on a panel why it has no solution. An empty `reason` takes that away."""
        if reason != self.reason(canvas):
            self._notes[canvas] = self._notes.get(canvas) or ReasonNote(canvas)
            self._notes[canvas].show_reason(reason)

    def reason(self, canvas: Canvas) -> str:
        return self._notes[canvas].reason if canvas in self._notes else ""

    def fill_masthead(self, heading: str, legend: bool, drawn_only: bool = False) -> None:
        """The legend lists what any panel draws. On screen it also keeps room for what none draws yet."""
        listed = [key for canvas in (self.canvas, *self.canvases) for key in canvas.keys]
        keys = {key.text: key for key in listed} | {key.text: key for key in listed if key.drawn}
        self.masthead.set_heading(heading)
        self.masthead.set_legend([key for key in keys.values() if key.drawn or not drawn_only], legend)

    def lay_out(self, size: QSize, spare: SpareRoom | None = None) -> tuple[QRect, list[Cell]]:
        """The places of the masthead and of the panels in an area of `size`, centred in it."""
        canvases, columns = self.canvases, self.columns
        top, above = self.masthead.height_at(size.width()), heading_height(self.canvas.theme)
        margins, rows = [_margins(canvas) for canvas in canvases], -(-len(canvases) // columns)
        first_row, first_column = margins[:columns], margins[::columns]
        width = max(1, (size.width() - sum(each.left() + each.right() for each in first_row)) // columns)
        free = size.height() - top - sum(above + each.top() + each.bottom() for each in first_column)
        height = max(1, min(free // rows, round(TALLEST * width)))
        narrower, lower = map(int, spare((width, height))) if spare else (0, 0)
        width, height = width - narrower, height - lower
        start, cells = max(0, free - rows * height) // 2, []
        for index, margin in enumerate(margins):
            row, column = divmod(index, columns)
            x = columns * narrower // 2 + sum(
                each.left() + width + each.right() for each in first_row[:column]
            )
            y = start + top + sum(above + each.top() + height + each.bottom() for each in first_column[:row])
            plane = QRect(x + margin.left(), y + above + margin.top(), width, height)
            cells.append(Cell(QRect(plane.left(), y, width, above), plane + margin, plane))
        return QRect(0, start, size.width(), top), cells

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for index, cell in enumerate(self.cells):
            if cell.heading.contains(event.position().toPoint()):
                self.heading_clicked.emit(index)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.cells:
            return
        theme = self.canvas.theme
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), tint(theme.paper, 1))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, (cell, heading) in enumerate(zip(self.cells, self.headings, strict=True)):
                if not event.region().intersects(cell.heading):
                    continue
                if index == self.chosen:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(tint(theme.selection, 0.25))
                    painter.drawRoundedRect(cell.heading, 5, 5)
                opacity = STALE_OPACITY if index in self._stale else 1
                heading.paint(painter, QRectF(cell.heading), theme, opacity)

    def _add_panel(self) -> None:
        other = Canvas(self)
        other.setAccessibleName(f"Panel {len(self.others) + 1}")
        other.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        other.legend_changed.connect(self._arrange_later)
        self.others.append(other)
        self.panel_added.emit(other)

    def _outer_sides(self, index: int) -> frozenset[str]:
        outer = {"left": index % self.columns == 0, "bottom": index + self.columns >= len(self.settings)}
        return frozenset(side for side, on_edge in outer.items() if on_edge)

    def _arrange_later(self) -> None:
        if self.settings:
            self._later.start()

    def _arrange(self) -> None:
        self.cells = []
        if self.settings:
            self.fill_masthead(self.canvas.heading, self.canvas.legend_shown)
            scene, view = self.canvas.drawing.scene, self.canvas.bounds
            self._exact = at_limits(scene, view)
            spare = (
                partial(spare_room, view, scaling=scene.model.scaling, exact=True) if self._exact else None
            )
            top, self.cells = self.lay_out(self.size(), spare)
            self.masthead.setGeometry(top)
            for other, cell in zip(self.others, self.cells, strict=False):
                other.setGeometry(cell.canvas)
        self.canvas.setGeometry(self.cells[self.chosen].canvas if self.cells else self.rect())
        self.share_view()
        for canvas in self.canvases:  # An axis that is resized twice before a paint keeps stale pixels.
            canvas.viewport().update()
            for item in canvas.scene().items():
                item.update()
        self.show_headings()
        self.update()
        self.arranged.emit()

    def share_view(self) -> None:
        for other in self.others[: len(self.settings)]:
            other.set_view(self.canvas.bounds)
        if self._exact != at_limits(self.canvas.drawing.scene, self.canvas.bounds):
            self._arrange_later()


def at_limits(scene: Scene, view: Bounds) -> bool:
    """Whether `view` has the scene's exact axis limits, which give each plane its shape."""
    return any(scene.style.limits) and view == within_limits(view, scene.style.limits)


def _margins(canvas: Canvas) -> QMargins:
    """The room that a panel needs around its plane."""
    left, bottom = canvas.getAxis("left").maximumWidth(), canvas.getAxis("bottom").maximumHeight()
    return QMargins(EDGE + round(left), EDGE, canvas.theme.text_size, EDGE + round(bottom))
