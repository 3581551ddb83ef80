"""The table of the canvas's layers."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QLinearGradient, QPainter

from svmstudio.figure import field_layers as field
from svmstudio.figure import measure_layers as measure
from svmstudio.figure import point_layers as point
from svmstudio.figure.drawing import Drawing, Paint
from svmstudio.figure.legend import Key
from svmstudio.figure.markers import class_glyph
from svmstudio.figure.strokes import Line
from svmstudio.figure.theme import Theme, tint


@dataclass(frozen=True)
class Layer:
    name: str
    """As saved in scene files."""
    title: str
    tooltip: str
    default: bool = False
    backdrop: Paint | None = None
    """What it draws from the field, under the points. It runs on a worker."""
    marks: Paint | None = None
    """What it draws over the points, in every frame."""
    key: Callable[[Theme], Key] | None = None


def _graded_key(theme: Theme) -> Key:
    def swatch(painter: QPainter, rect: QRectF) -> None:
        ramp = QLinearGradient(rect.topLeft(), rect.topRight())
        for end, (colour, opacity) in enumerate(zip(theme.classes, theme.field_opacities, strict=True)):
            ramp.setColorAt(end, tint(colour, opacity))
            ramp.setColorAt(0.49 + 0.02 * end, tint(colour, 0))
        painter.fillRect(rect, ramp)

    return Key("f(x)", swatch)


# In the order of drawing.
LAYERS = (
    Layer(
        "regions",
        "Regions",
        "Tints the plane by the class that the machine predicts: the sign of f(x).",
        default=True,
        backdrop=field.paint_regions,
    ),
    Layer(
        "field",
        "Graded field",
        "Shades the plane by the value of f(x), in place of the regions: deeper where |f| is larger.",
        backdrop=field.paint_graded,
        key=_graded_key,
    ),
    Layer(
        "band",
        "Margin band",
        "Sets off the band between the margins, where −1 < f(x) < 1.",
        default=True,
        backdrop=field.paint_band,
    ),
    Layer("grid", "Grid", "Lines at round coordinates: the ones that points snap to."),
    Layer(
        "slack",
        "Slack ξ",
        "Joins each point with ξ > 0 to the nearest place on its own margin.\n"
        "With the linear kernel the line's length is ξ/‖w‖.",
        backdrop=measure.paint_slack,
        key=lambda theme: Key("slack", Line(theme.muted, theme.line_width, opacity=0.6)),
    ),
    Layer(
        "boundary",
        "Boundary",
        "The decision boundary f(x) = 0, where the prediction changes.",
        default=True,
        backdrop=field.paint_boundary,
        key=lambda theme: Key("boundary", field.boundary_line(theme)),
    ),
    Layer(
        "margins",
        "Margins ±1",
        "The marginal hyperplanes f(x) = +1 and f(x) = −1. Support vectors with 0 < α < C lie on them.",
        default=True,
        backdrop=field.paint_margins,
        key=lambda theme: Key("margins", Line(theme.muted, theme.line_width, dashed=True)),
    ),
    Layer(
        "w",
        "w and width",
        "For the linear kernel: the direction of w, at right angles to the boundary,\n"
        "and the band's width 2/‖w‖, which is twice the margin.",
        backdrop=measure.paint_w,
    ),
    Layer(
        "support",
        "Support vectors",
        "Rings the points with α > 0. They alone decide the boundary.",
        default=True,
        marks=point.paint_support,
        key=lambda theme: Key("support vector", point.support_ring(theme, 0.8)),
    ),
    Layer(
        "outliers",
        "Outliers",
        "Puts a diamond round each support vector that pays for slack:\n"
        "α = C, or any α > 0 under the quadratic hinge.",
        default=True,
        marks=point.paint_outliers,
        key=lambda theme: Key("outlier", point.outlier_ring(theme, 0.8)),
    ),
    Layer(
        "loo",
        "LOO errors",
        "Puts a badge on each point that the machine gets wrong when it is trained without that point.",
        marks=point.paint_loo,
        key=lambda theme: Key("LOO error", point.loo_badge(theme)),
    ),
    Layer("alpha", "Size by α", "Draws each point larger the more weight α it has; smallest where α = 0."),
    Layer("legend", "Legend", "Names the classes, lines and marks above the plot.", default=True),
)
DEFAULT_LAYERS = frozenset(layer.name for layer in LAYERS if layer.default)


def paint_backdrop(painter: QPainter, drawing: Drawing) -> None:
    for layer in LAYERS:
        if layer.backdrop and layer.name in drawing.layers:
            drawing.progress(None)
            layer.backdrop(painter, drawing)


def paint_marks(painter: QPainter, drawing: Drawing) -> None:
    if "grid" in drawing.layers:
        measure.paint_grid(painter, drawing)
    point.paint_points(painter, drawing)
    for layer in LAYERS:
        if layer.marks and layer.name in drawing.layers:
            layer.marks(painter, drawing)


def legend_keys(drawing: Drawing) -> list[Key]:
    """They depend on no solution, so that the legend keeps its size, and the view its place, through edits."""
    names = drawing.scene.class_names
    keys = [Key(names[index], class_glyph(index, drawing.theme)) for index in reversed(range(len(names)))]
    return keys + [layer.key(drawing.theme) for layer in LAYERS if layer.key and layer.name in drawing.layers]
