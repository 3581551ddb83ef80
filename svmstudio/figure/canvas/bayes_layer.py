"""The Bayes boundary of the generator that drew a scene's points."""

from functools import lru_cache, partial

from PySide6.QtGui import QPainter

from svmstudio.analysis.field.contours import Curves
from svmstudio.analysis.field.sampling import sample_function
from svmstudio.analysis.generalisation.distribution import bayes_rule
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.frame import Frame
from svmstudio.figure.paint.strokes import Line, stroke
from svmstudio.figure.paint.theme import Theme
from svmstudio.scene import Recipe, Scene

EXPORT_DETAIL = 3


def has_bayes_boundary(scene: Scene) -> bool:
    return scene.recipe is not None and len(scene.class_names) == 2 and scene.kind.labelled


def bayes_line(theme: Theme) -> Line:
    """It is dashed and heavier than a margin, so that it differs from every other curve in greyscale too."""
    return Line(theme.accents[1], 0.9 * theme.boundary_width, dashed=True)


def paint_bayes(painter: QPainter, drawing: Drawing) -> None:
    if has_bayes_boundary(drawing.scene):
        curves = _boundary(drawing.scene.recipe, drawing.frame, EXPORT_DETAIL if drawing.vector else 1)
        stroke(painter, drawing, curves, bayes_line(drawing.theme))


@lru_cache(maxsize=4)
def _boundary(recipe: Recipe, frame: Frame, detail: int) -> Curves:
    size = frame.width * detail, frame.height * detail
    return sample_function(partial(bayes_rule, recipe), frame.bounds, size).curves(0)
