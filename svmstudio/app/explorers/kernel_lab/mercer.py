"""Mercer's expansion: the eigenvalues, each eigenfunction, and f from the leading features."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.analysis.kernel_lab.mercer import Mercer
from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Job
from svmstudio.app.explorers.base.controls import Dial
from svmstudio.app.explorers.kernel_lab.lab import LabExplorer, sampled_note
from svmstudio.app.explorers.kernel_lab.surfaces import (
    Comparison,
    Keys,
    Surface,
    comparison_keys,
    contour_line,
    fade_regions,
    paint_signed,
    signed_keys,
)
from svmstudio.app.widgets.controls import DropDown
from svmstudio.common.arrays import Floats
from svmstudio.common.progress import Progress
from svmstudio.common.wording import counted, number
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.charts.chart import Chart
from svmstudio.figure.charts.marks import Curve, Dots, Rule
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.strokes import stroke
from svmstudio.scene import Scene


@dataclass(frozen=True, eq=False)
class Eigenfunction:
    mercer: Mercer
    count: int
    """The number of the eigenfunction, counted from 1."""
    surface: Surface

    def paint(self, painter: QPainter, drawing: Drawing) -> None:
        field, vectors = self.surface.field_for(drawing), self.mercer.spectrum.vectors
        deepest = np.abs(vectors[:, self.count - 1]).max() * np.sqrt(len(vectors))
        fade_regions(painter, drawing)
        paint_signed(painter, drawing, field, deepest)
        # The level is just off 0, because the sign of a function that has decayed to 0 is only noise.
        stroke(painter, drawing, field.curves(-1e-4 * deepest), contour_line(drawing.theme))


@dataclass(frozen=True, eq=False)
class Truncation:
    mercer: Mercer
    count: int
    shares_of_norm: Floats
    agreements: Floats
    comparison: Comparison


class MercerExplorer(LabExplorer):
    summary_lines = 4

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        titles = {
            "eigenfunction": "Eigenfunction number j",
            "boundary": "The boundary from the first j features",
        }
        self.mode = DropDown(titles, self.changed)
        self.mode.setAccessibleName("What to show")
        self.count = Dial(self, "j", wanted=2, most=2, least=1)
        self.add_controls("Show", self.mode)
        self.add_controls("j", *self.count.widgets)
        self.decay = self.add_plot(Chart("Eigenvalues"))
        self.approach = self.add_plot(Chart("Approach to f"))
        self.approach.hide()
        for chart in (self.decay, self.approach):
            chart.dragged.connect(lambda x, _: self.count.choose(round(x)))

    def inputs(self, scene: Scene) -> tuple:
        return (*super().inputs(scene), self.mode.currentData(), self.count.wanted, self.canvas.drawing.frame)

    def legend(self) -> Keys:
        return (
            comparison_keys("First j features")
            if self.mode.currentData() == "boundary"
            else signed_keys("eⱼ")
        )

    def job(self, scene: Scene) -> Job:
        solution = self.machine if self.mode.currentData() == "boundary" else None
        wanted, frame = self.count.wanted, self.canvas.drawing.frame

        def job(progress: Progress) -> Eigenfunction | Truncation:
            mercer = self.kept("mercer", scene, lambda: Mercer.of(self.model_of(scene), scene.points))
            count = min(wanted, len(mercer.eigenvalues))
            if solution is None:
                surface = Surface.over(frame, mercer.eigenfunction(count - 1).on_grid, progress)
                return Eigenfunction(mercer, count, surface)
            surface = Surface.over(frame, mercer.truncated(solution, count).on_grid, progress)
            comparison = self.comparison(solution, frame, surface, progress)
            return Truncation(
                mercer, count, mercer.shares_of_norm(solution), mercer.agreements(solution), comparison
            )

        return job

    def present(self, result: Eigenfunction | Truncation) -> None:
        mercer, count, values = result.mercer, result.count, result.mercer.eigenvalues
        places, across = np.arange(1, len(values) + 1), AxisScale("j", 0, len(values) + 1, whole=True)
        note = sampled_note(len(mercer.centres), mercer.spectrum.total)
        caption = f"{mercer.model.kernel} ·{note}".strip(" ·")
        cursor = Rule(x=count, colour="purple", tag=f"j = {count}")
        up = AxisScale.around("Eigenvalue λⱼ", 10 * values, values / 2, log=True)
        self.decay.show_marks(
            across, up, [Curve(places, values, colour="faint"), Dots(places, values, size=0.55)], caption
        )
        self.decay.highlight(cursor)
        self.count.show_count(count, len(values))
        self.decay.setVisible(isinstance(result, Eigenfunction))
        self.approach.setVisible(isinstance(result, Truncation))
        if isinstance(result, Eigenfunction):
            lesson = "Each eigenfunction is a feature. The smaller its eigenvalue, the more norm it needs."
            share = values[:count].sum() / values.sum()
            text = (
                f"λⱼ = {number(values[count - 1])}. Those up to it make {share:.1%} of the sum.\n"
                f"K(x, z) = Σ λⱼeⱼ(x)eⱼ(z) has {counted(len(values), 'term')} above the cut-off.\n"
                f"Trace identity: Σ λⱼ = {number(values.sum())}, and the mean of K(xᵢ, xᵢ) is "
                f"{number(mercer.spectrum.gram.diagonal().mean())}."
            )
            self.set_overlay(result.paint)
        else:
            marks = [
                Curve(places, result.agreements, label="Points on f's side"),
                Curve(places, result.shares_of_norm, colour="green", label="Share of ‖w‖²"),
            ]
            self.approach.show_marks(across, AxisScale("", 0, 1.05, percent=True), marks, caption)
            self.approach.highlight(Rule(x=count, colour="purple"))
            lesson = "As features are added, the thick boundary settles on the SVM's own."
            share = result.shares_of_norm[count - 1]
            text = (
                f"Cut down to {counted(count, 'feature')}, w keeps {share:.1%} of ‖w‖², and "
                f"{result.agreements[count - 1]:.1%} of the points are on the same side as under f."
            )
            self.set_overlay(result.comparison.paint)
        self.lesson.show_text(lesson)
        self.summary.show_text(text + note)
