"""Shows the panels that a step asks for, and restores the user's panels and explorer afterwards."""

from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPen

from svmstudio.app.explorers.area import Explorers
from svmstudio.app.stage.tools import TOOLS
from svmstudio.app.workspace import Workspace
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.strokes import paint_tag, tag_rect
from svmstudio.lessons.checks import marked_point
from svmstudio.lessons.lesson import Step


class StepLayout:
    def __init__(self, workspace: Workspace, explorers: Explorers) -> None:
        self._workspace, self._explorers = workspace, explorers
        self._explorer, self._settings = explorers.name, explorers.settings
        self.panels = {"solution": workspace.solution, "bars": workspace.bars, "table": workspace.points}

    def arrange(self, step: Step) -> None:
        stage = self._workspace.stage
        self._workspace.restrict([panel for name, panel in self.panels.items() if name in step.controls])
        stage.tools.choose_tool(TOOLS[0])
        stage.hint.setVisible(bool(step.setup.scene.notes))
        stage.canvas.set_overlay("lesson", None if step.point is None else partial(_paint_name, step))

    def restore(self) -> None:
        self._workspace.stage.canvas.set_overlay("lesson", None)
        self._workspace.stage.hint.show()
        self._workspace.restrict(None)
        self._explorers.arrange(self._explorer, self._settings)


def _paint_name(step: Step, painter: QPainter, drawing: Drawing) -> None:
    if (index := marked_point(step, drawing.scene)) is not None:
        theme, point = drawing.theme, QPointF(*drawing.pixels[index])
        font, colour = theme.font(theme.title_size, bold=True), theme.accents[1]
        reach = 1.5 * theme.title_size
        rect = tag_rect("A", font, point + QPointF(-0.6 * reach, -reach if point.y() > 2 * reach else reach))
        painter.setPen(QPen(QColor(colour), theme.line_width))
        painter.drawLine(point, rect.center())
        paint_tag(painter, theme, rect, "A", font, colour)
