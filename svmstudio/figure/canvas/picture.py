"""The pyqtgraph item that paints a drawing inside the canvas's axes."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from svmstudio.common.progress import Progress
from svmstudio.figure.canvas.backdrop import Backdrop, sampled
from svmstudio.figure.canvas.layers import Depth, paint_depth
from svmstudio.figure.canvas.point_layers import paint_points
from svmstudio.figure.canvas.pointer import Pointer
from svmstudio.figure.paint.drawing import Drawing, Paint
from svmstudio.figure.paint.pyqtgraph_private import export_recorder
from svmstudio.figure.paint.recording import PaintCall

STALE_OPACITY = 0.35
LEAST_EXPORT_DETAIL = 2.0


class Picture(pg.GraphicsObject):
    """This item paints in pixels, so that very large or small coordinates lose no precision."""

    def __init__(self, view: pg.ViewBox, drawing: Drawing) -> None:
        super().__init__()
        self.drawing = drawing
        self.backdrop: Backdrop | None = None
        self.overlays: dict[str, Paint] = {}
        self.pointer = Pointer()
        self.stale = False
        self._area = QRectF()
        self.setParentItem(view)
        self.setZValue(-1000)

    def change(self, **changes: object) -> None:
        self.drawing = replace(self.drawing, **changes)  # type: ignore[arg-type]
        if "frame" in changes:
            self.prepareGeometryChange()
            self._area = QRectF(0, 0, *self.drawing.frame.size)
        self.update()

    def boundingRect(self) -> QRectF:
        return self._area

    def paint(self, painter: QPainter, *_: object) -> None:
        drawing = self.drawing
        painter.setClipRect(self._area, Qt.ClipOperation.IntersectClip)
        if recorder := export_recorder(self):
            recorder.add(_exported(drawing, tuple(self.overlays.values())))
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _compose(painter, drawing, self._paint_backdrop, [*self.overlays.values(), self.pointer.paint_halos])
        self.pointer.paint_tools(painter, drawing)

    def _paint_backdrop(self, painter: QPainter, drawing: Drawing, depth: Depth) -> None:
        if self.backdrop:
            painter.setOpacity(STALE_OPACITY if self.stale else 1)
            self.backdrop.paint(painter, drawing.frame, depth)
            painter.setOpacity(1)


def _compose(
    painter: QPainter,
    drawing: Drawing,
    paint_backdrop: Callable[[QPainter, Drawing, Depth], None],
    overlays: Sequence[Paint],
) -> None:
    """Paint all layers in order. The screen and exports both use this function."""
    paint_backdrop(painter, drawing, Depth.GROUND)
    paint_depth(painter, drawing, Depth.GUIDES)
    if not drawing.crowded:
        paint_backdrop(painter, drawing, Depth.CURVES)
    for overlay in overlays:
        painter.save()
        try:
            overlay(painter, drawing)
        finally:
            painter.restore()
    paint_points(painter, drawing)
    paint_depth(painter, drawing, Depth.MARKS)
    if drawing.crowded:
        paint_backdrop(painter, drawing, Depth.CURVES)
    _paint_border(painter, drawing)


def _exported(shown: Drawing, overlays: Sequence[Paint]) -> PaintCall:
    """Return a paint call that draws `shown` as vectors, sampling its field at the output's resolution."""

    def step(painter: QPainter, progress: Progress) -> None:
        nonlocal shown
        if not (shown.field or shown.votes):
            detail = max(LEAST_EXPORT_DETAIL, painter.transform().m11())
            shown = sampled(replace(shown, progress=progress), detail)
        _compose(painter, replace(shown, vector=True, progress=progress), paint_depth, overlays)

    return step


def _paint_border(painter: QPainter, drawing: Drawing) -> None:
    """Draw the top and right edges, which have no axis."""
    width, height = drawing.frame.size
    line, colour = drawing.theme.hairline_width, QColor(drawing.theme.faint)
    painter.fillRect(QRectF(0, 0, width, line), colour)
    painter.fillRect(QRectF(width - line, 0, line, height), colour)
