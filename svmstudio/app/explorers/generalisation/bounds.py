"""A generalization bound, plotted term by term and written out so that it can be recomputed by hand."""

import math
import re
from collections.abc import Generator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QPushButton, QSizePolicy

from svmstudio.analysis.generalisation.bounds import (
    BOUNDS,
    DELTA,
    LEAST_RHO,
    Bound,
    BoundInputs,
    evidence_of,
    rounded_rho,
)
from svmstudio.analysis.generalisation.distribution import data_to_test_on
from svmstudio.analysis.generalisation.losses import LOSSES
from svmstudio.analysis.generalisation.rademacher import rademacher_complexity
from svmstudio.analysis.generalisation.test_scores import score_test_data
from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Job
from svmstudio.app.explorers.base.explorer import Explorer
from svmstudio.app.explorers.base.marks import MOST_DOTS, class_dots, classes_in
from svmstudio.app.explorers.generalisation.losses import loss_curve
from svmstudio.app.widgets.controls import DropDown
from svmstudio.app.widgets.parameter_control import ParameterControl
from svmstudio.app.widgets.text import set_help
from svmstudio.app.widgets.working import Line, Working
from svmstudio.common.arrays import Floats
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress
from svmstudio.common.wording import number
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.charts.chart import Chart
from svmstudio.figure.charts.marks import Band, Colour, Curve, Dots, Mark, Rule
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.kernels import Parameter
from svmstudio.kernels.gram.spectrum import subsample
from svmstudio.machines import Solution
from svmstudio.scene import Scene

FAILURE = Parameter(
    "delta", "δ", "The chance that a bound fails.", (1e-6, 0.5), True, least=1e-300, most=0.999
)
RHO = Parameter(
    "rho",
    "ρ",
    "The value that you want every yh to reach. It is not the geometric margin 1/‖w‖.",
    (0.01, 10),
    True,
    least=1e-100,
)
COLOURS: dict[str, Colour] = {
    "Loss": "purple",
    "Complexity": "selection",
    "Choice of ρ": "ink",
    "Confidence": "muted",
}
MARGIN_LOSSES = {"ramp": "Ramp", "step": "Share ≤ ρ", "hinge": "Hinge"}
PLOTS = {"rho": "Against ρ", "size": "Against m", "points": "The points"}


class BoundsReport(NamedTuple):
    solution: Solution
    evidence: BoundInputs
    test_error: float | None
    generated: bool


class BoundsExplorer(Explorer):
    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.wanted_rho = 0.0
        """The ρ that the user chose, or 0 to follow the best one."""
        self.rho, self.delta = 1.0, DELTA
        self.bound = DropDown({name: bound.title for name, bound in BOUNDS.items()}, self._adjust)
        self.loss, self.against = DropDown(MARGIN_LOSSES, self._adjust), DropDown(PLOTS, self._adjust)
        set_help(self.bound, "Bound", "Each bound holds with probability 1 − δ.")
        set_help(
            self.loss, "Margin loss", "The share of points with yh ≤ ρ, or the hinge, may replace the ramp."
        )
        self.against.setAccessibleName("Plot")
        self.bound.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.margin = ParameterControl(RHO, document, self._set_rho)
        self.confidence = ParameterControl(FAILURE, document, self._set_delta)
        self.confidence.show_value(self.delta)
        self.best = QPushButton("Best ρ")
        self.best.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        set_help(self.best, "Best ρ", "Only a bound for any ρ may be minimized over ρ.")
        self.best.clicked.connect(lambda: self._set_rho(0.0))
        self.add_controls(self.bound, self.loss, self.against)
        self.add_controls(self.margin, self.best, self.confidence)
        self.chart = self.add_plot(Chart("Bound"))
        self.working = Working(9)
        self.figures.insertWidget(self.figures.count() - 1, self.working)
        self.chart.dragged.connect(self._drag)
        self.add_setting("rho", lambda: self.wanted_rho, self._set_rho)

    @property
    def terms(self) -> Floats:
        """The terms of the chosen bound at the chosen ρ and δ."""
        return self._terms_at(self.rho, self.result.evidence.size)

    @property
    def value(self) -> float:
        return float(self.terms.sum())

    @property
    def _chosen(self) -> Bound:
        return BOUNDS[self.bound.currentData()]

    def inputs(self, scene: Scene) -> tuple:
        return *super().inputs(scene), scene.test, scene.recipe

    def plan(self, scene: Scene) -> Job:
        return partial(_gather, scene, self.solution)

    def present(self, result: BoundsReport) -> None:
        seen, bound, loss = result.evidence, self._chosen, self.loss.currentData()
        minimised = bound if bound.for_any_rho and not math.isnan(seen.complexity) else BOUNDS["uniform"]
        self.rho = min(self.wanted_rho, seen.radius) or minimised.best_rho(seen, self.delta, loss)
        self.margin.show_value(self.rho)
        for control in (self.margin, self.loss):
            control.setEnabled(bound.uses("ρ"))
        self.best.setEnabled(bound.for_any_rho and bool(self.wanted_rho))
        if self.against.currentData() == "rho" and not bound.uses("ρ"):
            self.against.show_choice("size")
        if self.against.currentData() == "points":
            self._show_points(result)
        else:
            self._show_terms(result)
        verdict = "Vacuous, since no error exceeds 1:" if self.value >= 1 else "Generalization error"
        self.working.show_lines(self._lines(result), (f"{verdict} R ≤ the sum", _decimals(self.value, 3)))
        self.summary.show_text(self._summary(result))

    def _terms_at(self, rho: Floats | float, size: Floats | float) -> Floats:
        return self._chosen.terms(self.result.evidence, rho, size, self.delta, self.loss.currentData())

    def _show_points(self, result: BoundsReport) -> None:
        solution, seen, by_margin = result.solution, result.evidence, self._chosen.uses("ρ")
        loss, shown = (
            LOSSES[self.loss.currentData() if by_margin else "zero-one"],
            subsample(seen.size, MOST_DOTS),
        )
        margins = solution.functional_margins[shown] / seen.norm
        across = AxisScale.around("yh", margins, -0.2 * seen.radius, seen.radius)
        losses = loss(margins, self.rho)
        marks: list[Mark] = [
            loss_curve(loss, across, self.rho),
            *class_dots(margins, losses, classes_in(solution)[shown]),
        ]
        if by_margin:
            marks.append(Rule(x=self.rho, colour="purple", weight=0.6, tag=f"ρ = {self.rho:g}"))
        self.chart.show_marks(across, AxisScale.around("Loss", losses, 0, 1.3), marks, f"{loss.title} loss")

    def _show_terms(self, result: BoundsReport) -> None:
        seen, bound = result.evidence, self._chosen
        by_rho = self.against.currentData() == "rho"
        if by_rho:
            across = AxisScale("ρ", 0, seen.radius)
            xs = np.linspace(LEAST_RHO * seen.radius, seen.radius, 200)
        else:
            across = AxisScale("m, if the loss stayed as it is", min(10, seen.size), 1e7, log=True)
            xs = np.geomspace(across.low, across.high, 200)
        tops = np.cumsum(self._terms_at(xs, seen.size) if by_rho else self._terms_at(self.rho, xs), axis=0)
        reach = next((value for value in (self.value, tops[-1].min()) if math.isfinite(value)), 1)
        up = AxisScale("Bound", 0, max(1.2, 1.5 * math.ceil(2 * reach) / 2 * (reach > 1)))
        tops = np.vstack([np.zeros_like(xs), tops]).clip(max=2 * up.high)
        titles = ["Loss", *(term.title for term in bound.added)]
        marks: list[Mark] = [
            Band(
                xs,
                tops[index],
                tops[index + 1],
                COLOURS[title],
                title,
                0.7 if title == "Choice of ρ" else 0.4,
            )
            for index, title in enumerate(titles)
        ]
        marks += [Curve(xs, tops[-1]), Rule(y=1, colour="muted", weight=0.5, dashed=True)]
        cursor, tag = (self.rho, f"ρ = {self.rho:g}") if by_rho else (seen.size, f"m = {seen.size}")
        marks.append(Rule(x=cursor, colour="purple", weight=0.6, tag=tag))
        if math.isfinite(self.value):
            marks.append(Dots(cursor, self.value, size=1.0))
        formula = " + ".join(["loss", *(_in_letters(term.formula) for term in bound.added)])
        self.chart.show_marks(across, up, marks, f"R ≤ {formula}, δ = {self.delta:g}")

    def _lines(self, result: BoundsReport) -> list[Line]:
        seen, bound, terms, offset = result.evidence, self._chosen, self.terms, result.solution.model.offset
        dimension = f"{seen.dimension:g}" if math.isfinite(seen.dimension) else "∞"
        given = {"r": number(seen.radius), "ℜ": _decimals(seen.complexity, 5), "VCdim": dimension}
        total = f"{round(terms[0] * seen.size, 2):g}/{seen.size}"
        if bound.uses("ρ"):
            longest = number(seen.radius**2 - offset)
            source = (
                f"r = √(max K(x, x) + 1) = √({longest} + 1)" if offset else f"r = √(max K(x, x)) = √{longest}"
            )
            lines = [(f"{source} = {given['r']}", "")]
            if bound.uses("ℜ"):
                lines.append((f"ℜ ≈ {given['ℜ']}, for the kernel K{' + 1' * offset}", ""))
            name = (
                "share with yh ≤ ρ"
                if self.loss.currentData() == "step"
                else f"mean {self.loss.currentData()} loss"
            )
            lines.append((f"Loss = {name} = {total}", _decimals(terms[0])))
        else:
            known = math.isfinite(seen.dimension) or result.solution.model.kernel.universal
            text = f"VCdim = {dimension}" if known else "VCdim is not known to be finite"
            lines = [(text + ", but the bound needs m ≥ VCdim" * (known and seen.dimension > seen.size), "")]
            lines.append((f"Loss = training error = {total}", _decimals(terms[0])))
        given |= {"ρ": f"{self.rho:g}", "m": str(seen.size), "δ": f"{self.delta:g}"}
        for term, value in zip(bound.added, terms[1:], strict=True):
            filled = term.formula.format_map(given).replace("×", " × ") if value != math.inf else "∞"
            lines += [
                (f"{term.title} = {_in_letters(term.formula)}", ""),
                (f"      = {filled}", _decimals(value)),
            ]
        return lines

    def _summary(self, result: BoundsReport) -> str:
        seen, bound = result.evidence, self._chosen
        first = f"h = f/√(‖w‖² + b²) = f/{number(seen.norm)}. " * bound.uses("ρ")
        if result.test_error is not None:
            first += f"The test error is {result.test_error:.3f}."
        needs = ["points not known to be i.i.d."] * (not result.generated)
        needs += ["r taken from this sample"] * (bound.uses("r") and not seen.radius_is_known)
        needs += ["ρ chosen after seeing the points"] * (bound.uses("ρ") and not bound.for_any_rho)
        assumed = "It assumes i.i.d. points, and a kernel and scaling chosen beforehand."
        caveat = f"Illustrative only: {'; '.join(needs).rstrip('.')}." if needs else assumed
        return f"{first}\n{caveat}".strip()

    def _adjust(self, *_: object) -> None:
        if self.result:
            self.present(self.result)
        self.changed()

    def _set_delta(self, delta: float) -> None:
        if fault := FAILURE.fault(delta):
            raise Refusal(fault)
        self.delta = delta
        self.confidence.show_value(delta)
        self._adjust()

    def _set_rho(self, rho: float) -> None:
        if rho and (fault := RHO.fault(rho)):
            raise Refusal(fault)
        self.wanted_rho = float(rho)
        self._adjust()

    def _drag(self, rho: float, _: float) -> None:
        if self.result and self._chosen.uses("ρ") and self.against.currentData() != "size":
            seen = self.result.evidence
            self._set_rho(rounded_rho(max(rho, seen.radius / 100), seen))


def _in_letters(formula: str) -> str:
    return re.sub("[{}×]", "", formula.replace("×{VCdim}", " VCdim"))


def _decimals(value: float, places: int = 4) -> str:
    if not math.isfinite(value):
        return "…" if math.isnan(value) else "∞"
    return f"{value:.{places}f}" if value < 100 else number(value)


def _gather(
    scene: Scene, solution: Solution, progress: Progress
) -> Generator[BoundsReport, None, BoundsReport]:
    error, test = None, data_to_test_on(scene)
    if test and (own := np.isin(test.classes, solution.classes)).any():
        error = float(score_test_data(solution, test, progress).losses[own].mean())
    report = BoundsReport(solution, evidence_of(solution), error, scene.recipe is not None)
    yield report
    complexity = rademacher_complexity(solution.points, solution.model, progress)
    return report._replace(evidence=replace(report.evidence, complexity=complexity))
