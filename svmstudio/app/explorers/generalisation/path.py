"""The path over C or another parameter, with the model's value as a cursor."""

import math
from collections.abc import Generator
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np

from svmstudio.analysis.generalisation.distribution import data_to_test_on
from svmstudio.analysis.generalisation.path import Path
from svmstudio.analysis.parameters import price_of, settings_of, spread_over, with_setting
from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Job
from svmstudio.app.document.model_edits import set_value
from svmstudio.app.explorers.base.computation import snapshot
from svmstudio.app.explorers.base.controls import ParameterChoice
from svmstudio.app.explorers.base.explorer import Explorer
from svmstudio.app.explorers.base.marks import error_scale, shown_classes
from svmstudio.app.widgets.controls import DropDown
from svmstudio.common.arrays import Floats
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress
from svmstudio.common.wording import number
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.charts.chart import Chart
from svmstudio.figure.charts.marks import Curve, Mark, Rule
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.kernels import Parameter
from svmstudio.machines import COST
from svmstudio.scene import Scene

STEPS = 91
UPPER_PLOTS = {"margin": "Margin", "support": "Support vectors", "weights": "Each point's α"}
MOST_SEGMENTS, MOST_SELECTED = 15_000, 30


class PathExplorer(Explorer):
    follows_hand = False
    summary_lines = 3

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.swept = ParameterChoice("Sweep", self.changed)
        self.upper = DropDown(UPPER_PLOTS, self._choose_upper)
        self.upper.setAccessibleName("Upper plot")
        self.add_controls(self.swept, "and show", self.upper)
        self._uppers = {name: self.add_plot(Chart(title), 5) for name, title in UPPER_PLOTS.items()}
        self.margin, self.support, self.weights = self._uppers.values()
        self.errors = self.add_plot(Chart("Errors"), 6)
        self._choose_upper(self.upper.currentData())
        self._weights_shown: Floats | None = None
        self._stride = 1
        for chart in (self.weights, self.margin, self.support, self.errors):
            chart.dragged.connect(self._move_cursor)

    def inputs(self, scene: Scene) -> tuple:
        price = price_of(scene.model)
        parameter = self.swept.offer(list(settings_of(scene.model)), price) or price
        others = with_setting(scene.model, parameter, parameter.slider[1])
        return scene.points, scene.classes, others, parameter, scene.test, scene.recipe

    def plan(self, scene: Scene) -> Job:
        if not len(scene) or (scene.kind.labelled and len(scene) in scene.class_sizes):
            raise Refusal(f"A path needs points{' of both classes' * scene.kind.labelled}.")
        inputs = self.inputs(scene)
        make = partial(Path, scene, inputs[3], spread_over(inputs[3], STEPS), data_to_test_on(scene))
        return partial(_trace, self.computation.kept(inputs, make))

    def present(self, result: Path) -> None:
        values, parameter = result.values, result.parameter
        across = AxisScale(
            parameter.symbol, values[0], values[-1], parameter.logarithmic, whole=parameter.whole
        )
        if result.weights is not self._weights_shown:
            self._weights_shown = result.weights
            self._show_fits(result, across)
        marks = [
            Curve(values, result.training, colour="muted", label="training", dashed=True),
            Curve(values, result.loo, colour="purple", label="LOO"),
            Curve(values, result.testing, colour="green", label="test" if result.test else ""),
        ]
        worst = np.fmax.reduce(result.training)
        telling = result.loo[~result.majority_flips].clip(
            max=0.2 + worst if result.measure.is_share else 2 * worst
        )
        up = error_scale(result.measure, result.training, telling, result.testing)
        self.errors.show_marks(across, replace(up, name="weighted " * result.weighted + up.name), marks)

    def annotate(self, result: Path) -> None:
        value = settings_of(self.document.scene.model)[result.parameter]
        cursor = Rule(x=min(value, 2 * result.values[-1]), weight=0.7)
        tag = f"{result.parameter.symbol} = {'∞' if value == math.inf else number(value, 3)}"
        chosen = result.weights[:, self.document.selection[:MOST_SELECTED]].T
        self.weights.highlight(
            Curve(result.values, chosen, colour="selection", weight=2.6), Curve(result.values, chosen), cursor
        )
        self.margin.highlight(cursor)
        self.support.highlight(cursor)
        self.errors.highlight(replace(cursor, tag=tag))
        self.summary.show_text(_summary(result, self._stride))

    def _choose_upper(self, chosen: str) -> None:
        for name, chart in self._uppers.items():
            chart.setVisible(name == chosen)

    def _show_fits(self, path: Path, across: AxisScale) -> None:
        scene, values, unnamed = path.scene, path.values, replace(across, name="")
        # Most curves stay at 0 or 1 for most steps, and there a single line stands for them all.
        padded = np.pad(path.weights, ((1, 1), (0, 0)), "edge")
        moving = np.where((padded[:-2] != path.weights) | (padded[2:] != path.weights), path.weights, np.nan)
        self._stride = 1 + int(np.isfinite(moving).sum()) // MOST_SEGMENTS
        curves: list[Mark] = []
        kind = scene.kind
        classes = shown_classes(scene)
        for colour in np.unique(classes).tolist():
            own = classes == colour
            extremes = [path.weights[:, own].min(axis=1), path.weights[:, own].max(axis=1)]
            rows = np.vstack([*extremes, moving[:, own][:, :: self._stride].T])
            curves.append(Curve(values, rows, colour=colour, weight=0.42, opacity=0.6))
        model = with_setting(scene.model, path.parameter, values[-1])
        uncapped = not kind.has_cost or settings_of(model).get(COST) == math.inf
        name = "largest " * kind.votes + ("α" if uncapped else "α/C")
        against = f"against {path.parameter.symbol}"
        highest = np.fmax.reduce(path.weights, axis=None)
        self.weights.show_marks(
            unnamed, AxisScale.around(name, 0, highest), curves, f"{name} of each point {against}"
        )
        if kind.labelled:
            name, formula, sizes = "least " * kind.votes + "margin", "1/‖w‖", path.margin
        else:
            name, formula, sizes = "‖w‖", "‖w‖", path.norm
        up = AxisScale.around(name, sizes, log=True)
        self.margin.show_marks(unnamed, up, [Curve(values, sizes)], f"{formula} {against}")
        up = AxisScale.around("support vectors", 0, len(scene), whole=True)
        self.support.show_marks(unnamed, up, [Curve(values, path.support)], f"Support vectors {against}")

    def _move_cursor(self, value: float, _: float) -> None:
        if self.current:
            parameter: Parameter = self.result.parameter
            value = round(value) if parameter.whole else float(f"{value:.2g}")
            set_value(self.document, parameter, value)


def _trace(path: Path, progress: Progress) -> Generator[Path, None, Path]:
    for _ in chain(path.fit(progress), path.fill_loo(progress)):
        yield snapshot(path)
    if np.isnan(path.support).all():
        raise Refusal(f"No value of {path.parameter.symbol} gives a solution. Change the other settings.")
    return snapshot(path)


def _summary(path: Path, stride: int) -> str:
    symbol = path.parameter.symbol
    parts = [f"Drag in either plot to set {symbol}."]
    if path.loo_done.all() and not np.isnan(path.loo).all() and path.measure.minimised:
        best = int(np.nanargmin(path.loo))
        parts.append(
            f"The least {'weighted ' * path.weighted}LOO {path.measure.name}, "
            f"{path.measure.worded(path.loo[best])}, is at {symbol} = {number(path.values[best], 2)}."
        )
    if path.majority_flips.any():
        parts.append("Where LOO runs off the plot, leaving a point out flips the majority.")
    if stride > 1:
        parts.append(f"α is drawn for one point in {stride}.")
    if (path.fitted & np.isnan(path.support)).any():
        parts.append("Gaps have no solution.")
    return " ".join(parts)
