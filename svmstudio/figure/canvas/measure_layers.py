"""The layers that measure: slack, w and the margin's width."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from svmstudio.analysis.field.contours import Curves
from svmstudio.common.arrays import Floats
from svmstudio.common.wording import styled
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.frame import Frame
from svmstudio.figure.paint.strokes import Line, paint_tag, stroke, tag_rect
from svmstudio.figure.paint.theme import Theme

# These are fractions of the visible boundary's length, with the best first.
W_PLACES, WIDTH_PLACES = (0.3, 0.36, 0.24, 0.42), (0.7, 0.8, 0.6, 0.88, 0.5)


def slack_line(theme: Theme, class_index: int) -> Line:
    return Line(theme.class_inks[class_index], theme.line_width, opacity=0.6)


def paint_slack(painter: QPainter, drawing: Drawing) -> None:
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
        stroke(painter, drawing, segments_within(frame, starts, ends), slack_line(drawing.theme, side))


@np.errstate(all="ignore")
def segments_within(frame: Frame, starts: Floats, ends: Floats) -> Curves:
    """Clip the segments to the view. After zooming in, their ends can be too far away for Qt to draw."""
    steps, low = ends - starts, frame.centre - frame.extent / 2
    crossings = np.array([(low - starts) / steps, (low + frame.extent - starts) / steps])
    enter = np.fmax.reduce(crossings.min(axis=0), axis=1, initial=0)[:, None]
    leave = np.fmin.reduce(crossings.max(axis=0), axis=1, initial=1)[:, None]
    seen = (enter < leave).ravel()
    return Curves.segments((starts + enter * steps)[seen], (starts + leave * steps)[seen])


def paint_w(painter: QPainter, drawing: Drawing) -> None:
    description, frame, theme = drawing.description, drawing.frame, drawing.theme
    if description is None or drawing.field is None or (rise := description.rise) is None:
        return
    solution = description.subject
    boundary = frame.to_pixels(drawing.field.curves(0).points)
    if len(boundary) < 2:
        return
    ends = boundary[np.argsort(boundary[:, np.ptp(boundary, axis=0).argmax()])[[0, -1]]]
    feet, middles = (
        [ends[0] + at * (ends[1] - ends[0]) for at in shares] for shares in (W_PLACES, WIDTH_PLACES)
    )
    half_width = rise / frame.pixel_size * (1, -1)
    length = np.hypot(*half_width)
    if not 0 < length < np.inf:
        return
    direction, size = half_width / length, theme.text_size

    points = frame.to_pixels(solution.points)
    tags = np.array(feet) + 6.6 * size * direction
    covered = [_covered(points, tag, 1.5 * size) for tag in tags]
    foot = feet[np.lexsort((np.array(covered), ~frame.holds(tags, size)))[0]]
    _arrow(painter, theme, foot, direction, 5.5 * size, theme.boundary_width)
    font = theme.font(size + 2, bold=True)
    font.setItalic(True)
    paint_tag(
        painter, theme, tag_rect("w", font, QPointF(*foot + 6.6 * size * direction)), "w", font, theme.ink
    )

    _paint_width(painter, drawing, f"2/‖w‖ = {styled(2 / solution.w_norm)}", middles, half_width, points)


def _covered(points: Floats, centre: Floats, half_size: Floats | float) -> int:
    return int((np.abs(points - centre) < half_size).all(axis=1).sum())


def _paint_width(
    painter: QPainter, drawing: Drawing, text: str, middles: list[Floats], half_width: Floats, points: Floats
) -> None:
    """Draw a double arrow across the band, at the one of `middles` where its label hides fewest `points`."""
    frame, theme, font = drawing.frame, drawing.theme, drawing.theme.font()
    length = np.hypot(*half_width)
    direction, rect = half_width / length, tag_rect(text, font, QPointF())
    half = np.array([rect.width(), rect.height()]) / 2
    clearance = np.abs(direction) @ half + 4
    shifts = [0] if length > clearance + theme.text_size else [-length - clearance, length + clearance]
    choices = [(at, np.clip(at + by * direction, half, frame.size - half)) for at in middles for by in shifts]
    room = half + theme.marker_radius
    middle, place = min(choices, key=lambda choice: _covered(points, choice[1], room))
    for side in (direction, -direction):
        _arrow(painter, theme, middle, side, min(length, frame.width + frame.height), theme.line_width)
    rect.moveCenter(QPointF(*place))
    paint_tag(painter, theme, rect, text, font, theme.ink)


def _arrow(
    painter: QPainter, theme: Theme, tail: Floats, direction: Floats, length: float, width: float
) -> None:
    head = min(4 + 3 * width, length)
    tip, neck = tail + length * direction, tail + (length - head) * direction
    barb = 0.4 * head * np.array([direction[1], -direction[0]])
    painter.setPen(Line(theme.ink, width).pen())
    painter.drawLine(QPointF(*tail), QPointF(*neck))
    path = QPainterPath()
    path.addPolygon([QPointF(*corner) for corner in (tip, neck + barb, neck - barb, tip)])
    painter.fillPath(path, QColor(theme.ink))
