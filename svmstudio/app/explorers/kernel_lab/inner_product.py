"""Inner products with g = f − b: the reproducing property, the norm, and how fast f can change."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from svmstudio.analysis.kernel_lab.inner_product import Weight, largest_change
from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Job
from svmstudio.app.explorers.base.marks import MOST_DOTS
from svmstudio.app.explorers.kernel_lab.profile import ProfileExplorer, Segment, paint_handle
from svmstudio.app.widgets.controls import DropDown
from svmstudio.app.widgets.working import Working
from svmstudio.common.arrays import Floats, Indices, spans
from svmstudio.common.progress import Progress
from svmstudio.common.wording import counted, number
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.charts.chart import Chart
from svmstudio.figure.charts.heat_map import Cells
from svmstudio.figure.charts.marks import Band, Bars, Curve, Dots, Mark, Rule
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.figure.paint.drawing import Paint
from svmstudio.kernels.gram.spectrum import subsample
from svmstudio.machines import Solution
from svmstudio.scene import Scene

VIEWS = {
    "reproducing": "⟨g, K(z, ·)⟩, the reproducing property",
    "norm": "⟨g, g⟩, the squared norm",
    "change": "How much f can change from x to z",
}
MOST_WRITTEN = 4
"""Up to this many terms are written out with their numbers."""


@dataclass(frozen=True, eq=False)
class Products:
    solution: Solution
    weight: Weight
    line: Segment
    terms: Floats
    """The terms of ⟨g, K(z, ·)⟩."""
    f_on_line: Floats
    limits: Floats
    """‖w‖·d(x, ·) along the line."""


class InnerProductExplorer(ProfileExplorer):
    summary_lines = 2

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.mode = DropDown(VIEWS, self.changed)
        self.mode.setAccessibleName("What to show")
        self.add_controls("Show", self.mode)
        self.chart = self.add_plot(Chart("Inner product"))
        self.working = Working(MOST_WRITTEN + 2)
        self.figures.insertWidget(self.figures.count() - 1, self.working)

    def first_line(self) -> Segment:
        """Start with x and z on either side of the line's middle, where no point's marker covers them."""
        places = super().first_line().points
        points = self.machine.points[subsample(len(self.machine.points), MOST_DOTS)]
        clearance = np.linalg.norm((places[:, None] - points) / spans(points), axis=2).min(axis=1)
        fifths = np.array_split(np.arange(len(places)), 5)
        x, z = (places[part[clearance[part].argmax()]].tolist() for part in (fifths[1], fifths[3]))
        return Segment(tuple(x), tuple(z))

    def movable_ends(self) -> str:
        return {"reproducing": "b", "norm": "", "change": "ab"}[self.mode.currentData()]

    def job(self, scene: Scene) -> Job:
        solution, line = self.machine, self.line
        assert line is not None

        def job(progress: Progress) -> Products:
            weight = self.kept("weight", solution, lambda: Weight.of(solution, progress))
            f, limits = (
                solution.decision_function(line.points),
                largest_change(solution, line.points[0], line.points),
            )
            return Products(solution, weight, line, weight.with_point(line.points[-1]), f, limits)

        return job

    def present(self, result: Products) -> None:
        """`annotate` draws everything, as the choice of view needs no new result."""

    def annotate(self, result: Products) -> None:
        views = {"reproducing": self._show_terms, "norm": self._show_norm, "change": self._show_change}
        views[self.mode.currentData()](result)
        super().annotate(result)

    def line_painter(self, line: Segment) -> Paint | None:
        painters = {
            "ab": partial(line.paint, letters="xz"),
            "b": partial(paint_handle, place=line.b, letter="z"),
        }
        return painters.get(self.movable_ends())

    def _show_terms(self, result: Products) -> None:
        terms, points, weights = result.terms, self.rows[result.weight.support] + 1, result.weight.g.weights
        order = np.argsort(-np.abs(terms), kind="stable")[:MOST_WRITTEN]
        by_number, places = np.argsort(points), np.arange(len(terms), dtype=float)
        heights = terms[by_number]
        marks: list[Mark] = [
            Bars(places, heights.clip(max=0), 0.7, result.solution.classes[0]),
            Bars(places, heights.clip(min=0), 0.7, result.solution.classes[1]),
            Rule(y=0, colour="muted", weight=0.4),
            Rule(y=terms.sum(), label="Sum of the bars", dashed=True, weight=0.8),
        ]
        self.chart.show_marks(
            _by_point("Support vector i", points[by_number]),
            AxisScale.around("cᵢK(xᵢ, z)", terms, terms.sum(), -1, 1),
            marks,
            "The terms of ⟨g, K(z, ·)⟩",
        )
        lines = [
            (
                f"Point {points[i]}: cᵢK(xᵢ, z) = {number(weights[i])} × {number(terms[i] / weights[i])}",
                _value(terms[i]),
            )
            for i in sorted(order, key=lambda i: points[i])
        ]
        if others := len(terms) - len(order):
            lines.append((counted(others, "other support vector"), _value(np.delete(terms, order).sum())))
        self.working.show_lines(lines, ("⟨g, K(z, ·)⟩ is their sum", _value(terms.sum())))
        f, b = result.f_on_line[-1], result.solution.b
        self.lesson.show_text(
            "The inner product of g with K(z, ·) is the value of g at z. Drag z on the canvas."
        )
        self.summary.show_text(
            "Here g = f − b = Σ cᵢK(xᵢ, ·), with cᵢ = αᵢyᵢ.\n"
            f"g(z) = f(z) − b = {_value(f)} {'−+'[int(b < 0)]} {_value(abs(b))} = {_value(f - b)}"
        )

    def _show_norm(self, result: Products) -> None:
        weight, count = result.weight, len(result.weight.products)
        points = self.rows[weight.support[:count]] + 1
        order, deepest = np.argsort(points), float(np.abs(weight.products).max())
        products = weight.products[np.ix_(order, order)][::-1]
        texts = [[number(each, 3) for each in row] for row in products] if count <= MOST_WRITTEN else []
        self.chart.show_marks(
            _by_point("Support vector j", points[order]),
            _by_point("Support vector i", points[order][::-1]),
            [
                Cells(
                    products, -deepest, deepest, ("green", None, "purple"), texts=texts, name="cᵢcⱼK(xᵢ, xⱼ)"
                )
            ],
            "The terms of ⟨g, g⟩",
        )
        lines = [("Sum of the cells", _value(products.sum()))]
        if count < len(weight.g):
            lines.append(
                ("Sum of the terms that are not drawn", _value(weight.squared_norm - products.sum()))
            )
        self.working.show_lines(lines, ("⟨g, g⟩ = ΣΣ cᵢcⱼK(xᵢ, xⱼ)", _value(weight.squared_norm)))
        norm = result.solution.w_norm
        self.lesson.show_text("The inner product of g with itself is the ‖w‖² that the SVM keeps small.")
        self.summary.show_text(
            f"Here g = f − b = Σ cᵢK(xᵢ, ·), with cᵢ = αᵢyᵢ.\n‖w‖² = {number(norm)}² = {_value(norm**2)}"
        )

    def _show_change(self, result: Products) -> None:
        f, limits, shares, norm = result.f_on_line, result.limits, result.line.shares, result.solution.w_norm
        marks: list[Mark] = [
            Band(shares, f[0] - limits, f[0] + limits, "purple", "f(x) ± ‖w‖·d(x, ·)", 0.2),
            Rule(y=0, colour="muted", weight=0.4),
            Curve(shares, f, label="f"),
            Dots([0, 1], f[[0, -1]], "green", size=1.1),
        ]
        self.chart.show_marks(
            AxisScale("Along the line", -0.03, 1.03, labels={0: "x", 1: "z"}),
            AxisScale.around("Value", f[0] - limits, f[0] + limits, f),
            marks,
            "|f(x) − f(z)| ≤ ‖w‖·d(x, z)",
        )
        distance, second = number(limits[-1] / norm), f"{'−+'[int(f[-1] < 0)]} {_value(abs(f[-1]))}"
        self.working.show_lines(
            [
                ("d(x, z) = √(K(x, x) − 2K(x, z) + K(z, z))", distance),
                (f"The change is |f(x) − f(z)| = |{_value(f[0])} {second}|", _value(abs(f[0] - f[-1]))),
            ],
            (f"Its limit is ‖w‖·d(x, z) = {number(norm)} × {distance}", _value(limits[-1])),
        )
        self.lesson.show_text(
            "f cannot leave the shaded area. The smaller ‖w‖ is, the more slowly f must change."
        )
        self.summary.show_text("Drag x and z on the canvas. The distance d is measured in feature space.")


def _by_point(name: str, numbers: Indices) -> AxisScale:
    step = 1 + len(numbers) // 100
    labels = {float(place): str(numbers[place]) for place in range(0, len(numbers), step)}
    return AxisScale(name, -0.5, len(numbers) - 0.5, labels=labels)


def _value(value: float) -> str:
    return number(round(float(value), 12))
