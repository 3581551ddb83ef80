"""The labels beside the points: their numbers, and their α and ξ."""

from collections.abc import Callable, Iterator

import numpy as np

from svmstudio.common.arrays import Floats, Indices
from svmstudio.common.wording import number
from svmstudio.figure.canvas.label import Label, LabelText
from svmstudio.figure.canvas.placer import Placer
from svmstudio.figure.canvas.point_layers import SCALES_BY_ALPHA, outlier_ring, support_ring
from svmstudio.figure.paint.drawing import Drawing

MOST_NUMBERS, MOST_VALUES = 150, 60
"""More labels than these could not be read, and would slow a drag."""
MOST_WITH_LEADERS = 60
LEADER_LENGTHS = (1.0, 2.0, 3.2)
"""These are multiples of the text's size."""


def marker_radii(drawing: Drawing) -> Floats:
    """How far each point's marker reaches, with its ring."""
    theme, scale, description = drawing.theme, drawing.marker_scale, drawing.description
    radii = np.full(len(drawing.scene), 1.2 * theme.marker_radius * scale)
    if description:
        if "support" in drawing.drawn:
            radii[drawing.per_point(description.alpha) > 0] = support_ring(theme, scale).reach
        if "outliers" in drawing.drawn:
            radii[drawing.per_point(description.outliers)] = outlier_ring(theme, scale).reach
        if "alpha" in drawing.drawn:
            radii[drawing.per_point(description.alpha) > 0] *= SCALES_BY_ALPHA[-1]
    return radii


def number_labels(drawing: Drawing, placer: Placer) -> Iterator[Label]:
    """Number the points as the table does. Support vectors come first where room is short."""
    theme, description = drawing.theme, drawing.description
    order = np.arange(len(drawing.scene))
    if description:
        order = np.argsort(drawing.per_point(description.alpha) == 0, kind="stable")

    def words(index: int) -> LabelText:
        return LabelText(((str(index + 1), theme.ink),), theme, theme.tick_size)

    return _placed(drawing, placer, order, MOST_NUMBERS, words)


def value_labels(drawing: Drawing, placer: Placer) -> Iterator[Label]:
    """Give each support vector's α, and its ξ if it has slack. The largest come first."""
    theme, description = drawing.theme, drawing.description
    if description is None:
        return iter(())
    alpha, slack, groups = map(drawing.per_point, (description.alpha, description.slack, description.groups))
    order = np.lexsort((-slack, -alpha))
    starred = description.has_one_f and description.subject.is_graph
    prefix = "" if description.has_one_f else "max "

    def words(index: int) -> LabelText:
        star = "*" if starred and groups[index] == description.sides[0] else ""
        values = (("α", alpha[index]), ("ξ", slack[index]))
        colour = theme.class_inks[groups[index]]
        lines = tuple(
            (f"{prefix}{name}{star} = {number(value, 3)}", colour) for name, value in values if value
        )
        return LabelText(lines, theme, theme.tick_size)

    return _placed(drawing, placer, order[alpha[order] > 0], MOST_VALUES, words)


def _placed(
    drawing: Drawing, placer: Placer, order: Indices, most: int, text_of: Callable[[int], LabelText]
) -> Iterator[Label]:
    """Label the points in `order`, and leave out those that have no room."""
    size, radii = drawing.theme.tick_size, marker_radii(drawing)
    order = order[drawing.frame.holds(drawing.pixels[order])]
    if drawing.crowded:  # Inside a crowd, nobody could tell whose label is whose.
        order = order[placer.with_room(drawing.pixels[order], radii.max() + size / 2)]
    waiting = {index: text_of(index) for index in order[:most].tolist()}
    few = len(order) <= MOST_WITH_LEADERS and not drawing.crowded
    for length in (0, *LEADER_LENGTHS) if few else (0,):
        if not (rows := list(waiting)):
            break
        centres, sizes = drawing.pixels[rows], np.array([waiting[index].size for index in rows])
        for index, box in zip(rows, placer.beside(centres, radii[rows], sizes, length * size), strict=True):
            if box:
                yield Label(waiting.pop(index), box)
