"""The perceptron, logistic regression and nearest neighbours on the SVM's points, with their errors."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from svmstudio.analysis.field.contours import Curves
from svmstudio.analysis.generalisation.distribution import data_to_test_on
from svmstudio.analysis.learners.contest import Contest, Entrant
from svmstudio.analysis.learners.logistic import LogisticFit
from svmstudio.analysis.learners.neighbours import MOST_NEIGHBOURS, neighbour_counts
from svmstudio.analysis.learners.perceptron import MOST_UPDATES, ORDERS
from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Job
from svmstudio.app.explorers.base.overlay import paint_boundaries
from svmstudio.app.explorers.classroom.rival import RIVAL, level_curves
from svmstudio.app.explorers.kernel_lab.lab import LabExplorer
from svmstudio.app.explorers.kernel_lab.surfaces import Keys
from svmstudio.app.widgets.controls import DropDown
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress
from svmstudio.common.wording import counted, number
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.charts.chart import Chart
from svmstudio.figure.charts.marks import Band, Colour, Curve, Dots, Mark, Rule, Stroked, Tag
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.scene import Scene

TITLES = {"neighbours": "Nearest neighbours", "logistic": "Logistic regression", "perceptron": "Perceptron"}
NAMES = {"svm": "SVM", "neighbours": "neighbours", "logistic": "logistic", "perceptron": "perceptron"}


class ErrorsChart(Chart):
    longest_tick_label = max(NAMES.values(), key=len) + "xx"


@dataclass(frozen=True, eq=False)
class Standings:
    contest: Contest
    chosen: str
    k: int
    entrants: dict[str, Entrant]
    boundary: list[Curves]
    variants: dict[int, Entrant]
    """The chosen learner for each k, or in each order of the points."""
    logistic: LogisticFit | None
    finished: bool
    """Whether the perceptron ended with no training error."""


class LearnersExplorer(LabExplorer):
    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.learner = DropDown(TITLES, self.changed)
        self.learner.setAccessibleName("Learner")
        self.k = DropDown({k: f"k = {k}" for k in neighbour_counts(MOST_NEIGHBOURS)}, self.changed)
        self.k.setAccessibleName("Number of neighbours")
        self.k.setMaximumWidth(self.k.sizeHint().width())
        self.add_controls("Beside the SVM", self.learner, self.k)
        self.errors = self.add_plot(ErrorsChart("Errors of the four learners"))
        self.detail = self.add_plot(Chart("The chosen learner"))
        self.detail.dragged.connect(self._drag_k)

    def legend(self) -> Keys:
        return _line(self.learner.currentData()).keys

    def inputs(self, scene: Scene) -> tuple:
        shown = self.learner.currentData(), self.k.currentData(), self.canvas.drawing.frame, self.drafting
        return *super().inputs(scene), scene.test, scene.recipe, *shown

    def job(self, scene: Scene) -> Job:
        solution, (*_, chosen, wanted, frame, rough) = self.solution, self.inputs(scene)

        def job(progress: Progress) -> Standings:
            key = scene, scene.test, scene.recipe
            contest = self.kept("contest", key, lambda: Contest(solution, data_to_test_on(scene)))
            neighbours, fit = contest.neighbours(progress), None
            perceptrons = contest.perceptrons(
                range(1, 1 + (ORDERS if chosen == "perceptron" else 1)), progress
            )
            k, variants = min(wanted, max(neighbours)), neighbours if chosen == "neighbours" else perceptrons
            entrants = {
                "svm": contest.svm(progress),
                "neighbours": neighbours[k],
                "perceptron": perceptrons[1],
            }
            try:
                entrants["logistic"], fit = contest.logistic(progress), contest.logistic_fit(progress)
            except Refusal:
                if chosen == "logistic":
                    raise
            f, finished = entrants[chosen].f, contest.perceptron_run(1, progress).converged
            assert f is not None
            boundary = level_curves(f.on_grid, frame, progress, rough=rough)
            return Standings(contest, chosen, k, entrants, boundary, variants, fit, finished)

        return job

    def present(self, result: Standings) -> None:
        self.lesson.show_text(_headline(result))
        self.summary.show_text(_about(result))
        self._show_errors(result)
        if result.chosen == "logistic":
            self._show_alphas(result)
        else:
            self._show_variants(result)
        self.set_overlay(partial(paint_boundaries, boundaries=result.boundary, style=_line(result.chosen)))

    def _show_errors(self, result: Standings) -> None:
        names = [name for name in reversed(NAMES) if name in result.entrants]
        rows, entrants = np.arange(len(names)), [result.entrants[name] for name in names]
        training = [entrant.training_error for entrant in entrants]
        tested = [entrant.test_error for entrant in entrants if entrant.test_error is not None]
        marks: list[Mark] = [Dots(training, rows, "muted", "training error")]
        if tested:
            marks.insert(0, Dots(tested, rows, "green", "test error", size=1.1))
        widest = max(0.02, *training, *tested)
        for row, error in zip(rows.tolist(), tested or training, strict=True):
            marks.append(Tag(1.2 * widest, row, f"{error:.1%}", "green" if tested else "muted"))
            if names[row] == result.chosen:
                marks.insert(0, Band([-widest, 2 * widest], row - 0.45, row + 0.45, RIVAL, opacity=0.1))
        labels = {float(row): NAMES[name] for row, name in enumerate(names)}
        self.errors.show_marks(
            AxisScale("error", -0.04 * widest, 1.35 * widest, percent=True),
            AxisScale("", -0.6, len(names) - 0.4, labels=labels, keeps_all_labels=True),
            marks,
            self.lesson.text(),
        )

    def _show_variants(self, result: Standings) -> None:
        by_k, xs, variants = result.chosen == "neighbours", list(result.variants), result.variants.values()
        training = [entrant.training_error for entrant in variants]
        tested = [entrant.test_error for entrant in variants if entrant.test_error is not None]
        svm, marks = result.entrants["svm"].test_error, list[Mark]()
        series: dict[Colour, list[float]] = {"green": tested, "muted": training}
        for colour, errors in series.items():
            if errors:
                marks += [
                    Dots(xs, errors, colour, size=0.6),
                    *[Curve(xs, errors, colour=colour, weight=0.6)] * by_k,
                ]
        if svm is not None:
            marks.append(Rule(y=svm, label="test error of the SVM", weight=0.6, dashed=True))
        across = AxisScale.around("number of neighbours k" if by_k else "order of the points", xs, whole=True)
        up = AxisScale.around("error", training, tested, 0, svm or 0.02, percent=True)
        self.detail.show_marks(across, up, marks, TITLES[result.chosen])
        self.detail.highlight(Rule(x=result.k if by_k else 1, colour=RIVAL, weight=0.6))

    def _show_alphas(self, result: Standings) -> None:
        solution, fit = result.contest.solution, result.logistic
        assert fit is not None
        marks: list[Mark] = [
            Dots(solution.functional_margins, solution.alpha, "ink", "SVM", 0.6),
            Dots(fit.margins, fit.alpha, RIVAL, "logistic regression", 0.6),
        ]
        across = AxisScale.around("yf of each training point", solution.functional_margins, fit.margins)
        self.detail.show_marks(across, AxisScale.around("α", solution.alpha, fit.alpha, 0), marks)
        self.detail.highlight()

    def _drag_k(self, k: float, _: float) -> None:
        if self.learner.currentData() == "neighbours":
            self.k.setCurrentIndex(min(max(round((k - 1) / 2), 0), self.k.count() - 1))


def _line(name: str) -> Stroked:
    return Stroked(colour=RIVAL, label=TITLES[name].lower(), weight=1.2)


def _headline(result: Standings) -> str:
    own, svm = result.entrants[result.chosen], result.entrants["svm"]
    name = TITLES[result.chosen] + (f" with k = {result.k}" if result.chosen == "neighbours" else "")
    if own.test_error is None:
        return f"{name}: training error {own.training_error:.1%}. The SVM: {svm.training_error:.1%}."
    return f"{name}: test error {own.test_error:.1%}. The SVM: {svm.test_error:.1%}."


def _about(result: Standings) -> str:
    test, solution = result.contest.test, result.contest.solution
    text = f"It predicts from {counted(result.entrants[result.chosen].points_used, 'training point')}"
    text += f", and the SVM from {solution.n_support:,}. "
    if result.chosen == "logistic":
        text += f"It has the same kernel, and C = {number(solution.model.C)}. "
    if result.chosen == "perceptron" and not result.finished:
        text += f"It was stopped after {MOST_UPDATES:,} updates. "
    if test is None:
        return text + "For test errors, hold out points in the Test data explorer."
    return text + f"Test data: {counted(len(test), 'point')} ({test.source})."
