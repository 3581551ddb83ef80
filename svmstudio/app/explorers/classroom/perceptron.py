"""The perceptron, update by update and in several orders, beside the SVM."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QHideEvent, QPainter
from PySide6.QtWidgets import QCheckBox

from svmstudio.analysis.field.contours import Curves
from svmstudio.analysis.learners.perceptron import MOST_UPDATES, ORDERS, Novikoff, Perceptron, PerceptronRun
from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Job
from svmstudio.app.explorers.base.controls import Dial
from svmstudio.app.explorers.base.overlay import paint_boundaries
from svmstudio.app.explorers.classroom.rival import RIVAL, level_curves, paint_working_points
from svmstudio.app.explorers.classroom.stepper import Stepper
from svmstudio.app.explorers.kernel_lab.lab import LabExplorer
from svmstudio.app.explorers.kernel_lab.surfaces import Keys
from svmstudio.app.widgets.text import set_help
from svmstudio.common.progress import Progress
from svmstudio.common.wording import counted, number
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.charts.chart import Chart
from svmstudio.figure.charts.marks import Curve, Dots, Mark, Rule, Stroked
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.scene import Scene

MOST_JOINED = 200
"""A line through more updates than this fills the plot with ink."""
BOUNDARY = Stroked(colour=RIVAL, label="perceptron", weight=1.2)
BEFORE = Stroked(colour=RIVAL, label="before the update", weight=0.6, dashed=True)
OTHERS = Stroked(colour=RIVAL, label="end of each order", weight=0.55, opacity=0.5)


@dataclass(frozen=True, eq=False)
class PerceptronFrame:
    run: PerceptronRun
    runs: list[PerceptronRun]
    """Those of every order, or none where they are not shown."""
    novikoff: Novikoff
    order: int
    updates: int
    boundary: list[Curves]
    faint: list[Curves]
    """The last boundary of every order, or else the boundary before this update."""
    faint_style: Stroked

    def paint(self, painter: QPainter, drawing: Drawing) -> None:
        paint_boundaries(painter, drawing, self.faint, self.faint_style)
        paint_boundaries(painter, drawing, self.boundary, BOUNDARY)
        if self.faint_style is BEFORE:
            latest = self.run.updated[: self.updates][-1:]
            paint_working_points(painter, drawing, self.run.solution.points, latest)


class PerceptronExplorer(LabExplorer):
    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.stepper, self.order = Stepper(self, "Update", first=1), Dial(self, "Order", 1, ORDERS, least=1)
        self.all_orders = QCheckBox("Show all orders")
        set_help(self.all_orders, "Show all orders", "Draw the last boundary of every order of the points.")
        self.bound = QCheckBox("Novikoff's bound")
        set_help(self.bound, "Novikoff's bound", "Show the most updates that any order can need.")
        self.bound.setChecked(True)
        for box in (self.all_orders, self.bound):
            box.toggled.connect(self.changed)
        self.add_controls(*self.stepper.widgets)
        self.add_controls("Order of the points", *self.order.widgets)
        self.add_controls(self.all_orders, self.bound)
        self.errors = self.add_plot(Chart("Errors after each update"))
        self.lengths = self.add_plot(Chart("Updates in each order"))
        self.errors.dragged.connect(lambda x, _: self.stepper.dial.choose(round(x)))
        self.lengths.dragged.connect(lambda x, _: self.order.choose(min(round(x), ORDERS)))

    def legend(self) -> Keys:
        faint = OTHERS if self.all_orders.isChecked() else BEFORE
        return lambda theme: BOUNDARY.keys(theme) + faint.keys(theme)

    def inputs(self, scene: Scene) -> tuple:
        shown = (
            self.order.wanted,
            self.stepper.dial.wanted,
            self.all_orders.isChecked(),
            self.bound.isChecked(),
        )
        return *super().inputs(scene), *shown, self.canvas.drawing.frame, self.drafting

    def job(self, scene: Scene) -> Job:
        solution, (*_, order, wanted, all_orders, with_bound, frame, rough) = (
            self.solution,
            self.inputs(scene),
        )
        earlier = self.result.novikoff if self.result and rough else None
        # A draft never brings up the second plot, which takes eleven more runs and moves the first.
        with_bound = with_bound and (self.lengths.isVisible() or not rough)

        def still(progress: Progress) -> PerceptronFrame:
            learner = self.kept("learner", scene, lambda: Perceptron(solution))
            novikoff = self.kept("novikoff", scene, lambda: learner.novikoff(progress, earlier))

            def run_in(order: int) -> PerceptronRun:
                return self.kept(f"order {order}", scene, lambda: learner.run(order, progress))

            def boundary(run: PerceptronRun, updates: int) -> list[Curves]:
                return (
                    level_curves(run.after(updates).on_grid, frame, progress, rough=rough)
                    if updates > 0
                    else []
                )

            run, compared = run_in(order), all_orders or (with_bound and novikoff.bound)
            runs = [run_in(each + 1) for each in range(ORDERS)] if compared else []
            updates = min(wanted, len(run))
            if all_orders:
                faint = self.kept(
                    "ends", (scene, frame, rough), lambda: [boundary(r, len(r))[0] for r in runs]
                )
            else:
                faint = boundary(run, updates - 1)
            style = OTHERS if all_orders else BEFORE
            return PerceptronFrame(run, runs, novikoff, order, updates, boundary(run, updates), faint, style)

        return still

    def present(self, result: PerceptronFrame) -> None:
        run, updates = result.run, result.updates
        self.stepper.show_step(updates, len(run))
        self.order.show_count(result.order, ORDERS)
        self.lesson.show_text(_headline(run, updates))
        self.summary.show_text(_about_run(result, self.bound.isChecked()))
        line = Curve(np.arange(len(run) + 1), run.errors, colour=RIVAL, weight=0.7)
        self.errors.show_marks(
            AxisScale.around("update", 0, len(run), whole=True),
            AxisScale.around("points with yf ≤ 0", run.errors, 0, whole=True),
            [line if len(run) <= MOST_JOINED else Dots(line.xs, line.ys, RIVAL, size=0.25)],
            f"The perceptron in order {result.order}",
        )
        self.errors.highlight(Dots([updates], [run.errors[updates]], RIVAL, size=1))
        self._show_lengths(result)
        self.set_overlay(result.paint)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.stepper.pause()

    def _show_lengths(self, still: PerceptronFrame) -> None:
        """Where no order ends, this plot would show only the limit on the updates."""
        orders, lengths = np.arange(1, ORDERS + 1), np.array([len(run) for run in still.runs])
        ended, bound = (
            np.array([run.converged for run in still.runs]),
            self.bound.isChecked() and still.novikoff.bound,
        )
        self.lengths.setVisible(bool(ended.any()))
        if not ended.any():
            return
        marks: list[Mark] = [Dots(orders[ended], lengths[ended], RIVAL, "updates needed")]
        if not ended.all():
            marks.append(Dots(orders[~ended], lengths[~ended], "muted", "not finished"))
        if bound:
            marks.append(Rule(y=bound, colour="green", label="Novikoff's bound r²/ρ²"))
        up = AxisScale.around("updates", lengths, 1, 1.3 * (bound or 1), log=True)
        self.lengths.show_marks(AxisScale("order of the points", 0.5, ORDERS + 0.5, whole=True), up, marks)
        self.lengths.highlight(Rule(x=still.order, colour="muted", weight=0.5))


def _headline(run: PerceptronRun, updates: int) -> str:
    if not updates:
        return "At the start f is 0, so every point has yf ≤ 0. Press Next."
    last, wrong = updates - 1, run.errors[updates]
    text = (
        f"Update {updates:,}, in pass {run.passes[last]:,}: point {run.updated[last] + 1} had "
        f"yf = {number(run.margins[last], 3)}.\n"
    )
    if not wrong:
        return text + "Now all are correct, so the perceptron stops."
    return text + f"Now {counted(wrong, 'point')} {'has' if wrong == 1 else 'have'} yf ≤ 0."


def _about_run(still: PerceptronFrame, with_bound: bool) -> str:
    novikoff, run = still.novikoff, still.run
    limit = f"This view stops it after {MOST_UPDATES:,} updates."
    if novikoff.separable is False:
        return f"This kernel cannot separate the classes, so the perceptron never finishes. {limit}"
    text = f"This order needs {counted(len(run), 'update')}." if run.converged else limit
    if not with_bound:
        return text
    if novikoff.bound is None or novikoff.margin is None:
        return f"{text} The margin is too small to compute, so there is no bound to show."
    return (
        f"{text} No order needs more than r²/ρ² = {number(novikoff.bound)}, where the radius is "
        f"r = {number(novikoff.radius)} and the best margin is ρ = {number(novikoff.margin)}"
        + (", with b counted as one more weight." if run.solution.model.offset else ".")
    )
