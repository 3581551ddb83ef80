"""The replay of a solver, cvxopt or SMO: the boundary, α and the progress at each of its steps."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtGui import QHideEvent, QPainter
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSizePolicy

from svmstudio.analysis.classroom.dual_sum import dual_sum
from svmstudio.analysis.classroom.primal import Primal
from svmstudio.analysis.classroom.replay import Replay, replay
from svmstudio.analysis.classroom.smo import MOST_STEPS, Pair, SmoRun, pairs_in, pairs_text, run_smo
from svmstudio.analysis.field.contours import Curves
from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Job
from svmstudio.app.explorers.base.marks import class_dots, classes_in
from svmstudio.app.explorers.base.overlay import paint_boundaries
from svmstudio.app.explorers.classroom import cvxopt_steps, smo_steps
from svmstudio.app.explorers.classroom.point_clicks import PointClicks
from svmstudio.app.explorers.classroom.rival import RIVAL, level_curves, paint_working_points
from svmstudio.app.explorers.classroom.stepper import Stepper
from svmstudio.app.explorers.kernel_lab.lab import LabExplorer
from svmstudio.app.explorers.kernel_lab.surfaces import Keys
from svmstudio.app.widgets.controls import DropDown
from svmstudio.app.widgets.text import set_help
from svmstudio.common.progress import Progress
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.charts.chart import Chart
from svmstudio.figure.charts.marks import Dots, Mark, Rule, Stroked, paint_label
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.scene import Scene

SOLVERS = {"cvxopt": "cvxopt: every α at once", "smo": "SMO: two α at a time"}
BOUNDARY = Stroked(colour=RIVAL, label="this step", weight=1.2)
MARGINS = Stroked(colour=RIVAL, weight=0.6, dashed=True)


@dataclass(frozen=True, eq=False)
class ReplayFrame:
    run: Replay | SmoRun
    index: int
    boundary: Curves
    margins: list[Curves]


class ReplayExplorer(LabExplorer):
    summary_lines = 3

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.solver, self.again = DropDown(SOLVERS, lambda _: self.start_again()), QPushButton("Start again")
        self.solver.setAccessibleName("Solver")
        set_help(self.again, "Start again", "Go back to step 0, and forget the pairs that you chose.")
        self.again.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.stepper = Stepper(self, "Step")
        self.add_controls("Solver", self.solver, self.again)
        self.add_controls(*self.stepper.widgets)
        self.alphas, beside = self.add_plot(Chart("α at this step")), QHBoxLayout()
        self.figures.insertLayout(self.figures.count() - 1, beside, 1)
        self.gaps = self.add_plot(Chart("Duality gap"), into=beside)
        self.parabola = self.add_plot(Chart("The pair's parabola"), 5, into=beside)
        self.objective = self.add_plot(Chart("Dual objective"), 4, into=beside)
        self._pairs: tuple[Pair, ...] = ()
        """The steps of SMO up to the last one that the user chose."""
        self._first: int | None = None
        """The point that waits for the other of its pair."""
        self._headline, self._paired_points = "", document.scene.points
        self._clicks = PointClicks(canvas, self)
        self._clicks.clicked.connect(self._pick)
        self.again.clicked.connect(self.start_again)
        self.add_setting("Pairs", lambda: pairs_text(self._pairs), self._take_pairs)
        for chart in (self.gaps, self.objective):
            chart.dragged.connect(lambda x, _: self.stepper.dial.choose(round(x)))

    def start_again(self) -> None:
        self.forget()
        self._pairs = ()
        self.stepper.dial.choose(0)

    def forget(self) -> None:
        self._paired_points, self._first = self.document.scene.points, None
        self.stepper.pause()
        self.changed()

    def legend(self) -> Keys:
        return BOUNDARY.keys

    def refresh(self) -> None:
        if (points := self.document.scene.points) is not self._paired_points:
            if len(points) != len(self._paired_points):  # The points have new numbers.
                self._pairs = ()
            self._paired_points, self._first = points, None
        self._clicks.listen(self.isVisible() and self.solver.currentData() == "smo")
        super().refresh()

    def inputs(self, scene: Scene) -> tuple:
        shown = self.solver.currentData(), self._pairs, self.stepper.dial.wanted, self.canvas.drawing.frame
        return *super().inputs(scene), *shown

    def job(self, scene: Scene) -> Job:
        solution, (*_, solver, pairs, wanted, frame) = self.solution, self.inputs(scene)

        def still(progress: Progress) -> ReplayFrame:
            run: Replay | SmoRun
            if solver == "smo":
                run = self.kept("smo", (scene, pairs), lambda: run_smo(solution, pairs, progress))
            else:
                run = self.kept("cvxopt", scene, lambda: replay(solution, progress))
            index = min(wanted, len(run.steps) - 1)
            f = dual_sum(solution, run.steps[index].alpha * solution.labels, run.steps[index].b)
            boundary, *margins = level_curves(f.on_grid, frame, progress, (0, -1, 1))
            return ReplayFrame(run, index, boundary, margins)

        return still

    def present(self, result: ReplayFrame) -> None:
        run, index = result.run, result.index
        self.stepper.show_step(index, len(run.steps) - 1)
        by_pairs = isinstance(run, SmoRun)
        self.gaps.setVisible(not by_pairs)
        self.objective.setVisible(by_pairs)
        self.parabola.setVisible(by_pairs and index > 0)
        if isinstance(run, SmoRun):
            title, verdict = smo_steps.title(run, index), smo_steps.verdict(run, index)
            self.summary.show_text(smo_steps.numbers(run, index))
            smo_steps.show_objective(self.objective, run, index)
            if index:
                smo_steps.show_parabola(self.parabola, run, index)
            marked, meaning = list(run.pairs[index - 1] if index else ()), "this pair"
        else:
            title, verdict = cvxopt_steps.title(run, index), cvxopt_steps.verdict(run, index)
            self.summary.show_text(cvxopt_steps.numbers(run, index))
            cvxopt_steps.show_gaps(self.gaps, run, index)
            marked, meaning = np.flatnonzero(run.steps[index].outside).tolist(), "out of bounds"
        self._headline = f"{title}. {verdict}"
        self._show_alphas(result, marked, meaning, title)
        self.set_overlay(partial(_paint, result, title))

    def annotate(self, result: ReplayFrame) -> None:
        run, first = result.run, self._first
        if first is None:
            self.lesson.show_text(self._headline)
            rows = run.pairs[result.index - 1] if isinstance(run, SmoRun) and result.index else ()
        else:
            self.lesson.show_text(f"You chose point {first + 1}. Now click the other point of the pair.")
        working = rows if first is None else [first]
        self.mark_canvas(partial(paint_working_points, points=run.solution.points, rows=working))

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._clicks.listen(False)
        self.stepper.pause()

    def _take_pairs(self, text: str) -> None:
        self._pairs = pairs_in(text)
        self.changed()

    def _pick(self, point: int) -> None:
        """The second point of a pair makes a new step, in place of all those after the one on show."""
        if self.result is None or not isinstance(run := self.result.run, SmoRun):
            return
        if run.solution.points.shape != self.document.scene.points.shape:
            return
        self.stepper.pause()
        first, self._first = self._first, point if self._first is None else None
        if first in (None, point):
            self.changed()
            return
        # A pair that was chosen a moment ago may not be in the run yet.
        taken = run.pairs if run.pairs[: len(self._pairs)] == self._pairs else self._pairs
        self._pairs = (*taken[: min(self.stepper.dial.wanted, MOST_STEPS - 1)], (first, point))
        self.stepper.dial.choose(len(self._pairs))

    def _show_alphas(self, still: ReplayFrame, marked: list[int], meaning: str, title: str) -> None:
        solution, alpha = still.run.solution, still.run.steps[still.index].alpha
        primal, exact = Primal.of(solution), solution.alpha
        numbers, size = np.arange(1.0, len(exact) + 1), 0.8 if len(exact) < 100 else 0.5
        caps = [] if primal.hard or primal.quadratic else np.unique(primal.costs).tolist()
        up = AxisScale.around("α", alpha, exact, 0)
        bounds = [bound for bound in (0, *caps) if bound <= up.high]
        marks: list[Mark] = [Rule(y=bound, colour="muted", weight=0.4, dashed=True) for bound in bounds]
        marks += [
            Dots(numbers, exact, "faint", "optimum", size + 0.4),
            Dots(numbers[marked], alpha[marked], "selection", meaning * bool(marked), size + 0.6),
            *class_dots(numbers, alpha, classes_in(solution), size),
        ]
        self.alphas.show_marks(AxisScale.around("point", numbers, whole=True), up, marks, title)


def _paint(still: ReplayFrame, title: str, painter: QPainter, drawing: Drawing) -> None:
    paint_boundaries(painter, drawing, still.margins, MARGINS)
    paint_boundaries(painter, drawing, [still.boundary], BOUNDARY)
    if drawing.vector:  # An exported picture has no headline beside it to say which step it shows.
        paint_label(painter, drawing, np.zeros(2), title, RIVAL)
