"""The layers that mark single points. They follow the scene at once, even ahead of its solution."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from svmstudio.common.arrays import Floats, Mask
from svmstudio.common.wording import styled
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.legend import Key
from svmstudio.figure.paint.markers import Glyph, class_glyph, stamp
from svmstudio.figure.paint.strokes import paint_tag, tag_rect
from svmstudio.figure.paint.theme import Theme, blend
from svmstudio.machines import POSITIVE
from svmstudio.scene import Scene, TestSet

MOST_TEST_POINTS = 1250
OUTLIER_SHADE = 0.42
OTHER_CLASS_OPACITY = 0.28
"""The opacity of the classes that are not in the chosen pair."""
SCALES_BY_ALPHA = (0.55, 0.75, 0.9, 1.04, 1.17, 1.29, 1.4, 1.5)
"""The first scale is for α = 0. Over the others, a marker's area grows in proportion to α."""


def support_ring(theme: Theme, scale: float = 1.0) -> Glyph:
    width = theme.line_width * max(scale, 0.75) if scale < 1 else theme.line_width
    return Glyph("circle", 1.72 * theme.marker_radius * scale, None, theme.ink, width)


def outlier_ring(theme: Theme, scale: float = 1.0) -> Glyph:
    """A support vector's ring, shaded inside. Any larger mark makes a tangle where the classes overlap."""
    return replace(support_ring(theme, scale), fill=blend(theme.paper, theme.ink, OUTLIER_SHADE))


def loo_badge(theme: Theme, scale: float = 1.0) -> Glyph:
    scale = min(max(scale, 0.7), 1)
    return Glyph(
        "badge", 0.9 * theme.marker_radius * scale, theme.badge, theme.ink, theme.hairline_width * scale
    )


def _sizes(drawing: Drawing) -> tuple[list[float], NDArray[np.intp]]:
    """The marker scales in use, and each point's index into them."""
    scale = drawing.marker_scale
    if "alpha" not in drawing.layers or drawing.description is None:
        return [scale], np.zeros(len(drawing.scene), np.intp)
    alpha = drawing.description.alpha
    steps = np.ceil(alpha / (alpha.max() or 1) * (len(SCALES_BY_ALPHA) - 1)).astype(np.intp)
    return [scale * factor for factor in SCALES_BY_ALPHA], drawing.per_point(steps)


def faint_glyph(class_index: int, theme: Theme) -> Glyph:
    return replace(
        class_glyph(class_index, theme, 0.45), edge=None, fill=theme.classes[class_index], opacity=0.3
    )


def faint_key(theme: Theme) -> Key:
    return Key("test point", replace(faint_glyph(1, theme), fill=theme.muted, opacity=0.7))


def _classes_shown(scene: Scene) -> list[int]:
    """Return the marker of each class. A machine that ignores labels uses one marker for all of them."""
    labelled = scene.kind.labelled
    return [index if labelled else POSITIVE for index in range(len(scene.class_names))]


def paint_test_points(painter: QPainter, drawing: Drawing, test: TestSet | None = None) -> None:
    """Draw `test`, or else the scene's test points. A large set is thinned evenly."""
    if test := test or drawing.scene.test:
        shown = slice(None, None, math.ceil(len(test) / MOST_TEST_POINTS))
        glyphs = tuple(faint_glyph(index, drawing.theme) for index in _classes_shown(drawing.scene))
        stamp(painter, drawing, drawing.frame.to_pixels(test.points[shown]), glyphs, test.classes[shown])


def paint_points(painter: QPainter, drawing: Drawing) -> None:
    scales, steps = _sizes(drawing)
    scene, classes = drawing.scene, _classes_shown(drawing.scene)
    glyphs = tuple(class_glyph(index, drawing.theme, scale) for scale in scales for index in classes)
    if scene.view.pair and scene.chosen_pair:
        glyphs = tuple(
            glyph if index in scene.view.pair else replace(glyph, edge=None, opacity=OTHER_CLASS_OPACITY)
            for glyph, index in zip(glyphs, classes * len(scales), strict=True)
        )
    stamp(painter, drawing, drawing.pixels, glyphs, steps * len(classes) + drawing.scene.classes)


def _mark(
    painter: QPainter,
    drawing: Drawing,
    marked: Mask,
    glyph_at: Callable[[Theme, float], Glyph],
    shift: Floats | float = 0,
) -> None:
    chosen = np.flatnonzero(drawing.per_point(marked))
    if len(chosen):
        scales, steps = _sizes(drawing)
        glyphs = tuple(glyph_at(drawing.theme, scale) for scale in scales)
        pixels = drawing.pixels[chosen] + np.array(scales)[steps[chosen], None] * shift
        stamp(painter, drawing, pixels, glyphs, steps[chosen])


def paint_support(painter: QPainter, drawing: Drawing) -> None:
    if description := drawing.description:
        _mark(painter, drawing, description.alpha > 0, support_ring)


def paint_outliers(painter: QPainter, drawing: Drawing) -> None:
    if drawing.description:
        _mark(painter, drawing, drawing.description.outliers, outlier_ring)


def paint_loo(painter: QPainter, drawing: Drawing) -> None:
    if drawing.solution and drawing.loo:
        offset = drawing.theme.marker_radius * np.array([1.6, -1.6])
        _mark(painter, drawing, drawing.loo.errors, loo_badge, offset)


STEPS = 8
LABELLED = 6


def paint_weights(weights: Floats, painter: QPainter, drawing: Drawing) -> None:
    """Draw a disc round each point whose area grows with its weight, and label the largest weights."""
    if len(weights) != len(drawing.scene):
        return
    theme, sizes = drawing.theme, np.abs(weights)
    steps = np.rint(sizes / sizes.max() * STEPS).astype(np.intp)
    radii = theme.marker_radius * max(drawing.marker_scale, 0.6) * np.sqrt(1.5 + 1.3 * np.arange(STEPS + 1))
    plus, minus = theme.accents[:2]
    glyphs = [Glyph("circle", float(radius), plus, opacity=0.35) for radius in radii]
    glyphs += [Glyph("circle", float(radius), None, minus, theme.line_width) for radius in radii]
    shown = np.flatnonzero(steps)
    stamp(painter, drawing, drawing.pixels[shown], tuple(glyphs), (steps + len(radii) * (weights < 0))[shown])
    font, taken = theme.font(theme.tick_size), list[QRectF]()
    for index in np.argsort(-sizes)[: min(LABELLED, len(shown))]:
        (x, y), text = drawing.pixels[index], styled(weights[index], "+.2g")
        rect = tag_rect(text, font, QPointF(x, y - radii[steps[index]] - 0.8 * theme.tick_size))
        if not any(rect.intersects(other) for other in taken):
            taken.append(rect)
            paint_tag(painter, theme, rect, text, font, plus if weights[index] > 0 else minus)
