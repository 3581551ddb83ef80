"""Test data: where it comes from, and how the machine does on it."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QMenu, QPushButton

from svmstudio.analysis.field.contours import Curves
from svmstudio.analysis.field.sampling import sample_function
from svmstudio.analysis.generalisation.distribution import (
    bayes_error,
    bayes_rule,
    data_to_test_on,
    known_distribution,
)
from svmstudio.analysis.generalisation.test_scores import TestScores, outlier_classes, score_test_data
from svmstudio.app.document.document import Document, show_layer
from svmstudio.app.document.lanes import Job
from svmstudio.app.explorers.base.explorer import Explorer
from svmstudio.app.explorers.base.marks import MOST_DOTS
from svmstudio.app.explorers.base.overlay import paint_boundaries
from svmstudio.app.files import prompts
from svmstudio.app.widgets.text import Readout
from svmstudio.common.arrays import Floats, Indices
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress
from svmstudio.common.wording import counted, shortened
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.canvas.point_layers import faint_key, paint_test_points
from svmstudio.figure.charts.chart import Chart
from svmstudio.figure.charts.heat_map import Cells
from svmstudio.figure.charts.marks import Curve, Dots, Mark, Rule, Stroked
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.frame import Frame
from svmstudio.files.importing.test_data import load_test_set
from svmstudio.kernels.gram.spectrum import subsample
from svmstudio.machines import Trained
from svmstudio.scene import Scene, TestSet
from svmstudio.scene.edits import hold_out, with_test

SHARES = (0.2, 0.3, 0.5)
LONGEST_CLASS_NAME = 15


class ConfusionChart(Chart):
    longest_tick_label = "x" * LONGEST_CLASS_NAME


BAYES = Stroked(colour="green", label="Bayes boundary", weight=1.2)


@dataclass(frozen=True)
class TestReport:
    scene: Scene
    scores: TestScores
    training_error: float
    bayes_error: float | None = None
    bayes_boundary: Curves | None = None


class TestDataExplorer(Explorer):
    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.source, self.sources = Readout(), QMenu(self)
        self.sources.addAction("From a File…", self._choose_file)
        for share in SHARES:
            self.sources.addAction(f"Hold Out {share:.0%}", partial(self._hold_out, share))
        self.sources.addSeparator()
        self.remove = self.sources.addAction("", lambda: self._use(None))
        button = QPushButton("Choose test data")
        button.setMenu(self.sources)
        self.add_controls(self.source, button)
        self.roc = self.add_plot(Chart("ROC curve"), 5)
        self.confusion = self.add_plot(ConfusionChart("Confusion matrix"), 3)
        self.values = self.add_plot(Chart("f at the test points"), 8)
        self.values.hide()
        self._reader = document.chores.worker()
        self._reader.finished.connect(self._loaded)
        self._reader.failed.connect(document.report)
        document.reframed.connect(self._reader.cancel)

    def open_file(self, path: Path) -> None:
        scene = self.document.scene
        self._reader.submit(lambda _: load_test_set(path, scene))

    def refresh(self) -> None:
        super().refresh()
        scene = self.document.scene
        test = data_to_test_on(scene)
        self.source.show_text(
            f"{counted(len(test), 'test point')}: {test.source}" if test else "No test data"
        )
        if scene.test and scene.test.held_out:
            self.remove.setText("Put the Held-Out Points Back")
        else:
            self.remove.setText("From the Generator" if scene.recipe else "No Test Data")
        self.remove.setEnabled(scene.test is not None)

    def inputs(self, scene: Scene) -> tuple:
        return (
            *super().inputs(scene),
            scene.test,
            scene.recipe,
            self.canvas.drawing.frame,
            "bayes" in self.canvas.layers,
        )

    def plan(self, scene: Scene) -> Job:
        if (test := data_to_test_on(scene)) is None:
            raise Refusal(
                "Choose test data above, or take points from the Generate tab, which brings its own."
            )
        return partial(_measure, scene, self.description.trained, test, self.canvas.drawing.frame)

    def present(self, result: TestReport) -> None:
        seen, measure = result.scores, result.scores.measure
        verdict = f"Test {measure.name} {measure.worded(seen.rate)} ± {measure.worded(seen.standard_error)}"
        verdict += "" if seen.errors is None else f" ({seen.errors:,} of {len(seen.test):,})"
        confusion = seen.confusion(len(result.scene.class_names))
        two = confusion is not None and len(confusion) == 2
        self.roc.setVisible(two)
        self.confusion.setVisible(confusion is not None)
        self.values.setVisible(confusion is None)
        if confusion is None:
            self._show_values(result, verdict)
        else:
            shares = confusion / confusion.sum(axis=1, keepdims=True).clip(1)
            self._show_confusion(confusion, shares, result.scene.class_names, verdict)
            if two:
                self._show_roc(seen, shares, verdict)
        own = result.scene.machine.measure
        lines = [f"{verdict}; training {own.name} {own.worded(result.training_error)}."]
        if caught := seen.outlier_report(result.scene.class_names):
            lines.append(caught)
        if result.bayes_error is not None:
            lines.append(
                f"Bayes error {result.bayes_error:.1%}: no classifier does better on this distribution."
            )
        if two and seen.roc is None:
            lines.append("A ROC curve needs test points of both classes.")
        self.summary.show_text("\n".join(lines))
        self._overlay_canvas(result)

    def _show_roc(self, seen: TestScores, shares: Floats, verdict: str) -> None:
        marks: list[Mark] = [Curve([0, 1], [0, 1], colour="muted", label="chance", weight=0.5, dashed=True)]
        if seen.roc is not None:
            marks.append(Curve(*seen.roc, colour="purple", label=f"ROC, area {seen.auc:.3f}"))
            marks.append(Dots(shares[0, 1], shares[1, 1], label="threshold f = 0", size=1))
        rates = [AxisScale(f"{kind} positives", -0.02, 1.02, percent=True) for kind in ("false", "true")]
        self.roc.show_marks(rates[0], rates[1], marks, verdict)

    def _show_confusion(self, counts: Indices, shares: Floats, names: tuple[str, ...], verdict: str) -> None:
        columns, rows = (
            [shortened(name, most) for name in names]
            for most in (3 * LONGEST_CLASS_NAME // len(names), LONGEST_CLASS_NAME)
        )
        end, texts = len(names) - 0.5, [[f"{count:,}" for count in row] for row in counts[::-1]]
        self.confusion.show_marks(
            AxisScale("predicted class", -0.5, end, labels=dict(enumerate(columns))),
            AxisScale("true class", -0.5, end, labels=dict(enumerate(rows[::-1]))),
            [Cells(shares[::-1], -0.08, 1, (None, "green"), None, texts)],
            verdict,
        )

    def _show_values(self, result: TestReport, verdict: str) -> None:
        seen, marks = result.scores, list[Mark]()
        assert seen.values is not None
        if seen.measure.is_share:
            across = AxisScale("test points, from the lowest f", 0, 1, percent=True)
            up = AxisScale.around("f", seen.values, 0)
            shares = (np.arange(len(seen.test)) + 0.5) / len(seen.test)
            marks.append(Rule(y=0, colour="muted", label="edge of the region", weight=0.5, dashed=True))
            order = np.argsort(seen.values)
            marks.append(Curve(shares, seen.values[order], colour="purple"))
            if seen.outliers is not None:
                marked = seen.outliers[order]
                marks.append(Dots(shares[marked], seen.values[order][marked], label="outliers", size=0.7))
        else:
            heights, shown = seen.test.points[:, 1], subsample(len(seen.test), MOST_DOTS)
            across, up = (AxisScale.around(name, heights, seen.values) for name in ("true", "predicted"))
            marks.append(
                Curve(across.ends, across.ends, colour="muted", label="exact", weight=0.5, dashed=True)
            )
            marks.append(Dots(heights[shown], seen.values[shown], "purple", size=0.6))
        self.values.show_marks(across, up, marks, verdict)

    def _overlay_canvas(self, result: TestReport) -> None:
        generated = result.scene.test is None  # Chosen test points are a layer of the canvas.
        # The canvas has a layer for the Bayes boundary too.
        boundaries = (
            [] if result.bayes_boundary is None or "bayes" in self.canvas.layers else [result.bayes_boundary]
        )

        def paint(painter: QPainter, drawing: Drawing) -> None:
            if generated and "test" in drawing.layers:
                paint_test_points(painter, drawing, result.scores.test)
            paint_boundaries(painter, drawing, boundaries, BAYES)

        self.set_overlay(
            paint, lambda theme: [faint_key(theme)] * generated + BAYES.keys(theme) * len(boundaries)
        )

    def _choose_file(self) -> None:
        if path := prompts.path_to_open(self.window()):
            self.open_file(path)

    def _loaded(self, loaded: tuple[TestSet, tuple[str, ...]]) -> None:
        test, remarks = loaded
        if self._use(test) and remarks:
            self.document.notify(" ".join(remarks))

    def _use(self, test: TestSet | None) -> bool:
        show_layer(self.document, "test", True)
        return self.document.edit("Change Test Data", partial(with_test, test=test), selection=())

    def _hold_out(self, share: float) -> None:
        show_layer(self.document, "test", True)
        self.document.edit("Hold Out Test Data", partial(hold_out, share=share), selection=())


def _measure(scene: Scene, solution: Trained, test: TestSet, frame: Frame, progress: Progress) -> TestReport:
    scores = score_test_data(solution, test, progress, outlier_classes(scene))
    known = scene, scores, solution.mean_training_error
    if (recipe := known_distribution(scene)) is None:
        return TestReport(*known)
    odds = sample_function(partial(bayes_rule, recipe), frame.bounds, frame.size)
    return TestReport(*known, bayes_error(recipe), odds.curves(0))
