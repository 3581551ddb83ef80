"""Lays out everything that is written on the canvas, with one placer, so that nothing overlaps."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from svmstudio.analysis.field.contours import Curves
from svmstudio.figure.canvas import probes
from svmstudio.figure.canvas.arrows import Mark, w_marks
from svmstudio.figure.canvas.equations import curve_labels
from svmstudio.figure.canvas.measure_layers import slack_segments
from svmstudio.figure.canvas.notes import annotation_marks
from svmstudio.figure.canvas.placer import Obstacle, Placer
from svmstudio.figure.canvas.point_labels import marker_radii, number_labels, value_labels
from svmstudio.figure.canvas.point_layers import loo_badge
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.scene.annotations import Annotations

LABELLING_LAYERS = frozenset({"w", "equations", "numbers", "values"})
LOO_OFFSET = np.array([1.6, -1.6])


@dataclass(frozen=True)
class Labelling:
    pulls: list[Mark] = field(default_factory=list)
    """These are drawn under the points, and the others over them."""
    of_solution: list[Mark] = field(default_factory=list)
    """These are dimmed while the solution is out of date."""
    of_scene: list[Mark] = field(default_factory=list)


def lay_out(drawing: Drawing) -> Labelling:
    """Place the labels in order of precedence. `drawing` needs its field, if it has a solution."""
    drawn, marks = drawing.drawn, Labelling()
    asked = drawn & LABELLING_LAYERS or drawing.scene.annotations != Annotations()
    if (drawing.in_panel or drawing.draft) and not asked:
        return marks
    placer = Placer(drawing.frame, drawing.theme.text_size)
    _block_markers(drawing, placer)
    for curves in curves_of(drawing):
        placer.block_curves(curves.mapped(drawing.frame.to_pixels))
    marks.of_scene.extend(annotation_marks(drawing, placer))
    marks.of_scene.extend(probes.probe_markers(drawing, placer))
    for place, reading in probes.readings(drawing):
        lines = list(probes.pull_lines(drawing, place, reading))
        marks.pulls.append(partial(probes.paint_pulls, drawing, lines))
        for curves, _ in lines:
            placer.block_curves(curves.mapped(drawing.frame.to_pixels))
        if label := probes.reading_label(drawing, placer, place, reading):
            marks.of_solution.append(label)
    if "w" in drawn:
        marks.of_solution.extend(w_marks(drawing, placer))
    marks.of_solution.extend(curve_labels(drawing, placer))
    if "numbers" in drawn:
        marks.of_scene.extend(number_labels(drawing, placer))
    if "values" in drawn:
        marks.of_solution.extend(value_labels(drawing, placer))
    return marks


def _block_markers(drawing: Drawing, placer: Placer) -> None:
    theme, pixels, radii = drawing.theme, drawing.pixels, marker_radii(drawing)
    if drawing.drawn & LABELLING_LAYERS and not drawing.crowded:
        placer.block_discs(pixels, theme.marker_radius + 2 * theme.text_size, Obstacle.NEAR)
    for radius in np.unique(radii):
        placer.block_discs(pixels[radii == radius], radius)
    if "loo" in drawing.drawn and drawing.solution and drawing.loo:
        missed = pixels[drawing.per_point(drawing.loo.errors)]
        offset = LOO_OFFSET * theme.marker_radius * drawing.marker_scale
        placer.block_discs(missed + offset, loo_badge(theme, drawing.marker_scale).reach)


def curves_of(drawing: Drawing) -> Iterator[Curves]:
    """The lines that the solution's layers draw."""
    description, drawn = drawing.description, drawing.drawn
    if drawing.votes and "boundary" in drawn:
        yield drawing.votes.borders
    if drawing.field and description:
        if "boundary" in drawn:
            yield drawing.field.curves(0)
        if "margins" in drawn and description.edge:
            yield from map(drawing.field.curves, (-description.edge, description.edge))
        if "slack" in drawn and not drawing.crowded:
            yield from (segments for _, segments in slack_segments(drawing))
