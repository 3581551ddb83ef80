"""The boundaries of earlier machines, each with its label."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from svmstudio.analysis.field.contours import Curves
from svmstudio.analysis.field.sampling import sample_field
from svmstudio.analysis.field.vote import sample_vote
from svmstudio.common.arrays import Floats
from svmstudio.common.progress import Progress
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.frame import Frame
from svmstudio.figure.paint.strokes import Line, elided, paint_tag, stroke, tag_rect
from svmstudio.machines import Description

MOST_GHOSTS = 6
PLACES_TRIED, POINTS_AVOIDED = 40, 500


@dataclass(frozen=True, eq=False)
class Ghost:
    description: Description
    label: str
    curves: Curves | None = None
    frame: Frame | None = None
    """The view for which `curves` were traced."""

    def traced(self, frame: Frame, progress: Progress) -> "Ghost":
        if frame == self.frame:
            return self
        machine = self.description.subject
        if not self.description.has_one_f:
            curves = sample_vote(machine, frame.bounds, frame.size, progress).borders
        else:
            curves = sample_field(machine, frame.bounds, frame.size, progress=progress).curves(0)
        return replace(self, curves=curves, frame=frame)


def paint_ghosts(ghosts: Sequence[Ghost], painter: QPainter, drawing: Drawing) -> None:
    theme, frame = drawing.theme, drawing.frame
    colours, font = (*theme.accents, theme.muted), theme.font(bold=True)
    tags: list[tuple[QRectF, str, str]] = []
    for index, ghost in enumerate(ghosts):
        # An export has a view of its own, and runs on a worker.
        curves = (ghost.traced(frame, drawing.progress) if drawing.vector else ghost).curves
        if curves is None:
            continue
        colour, text = colours[index % len(colours)], elided(ghost.label, font, 0.6 * frame.width)
        weight = 0.75 if index < len(colours) else 0.4
        stroke(painter, drawing, curves, Line(colour, weight * theme.boundary_width))
        pixels = frame.to_pixels(curves.points)
        if len(pixels := pixels[frame.holds(pixels)]):
            rect = _tag_place(drawing, pixels, tag_rect(text, font, QPointF()), [tag[0] for tag in tags])
            tags.append((rect, text, colour))
    for rect, text, colour in tags:
        paint_tag(painter, theme, rect, text, font, colour)


def _tag_place(drawing: Drawing, curve: Floats, rect: QRectF, taken: list[QRectF]) -> QRectF:
    """Find a place on the curve away from tags and points. Prefer a low one, as margin labels sit high."""
    half = np.array([rect.width(), rect.height()]) / 2
    wanted = curve[:: 1 + len(curve) // PLACES_TRIED]
    places = np.maximum(half + 4, np.minimum(wanted, drawing.frame.size - half - 4))
    points = drawing.pixels[:: 1 + len(drawing.pixels) // POINTS_AVOIDED]
    covered = (np.abs(points - places[:, None]) < half + 1.5 * drawing.theme.marker_radius).all(axis=2)
    distance = np.hypot(*(places - wanted).T) / half[0]
    cost = covered.sum(axis=1) + distance - 0.5 * places[:, 1] / drawing.frame.height
    for other in taken:
        reach = half + np.array([other.width(), other.height()]) / 2 + 2
        cost += POINTS_AVOIDED * (np.abs(places - other.center().toTuple()) < reach).all(axis=1)
    return rect.translated(*places[cost.argmin()])
