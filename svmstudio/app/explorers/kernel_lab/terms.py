"""Builds f up from its terms, largest first, inside the envelope that ‖w‖ sets."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QCheckBox

from svmstudio.analysis.kernel_lab.rkhs import KernelSum, envelope, terms_by_size
from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Job
from svmstudio.app.explorers.base.controls import Dial
from svmstudio.app.explorers.kernel_lab.profile import ALONG, ProfileExplorer, Segment, levels
from svmstudio.app.explorers.kernel_lab.surfaces import Comparison, Keys, Surface, comparison_keys
from svmstudio.app.widgets.text import set_help
from svmstudio.common.arrays import Floats, Indices
from svmstudio.common.progress import Progress
from svmstudio.common.wording import number
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.charts.chart import Chart
from svmstudio.figure.charts.marks import Band, Curve, Mark
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.markers import Glyph, stamp
from svmstudio.machines import Solution
from svmstudio.scene import Scene

MOST_TERMS_DRAWN = 30
INVITATION = "Move the slider to add them one by one."


@dataclass(frozen=True, eq=False)
class PartialSum:
    solution: Solution
    line: Segment
    used: Indices
    """The points whose terms are in the sum, in their order."""
    terms: Floats
    """The most recently added terms along the line, one in each row."""
    partial: Floats
    whole: Floats
    reach: Floats
    """The bound ‖w‖√K(x, x) on |f − b| along the line."""
    comparison: Comparison

    def paint(self, painter: QPainter, drawing: Drawing) -> None:
        theme = drawing.theme
        self.comparison.paint(painter, drawing)
        pixels = drawing.frame.to_pixels(self.solution.points[self.used])
        radius = 2.5 * theme.marker_radius * drawing.marker_scale
        stamp(painter, drawing, pixels, (Glyph("circle", radius, theme.accents[1], opacity=0.4),))
        latest = Glyph("circle", 3.2 * theme.marker_radius, None, theme.accents[1], theme.boundary_width)
        stamp(painter, drawing, pixels[-1:], (latest,))


class TermsExplorer(ProfileExplorer):
    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.count = Dial(self, "Number of terms", wanted=2, most=2)
        self.envelope = QCheckBox("Envelope b ± ‖w‖√K(x, x)")
        self.envelope.toggled.connect(self.changed)
        set_help(self.envelope, "Envelope", "By Cauchy–Schwarz, no function of this norm can leave it.")
        self.add_controls("Terms", *self.count.widgets)
        self.add_controls(self.envelope, self.draw_button)
        self.chart = self.add_plot(Chart("Profile of f"))

    def inputs(self, scene: Scene) -> tuple:
        return (*super().inputs(scene), self.count.wanted, self.envelope.isChecked())

    def job(self, scene: Scene) -> Job:
        solution, line, frame = self.machine, self.line, self.canvas.drawing.frame
        count = min(self.count.wanted, solution.n_support)
        assert line is not None

        def job(progress: Progress) -> PartialSum:
            f = KernelSum.of_solution(solution)
            surface = self.kept(
                "surface", (solution, frame, count), lambda: Surface.over(frame, f[:count].on_grid, progress)
            )
            return PartialSum(
                solution,
                line,
                terms_by_size(solution)[:count],
                f[max(0, count - MOST_TERMS_DRAWN) : count].terms_at(line.points),
                f[:count].at(line.points, progress),
                f.at(line.points, progress),
                envelope(solution, line.points),
                self.comparison(solution, frame, surface, progress),
            )

        return job

    def present(self, result: PartialSum) -> None:
        solution, xs, count = result.solution, result.line.shares, len(result.used)
        marks: list[Mark] = levels(solution)
        heights = [result.partial, result.whole, result.terms[-2:], np.array([-1.2, 1.2])]
        if self.envelope.isChecked():
            heights += [solution.b - result.reach, solution.b + result.reach]
            marks.insert(
                0, Band(xs, heights[-2], heights[-1], colour="muted", label="Envelope", opacity=0.13)
            )
            marks.append(Curve(xs, np.array(heights[-2:]), colour="muted", weight=0.5))
        positive = solution.labels[result.used[count - len(result.terms) :]] > 0
        for index, colour in enumerate(solution.classes):
            marks.append(Curve(xs, result.terms[positive == index], colour=colour, weight=0.45, opacity=0.4))
        if count:
            marks.append(
                Curve(xs, result.terms[-1], colour=solution.classes[int(positive[-1])], label="Latest term")
            )
        marks += [
            Curve(xs, result.partial, colour="purple", weight=2, label="Sum so far"),
            Curve(xs, result.whole, label="f"),
            *result.line.dots(solution, self.canvas.pixel_size),
        ]
        caption = f"{count} of {solution.n_support} terms · {solution.model.kernel}"
        self.chart.show_marks(ALONG, AxisScale.around("Value", *heights), marks, caption)
        ending = "The whole sum stays within the envelope." if self.envelope.isChecked() else INVITATION
        self.lesson.show_text(f"f is b plus one term αᵢyᵢK(xᵢ, ·) for each support vector. {ending}")
        self.count.show_count(count, solution.n_support)
        self.summary.show_text(_about(result, self.rows))
        self.set_overlay(result.paint)

    def legend(self) -> Keys:
        return comparison_keys("Sum so far")


def _about(result: PartialSum, rows: Indices) -> str:
    solution = result.solution
    latest = "No terms yet: the sum is b alone."
    if len(result.used):
        index = result.used[-1]
        latest = f"The latest term is {number(solution.optimum.beta[index])} K(point {rows[index] + 1}, ·)."
    escapes = (np.abs(result.whole - solution.b) > 1.001 * result.reach + 1e-6).any()
    fault = " f leaves the envelope: away from the points, this K is no kernel." if escapes else ""
    gap = number(np.abs(result.partial - result.whole).max(), 3)
    return (
        f"{latest} b = {number(solution.b)}, ‖w‖ = {number(solution.w_norm)}.\n"
        f"Along the line, the sum so far is within {gap} of f.{fault}"
    )
