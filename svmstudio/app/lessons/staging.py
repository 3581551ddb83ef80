"""Arranges the window for a step, and afterwards as it was."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPen

from svmstudio.app.mouse.tools import TOOLS
from svmstudio.figure.drawing import Drawing
from svmstudio.figure.text import paint_tag, tag_rect
from svmstudio.lessons.checks import marked_point
from svmstudio.lessons.lesson import Step

if TYPE_CHECKING:
    from svmstudio.app.window import Window


class Staging:
    def __init__(self, window: Window) -> None:
        self._window, workspace = window, window.workspace
        self._explorer = window.explorers.name
        self.panels = {"solution": workspace.solution, "bars": workspace.bars, "table": workspace.points}

    def arrange(self, step: Step) -> None:
        window, stage = self._window, self._window.workspace.stage
        window.workspace.restrict([panel for name, panel in self.panels.items() if name in step.controls])
        window.explorers.choose(step.explorer)
        stage.tools.choose_tool(TOOLS[0])
        stage.hint.setVisible(bool(step.setup.scene.notes))
        window.canvas.set_overlay("lesson", None if step.point is None else partial(_paint_name, step))

    def restore(self) -> None:
        self._window.canvas.set_overlay("lesson", None)
        self._window.workspace.stage.hint.show()
        self._window.workspace.restrict(None)
        self._window.explorers.choose(self._explorer)


def _paint_name(step: Step, painter: QPainter, drawing: Drawing) -> None:
    if (index := marked_point(step, drawing.scene)) is not None:
        theme, point = drawing.theme, QPointF(*drawing.pixels[index])
        font, colour = theme.font(theme.title_size, bold=True), theme.accents[1]
        reach = 1.5 * theme.title_size
        rect = tag_rect("A", font, point + QPointF(-0.6 * reach, -reach if point.y() > 2 * reach else reach))
        painter.setPen(QPen(QColor(colour), theme.line_width))
        painter.drawLine(point, rect.center())
        paint_tag(painter, theme, rect, "A", font, colour)
