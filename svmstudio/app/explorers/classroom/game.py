"""Beat the machine: the answer is hidden while the user's own line is scored."""

from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QPainter
from PySide6.QtWidgets import QCheckBox, QPushButton, QToolButton

from svmstudio.analysis.classroom.line_score import LineScore, score_line
from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Job
from svmstudio.app.explorers.classroom.drawn_line import DrawnLine
from svmstudio.app.explorers.classroom.game_score import YOURS, chart_of, headline, story
from svmstudio.app.explorers.classroom.straight import StraightExplorer, paint_line, unscaled
from svmstudio.app.explorers.kernel_lab.surfaces import Keys
from svmstudio.app.widgets.text import set_help
from svmstudio.common.arrays import Floats
from svmstudio.common.blas_threads import one_blas_thread
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.charts.chart import Chart
from svmstudio.figure.charts.marks import Stroked, colour_in, paint_label
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.legend import Key
from svmstudio.figure.paint.markers import Glyph, stamp
from svmstudio.figure.paint.theme import Theme
from svmstudio.kernels import Linear
from svmstudio.machines import Solution
from svmstudio.scene import Scene

YOUR_MARGINS = Stroked(colour=YOURS.colour, weight=0.6, dashed=True)
NUDGES = (
    ("↺", "Turn the line anticlockwise", 0.5, 0),
    ("↻", "Turn the line clockwise", -0.5, 0),
    ("−", "Move the line to one side", 0, -1),
    ("+", "Move the line to the other side", 0, 1),
)


class GameExplorer(StraightExplorer):
    needs_linear = "A straight line competes only with the linear kernel."
    summary_lines = 4
    scored = Signal()

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.score: LineScore | None = None
        """The score of the line on show."""
        self.line = DrawnLine(canvas, self)
        self.reveal, self.again = QCheckBox("Reveal the optimum"), QPushButton("Start again")
        set_help(self.reveal, "Reveal the optimum", "Show the machine's answer beside yours.")
        set_help(self.again, "Start again", "Take your line away and hide the answer.")
        self.nudges = [self._nudge_button(*nudge) for nudge in NUDGES]
        self.add_controls(self.reveal, *self.nudges, self.again)
        self.chart = self.add_plot(Chart("Your line's score"))
        self.line.changed.connect(self.changed)
        self.reveal.toggled.connect(self.refresh)
        self.again.clicked.connect(self.start_again)
        document.reframed.connect(self.start_again)
        document.scene_changed.connect(self._hide_answer)  # At once, ahead of the answer.
        self.computation.delivered.connect(self._offer_controls)

    def start_again(self) -> None:
        self.forget()
        self.reveal.setChecked(False)

    def forget(self) -> None:
        self.score = None
        self.line.place(None)

    def legend(self) -> Keys:
        return lambda theme: [*YOURS.keys(theme), Key("wrong side", _wrong_mark(theme, 0.6))]

    def job(self, scene: Scene) -> Job:
        solution = self.solution
        return lambda progress: solution

    def present(self, result: Solution) -> None:
        """Do nothing: everything shown also depends on the drawn line, so `annotate` shows it."""

    def annotate(self, result: Solution) -> None:
        ends, revealed = self.line.ends, self.reveal.isChecked()
        with one_blas_thread():
            self.score = score = None if ends is None else score_line(result, ends)
            self.lesson.show_text(headline(score, result, revealed))
            self.summary.show_text(story(score, result))
            self.chart.show_marks(*chart_of(score, result, revealed), self.lesson.text())
        if score is None or ends is None:
            self.set_overlay(_paint_invitation)
        else:
            self.set_overlay(partial(_paint_line, result, score, ends))
        self.scored.emit()

    def refresh(self) -> None:
        self._hide_answer()
        super().refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.line.listen(False)
        if not event.spontaneous():  # Minimising the window gives nothing away.
            self.document.results.hide_answer(False)

    def _hide_answer(self) -> None:
        if self.isVisible():
            scene = self.document.scene
            playable = isinstance(scene.model.kernel, Linear) and not self.scope.objection(scene)
            self.document.results.hide_answer(playable and not self.reveal.isChecked())
            self._offer_controls()

    def _offer_controls(self) -> None:
        playing = self.result is not None
        self.score = self.score if playing else None
        self.line.listen(playing and self.isVisible())
        for control in (self.reveal, *self.nudges, self.again):
            control.setEnabled(playing)

    def _nudge_button(self, symbol: str, name: str, degrees: float, pixels: float) -> QToolButton:
        button = QToolButton()
        button.setAutoRepeat(True)
        button.setAutoRepeatInterval(30)
        button.setText(symbol)
        set_help(button, name, name)
        button.clicked.connect(lambda: self.line.nudge(degrees, pixels))
        return button


def _wrong_mark(theme: Theme, scale: float) -> Glyph:
    radius = theme.marker_radius * (1.7 * scale + 0.5)
    return Glyph("circle", radius, colour_in(theme, YOURS.colour), opacity=0.45)


def _paint_invitation(painter: QPainter, drawing: Drawing) -> None:
    if not drawing.vector:
        place = np.array([drawing.frame.width / 2, 1.5 * drawing.theme.text_size])
        paint_label(painter, drawing, place, "Drag to draw your line", YOURS.colour)


def _paint_line(
    solution: Solution, score: LineScore, ends: Floats, painter: QPainter, drawing: Drawing
) -> None:
    theme, frame, model = drawing.theme, drawing.frame, solution.model
    if margin := score.margin:
        for side in (-margin, margin):
            shift = unscaled(model, side * score.normal) - unscaled(model, np.zeros(2))
            if (np.diff(ends + shift, axis=0) != 0).any():
                paint_line(painter, drawing, ends + shift, YOUR_MARGINS)
    paint_line(painter, drawing, ends, YOURS)
    wrong = frame.to_pixels(solution.points[score.wrong])
    stamp(painter, drawing, wrong, (_wrong_mark(theme, drawing.marker_scale),))
    if not drawing.vector:
        edge = colour_in(theme, YOURS.colour)
        handle = Glyph("circle", 1.3 * theme.marker_radius, theme.paper, edge, theme.boundary_width)
        stamp(painter, drawing, frame.to_pixels(ends), (handle,))
