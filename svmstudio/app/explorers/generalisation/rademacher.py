"""Random signs, the function of norm 1 that fits them best, and the running mean of its score."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QPushButton, QSizePolicy

from svmstudio.analysis.generalisation.losses import LOSSES
from svmstudio.analysis.generalisation.rademacher import DRAWS, FIRST_DRAWS, SignDraws
from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Job
from svmstudio.app.explorers.base.controls import Dial
from svmstudio.app.explorers.base.marks import MOST_DOTS
from svmstudio.app.explorers.generalisation.losses import loss_curve
from svmstudio.app.explorers.kernel_lab.lab import LabExplorer, sampled_note
from svmstudio.app.explorers.kernel_lab.surfaces import Keys, Surface, fade_regions, paint_signed
from svmstudio.app.widgets.controls import DropDown
from svmstudio.app.widgets.parameter_control import ParameterControl
from svmstudio.app.widgets.working import Working
from svmstudio.common.arrays import Floats, Indices
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress
from svmstudio.common.wording import counted, number
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.charts.chart import Chart
from svmstudio.figure.charts.marks import Curve, Dots, Mark, Rule
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.legend import Key
from svmstudio.figure.paint.markers import Glyph, stamp
from svmstudio.figure.paint.theme import Theme
from svmstudio.kernels import Parameter
from svmstudio.kernels.gram.spectrum import subsample
from svmstudio.scene import Scene

RHO = Parameter("rho", "ρ", "The value at which the ramp reaches 0.", (0.01, 2), True, least=1e-6, most=1e6)
VIEWS = {"scores": "The score of each draw", "ramp": "Why the ramp is needed"}


@dataclass(frozen=True, eq=False)
class Fit:
    """The best function of norm 1 for the latest of `count` draws."""

    draws: SignDraws
    count: int
    shown: Indices
    values: Floats
    """h at the points that are shown."""
    surface: Surface

    @property
    def signs(self) -> Floats:
        return self.draws.signs[self.shown, self.count - 1]

    @property
    def mean(self) -> float:
        return float(self.draws.running_means[self.count - 1])

    def paint(self, painter: QPainter, drawing: Drawing) -> None:
        fade_regions(painter, drawing)
        paint_signed(painter, drawing, self.surface.field_for(drawing), float(np.abs(self.values).max()))
        pixels = drawing.frame.to_pixels(self.draws.points[self.shown])
        for positive in (False, True):
            ring = _ring(drawing.theme, positive, 2.1 * drawing.marker_scale)
            stamp(painter, drawing, pixels[(self.signs > 0) == positive], (ring,))


class RademacherExplorer(LabExplorer):
    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.rho = 1.0
        self.mode = DropDown(VIEWS, self.changed)
        self.mode.setAccessibleName("What to show")
        self.ramp_end = ParameterControl(RHO, document, self._set_rho)
        self.ramp_end.show_value(self.rho)
        self.ramp_end.setMaximumWidth(190)
        self.count = Dial(self, "Draws", wanted=FIRST_DRAWS, most=DRAWS, least=1)
        self.draw_button = QPushButton("Draw New Signs")
        self.draw_button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.draw_button.clicked.connect(lambda: self.count.choose(self.count.slider.value() + 1))
        self.add_controls(self.mode, self.ramp_end)
        self.add_controls(self.draw_button, *self.count.widgets)
        self.chart = self.add_plot(Chart("Fit to random signs"))
        self.working = Working(3)
        self.figures.insertWidget(self.figures.count() - 1, self.working)

    def inputs(self, scene: Scene) -> tuple:
        return scene.points, scene.model, self.count.wanted, self.canvas.drawing.frame

    def legend(self) -> Keys:
        return lambda theme: [Key(f"Sign {sign}1", _ring(theme, sign == "+", 1.2)) for sign in ("−", "+")]

    def job(self, scene: Scene) -> Job:
        wanted, frame = self.count.wanted, self.canvas.drawing.frame

        def job(progress: Progress) -> Fit:
            draws = self.kept(
                "draws", scene, lambda: SignDraws.of(self.model_of(scene), scene.points, progress)
            )
            count = min(wanted, len(draws))
            h = draws.best_function(count - 1)
            shown = subsample(len(scene), MOST_DOTS)
            values = h.at(scene.points[shown], progress)
            return Fit(draws, count, shown, values, Surface.over(frame, h.on_grid, progress))

        return job

    def present(self, result: Fit) -> None:
        self.count.show_count(result.count, len(result.draws))
        self.draw_button.setEnabled(result.count < len(result.draws))
        self.set_overlay(result.paint)

    def annotate(self, result: Fit) -> None:
        by_ramp = self.mode.currentData() == "ramp"
        self.ramp_end.setVisible(by_ramp)
        (self._show_ramp if by_ramp else self._show_scores)(result)

    def _show_scores(self, fit: Fit) -> None:
        draws, count, size = fit.draws, fit.count, len(fit.draws.points)
        places, scores = np.arange(1, count + 1), draws.scores[:count]
        marks: list[Mark] = [
            Dots(places, scores, "muted", "Score", size=0.8 if count < 40 else 0.45),
            Curve(places, draws.running_means[:count], colour="purple", label="Mean so far", weight=1.3),
            Rule(y=draws.trace_bound, label="√(tr K)/m", weight=0.7, dashed=True),
            Dots(count, fit.mean, "purple", size=1.0),
        ]
        self.chart.show_marks(
            AxisScale.around("Draw", 0, count, min(10, len(draws)), whole=True),
            AxisScale.around("Score (1/m) Σ σᵢh(xᵢ)", 0, draws.scores, 1.2 * draws.trace_bound),
            marks,
            f"The best score of a function of norm 1 · {draws.model.kernel}",
        )
        square, trace = number(draws.squares[count - 1]), number(draws.trace)
        exact = draws.exhaustive and count == len(draws)
        self.working.show_lines(
            [
                (f"Score of draw {count} = √(σᵀKσ)/m = √({square})/{size}", number(scores[-1], 3)),
                (f"Trace bound = √(tr K)/m = √({trace})/{size}", number(draws.trace_bound, 3)),
            ],
            (f"Complexity ℜ {'=' if exact else '≈'} mean of {counted(count, 'score')}", number(fit.mean, 3)),
        )
        self.lesson.show_text(
            "Each point gets a random sign σᵢ. The shading is the function h of norm 1 that fits them best."
        )
        self.summary.show_text(
            "These are all the possible draws, so the mean is exact."
            if exact
            else "The points' classes play no part. The mean over all possible draws is at most the trace "
            "bound, but a single score can be above it."
        )

    def _show_ramp(self, fit: Fit) -> None:
        margins, rho, ramp = fit.signs * fit.values, self.rho, LOSSES["ramp"]
        across = AxisScale.around("σᵢh(xᵢ)", margins, -0.25, max(1.1, 1.1 * rho))
        marks: list[Mark] = [
            Curve([across.low, 0, 0, across.high], [1, 1, 0, 0], weight=0.6, dashed=True),
            loss_curve(ramp, across, rho),
            Dots(margins, LOSSES["zero-one"](margins), "ink", "Zero-one loss", size=0.6),
            Dots(margins, ramp(margins, rho), "purple", "Ramp loss", size=0.8),
        ]
        self.chart.show_marks(across, AxisScale("Loss", -0.08, 1.08), marks, f"The ramp ends at ρ = {rho:g}")
        self.working.show_lines(
            [
                ("Mean zero-one loss of h on these signs", number(LOSSES["zero-one"](margins).mean(), 3)),
                ("Mean ramp loss of h on these signs", number(ramp(margins, rho).mean(), 3)),
                (f"Steepness of the ramp = 1/ρ = 1/{rho:g}", number(1 / rho, 3)),
            ],
            (f"Complexity after the ramp ≤ ℜ/ρ ≈ {number(fit.mean, 3)}/{rho:g}", number(fit.mean / rho, 3)),
        )
        self.lesson.show_text(
            "A tiny value with the right sign removes a point's zero-one loss, but little of its ramp loss."
        )
        self.summary.show_text(
            "The bold line is Talagrand's lemma. The zero-one loss jumps at 0, so it has no such limit. "
            f"ℜ is estimated from {counted(fit.count, 'draw')}."
            + sampled_note(len(margins), len(fit.draws.points))
        )

    def _set_rho(self, rho: float) -> None:
        if fault := RHO.fault(rho):
            raise Refusal(fault)
        self.rho = rho
        self.ramp_end.show_value(rho)
        self.changed()


def _ring(theme: Theme, positive: bool, size: float) -> Glyph:
    radius = size * theme.marker_radius
    return Glyph("circle", radius, theme.paper, theme.accents[positive], 1.4 * theme.boundary_width)
