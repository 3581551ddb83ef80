"""Draws the probes: unlabelled test points, with the machine's verdict and the pulls that make it up."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from svmstudio.analysis.classroom.probe import Reading, read_probe
from svmstudio.analysis.field.contours import Curves
from svmstudio.common.arrays import Floats
from svmstudio.common.wording import one_line, shortened, styled
from svmstudio.figure.canvas.arrows import Mark
from svmstudio.figure.canvas.label import Label, LabelText
from svmstudio.figure.canvas.measure_layers import segments_within
from svmstudio.figure.canvas.placer import Box, Obstacle, Placer, around
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.markers import Glyph
from svmstudio.figure.paint.names import without_latex
from svmstudio.figure.paint.strokes import Line, stroke
from svmstudio.figure.paint.theme import Theme
from svmstudio.machines import Description

ANSWER_LAYERS = frozenset({"regions", "field", "band", "boundary", "margins"})
MOST_PULLS, WEAKEST_PULL = 40, 0.02
"""Only this many lines are drawn, and none for a pull under this share of the strongest."""
LONGEST_LINE = 48
GAPS = (0.8, 2.5, 5.0, 9.0)
"""The distances at which a reading is tried, as multiples of the text's size."""


def answer_shown(drawing: Drawing) -> Description | None:
    """Return the solution, unless it is hidden or none of the layers that show f is on."""
    return drawing.description if drawing.drawn & ANSWER_LAYERS else None


def probe_glyph(theme: Theme) -> Glyph:
    return Glyph("circle", 1.45 * theme.marker_radius, theme.ink, theme.paper, theme.hairline_width)


def probe_places(drawing: Drawing) -> Floats:
    return np.array(drawing.scene.annotations.probes, float).reshape(-1, 2)


def readings(drawing: Drawing) -> list[tuple[Floats, Reading]]:
    """Return the place and the reading of each probe in view."""
    description, places = answer_shown(drawing), probe_places(drawing)
    places = places[drawing.frame.holds(drawing.frame.to_pixels(places))]
    return [(place, read_probe(description, place)) for place in places] if description else []


def pull_lines(drawing: Drawing, place: Floats, reading: Reading) -> Iterator[tuple[Curves, Line]]:
    """Join the probe to its support vectors, by lines as wide as their pulls. Negative pulls are paler."""
    theme, sizes = drawing.theme, np.abs(reading.pulls)
    if not 0 < sizes.max(initial=0) < np.inf:
        return
    for index in np.argsort(-sizes)[:MOST_PULLS]:
        if (share := sizes[index] / sizes.max()) >= WEAKEST_PULL:
            positive = bool(reading.pulls[index] > 0)
            width = theme.line_width * max(3.6 * share, 0.4)
            line = Line(theme.class_inks[reading.sides[positive]], width, opacity=0.7 if positive else 0.45)
            yield segments_within(drawing.frame, reading.sources[index, None], place[None]), line


def paint_pulls(drawing: Drawing, lines: list[tuple[Curves, Line]], painter: QPainter) -> None:
    for curves, line in lines:
        stroke(painter, drawing, curves, line)


def probe_markers(drawing: Drawing, placer: Placer) -> Iterator[Mark]:
    theme, glyph = drawing.theme, probe_glyph(drawing.theme)
    pixels = drawing.frame.to_pixels(probe_places(drawing))
    for centre in pixels[drawing.frame.holds(pixels, -glyph.radius)]:
        mark = LabelText((("?", theme.paper),), theme, round(1.45 * glyph.radius), bold=True)
        placer.block_box(Box(centre, np.full(2, 2 * glyph.radius)))
        yield partial(glyph.paint, centre=QPointF(*centre))
        yield partial(mark.paint, centre=QPointF(*centre))


def reading_label(drawing: Drawing, placer: Placer, place: Floats, reading: Reading) -> Label | None:
    """Write the verdict, and under it the three parts of f."""
    theme, pulls = drawing.theme, reading.pulls
    lines = [(reading.verdict, theme.ink)]
    if np.isfinite(pulls).all():
        totals = pulls[pulls < 0].sum(), pulls[pulls > 0].sum()
        parts = [
            (totals[sign], reading.ways[sign], theme.class_inks[reading.sides[sign]]) for sign in (1, 0)
        ] + [(reading.offset, "from b", theme.muted)]
        for value, way, colour in parts:
            if value:
                lines.append((f"{styled(value, '+z.3f' if abs(value) < 1e9 else '+.6g')} {way}", colour))
    lines = [(shortened(one_line(without_latex(text)), LONGEST_LINE), colour) for text, colour in lines]
    centre, radius = drawing.frame.to_pixels(place[None]), probe_glyph(theme).radius
    whole, verdict = (
        LabelText(tuple(part), theme, theme.tick_size, maths=False) for part in (lines, lines[:1])
    )
    attempts = [(whole, gap, Obstacle.CURVE) for gap in GAPS] + [(verdict, GAPS[0], Obstacle.MARKER)]
    for words, gap, over in attempts:
        room = words.size + theme.text_size / 2
        places = around(centre, np.array([radius + gap * theme.text_size]), room[None])[0]
        if box := placer.best_of(places, room, over=over):
            edge = np.clip(centre[0], box.centre - room / 2, box.centre + room / 2)
            leader = np.array([centre[0], edge]) if gap > GAPS[0] else None
            return Label(words, Box(box.centre, words.size, covers=True, leader=leader))
    return None
