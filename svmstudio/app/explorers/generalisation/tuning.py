"""The cross-validation map, whose cells set the model."""

from collections.abc import Generator
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QPushButton

from svmstudio.analysis.generalisation.cross_validation import ErrorMap, main_parameter
from svmstudio.analysis.generalisation.scores import SCORE_TITLES
from svmstudio.analysis.parameters import price_of, settings_of, with_setting
from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Job
from svmstudio.app.explorers.base.computation import snapshot
from svmstudio.app.explorers.base.controls import ParameterChoice
from svmstudio.app.explorers.base.explorer import Explorer
from svmstudio.app.explorers.base.marks import error_scale
from svmstudio.app.widgets.controls import DropDown
from svmstudio.app.widgets.text import set_help
from svmstudio.common.arrays import Floats
from svmstudio.common.progress import Progress
from svmstudio.common.wording import number, sentence_case
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.charts.chart import Chart
from svmstudio.figure.charts.heat_map import CellOutline, Cells
from svmstudio.figure.charts.marks import Curve, Dots, Mark, Rule, Tag
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.machines import Model
from svmstudio.scene import Scene

FOLDS = (2, 3, 5, 10)
SCORE_TIP = (
    "Errors: each mistake costs its class's weight.\n"
    "Balanced error: the mean of the classes' error rates, so that a rare class counts as much as any.\n"
    "AUC: how well f ranks the points, whatever the threshold. More is better."
)
Cell = tuple[int, int]


class TuningExplorer(Explorer):
    follows_hand = False

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.folds = DropDown({count: f"{count} folds" for count in FOLDS}, self.changed)
        self.folds.setCurrentIndex(FOLDS.index(5))
        set_help(
            self.folds, "Folds", "Each fold in turn is held back, and tests the machine trained on the rest."
        )
        self.against = ParameterChoice("Against", self.changed)
        self.score = DropDown(SCORE_TITLES, self.changed)
        set_help(self.score, "Score", SCORE_TIP)
        self.use_best = QPushButton("Use the best")
        self.use_best.setEnabled(False)
        ties = "Ties go to the smaller C or larger ν, then to the smaller parameter."
        set_help(self.use_best, "Use the best", ties)
        self.add_controls(self.score, self.folds, self.against, self.use_best)
        self.chart = self.add_plot(Chart("Cross-validation error"))
        self._hovered: tuple[float, float] | None = None
        self.use_best.clicked.connect(lambda: self._use(self.result.best))
        self.chart.dragged.connect(self._use_place)
        self.chart.hovered.connect(self._hover)
        self.computation.state_changed.connect(self._enable)

    def inputs(self, scene: Scene) -> tuple:
        kernel = scene.model.kernel
        if parameter := self.against.offer(list(kernel.settings()), main_parameter(kernel)):
            kernel = kernel.with_value(parameter.name, parameter.slider[1])
        others = replace(with_setting(scene.model, price_of(scene.model), 1), kernel=kernel)
        score = self.score.currentData() if scene.machine.needs_labels else "errors"
        return scene.points, scene.classes, others, parameter, self.folds.currentData(), score

    def refresh(self) -> None:
        self.score.setVisible(self.document.scene.machine.needs_labels)
        self.against.setVisible(bool(self.document.scene.model.kernel.settings()))
        super().refresh()

    def plan(self, scene: Scene) -> Job:
        inputs = self.inputs(scene)
        parameter, folds, score = inputs[3:]
        return partial(
            _fill, self.computation.kept(inputs, lambda: ErrorMap(scene, parameter, folds, score=score))
        )

    def present(self, result: ErrorMap) -> None:
        rates, across = result.rates, _grid_scale(result.price.symbol, result.costs)
        score, measure, auc = result.score, result.score.measure, result.score.kind == "auc"
        caption = f"{sentence_case(score.name)} in {result.method}"
        if result.parameter is None:
            line = np.arange(len(rates)), score.shown(rates[:, 0])
            up = (
                AxisScale.around(score.name, line[1], 0.95, 1)
                if auc
                else replace(error_scale(measure, rates), name=score.name)
            )
            marks: list[Mark] = [Curve(*line, colour="purple"), Dots(*line, "purple")]
        else:
            # Most of the shades go to the good cells, which are the ones to tell apart.
            low = np.nan_to_num(np.fmin.reduce(rates, axis=None))
            least, most = (4 / len(result.scene), 0.2) if measure.is_share else (0.01 * low, 3 * low)
            high = max(low + least, min(np.fmax.reduce(rates, axis=None), low + most))
            up = _grid_scale(result.parameter.symbol, result.values)

            def worded(rate: float) -> str:
                return f"{('≤ ' if auc else '≥ ') * bool(rate >= high)}{score.worded(rate)}"

            marks = [
                Cells(
                    rates.T,
                    low,
                    high,
                    ("badge", "purple", "ink"),
                    worded,
                    name=f"Cross-validated {score.name}",
                )
            ]
        self.chart.show_marks(across, up, marks, caption)

    def annotate(self, result: ErrorMap) -> None:
        model, best = self.document.scene.model, result.best if result.complete else None
        used = next((cell for cell in np.ndindex(result.errors.shape) if _holds(result, cell, model)), None)
        marks: list[Mark] = []
        if result.parameter and used:
            marks.append(CellOutline(used[1], used[0], result.errors.T.shape, colour="paper", weight=2.4))
            marks.append(CellOutline(used[1], used[0], result.errors.T.shape))
        elif result.parameter:
            value = model.kernel.settings()[result.parameter]
            place = (
                _grid_position(settings_of(model)[result.price], result.costs),
                _grid_position(value, result.values),
            )
            marks += [Dots(*place, "paper", size=1.3), Dots(*place, "ink", size=0.9)]
        else:
            marks.append(Rule(x=_grid_position(settings_of(model)[result.price], result.costs), weight=0.7))
        if best:
            height = best[1] if result.parameter else result.score.shown(result.rates[best])
            marks.append(Tag(best[0], height, "★"))
        self.chart.highlight(*marks)
        lines = [f"★ Best: {_worded(result, best)}" if best else "Cross-validating…"]
        if self._hovered:
            lines.append(f"Click for {_worded(result, self._cell_at(*self._hovered))}")
        else:
            lines.append(f"In use: {_worded(result, used)}" if used else "Click the plot to use a setting.")
        if best:
            lines.append("The best was picked on these points, so its error tends to be too low.")
        self.summary.show_text("\n".join(lines))

    def _enable(self) -> None:
        self.use_best.setEnabled(bool(self.result and self.computation.complete))

    def _hover(self, place: tuple[float, float] | None) -> None:
        self._hovered = place
        self.changed()

    def _cell_at(self, x: float, y: float) -> Cell:
        rows, columns = self.result.errors.shape
        return min(round(x), rows - 1), min(round(y), columns - 1)

    def _use_place(self, x: float, y: float) -> None:
        if self.current:
            self._use(self._cell_at(x, y))

    def _use(self, cell: Cell) -> None:
        if self.current and self.computation.follows(self.inputs(self.document.scene)):
            model = self.result.model_at(*cell)
            self.document.edit("Use Cross-Validated Settings", lambda scene: replace(scene, model=model))


def _fill(errors: ErrorMap, progress: Progress) -> Generator[ErrorMap, None, ErrorMap]:
    for _ in errors.fill(progress):
        yield snapshot(errors)
    return snapshot(errors)


def _grid_scale(name: str, values: Floats) -> AxisScale:
    labels = {float(step): number(value, 4) for step, value in enumerate(values.tolist())}
    return AxisScale(name, -0.5, len(values) - 0.5, labels=labels)


def _grid_position(value: float, values: Floats) -> float:
    return float(np.interp(np.log(max(value, 1e-300)), np.log(values.clip(1e-300)), range(len(values))))


def _holds(errors: ErrorMap, cell: Cell, model: Model) -> bool:
    parameter = errors.parameter
    return settings_of(model)[errors.price] == errors.costs[cell[0]] and (
        parameter is None or model.kernel.settings()[parameter] == errors.values[cell[1]]
    )


def _worded(errors: ErrorMap, cell: Cell) -> str:
    text = f"{errors.price.symbol} = {errors.costs[cell[0]]:g}"
    if errors.parameter:
        text += f", {errors.parameter.symbol} = {errors.values[cell[1]]:g}"
    if np.isnan(errors.errors[cell]):
        return f"{text}: {'no solution on some fold' if errors.complete else 'not known yet'}."
    return f"{text}: {errors.score.summed(errors.errors[cell])}."
