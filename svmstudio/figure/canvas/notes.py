"""Draws the user's notes, arrows and pen strokes, and says which of them is under the mouse."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPainterPathStroker

from svmstudio.analysis.field.contours import Curves
from svmstudio.common.arrays import Floats
from svmstudio.figure.canvas.arrows import Arrow, Mark
from svmstudio.figure.canvas.label import paint_patch
from svmstudio.figure.canvas.measure_layers import segments_within
from svmstudio.figure.canvas.placer import Box, Placer
from svmstudio.figure.canvas.point_labels import marker_radii
from svmstudio.figure.canvas.probes import probe_glyph, probe_places
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.lettering import Lettering, wrapped
from svmstudio.figure.paint.pyqtgraph_private import polygon_through
from svmstudio.figure.paint.strokes import Line
from svmstudio.figure.paint.theme import Theme
from svmstudio.scene.annotations import Note

LINE_LENGTH, MOST_LINES = 15, 30
"""A note is wrapped at this multiple of the text's size."""


class Handle(NamedTuple):
    """An annotation, or a part of one, that the mouse can take hold of."""

    kind: Literal["probes", "notes", "strokes"]
    """The field of `Annotations` that holds it."""
    number: int
    part: Literal["whole", "place", "target"] = "whole"


@dataclass(frozen=True)
class NoteShape:
    lines: list[Lettering]
    rect: QRectF
    arrow: Arrow | None


def note_shape(drawing: Drawing, note: Note) -> NoteShape:
    theme, frame = drawing.theme, drawing.frame
    size = theme.text_size
    lines = wrapped(note.text, theme.font(size + 1), LINE_LENGTH * size, MOST_LINES) if note.text else []
    extent = np.array([max((line.width for line in lines), default=0), sum(line.height for line in lines)])
    ends = np.array([note.place, note.target or note.place], float)
    centre, room = frame.to_pixels(ends)[0], extent / 2 + size / 3
    if lines and frame.holds(centre[None])[0]:  # A narrower view or larger type must not cut the text short.
        centre = np.clip(centre, room, frame.size - room)
        ends[0] = frame.to_data(centre)
    rect = QRectF(*centre - extent / 2, *extent)
    if not note.arrow or not len(seen := segments_within(frame, ends[:1], ends[1:])):
        return NoteShape(lines, rect, None)
    tail, tip = frame.to_pixels(seen.points)
    length, point = np.hypot(*tip - tail), note.tied_to(drawing.scene.points)
    if not length:
        return NoteShape(lines, rect, None)
    # The arrow leaves from the edge of the text, and stops short of its point's marker.
    direction = (tip - tail) / length
    start = ((extent / 2 + size / 4) / np.maximum(np.abs(direction), 1e-9)).min() if lines else 0
    gap = 0 if point is None else marker_radii(drawing)[point] + 1
    line = Line(theme.ink, 0.85 * theme.line_width)
    arrow = Arrow(tail + start * direction, tip - gap * direction, line) if start + gap < length else None
    return NoteShape(lines, rect, arrow)


def pen_line(theme: Theme) -> Line:
    return Line(theme.accents[1], 1.2 * theme.boundary_width)


def annotation_marks(drawing: Drawing, placer: Placer) -> Iterator[Mark]:
    """Lay out the strokes and the notes where the user put them. Labels must keep clear of them.

    What is out of view is left out, because it could be read in the source of an exported SVG.
    """
    view = QRectF(0, 0, *drawing.frame.size)
    theme, annotations = drawing.theme, drawing.scene.annotations
    for stroke in annotations.strokes:
        # Labels ignore the pen, or they would jump away from a ring that is being drawn round them.
        pixels = drawing.frame.to_pixels(np.array(stroke, float))
        if drawing.frame.holds(pixels).any():
            yield partial(_paint_stroke, pixels, pen_line(theme))
    for note in annotations.notes:
        shape = note_shape(drawing, note)
        if shape.lines and shape.rect.intersects(view):
            box = Box(np.array(shape.rect.center().toTuple()), np.array(shape.rect.size().toTuple()))
            yield partial(_paint_text, shape, theme, placer.covers(box))
            placer.block_box(box)
        if arrow := shape.arrow:
            placer.block_curves(Curves.segments(arrow.tail[None], arrow.tip[None]))
            yield arrow


def _paint_stroke(pixels: Floats, line: Line, painter: QPainter) -> None:
    painter.setPen(line.pen())
    painter.drawPolyline(polygon_through(pixels))


def _paint_text(shape: NoteShape, theme: Theme, patched: bool, painter: QPainter) -> None:
    if patched:
        paint_patch(painter, theme, shape.rect)
    top = shape.rect.top()
    for line in shape.lines:
        line.paint_centred(painter, QPointF(shape.rect.center().x(), top + line.height / 2), theme.ink)
        top += line.height


def outlines(drawing: Drawing) -> Iterator[tuple[Handle, QPainterPath]]:
    """Give the area in which each handle can be grabbed, the topmost first."""
    annotations, frame, reach = drawing.scene.annotations, drawing.frame, drawing.theme.marker_radius
    stroker = QPainterPathStroker()
    stroker.setWidth(2 * reach)
    stroker.setCapStyle(Qt.PenCapStyle.RoundCap)

    def disc(centre: Floats, radius: float) -> QPainterPath:
        path = QPainterPath()
        path.addEllipse(QPointF(*centre), radius, radius)
        return path

    def band(pixels: Floats) -> QPainterPath:
        path = QPainterPath()
        path.addPolygon(polygon_through(pixels))
        return stroker.createStroke(path)

    for number, centre in reversed(list(enumerate(frame.to_pixels(probe_places(drawing))))):
        yield Handle("probes", number), disc(centre, 1.6 * probe_glyph(drawing.theme).radius)
    for number, note in reversed(list(enumerate(annotations.notes))):
        shape = note_shape(drawing, note)
        if shape.lines:
            path = QPainterPath()
            path.addRoundedRect(shape.rect.adjusted(-reach, -reach / 2, reach, reach / 2), reach, reach)
            yield Handle("notes", number, "place"), path
        if arrow := shape.arrow:
            neck = arrow.tip + (arrow.tail - arrow.tip) * min(reach / np.hypot(*arrow.tail - arrow.tip), 1)
            yield Handle("notes", number, "target"), disc(neck, 1.3 * reach)
            yield Handle("notes", number, "place"), disc(arrow.tail, 1.3 * reach)
            yield Handle("notes", number), band(np.array([arrow.tail, arrow.tip]))
        elif not shape.lines:  # An arrow that is too short to draw must still be within reach.
            yield Handle("notes", number, "place"), disc(np.array(shape.rect.center().toTuple()), reach)
    for number, stroke in reversed(list(enumerate(annotations.strokes))):
        yield Handle("strokes", number), band(frame.to_pixels(np.array(stroke, float)))


def handle_under(drawing: Drawing, pixel: QPointF) -> Handle | None:
    return next((handle for handle, outline in outlines(drawing) if outline.contains(pixel)), None)
