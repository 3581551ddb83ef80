"""The table of the canvas's layers."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from svmstudio.figure.canvas import bayes_layer as bayes
from svmstudio.figure.canvas import field_layers as field
from svmstudio.figure.canvas import measure_layers as measure
from svmstudio.figure.canvas import point_layers as point
from svmstudio.figure.canvas.grid import paint_grid
from svmstudio.figure.paint.drawing import Drawing, Paint
from svmstudio.figure.paint.legend import Key
from svmstudio.figure.paint.markers import class_glyph
from svmstudio.figure.paint.strokes import Line
from svmstudio.figure.paint.theme import Theme
from svmstudio.machines import POSITIVE, Description
from svmstudio.scene import Scene


class Depth(Enum):
    """The stage at which a layer is drawn. Only GROUND and CURVES, drawn on a worker, have the field."""

    GROUND = auto()
    CURVES = auto()
    """These are drawn under the points, or over them if the points are crowded."""
    GUIDES = auto()
    """These are drawn under the points."""
    MARKS = auto()
    """These are drawn over the points."""


@dataclass(frozen=True)
class Layer:
    name: str
    """The name under which scene files save the layer."""
    title: str
    tooltip: str
    default: bool = False
    paint: Paint | None = None
    """Labels have none: `labelling.py` lays them all out together."""
    depth: Depth = Depth.MARKS
    key: Callable[[Theme], Key] | None = None
    has_marks: Callable[[Drawing], bool] = lambda drawing: True
    """Whether it has anything to draw just now. If not, the legend leaves it out."""
    applies: Callable[[Scene], bool] = lambda scene: True
    """Whether the scene can have it at all."""


def _of_solution(test: Callable[[Description], object]) -> Callable[[Drawing], bool]:
    return lambda drawing: bool(drawing.description and test(drawing.description))


@lru_cache(maxsize=8)  # Keys are compared to see whether the legend has changed.
def _graded_key(theme: Theme) -> Key:
    def swatch(painter: QPainter, rect: QRectF) -> None:
        # The shades go in steps, because PDF viewers disagree about translucent gradients.
        shares = (-1, -0.6, -0.25, 0.25, 0.6, 1)
        step = QRectF(rect.left(), rect.top(), rect.width() / len(shares), rect.height())
        for share in shares:
            painter.fillRect(step, field.graded_colour(theme, share))
            step.translate(step.width(), 0)

    return Key("f(x)", swatch)


# Each depth draws its layers in this order.
LAYERS = (
    Layer(
        "regions",
        "Regions",
        "Tints the plane by the class that the machine predicts: the sign of f(x).",
        default=True,
        paint=field.paint_regions,
        depth=Depth.GROUND,
    ),
    Layer(
        "field",
        "Graded field",
        "Shades the plane by the value of f(x), in place of the regions: deeper where |f| is larger.",
        paint=field.paint_graded,
        depth=Depth.GROUND,
        key=_graded_key,
        has_marks=lambda drawing: drawing.description is not None,
    ),
    Layer(
        "band",
        "Margin band",
        "Sets off the band between the margins, where −1 < f(x) < 1.",
        default=True,
        paint=field.paint_band,
        depth=Depth.GROUND,
    ),
    Layer(
        "grid",
        "Grid",
        "Lines at round coordinates: the ones that points snap to.",
        paint=paint_grid,
        depth=Depth.GUIDES,
    ),
    Layer(
        "slack",
        "Slack ξ",
        "Joins each point with ξ > 0 to the nearest place on its own margin.\n"
        "With the linear kernel the line's length is ξ/‖w‖.",
        paint=measure.paint_slack,
        depth=Depth.GROUND,
        key=lambda theme: Key("slack", Line(theme.muted, theme.line_width, opacity=0.6)),
        has_marks=_of_solution(lambda solution: solution.slack.any()),
    ),
    Layer(
        "boundary",
        "Boundary",
        "The decision boundary f(x) = 0, where the prediction changes.",
        default=True,
        paint=field.paint_boundary,
        depth=Depth.CURVES,
        key=lambda theme: Key("boundary", field.boundary_line(theme)),
        has_marks=_of_solution(lambda solution: not solution.flaw()),
    ),
    Layer(
        "margins",
        "Margins ±1",
        "The marginal hyperplanes f(x) = +1 and f(x) = −1. Support vectors with 0 < α < C lie on them.",
        default=True,
        paint=field.paint_margins,
        depth=Depth.CURVES,
        key=lambda theme: Key("margins", Line(theme.muted, theme.line_width, dashed=True)),
        has_marks=_of_solution(lambda solution: solution.edge and not solution.flaw()),
    ),
    Layer(
        "w",
        "w and width",
        "For the linear kernel: the direction of w, at right angles to the boundary,\n"
        "and the band's width 2/‖w‖, which is twice the margin.",
    ),
    Layer(
        "support",
        "Support vectors",
        "Rings the points with α > 0. They alone decide the boundary.",
        default=True,
        paint=point.paint_support,
        key=lambda theme: Key("support vector", point.support_ring(theme, 0.72)),
        has_marks=_of_solution(lambda solution: solution.alpha.any()),
    ),
    Layer(
        "outliers",
        "Outliers",
        "Shades the ring of each support vector that pays for slack:\n"
        "α = C, or any α > 0 under the quadratic hinge.",
        default=True,
        paint=point.paint_outliers,
        depth=Depth.GUIDES,
        key=lambda theme: Key("outlier", point.outlier_ring(theme, 0.72)),
        has_marks=_of_solution(lambda solution: solution.outliers.any()),
    ),
    Layer(
        "loo",
        "LOO errors",
        "Puts a badge on each point that the machine gets wrong when it is trained without that point.",
        paint=point.paint_loo,
        key=lambda theme: Key("LOO error", point.loo_badge(theme)),
        has_marks=lambda drawing: bool(drawing.loo and drawing.loo.errors.any()),
    ),
    Layer(
        "test",
        "Test points",
        "Shows the scene's test data, if it has any, as small faint points. They are never trained on.",
        default=True,
        paint=point.paint_test_points,
        depth=Depth.GUIDES,
    ),
    Layer(
        "bayes",
        "Bayes boundary",
        "For generated points: the boundary of the best possible classifier for their distribution.",
        paint=bayes.paint_bayes,
        depth=Depth.GUIDES,
        key=lambda theme: Key("Bayes boundary", bayes.bayes_line(theme)),
        applies=bayes.has_bayes_boundary,
    ),
    Layer("numbers", "Point numbers", "Numbers the points as the table does, wherever there is room."),
    Layer(
        "equations",
        "Equations",
        "Writes each line's equation along it. With the linear kernel, w and b are in the data's units.",
        applies=lambda scene: scene.kind.has_one_f,
    ),
    Layer("values", "α and ξ values", "Writes each support vector's α beside it, and its ξ if it has slack."),
    Layer("alpha", "Size by α", "Draws each point larger the more weight α it has; smallest where α = 0."),
    Layer("legend", "Legend", "Names the classes, lines and marks above the plot.", default=True),
)
DEFAULT_LAYERS = frozenset(layer.name for layer in LAYERS if layer.default)


def paint_depth(painter: QPainter, drawing: Drawing, depth: Depth) -> None:
    for layer in LAYERS:
        if layer.paint and layer.depth is depth and layer.name in drawing.drawn:
            drawing.progress(None)
            layer.paint(painter, drawing)


def switchable_layers(scene: Scene) -> list[Layer]:
    """Return the layers that apply to the scene's machine, worded for that machine."""
    look = scene.kind.layers
    return [
        replace(layer, title=words.title, tooltip=words.tooltip)
        if (words := look.words.get(layer.name))
        else layer
        for layer in LAYERS
        if layer.name not in look.lacks and layer.applies(scene)
    ]


def legend_keys(drawing: Drawing) -> list[Key]:
    """Return the legend's entries. The solution only decides which are `drawn`, so edits do not resize it."""
    scene, theme, kind = drawing.scene, drawing.theme, drawing.scene.kind
    look = kind.layers
    named = (
        {index: scene.class_names[index] for index in scene.class_order}
        if kind.labelled
        else {POSITIVE: "point"}
    )
    sizes = dict(enumerate(scene.class_sizes)) if kind.labelled else {POSITIVE: len(scene)}
    keys = [Key(name, class_glyph(index, theme), sizes[index] > 0) for index, name in named.items()]
    if scene.test and "test" in drawing.layers:
        keys.append(point.faint_key(theme))
    drawn = look.drawn(drawing.layers)
    for layer in LAYERS:
        words = look.words.get(layer.name)
        if layer.key and layer.name in drawn and (not words or words.key) and layer.applies(scene):
            keys.append(_worded(layer.key, theme, words.key if words else "", layer.has_marks(drawing)))
    return keys


@lru_cache(maxsize=64)  # The legend is listed several times a frame.
def _worded(usual: Callable[[Theme], Key], theme: Theme, text: str, drawn: bool) -> Key:
    key = usual(theme)
    return replace(key, text=text or key.text, drawn=drawn)
