"""The layer that shows the slack, as a line from each point to its margin."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.analysis.field.contours import Curves
from svmstudio.common.arrays import Floats
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.frame import Frame
from svmstudio.figure.paint.strokes import Line, stroke
from svmstudio.figure.paint.theme import Theme


def slack_line(theme: Theme, class_index: int) -> Line:
    return Line(theme.class_inks[class_index], theme.line_width, opacity=0.6)


def paint_slack(painter: QPainter, drawing: Drawing) -> None:
    for side, segments in slack_segments(drawing):
        line = slack_line(drawing.theme, side)
        if drawing.draft:  # Qt has a quicker way for lines one pixel wide. They get the same amount of ink.
            line = replace(line, width=1, opacity=min(1, line.width * line.opacity))
        stroke(painter, drawing, segments, line)


def slack_segments(drawing: Drawing) -> Iterator[tuple[int, Curves]]:
    """For the class on each side, join its points that have slack to their margin."""
    description, frame = drawing.description, drawing.frame
    if description is None or drawing.field is None:
        return
    machine, rise, signs = description.subject, description.rise, description.signs
    for side, sign in zip(description.sides, (-1, 1), strict=True):
        short = (machine.slack > 0) & (signs == sign)
        starts = machine.points[short]
        if rise is not None:
            ends = starts + sign * machine.slack[short, None] * rise
        elif len(starts) and len(margin := drawing.field.curves(sign * description.edge)):
            from scipy.spatial import KDTree

            starts = starts[frame.holds(frame.to_pixels(starts))]
            ends = margin.points[KDTree(frame.to_pixels(margin.points)).query(frame.to_pixels(starts))[1]]
        else:
            continue
        yield side, segments_within(frame, starts, ends)


@np.errstate(all="ignore")
def segments_within(frame: Frame, starts: Floats, ends: Floats) -> Curves:
    """Clip the segments to the view. After zooming in, their ends can be too far away for Qt to draw."""
    steps, low = ends - starts, frame.centre - frame.extent / 2
    crossings = np.array([(low - starts) / steps, (low + frame.extent - starts) / steps])
    enter = np.fmax.reduce(crossings.min(axis=0), axis=1, initial=0)[:, None]
    leave = np.fmin.reduce(crossings.max(axis=0), axis=1, initial=1)[:, None]
    seen = (enter < leave).ravel()
    return Curves.segments((starts + enter * steps)[seen], (starts + leave * steps)[seen])
