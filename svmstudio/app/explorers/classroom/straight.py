"""The base of the explorers that need a straight boundary, and the lines that they draw on the canvas."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QPushButton

from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Job
from svmstudio.app.explorers.kernel_lab.lab import LabExplorer
from svmstudio.common.arrays import Floats
from svmstudio.common.errors import Refusal
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.canvas.measure_layers import segments_within
from svmstudio.figure.charts.marks import Stroked
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.strokes import stroke
from svmstudio.kernels import Linear
from svmstudio.machines import Model
from svmstudio.scene import Scene
from svmstudio.scene.edits import with_model


class StraightExplorer(LabExplorer):
    """If the kernel is not linear, this explorer says so and offers a button that makes it linear."""

    needs_linear: str

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.use_linear = QPushButton("Use the linear kernel")
        self.use_linear.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.use_linear.clicked.connect(
            lambda: document.edit("Use the linear kernel", partial(with_model, kernel=Linear()))
        )
        self.column.addWidget(self.use_linear, alignment=Qt.AlignmentFlag.AlignHCenter)
        self.use_linear.hide()
        self.computation.delivered.connect(
            lambda: self.use_linear.setVisible(self.message.text() == self.needs_linear)
        )

    def plan(self, scene: Scene) -> Job:
        if not isinstance(scene.model.kernel, Linear):
            raise Refusal(self.needs_linear)
        return super().plan(scene)


def unscaled(model: Model, places: Floats) -> Floats:
    """Convert `places` from the model's scaled units to the data's units."""
    return places * model.scaling.deviation + model.scaling.mean if model.scaling else places


def paint_segments(painter: QPainter, drawing: Drawing, starts: Floats, ends: Floats, style: Stroked) -> None:
    stroke(painter, drawing, segments_within(drawing.frame, starts, ends), style.line(drawing.theme))


def paint_line(painter: QPainter, drawing: Drawing, ends: Floats, style: Stroked) -> None:
    """Draw the whole line through the two `ends`, which are in the data's units."""
    frame = drawing.frame
    along = (ends[1] - ends[0]) / frame.extent
    along /= np.hypot(*along)
    nearest = ends[0] + ((frame.centre - ends[0]) / frame.extent @ along) * along * frame.extent
    reach = along * frame.extent
    paint_segments(painter, drawing, np.array([nearest - reach]), np.array([nearest + reach]), style)
