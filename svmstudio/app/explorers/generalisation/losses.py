"""The loss functions side by side, each with the scene's points on it."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtWidgets import QHBoxLayout

from svmstudio.analysis.generalisation.losses import LOSSES, Loss
from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Job
from svmstudio.app.explorers.base.explorer import Explorer
from svmstudio.app.explorers.base.marks import MOST_DOTS, class_dots, classes_in
from svmstudio.common.arrays import Floats
from svmstudio.common.wording import number
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.charts.chart import Chart
from svmstudio.figure.charts.marks import Curve, Dots, Mark, Rule
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.kernels.gram.spectrum import subsample
from svmstudio.machines import Solution
from svmstudio.scene import Scene

ROWS = (("zero-one", "ramp"), ("hinge", "quadratic"))
WIDEST = (-3.0, 4.0)
"""A point whose yf is outside this range is drawn at the nearer end."""


def loss_curve(loss: Loss, across: AxisScale, rho: float = 1.0) -> Curve:
    corners = [0, 1e-9 * rho, rho, (1 + 1e-9) * rho]
    places = np.union1d(np.linspace(across.low, across.high, 80), corners)
    return Curve(places, loss(places, rho), colour="muted", weight=0.8)


class SmallChart(Chart):
    longest_tick_label = "0.0"


class LossesExplorer(Explorer):
    summary_lines = 5

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.charts: dict[str, Chart] = {}
        for names in ROWS:
            row = QHBoxLayout()
            self.figures.insertLayout(self.figures.count() - 1, row, 1)
            for name in names:
                self.charts[name] = chart = self.add_plot(SmallChart(f"{LOSSES[name].title} loss"), into=row)
                chart.set_heading(name.capitalize())  # "Quadratic hinge" is too wide beside a lesson.
                chart.dragged.connect(self._select_nearest)

    def plan(self, scene: Scene) -> Job:
        solution = self.solution
        return lambda progress: solution

    def present(self, result: Solution) -> None:
        shown = subsample(len(result.points), MOST_DOTS)
        places = result.functional_margins[shown].clip(*WIDEST)
        across = AxisScale.around("yf", places, -1, 2, whole=True)
        highest = float(LOSSES["quadratic"](min(-1, places.min())))
        for name, chart in self.charts.items():
            loss, up = LOSSES[name], AxisScale.around("", 0, 1.2 if name in ROWS[0] else highest, whole=True)
            marks: list[Mark] = [
                Rule(x=0, colour="faint", weight=0.5),
                Rule(x=1, colour="faint", weight=0.5, dashed=True),
                loss_curve(loss, across),
                *class_dots(places, loss(places), classes_in(result)[shown], size=0.8),
            ]
            chart.show_marks(across, up, marks, f"{loss.title} loss: {loss.formula.format(u='yf')}")

    def annotate(self, result: Solution) -> None:
        margins, selected = result.functional_margins, self.selected[:MOST_DOTS]
        places = margins[selected].clip(*WIDEST)
        for name, chart in self.charts.items():
            chart.highlight(Dots(places, LOSSES[name](places), "ink", size=1.1))
        lines = [f"Mean loss of all {len(margins):,} points: {_listed(margins, self.charts)}."]
        if len(selected) == 1:
            point, margin = self.rows[selected[0]] + 1, margins[selected]
            lines.append(f"Point {point} has yf = {number(margin[0], 3)}: {_listed(margin, self.charts)}.")
        else:
            lines.append("Select a point, or drag one on the canvas, to see its four losses.")
        if (margins != margins.clip(*WIDEST)).any():
            lines.append("A yf below −3 or above 4 is drawn at the edge.")
        self.summary.show_text("\n".join(lines))

    def _select_nearest(self, margin: float, _: float) -> None:
        if self.current:
            self.select([np.abs(self.result.functional_margins.clip(*WIDEST) - margin).argmin()])


def _listed(margins: Floats, names: Iterable[str]) -> str:
    # Rounding leaves a point on a marginal hyperplane a loss such as 1e-16.
    means = {LOSSES[name].title.lower(): round(LOSSES[name](margins).mean(), 9) for name in names}
    return ", ".join(f"{title} {number(mean, 3)}" for title, mean in means.items())
