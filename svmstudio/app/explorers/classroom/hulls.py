"""The convex hulls: the hard margin is half the shortest segment between them, unless they overlap."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPainterPath

from svmstudio.analysis.classroom.hulls import Hulls, hulls_of
from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Job
from svmstudio.app.explorers.classroom.straight import StraightExplorer, paint_line, paint_segments, unscaled
from svmstudio.app.explorers.kernel_lab.surfaces import Keys
from svmstudio.common.arrays import Floats
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress
from svmstudio.common.wording import number
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.canvas.measure_layers import segments_within
from svmstudio.figure.charts.chart import Chart
from svmstudio.figure.charts.marks import (
    Band,
    Curve,
    Dots,
    Mark,
    Rule,
    Stroked,
    colour_in,
    paint_label,
    patch,
)
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.legend import Key
from svmstudio.figure.paint.markers import Glyph, stamp
from svmstudio.figure.paint.strokes import Line, stroke
from svmstudio.figure.paint.theme import tint
from svmstudio.machines import Model
from svmstudio.scene import Scene

SEGMENT = Stroked(colour="purple", label="shortest segment", weight=1.4)
BISECTOR = Stroked(colour="purple", label="its bisector", weight=0.6, dashed=True)
RIM = Stroked(colour="purple", weight=0.8)
HULL_OPACITY, OVERLAP_OPACITY = 0.2, 0.45
DEGREES = {float(angle): f"{angle}°".replace("-", "−") for angle in range(-180, 181, 90)}


@dataclass(frozen=True, eq=False)
class Found:
    scene: Scene
    present: tuple[int, int]
    """The indices of the negative and the positive class."""
    hulls: Hulls
    angles: Floats
    gaps: Floats


def _as_read(scene: Scene) -> Model:
    return scene.machine.as_read(scene.model)


def _find(scene: Scene, progress: Progress) -> Found:
    present = np.flatnonzero(scene.class_sizes).tolist()
    labels = np.where(scene.classes == present[-1], 1.0, -1.0)
    hulls, angles = hulls_of(scene.model.scaled(scene.points), labels), np.linspace(-180, 180, 361)
    if hulls.segment is not None:
        across, up = hulls.segment[1] - hulls.segment[0]
        angles = np.union1d(angles, np.degrees(np.arctan2(up, across)))
    return Found(scene, (present[0], present[1]), hulls, angles, hulls.gaps(np.radians(angles)))


class HullsExplorer(StraightExplorer):
    needs_linear = "The hulls on the canvas decide the margin only for the linear kernel."
    summary_lines = 5

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.chart = self.add_plot(Chart("The gap in each direction"))

    def legend(self) -> Keys:
        if self.result and self.result.hulls.segment is None:
            return lambda theme: [Key("overlap", patch(colour_in(theme, RIM.colour), OVERLAP_OPACITY))]
        return lambda theme: SEGMENT.keys(theme) + BISECTOR.keys(theme)

    def job(self, scene: Scene) -> Job:
        if not _as_read(scene).offset:
            raise Refusal("The hulls decide the margin only with an offset b.")
        return partial(_find, scene)

    def present(self, result: Found) -> None:
        hulls, angles, gaps = result.hulls, result.angles, result.gaps
        marks: list[Mark] = [
            Band(angles, 0, gaps.clip(0), "green", "directions that separate"),
            Rule(y=0, colour="muted", weight=0.4),
            Curve(angles, gaps),
        ]
        if hulls.segment is None:
            lesson = "The hulls meet, so no line separates the classes and no hard margin exists."
            summary = (
                "A shared place is an average of positive points, and also of negative ones: "
                "a linear f would be both above and below 0 there. In every direction the gap is at most 0."
            )
        else:
            marks.append(Dots([angles[gaps.argmax()]], [hulls.distance], SEGMENT.colour, SEGMENT.label, 1.1))
            lesson = (
                f"The shortest segment has length {number(hulls.distance)}.\n"
                f"The hard margin is half of it: {number(hulls.distance / 2)}."
            )
            summary = (
                "The plot shows the gap between the classes for each direction of w. "
                "The gap is widest when w points along the shortest segment, and then it equals that length."
            )
            if not _as_read(result.scene).hard_margin:
                summary += " This machine's margin is soft, so its boundary can differ."
        if result.scene.model.scaling:
            summary += " Lengths are in standardized units."
        self.lesson.show_text(lesson)
        self.summary.show_text(summary)
        across = AxisScale("direction of w", -180, 180, labels=DEGREES)
        # Facing the wrong way, the gap is the whole spread of the points, which would dwarf the peak.
        lowest = max(gaps.min(), gaps.max() - max(4 * abs(gaps.max()), 0.25 * np.ptp(gaps)))
        self.chart.show_marks(
            across, AxisScale.around("gap between the classes", lowest, gaps.max(), 0), marks, lesson
        )
        self.set_overlay(partial(_paint, result))


def _paint(found: Found, painter: QPainter, drawing: Drawing) -> None:
    hulls, theme, placed = found.hulls, drawing.theme, partial(unscaled, found.scene.model)
    for index, hull in zip(found.present, (hulls.negative, hulls.positive), strict=True):
        rim = Line(theme.class_inks[index], theme.line_width)
        _paint_polygon(painter, drawing, placed(hull), rim, HULL_OPACITY)
    dot = Glyph("circle", 0.8 * theme.marker_radius, colour_in(theme, SEGMENT.colour))
    if hulls.segment is None:
        _paint_polygon(painter, drawing, placed(hulls.overlap), RIM.line(theme), OVERLAP_OPACITY)
        if (
            len(corners := drawing.frame.to_pixels(placed(hulls.overlap)))
            and np.ptp(corners, axis=0).max() < 1
        ):
            stamp(painter, drawing, corners[:1], (dot,))
        return
    ends, middle = placed(hulls.segment), hulls.segment.mean(axis=0)
    across = (hulls.segment[1] - hulls.segment[0])[::-1] * (1, -1)
    bisector = placed(np.array([middle, middle + across]))
    paint_line(painter, drawing, bisector, BISECTOR)
    paint_segments(painter, drawing, ends[:1], ends[1:], SEGMENT)
    stamp(painter, drawing, drawing.frame.to_pixels(ends), (dot,))
    if drawing.frame.holds(centre := drawing.frame.to_pixels(bisector[:1]))[0]:
        aside = (bisector[1] - bisector[0]) / drawing.frame.pixel_size * (1, -1)
        place = centre[0] + 2.6 * theme.text_size * aside / np.hypot(*aside)
        paint_label(painter, drawing, place, number(hulls.distance), SEGMENT.colour)


def _paint_polygon(painter: QPainter, drawing: Drawing, corners: Floats, rim: Line, opacity: float) -> None:
    path = QPainterPath()
    path.addPolygon([QPointF(x, y) for x, y in drawing.frame.to_pixels(corners).tolist()])
    if drawing.vector:  # A file must not keep the corners that are out of view.
        view = QPainterPath()
        view.addRect(0, 0, *drawing.frame.size)
        path = path.intersected(view)
    painter.fillPath(path, tint(rim.colour, opacity))
    stroke(painter, drawing, segments_within(drawing.frame, corners, np.roll(corners, -1, axis=0)), rim)
