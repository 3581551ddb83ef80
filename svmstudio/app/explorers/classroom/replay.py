"""The replay of a plain cvxopt solve: the boundary, α and the duality gap at each of its steps."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QPainter
from PySide6.QtWidgets import QPushButton

from svmstudio.analysis.classroom.replay import CvxoptIterate, Replay, replay
from svmstudio.analysis.field.contours import Curves
from svmstudio.analysis.field.sampling import sample_function
from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Job
from svmstudio.app.explorers.base.controls import Dial
from svmstudio.app.explorers.base.marks import class_dots, classes_in
from svmstudio.app.explorers.base.overlay import paint_boundaries
from svmstudio.app.explorers.kernel_lab.lab import LabExplorer
from svmstudio.app.explorers.kernel_lab.surfaces import Keys
from svmstudio.common.progress import Progress
from svmstudio.common.wording import number
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.charts.chart import Chart
from svmstudio.figure.charts.marks import Band, Curve, Dots, Mark, Rule, Stroked, paint_label
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.scene import Scene

STEP_MS = 700
BOUNDARY = Stroked(colour="purple", label="this iterate", weight=1.2)
MARGINS = Stroked(colour="purple", weight=0.6, dashed=True)


@dataclass(frozen=True, eq=False)
class ReplayFrame:
    run: Replay
    index: int
    boundary: Curves
    margins: tuple[Curves, Curves]

    @property
    def step(self) -> CvxoptIterate:
        return self.run.steps[self.index]

    @property
    def title(self) -> str:
        state = "feasible" if self.step.feasible else "infeasible"
        return f"Step {self.index} of {len(self.run.steps) - 1}: {state}"


class ReplayExplorer(LabExplorer):
    summary_lines = 3

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.play, self.dial = QPushButton("Play"), Dial(self, "Step", 0, 1)
        self.play.setCheckable(True)
        self.add_controls(self.play, "Step", *self.dial.widgets)
        self.alphas, self.gaps = self.add_plot(Chart("α at this step")), self.add_plot(Chart("Duality gap"))
        self._clock = QTimer(self, interval=STEP_MS)
        self._clock.timeout.connect(self._advance)
        self.play.toggled.connect(self._set_playing)
        self.gaps.dragged.connect(lambda x, _: self.dial.choose(round(x)))

    def legend(self) -> Keys:
        return BOUNDARY.keys

    def inputs(self, scene: Scene) -> tuple:
        return *super().inputs(scene), self.dial.wanted, self.canvas.drawing.frame

    def job(self, scene: Scene) -> Job:
        solution, wanted, frame = self.solution, self.dial.wanted, self.canvas.drawing.frame

        def still(progress: Progress) -> ReplayFrame:
            run = self.kept("replay", scene, lambda: replay(solution, progress))
            index = min(wanted, len(run.steps) - 1)
            field = sample_function(partial(run.on_grid, run.steps[index]), frame.bounds, frame.size)
            return ReplayFrame(run, index, field.curves(0), (field.curves(-1), field.curves(1)))

        return still

    def present(self, result: ReplayFrame) -> None:
        self.dial.show_count(result.index, len(result.run.steps) - 1)
        self.lesson.show_text(f"{result.title}. {_verdict(result)}")
        self.summary.show_text(_numbers(result))
        self._show_alphas(result)
        self._show_gaps(result)
        self.set_overlay(partial(_paint, result))

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.play.setChecked(False)

    def _show_alphas(self, still: ReplayFrame) -> None:
        primal, step, exact = still.run.primal, still.step, still.run.solution.alpha
        numbers, size = np.arange(1.0, len(exact) + 1), 0.8 if len(exact) < 100 else 0.5
        caps = [] if primal.hard or primal.quadratic else np.unique(primal.costs).tolist()
        up = AxisScale.around("α", step.alpha, exact, 0)
        bounds = [bound for bound in (0, *caps) if bound <= up.high]
        marks: list[Mark] = [Rule(y=bound, colour="muted", weight=0.4, dashed=True) for bound in bounds]
        marks += [
            Dots(numbers, exact, "faint", "optimum", size + 0.4),
            Dots(numbers[step.outside], step.alpha[step.outside], "selection", "out of bounds", size + 0.6),
            *class_dots(numbers, step.alpha, classes_in(still.run.solution), size),
        ]
        self.alphas.show_marks(AxisScale.around("point", numbers, whole=True), up, marks, still.title)

    def _show_gaps(self, still: ReplayFrame) -> None:
        steps = still.run.steps
        places, own = np.arange(len(steps)), [step.own_gap for step in steps]
        gaps = [step.gap if step.feasible and step.gap > 0 else math.nan for step in steps]
        up = AxisScale.around("gap", gaps, own, log=True)
        infeasible = [index for index, step in enumerate(steps) if not step.feasible]
        marks: list[Mark] = [
            Band([at - 0.5, at + 0.5], up.low, up.high, "selection", "infeasible" * (at == infeasible[0]))
            for at in infeasible
        ]
        marks += [
            Curve(places, own, colour="muted", label="cvxopt's sᵀz", weight=0.6, dashed=True),
            Curve(places, gaps, label="primal − dual"),
            Dots(places[np.isfinite(gaps)], np.array(gaps)[np.isfinite(gaps)], size=0.6),
        ]
        self.gaps.show_marks(AxisScale("step", -0.5, len(steps) - 0.5, whole=True), up, marks)
        self.gaps.highlight(Rule(x=still.index, colour=BOUNDARY.colour))

    def _set_playing(self, playing: bool) -> None:
        self.play.setText("Pause" if playing else "Play")
        if not playing:
            self._clock.stop()
            return
        if self.dial.wanted >= self.dial.slider.maximum():
            self.dial.choose(0)
        self._clock.start()

    def _advance(self) -> None:
        if self.computation.complete:  # A slow step is waited for, never skipped.
            last = self.dial.slider.maximum()
            self.dial.choose(min(self.dial.wanted + 1, last))
            self.play.setChecked(self.dial.wanted < last and self.result is not None)


def _verdict(still: ReplayFrame) -> str:
    step = still.step
    if step.outside.any():
        return f"{step.outside.sum():,} of the α are out of bounds, so the dual value is no bound yet."
    if not step.balanced:
        return "Σαy is not 0, so the dual value is no bound yet."
    if math.isinf(step.primal):
        return "Its boundary does not separate the classes yet, so the primal has no value."
    return f"The duality gap is {number(step.gap, 3)}: the optimum lies between the dual and the primal."


def _numbers(still: ReplayFrame) -> str:
    run, step = still.run, still.step
    primal = "none" if math.isinf(step.primal) else number(step.primal, 6)
    text = (
        f"Primal {primal}, dual {number(step.dual, 6)}, optimum {number(run.solution.dual_objective, 6)}; "
        f"sᵀz = {number(step.own_gap, 3)}.\n"
    )
    if still.index < len(run.steps) - 1:
        return (
            text
            + "A separate solve by plain cvxopt on all the points. The machine's own answer stays on show."
        )
    if not run.converged:
        return text + "cvxopt gives up here, short of its tolerance. The machine's own answer is certified."
    return (
        text + "cvxopt stops here, with α near its bounds. The machine's own finish puts it exactly on them."
    )


def _paint(still: ReplayFrame, painter: QPainter, drawing: Drawing) -> None:
    paint_boundaries(painter, drawing, still.margins, MARGINS)
    paint_boundaries(painter, drawing, [still.boundary], BOUNDARY)
    paint_label(painter, drawing, np.zeros(2), still.title, BOUNDARY.colour)
