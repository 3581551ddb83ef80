"""The pyqtgraph item that paints a drawing inside the canvas's axes."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from svmstudio.common.progress import Progress
from svmstudio.figure.canvas.arrows import Mark
from svmstudio.figure.canvas.backdrop import Backdrop, sampled
from svmstudio.figure.canvas.labelling import Labelling, lay_out
from svmstudio.figure.canvas.layers import Depth, paint_depth
from svmstudio.figure.canvas.notes import note_shape
from svmstudio.figure.canvas.point_layers import paint_points
from svmstudio.figure.canvas.pointer import Pointer
from svmstudio.figure.paint.drawing import Drawing, Paint
from svmstudio.figure.paint.pyqtgraph_private import export_recorder
from svmstudio.figure.paint.recording import PaintCall

STALE_OPACITY = 0.35
LEAST_EXPORT_DETAIL = 2.0


class Picture(pg.GraphicsObject):
    """This item paints in pixels, so that very large or small coordinates lose no precision."""

    held = False
    """While this is set, changes ask for no repaint."""

    def __init__(self, view: pg.ViewBox, drawing: Drawing) -> None:
        super().__init__()
        self.drawing = drawing
        self.backdrop: Backdrop | None = None
        self.overlays: dict[str, Paint] = {}
        self.pointer = Pointer()
        self.stale = False
        self._area = QRectF()
        self._laid_out: tuple[object, Labelling] = None, Labelling()
        self.setParentItem(view)
        self.setZValue(-1000)

    def change(self, **changes: object) -> None:
        self.drawing = replace(self.drawing, **changes)  # type: ignore[arg-type]
        if "frame" in changes:
            self.prepareGeometryChange()
            self._area = QRectF(0, 0, *self.drawing.frame.size)
        self.update()

    def update(self, *area: object) -> None:
        if not self.held:
            super().update(*area)

    def boundingRect(self) -> QRectF:
        return self._area

    def paint(self, painter: QPainter, *_: object) -> None:
        drawing = self.drawing
        painter.setClipRect(self._area, Qt.ClipOperation.IntersectClip)
        if recorder := export_recorder(self):
            recorder.add(_exported(replace(drawing, draft=False), tuple(self.overlays.values())))
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        overlays = [*self.overlays.values(), self.pointer.paint_halos]
        opacity = STALE_OPACITY if self.stale else 1
        _compose(painter, drawing, self._paint_backdrop, overlays, self.labelling, opacity)
        self.pointer.paint_tools(painter, drawing)

    @property
    def labelling(self) -> Labelling:
        """The labels on screen. They are kept while only the mouse moves."""
        drawing = self.drawing
        # A note changes its size when its formula has been typeset.
        rects = [note_shape(drawing, note).rect for note in drawing.scene.annotations.notes]
        if (inputs := (drawing, self.backdrop, rects)) != self._laid_out[0]:
            if self.backdrop:
                drawing = replace(
                    drawing, field=self.backdrop.drawing.field, votes=self.backdrop.drawing.votes
                )
            self._laid_out = inputs, lay_out(drawing)
        return self._laid_out[1]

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
    labelling: Labelling,
    solution_opacity: float = 1,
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
    _paint_marks(painter, labelling.pulls, solution_opacity)
    paint_points(painter, drawing)
    paint_depth(painter, drawing, Depth.MARKS)
    if drawing.crowded:
        paint_backdrop(painter, drawing, Depth.CURVES)
    _paint_marks(painter, labelling.of_solution, solution_opacity)
    _paint_marks(painter, labelling.of_scene, 1)
    _paint_border(painter, drawing)


def _paint_marks(painter: QPainter, marks: Sequence[Mark], opacity: float) -> None:
    painter.setOpacity(opacity)
    for mark in marks:
        mark(painter)
    painter.setOpacity(1)


def _exported(shown: Drawing, overlays: Sequence[Paint]) -> PaintCall:
    """Return a paint call that draws `shown` as vectors, sampling its field at the output's resolution."""

    def step(painter: QPainter, progress: Progress) -> None:
        nonlocal shown
        if not (shown.field or shown.votes):
            detail = max(LEAST_EXPORT_DETAIL, painter.transform().m11())
            shown = sampled(replace(shown, progress=progress), detail)
        drawing = replace(shown, vector=True, progress=progress)
        _compose(painter, drawing, paint_depth, overlays, lay_out(drawing))

    return step


def _paint_border(painter: QPainter, drawing: Drawing) -> None:
    """Draw the top and right edges, which have no axis."""
    width, height = drawing.frame.size
    line, colour = drawing.theme.hairline_width, QColor(drawing.theme.faint)
    painter.fillRect(QRectF(0, 0, width, line), colour)
    painter.fillRect(QRectF(width - line, 0, line, height), colour)
