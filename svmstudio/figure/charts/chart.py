"""A plot of marks against two scales, which reports the mouse in the scales' units."""

from collections.abc import Sequence
from dataclasses import replace

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHideEvent, QMouseEvent, QPainter

from svmstudio.common.progress import Progress
from svmstudio.figure.charts.colour_bar import ColourBar
from svmstudio.figure.charts.heat_map import Cells
from svmstudio.figure.charts.marks import ChartArea, Mark
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.frame import Frame
from svmstudio.figure.paint.plot import EDGE, Plot
from svmstudio.figure.paint.pyqtgraph_private import export_recorder
from svmstudio.scene import Bounds, Scene

NO_POINTS = Scene()


class _Marks(pg.GraphicsObject):
    def __init__(self, view: pg.ViewBox, depth: int) -> None:
        super().__init__()
        self.marks: Sequence[Mark] = ()
        self._area: ChartArea | None = None
        self.setParentItem(view)
        self.setZValue(depth)

    def lay_out(self, area: ChartArea) -> None:
        self.prepareGeometryChange()
        self._area = area
        self.update()

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, *self._area.drawing.frame.size) if self._area else QRectF()

    def paint(self, painter: QPainter, *_: object) -> None:
        if (area := self._area) is None:
            return
        marks = self.marks

        def exported(painter: QPainter, progress: Progress) -> None:
            drawing = replace(area.drawing, vector=True, progress=progress)
            _paint(painter, replace(area, drawing=drawing), marks)

        painter.setClipRect(self.boundingRect(), Qt.ClipOperation.IntersectClip)
        if recorder := export_recorder(self):
            recorder.add(exported)
        else:
            _paint(painter, area, marks)


def _paint(painter: QPainter, area: ChartArea, marks: Sequence[Mark]) -> None:
    for mark in marks:
        painter.save()
        try:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            mark.paint(painter, area)
        finally:
            painter.restore()


class Chart(Plot):
    pressed = Signal()
    dragged = Signal(float, float)
    """Gives the mouse's position, clamped to the scales, from the press until the release."""
    released = Signal()
    hovered = Signal(object)
    """Gives the (x, y) under the mouse, or None once the mouse has left."""

    colour_bar: ColourBar | None = None
    """It is made when the chart first shows cells."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.title = title
        self.across = self.up = AxisScale("", 0, 1)
        self._caption, self._dragging = "", False
        self._box = self.plotItem.getViewBox()
        self._marks, self._highlights = _Marks(self._box, -2), _Marks(self._box, -1)
        # The cache lets a cursor move without repainting hundreds of curves.
        self._marks.setCacheMode(self._marks.CacheMode.DeviceCoordinateCache)
        self.setInteractive(False)
        self.setAccessibleName(title)
        self.setMinimumHeight(110)
        self._box.disableAutoRange()
        self._box.sigResized.connect(self._reframe)
        self._reframe()

    def show_marks(self, across: AxisScale, up: AxisScale, marks: Sequence[Mark], caption: str = "") -> None:
        self._marks.marks, self._caption = tuple(marks), caption
        self.set_axis_names(across.name, up.name)
        if (across, up) != (self.across, self.up):  # Setting a range repaints its axis, which is slow.
            self.across, self.up = across, up
            self._box.setRange(xRange=across.ends, yRange=up.ends, padding=0)
            for axis, scale in zip(self._axes.values(), (across, up), strict=True):
                axis.ticker = scale.ticks
                axis.setRange(*scale.ends)
        self.restyle()

    def highlight(self, *marks: Mark) -> None:
        """Show `marks`, such as a cursor, over the others. They are quick to change, and have no legend."""
        self._highlights.marks = marks
        self._highlights.update()

    def to_pixels(self, x: float, y: float) -> QPointF:
        return QPointF(*self._area.pixels(x, y)[0]) + self._box.pos()

    def restyle(self) -> None:
        self.set_legend([key for mark in self._marks.marks for key in mark.keys(self.theme)])
        cells = next((mark for mark in self._marks.marks if isinstance(mark, Cells) and mark.describe), None)
        if cells or self.colour_bar:
            self.colour_bar = self.colour_bar or ColourBar(self.plotItem, self.theme)
            room = self.colour_bar.room
            self.colour_bar.describe(cells, self.theme)
            if room != self.colour_bar.room:
                self._arrange()
        self._reframe()

    def caption(self, errors: Sequence[str] = ()) -> str:
        return self._caption

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._holds(event):
            self._dragging = True
            self.pressed.emit()
            self.dragged.emit(*self._values(event))

    mouseDoubleClickEvent = mousePressEvent

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragging:
            self.dragged.emit(*self._values(event))
        self.hovered.emit(self._values(event) if self._holds(event) else None)

    def mouseReleaseEvent(self, event: QMouseEvent | QHideEvent) -> None:
        if self._dragging:
            self._dragging = False
            self.released.emit()

    hideEvent = mouseReleaseEvent

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered.emit(None)

    def _holds(self, event: QMouseEvent) -> bool:
        return QRectF(self._box.pos(), self._box.size()).contains(event.position())

    def _values(self, event: QMouseEvent) -> tuple[float, float]:
        x, y = self._area.drawing.frame.to_data((event.position() - self._box.pos()).toTuple())
        return self.across.value_at(x), self.up.value_at(y)

    def _arrange(self) -> None:
        super()._arrange()
        layout = self.plotItem.layout
        left, top, _, bottom = layout.getContentsMargins()
        if self.colour_bar and self.colour_bar.room:
            layout.setContentsMargins(left, top, EDGE + self.colour_bar.room, bottom)
        layout.activate()
        self._place_colour_bar()

    def _place_colour_bar(self) -> None:
        if self.colour_bar:
            self.colour_bar.stand_beside(self._box.geometry())

    def _reframe(self) -> None:
        width, height = (max(1.0, side) for side in self._box.size().toTuple())
        frame = Frame(Bounds(*self.across.ends, *self.up.ends), width, height)
        self._area = ChartArea(Drawing(frame, self.theme, frozenset(), NO_POINTS), self.across, self.up)
        for item in (self._marks, self._highlights):
            item.lay_out(self._area)
        self._place_colour_bar()


class SquareChart(Chart):
    """A chart whose area is square, such as that of a matrix."""

    longest_tick_label = "Xxxxx…"

    def _arrange(self) -> None:
        super()._arrange()
        layout, size = self.plotItem.layout, self.plotItem.getViewBox().size()
        left, top, right, bottom = layout.getContentsMargins()
        across, down = max(0, size.width() - size.height()), max(0, size.height() - size.width())
        layout.setContentsMargins(left + across / 2, top, right + across / 2, bottom + down)
        layout.activate()
        self._place_colour_bar()
