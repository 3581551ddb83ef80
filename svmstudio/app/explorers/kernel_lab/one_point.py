"""Shows K(xᵢ, ·) for one point, or the kernel distance from that point, over the plane."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.analysis.kernel_lab.rkhs import KernelSum, kernel_distances
from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Job
from svmstudio.app.explorers.base.marks import MOST_DOTS, class_dots, shown_classes
from svmstudio.app.explorers.kernel_lab.lab import LabExplorer, sampled_note
from svmstudio.app.explorers.kernel_lab.surfaces import (
    Keys,
    Surface,
    contour_line,
    fade_regions,
    paint_contours,
    paint_signed,
)
from svmstudio.app.widgets.controls import DropDown
from svmstudio.common.arrays import Floats, Indices, grid_points
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress
from svmstudio.common.wording import number
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.charts.chart import Chart
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.legend import Key
from svmstudio.figure.paint.markers import Glyph, stamp
from svmstudio.figure.paint.ticks import multiples, round_step
from svmstudio.kernels.gram.spectrum import subsample
from svmstudio.scene import Scene

MOST_CONTOURS = 8


@dataclass(frozen=True, eq=False)
class Outlook:
    scene: Scene
    index: int
    of_distance: bool
    shown: Indices
    values: Floats
    """The kernel's values at the points that are shown."""
    own_value: float
    """The kernel's value K(xᵢ, xᵢ) at the chosen point itself."""
    surface: Surface

    def paint(self, painter: QPainter, drawing: Drawing) -> None:
        field, theme = self.surface.field_for(drawing), drawing.theme
        # The points set the scale, so that zooming changes neither shades nor contours.
        known = self.values[np.isfinite(self.values)]
        low, high = float(known.min(initial=0.0)), float(known.max(initial=0.0))
        fade_regions(painter, drawing)
        if not self.of_distance:
            paint_signed(painter, drawing, field, max(-low, high))
        if high - low > 1e-200:
            step = round_step((high - low) / MOST_CONTOURS)
            paint_contours(painter, drawing, field, multiples(step, low + step / 20, high - step / 200))
        ring = Glyph("circle", 2.8 * theme.marker_radius, theme.paper, theme.accents[1], theme.boundary_width)
        stamp(painter, drawing, drawing.frame.to_pixels(self.scene.points[[self.index]]), (ring,))


class OnePointExplorer(LabExplorer):
    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        titles = {
            "kernel": "Its similarity to every place, K(xᵢ, ·)",
            "distance": "The kernel distance from it",
        }
        self.mode = DropDown(titles, self.changed)
        self.mode.setAccessibleName("What to show")
        self.add_controls("Show", self.mode)
        self.chart = self.add_plot(Chart("One point's view"))

    def inputs(self, scene: Scene) -> tuple:
        selected = self.document.selection[:1]
        return (*super().inputs(scene), selected, self.mode.currentData(), self.canvas.drawing.frame)

    def job(self, scene: Scene) -> Job:
        selection, frame = self.document.selection, self.canvas.drawing.frame
        of_distance, seen = self.mode.currentData() == "distance", scene.model.scaled(scene.points)
        index = int(selection[0] if len(selection) else np.hypot(*(seen - seen.mean(axis=0)).T).argmin())

        def job(progress: Progress) -> Outlook:
            model, origin = self.model_of(scene), scene.points[index]
            bump, shown = KernelSum.of_point(model, origin), subsample(len(scene), MOST_DOTS)

            def distances(xs: Floats, ys: Floats, _: Progress) -> Floats:
                return kernel_distances(model, origin, grid_points(xs, ys)).reshape(len(ys), len(xs))

            own, others = float(bump.at(origin[None])[0]), scene.points[shown]
            if not abs(own) < 1e140:
                raise Refusal("This kernel's values are too large on these points. Standardize the data.")
            values = kernel_distances(model, origin, others) if of_distance else bump.at(others)
            surface = Surface.over(frame, distances if of_distance else bump.on_grid, progress)
            return Outlook(scene, index, of_distance, shown, values, own, surface)

        return job

    def present(self, result: Outlook) -> None:
        scene, point = result.scene, f"point {result.index + 1}"
        seen = scene.model.scaled(scene.points)
        apart, known = np.hypot(*(seen[result.shown] - seen[result.index]).T), np.isfinite(result.values)
        self.chart.show_marks(
            AxisScale.around(
                f"Distance in the plane{', standardized' if scene.model.scaling else ''}", apart, 0
            ),
            AxisScale.around(
                f"Kernel distance from {point}" if result.of_distance else f"K({point}, x)", result.values, 0
            ),
            class_dots(apart[known], result.values[known], shown_classes(scene)[result.shown][known]),
            f"Each point as {point} sees it · {scene.model.kernel}",
        )
        if result.of_distance:
            lesson = "The SVM measures distance by these contours, and not as the plane does."
            text = f"From {point}, d(xᵢ, x)² = K(xᵢ, xᵢ) − 2K(xᵢ, x) + K(x, x)."
            text += "" if known.all() else " It is not real at some points."
        else:
            lesson = "In feature space a point is this whole function, and f − b is a weighted sum of them."
            text = f"For {point}, K(xᵢ, xᵢ) = ‖Φ(xᵢ)‖² = {number(result.own_value)}."
        self.lesson.show_text(lesson)
        self.summary.show_text(
            f"{text}\nSelect any point on the canvas.{sampled_note(len(result.shown), len(scene))}"
        )
        self.set_overlay(result.paint)

    def legend(self) -> Keys:
        name = "Kernel distance" if self.mode.currentData() == "distance" else "K(xᵢ, ·)"
        return lambda theme: [Key(name, contour_line(theme))]
