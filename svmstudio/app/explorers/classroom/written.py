"""The problem written out: the primal, the dual and the KKT conditions with the scene's numbers."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QGuiApplication, QPainter
from PySide6.QtWidgets import QFrame, QPushButton, QTextBrowser

from svmstudio.analysis.classroom.worksheet import Worksheet, as_html, as_latex
from svmstudio.analysis.classroom.written_out import PARTS, written_out
from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Job
from svmstudio.app.explorers.base.explorer import Explorer
from svmstudio.app.widgets.controls import DropDown
from svmstudio.app.widgets.text import set_help
from svmstudio.common.arrays import Floats
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.scene import Scene


class WrittenExplorer(Explorer):
    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.copy_button = QPushButton("Copy as LaTeX")
        set_help(
            self.copy_button, "Copy as LaTeX", "All parts, for the body of a document. It needs no package."
        )
        self.part = DropDown({title: title for title in PARTS}, self._show_part)
        self.part.setAccessibleName("Part")
        self.add_controls(self.part, self.copy_button)
        self.page = QTextBrowser(openLinks=False)
        self.page.setFrameShape(QFrame.Shape.NoFrame)
        self.page.setAccessibleName("The problem written out")
        self.figures.insertWidget(0, self.page, 1)
        self.summary.hide()
        self.copy_button.clicked.connect(self._copy)
        self.computation.delivered.connect(self._offer_controls)

    def plan(self, scene: Scene) -> Job:
        return partial(written_out, self.solution)

    def present(self, result: Worksheet) -> None:
        bar = self.page.verticalScrollBar()
        position = bar.value()
        self.page.setHtml(as_html(result[self.part.currentText()]))
        bar.setValue(position)
        self.set_overlay(partial(_paint_numbers, self.document.scene.points))

    def _show_part(self, _: str) -> None:
        if self.result:
            self.present(self.result)
            self.page.verticalScrollBar().setValue(0)

    def _offer_controls(self) -> None:
        for control in (self.part, self.copy_button):
            control.setEnabled(self.result is not None)

    def _copy(self) -> None:
        if self.computation.complete and self.computation.follows(self.inputs(self.document.scene)):
            QGuiApplication.clipboard().setText(as_latex(self.result))
            self.document.notify("The LaTeX is on the clipboard.")
        else:
            self.document.notify("The solution is still being computed. Try again when it is shown.")


def _paint_numbers(points: Floats, painter: QPainter, drawing: Drawing) -> None:
    """Draw each point's number, by which the formulas refer to it."""
    theme = drawing.theme
    painter.setFont(theme.font(bold=True))
    painter.setPen(QColor(theme.ink))
    for index, pixel in enumerate(drawing.frame.to_pixels(points)):
        painter.drawText(QPointF(*(pixel + 1.7 * theme.marker_radius * np.array([1, -1]))), str(index + 1))
