"""The points' margins under the losses, and the generalisation bounds split into their terms."""

import math
from collections.abc import Generator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from svmstudio.analysis.generalisation.bounds import (
    BOUNDS,
    Bound,
    BoundInputs,
    evidence_of,
    rademacher_complexity,
    ramp,
)
from svmstudio.analysis.generalisation.distribution import data_to_test_on
from svmstudio.analysis.generalisation.test_scores import score_test_data
from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Job
from svmstudio.app.explorers.base.explorer import Explorer
from svmstudio.app.widgets.controls import DropDown
from svmstudio.app.widgets.parameter_control import ParameterControl
from svmstudio.app.widgets.text import set_help
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress
from svmstudio.common.wording import number
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.charts.chart import Chart
from svmstudio.figure.charts.marks import Band, Colour, Curve, Dots, Mark, Rule, Tag
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.kernels import Parameter
from svmstudio.machines import Solution
from svmstudio.scene import Scene

DELTA = Parameter("delta", "δ", "The chance that a bound fails.", (1e-6, 0.5), True, least=1e-300, most=0.999)
TERMS: dict[str, Colour] = {"loss": "purple", "complexity": "selection", "confidence": "muted"}
LEAST_RHO = 1e-2
"""The smallest ρ that can be chosen, as a fraction of the ρ at which yf = 1."""


class BoundsReport(NamedTuple):
    solution: Solution
    evidence: BoundInputs
    test_error: float | None
    generated: bool


class BoundsExplorer(Explorer):
    summary_lines = 5

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.ramp_end = 1.0
        """The yf at which the ramp loss reaches 0. Unlike ρ, it stays meaningful when ‖w‖ changes."""
        self.delta = 0.05
        self.bound = DropDown({name: bound.title for name, bound in BOUNDS.items()}, self._adjust)
        self.bound.setAccessibleName("Bound")
        self.against = DropDown({"rho": "against ρ", "size": "against m"}, self._adjust)
        self.against.setAccessibleName("Horizontal axis")
        self.confidence = ParameterControl(DELTA, document, self._set_delta)
        self.confidence.show_value(self.delta)
        self.confidence.setMaximumWidth(160)
        self.add_controls(self.bound, self.against, self.confidence)
        self.losses, self.terms = self.add_plot(Chart("Losses")), self.add_plot(Chart("Bound"))
        self.losses.dragged.connect(lambda x, _: self._set_ramp_end(x))
        self.terms.dragged.connect(self._drag_terms)
        document.reframed.connect(self._forget_rho)

    def _forget_rho(self) -> None:
        """Start a new scene at yf = 1, which is where a lesson reads its numbers."""
        self.ramp_end = 1.0

    @property
    def rho(self) -> float:
        seen = self.result.evidence
        return min(self.ramp_end / seen.norm, seen.radius)

    @property
    def value(self) -> float:
        """The chosen bound at the chosen ρ and δ."""
        seen = self.result.evidence
        return float(self._chosen.terms(seen, self.rho, seen.size, self.delta).sum())

    @property
    def _chosen(self) -> Bound:
        return BOUNDS[self.bound.currentData()]

    def inputs(self, scene: Scene) -> tuple:
        return *super().inputs(scene), scene.test, scene.recipe

    def plan(self, scene: Scene) -> Job:
        return partial(_gather, scene, self.solution)

    def present(self, result: BoundsReport) -> None:
        set_help(
            self.bound, "Bound", f"With probability 1 − δ, the true risk is at most\n{self._chosen.formula}"
        )
        self._show_losses(result)
        self._show_terms(result)
        self.summary.show_text(self._summary(result))

    def _show_losses(self, result: BoundsReport) -> None:
        margins, labels = result.solution.functional_margins, result.solution.labels
        across, ramp_end = AxisScale.around("yf", margins.clip(-4, 6), -1, 2), self.rho * result.evidence.norm
        us = np.union1d(np.linspace(across.low, across.high, 80), [0, 1, ramp_end])
        hinge = (1 - us).clip(0)
        marks: list[Mark] = [
            Curve([across.low, 0, 0, across.high], [1, 1, 0, 0], label="zero-one"),
            Curve(us, hinge, colour="green", label="hinge", weight=0.8),
            Curve(us, hinge**2, colour="green", label="quadratic", weight=0.8, dashed=True),
            Curve(us, ramp(us, ramp_end), colour="purple", label="ρ-ramp", weight=1.2),
        ]
        for side, colour in enumerate(result.solution.classes):
            places = margins[(labels > 0) == side].clip(across.low, across.high)
            marks.append(Dots(places, -0.55 + 0.3 * side, colour, size=0.8))
        marks.append(Rule(x=ramp_end, colour="purple", weight=0.6, tag=f"ρ = {number(self.rho, 2)}"))
        up = AxisScale("loss", -0.8, 2.3, labels={0: "0", 1: "1", 2: "2"})
        self.losses.show_marks(across, up, marks, "Each point's yf, under the losses")

    def _show_terms(self, result: BoundsReport) -> None:
        seen, by_rho = result.evidence, self.against.currentData() == "rho"
        if by_rho:
            least = min(seen.radius / 100, 0.1 / seen.norm)
            across = AxisScale("ρ, a level of yf/√(‖w‖² + b²)", least, seen.radius, log=True)
        else:
            across = AxisScale(
                "m, if the loss on the sample stayed as it is", min(10, seen.size), 1e7, log=True
            )
        xs = np.geomspace(across.low, across.high, 120)
        terms = self._chosen.terms(seen, xs if by_rho else self.rho, seen.size if by_rho else xs, self.delta)
        tops = np.cumsum(terms, axis=0)
        reach = next((value for value in (self.value, tops[-1].min()) if math.isfinite(value)), 1)
        up = AxisScale("bound", 0, max(1.5, 1.3 * reach))
        tops = np.vstack([np.zeros_like(xs), tops]).clip(max=2 * up.high)
        marks: list[Mark] = [
            Band(xs, tops[index], tops[index + 1], colour, name, 0.45)
            for index, (name, colour) in enumerate(TERMS.items())
        ]
        marks += [
            Curve(xs, tops[-1]),
            Rule(y=1, weight=0.5, dashed=True),
            Tag(across.low, 1, "vacuous ↑", "muted"),
        ]
        if result.test_error is not None:
            marks.append(Rule(y=result.test_error, colour="green", label="test error"))
        cursor = self.rho if by_rho else seen.size
        tag = f"{self._number()}{', vacuous' * (self.value >= 1)}"
        marks += [Rule(x=cursor, colour="purple", weight=0.6), Tag(cursor, up.high, tag, "purple")]
        self.terms.show_marks(
            across, up, marks, f"{self._chosen.title}: {self._chosen.formula}, δ = {self.delta:g}"
        )

    def _number(self) -> str:
        return "∞" if self.value == math.inf else "…" if math.isnan(self.value) else number(self.value, 3)

    def _summary(self, result: BoundsReport) -> str:
        seen, bound = result.evidence, self._chosen
        verdict = "vacuous, since no error exceeds 1" if self.value >= 1 else "not vacuous"
        first = f"True risk ≤ {self._number()}" + ("." if math.isnan(self.value) else f": {verdict}.")
        if result.test_error is not None:
            first += f" Test error: {result.test_error:.3f}."
        complexity = "…" if math.isnan(seen.complexity) else number(seen.complexity, 3)
        lines = [
            first,
            f"Rademacher complexity ≈ {complexity}; its trace bound is {number(seen.trace_bound, 3)}.",
        ]
        if bound is BOUNDS["vc"]:
            unbounded = "infinite" if result.solution.model.kernel.universal else "not known to be finite"
            finite = f"d = {seen.dimension:g}" + ", more than m" * (seen.dimension > seen.size)
            lines.append(f"The VC dimension is {finite if math.isfinite(seen.dimension) else unbounded}.")
        else:
            margin = number(result.solution.margin, 3) if result.solution.margin else "none"
            lines.append(f"Drag ρ = {number(self.rho, 2)}. It is not the geometric margin 1/‖w‖ ({margin}).")
        needs = ["points not known to be i.i.d."] * (not result.generated)
        needs += ["r taken from this sample"] * (bound.uses_radius and not seen.radius_is_known)
        needs += ["ρ chosen after seeing the points"] * bound.fixes_rho
        assumed = "It assumes i.i.d. points, and a kernel and scaling chosen beforehand."
        return "\n".join(
            [*lines, f"Illustrative only: {'; '.join(needs).rstrip('.')}." if needs else assumed]
        )

    def _adjust(self, *_: object) -> None:
        if self.result:
            self.present(self.result)

    def _set_delta(self, delta: float) -> None:
        if fault := DELTA.fault(delta):
            raise Refusal(fault)
        self.delta = delta
        self.confidence.show_value(delta)
        self._adjust()

    def _set_ramp_end(self, ramp_end: float) -> None:
        self.ramp_end = max(ramp_end, LEAST_RHO)
        self._adjust()

    def _drag_terms(self, rho: float, _: float) -> None:
        if self.result and self.against.currentData() == "rho":
            self._set_ramp_end(rho * self.result.evidence.norm)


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
