"""The representer theorem: a part orthogonal to the points' span adds norm but changes no loss."""

from dataclasses import dataclass

import numpy as np

from svmstudio.analysis.kernel_lab.representer import OrthogonalPart, orthogonal_part
from svmstudio.analysis.kernel_lab.rkhs import KernelSum
from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Job
from svmstudio.app.explorers.base.controls import Dial
from svmstudio.app.explorers.kernel_lab.profile import ALONG, ProfileExplorer, Segment, levels
from svmstudio.app.explorers.kernel_lab.surfaces import Comparison, Keys, Surface, comparison_keys
from svmstudio.common.arrays import Floats, grid_points, spans
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress
from svmstudio.common.wording import number
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.charts.chart import Chart
from svmstudio.figure.charts.marks import Curve
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.machines import Solution
from svmstudio.scene import Scene

LONGEST = 200
"""The greatest length of h, in hundredths of ‖w‖."""


@dataclass(frozen=True, eq=False)
class Perturbation:
    """f + h, where h is `length` times the orthogonal part."""

    solution: Solution
    line: Segment
    part: OrthogonalPart
    length: float
    f_on_line: Floats
    h_on_line: Floats
    comparison: Comparison

    @property
    def squared_norm(self) -> float:
        return self.part.squared_norm(self.solution, self.length)

    @property
    def largest_change(self) -> float:
        """The largest change in the function's value at any training point."""
        return self.length * float(np.abs(self.part.at_points).max())


class RepresenterExplorer(ProfileExplorer):
    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.length = Dial(self, "Length of the orthogonal part", wanted=LONGEST // 2, most=LONGEST)
        self.add_controls("‖h‖", *self.length.widgets, self.draw_button)
        self.chart = self.add_plot(Chart("Profile of f + h"))
        self.lesson.show_text(
            "An h orthogonal to every K(xᵢ, ·) changes no f(xᵢ) and raises the norm. So the best h is 0."
        )

    def inputs(self, scene: Scene) -> tuple:
        return (*super().inputs(scene), self.length.wanted)

    def job(self, scene: Scene) -> Job:
        solution, line, frame = self.machine, self.line, self.canvas.drawing.frame
        length = solution.w_norm * self.length.slider.value() / 100
        self.length.reading.show_text(f"{length / solution.w_norm:.2f} ‖w‖")
        assert line is not None

        def job(progress: Progress) -> Perturbation:
            part = self.kept(
                "part",
                (solution, line),
                lambda: orthogonal_part(solution, line.points, _around(scene), progress),
            )
            if part is None:
                raise Refusal(
                    "No part is orthogonal to these points: to within rounding they span all of feature "
                    "space. Try a narrower Gaussian kernel."
                )
            f = KernelSum.of_solution(solution)
            surface = Surface.over(frame, f.plus(part.h, length).on_grid, progress)
            comparison = self.comparison(solution, frame, surface, progress)
            return Perturbation(
                solution, line, part, length, f.at(line.points), length * part.h.at(line.points), comparison
            )

        return job

    def present(self, result: Perturbation) -> None:
        solution, xs, moved = result.solution, result.line.shares, result.f_on_line + result.h_on_line
        caption = f"‖h‖ = {number(result.length)} · {solution.model.kernel}"
        marks = [
            *levels(solution),
            Curve(xs, moved, colour="purple", weight=2, label="f + h"),
            Curve(xs, result.f_on_line, label="f"),
            *result.line.dots(solution, self.canvas.pixel_size),
        ]
        # Leave room for the longest h, so that f stays still as the slider moves, unless that flattens f.
        longest = result.f_on_line + solution.w_norm * LONGEST / 100 * result.part.h.at(result.line.points)
        limit = 3 * max(1.0, np.abs(result.f_on_line).max())
        longest = longest.clip(-limit, limit)
        self.chart.show_marks(
            ALONG, AxisScale.around("Value", result.f_on_line, longest, [-1.2, 1.2]), marks, caption
        )
        self.summary.show_text(_about(result))
        self.set_overlay(result.comparison.paint)

    def legend(self) -> Keys:
        return comparison_keys("f + h")


def _around(scene: Scene) -> Floats:
    """Return places among the points and a little beyond them."""
    low, high = scene.points.min(axis=0), scene.points.max(axis=0)
    room = spans(scene.points) / 4
    return grid_points(*np.linspace(low - room, high + room, 13).T)


def _about(result: Perturbation) -> str:
    count, change = len(result.solution.points), number(result.largest_change, 1)
    if result.part.held < count:
        return (
            f"‖w + h‖² = {number(result.squared_norm)}, against ‖w‖² = {number(result.solution.w_norm**2)}.\n"
            f"h is orthogonal to {result.part.held} of the {count:,} points only; "
            f"at the others f changes by up to {change}."
        )
    return (
        f"‖w + h‖² = ‖w‖² + ‖h‖² = {number(result.solution.w_norm**2)} + {number(result.length**2)} = "
        f"{number(result.squared_norm)}\nThe largest change of f at any of the {count:,} points is {change}."
    )
