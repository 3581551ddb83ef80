"""Many samples from the generator: their boundaries, and the means that the LOO theorem is about."""

from collections.abc import Generator
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from svmstudio.analysis.field.contours import Curves
from svmstudio.analysis.generalisation.distribution import bayes_error
from svmstudio.analysis.generalisation.resampling import Resampling, Trial, running_means
from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Job
from svmstudio.app.explorers.base.explorer import Explorer
from svmstudio.app.explorers.base.overlay import boundary_of, paint_boundaries
from svmstudio.app.widgets.controls import DropDown
from svmstudio.common.arrays import Floats, frozen
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress
from svmstudio.common.wording import counted
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.charts.chart import Chart
from svmstudio.figure.charts.marks import Curve, Mark, Rule, Stroked
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.figure.paint.frame import Frame
from svmstudio.scene import Scene

COUNTS = (30, 200, 1000)
OTHERS = Stroked(colour="purple", label="other samples", weight=0.55, opacity=0.5)


class Averages(NamedTuple):
    size: int
    trials: tuple[Trial, ...]
    sizes: tuple[int, ...]
    by_size: Floats
    """The mean of each of `Trial`'s quantities at each of `sizes`."""
    boundaries: tuple[Curves, ...]
    bayes_error: float
    balanced: bool


class SamplesExplorer(Explorer):
    follows_hand = False

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.count = DropDown({count: f"{count:,} samples" for count in COUNTS}, self.changed)
        self.count.setCurrentIndex(1)
        self.count.setAccessibleName("Number of samples")
        self.add_controls("Draw", self.count)
        self.means = self.add_plot(Chart("Means over the samples"))
        self.curve = self.add_plot(Chart("Learning curve"))

    def inputs(self, scene: Scene) -> tuple:
        return scene.recipe, scene.model, len(scene), self.count.currentData(), self.canvas.drawing.frame

    def plan(self, scene: Scene) -> Job:
        recipe, model, size, count, frame = self.inputs(scene)
        if recipe is None:
            raise Refusal(
                "New samples come from a generator, and these points do not. Take some from the Generate tab."
            )
        if size < 2:
            raise Refusal("Samples are as large as the scene, which needs at least 2 points.")
        work = self.computation.kept((recipe, model, size), lambda: Resampling(recipe, model, size))
        return partial(_draw, work, count, frame)

    def present(self, result: Averages) -> None:
        means, drawn = running_means(result.trials), len(result.trials)
        if result.balanced:
            means[2] = np.nan
        loo, risk, support = means[:, -1]
        verdict = f"Mean of {counted(drawn, 'sample')} of m = {result.size:,}: "
        verdict += f"LOO error {loo:.1%}, true risk {risk:.1%}"
        verdict += f", support vectors {support:.1%}." if np.isfinite(support) else "."
        by_count = AxisScale("samples drawn", 1, self.count.currentData(), whole=True)
        by_size = AxisScale.around("sample size m", result.sizes, log=True)
        for chart, across, xs, values in (
            (self.means, by_count, np.arange(drawn) + 1, means),
            (self.curve, by_size, result.sizes, result.by_size),
        ):
            marks: list[Mark] = [
                Curve(xs, values[2], label="SVs/m" * (not result.balanced), dashed=True, weight=0.8),
                Curve(xs, values[1], colour="green", label="true risk", weight=1.3),
                Curve(xs, values[0], colour="purple", label="LOO"),
                Rule(y=result.bayes_error, colour="muted", label="Bayes", weight=0.45),
            ]
            chart.show_marks(across, AxisScale.around("mean", values, 0, 0.05, percent=True), marks, verdict)
        self.curve.highlight(Rule(x=result.size, weight=0.5, colour="muted", tag=f"m = {result.size:,}"))
        moral = "On average, LOO at size m equals the risk at size m − 1, which is the one shown."
        if np.isnan([each.support for each in result.trials]).any():
            moral = "Some samples gave w = 0. There SVs/m bounds nothing, so its mean leaves them out."
        if result.balanced:
            moral = "Balanced weights change as a point is left out, so SVs/m bounds nothing."
        self.summary.show_text(f"{verdict} {moral}")
        self.set_overlay(partial(paint_boundaries, boundaries=result.boundaries, style=OTHERS), OTHERS.keys)


def _draw(
    work: Resampling, count: int, frame: Frame, progress: Progress
) -> Generator[object, None, Averages]:
    boundaries: list[Curves] = []

    def averages() -> Averages:
        by_size = [running_means(trials or [Trial(*[np.nan] * 3)])[:, -1] for trials in work.curve.values()]
        means, balanced = np.transpose(by_size), work.model.rebalances
        if balanced:
            means[2] = np.nan
        trials, sizes, error = tuple(work.trials[:count]), tuple(work.curve), bayes_error(work.recipe)
        return Averages(work.size, trials, sizes, frozen(means), tuple(boundaries), error, balanced)

    for _ in chain(work.run(count, progress), [None]):
        boundaries += [boundary_of(machine, frame, progress) for machine in work.machines[len(boundaries) :]]
        yield averages()
    return averages()
