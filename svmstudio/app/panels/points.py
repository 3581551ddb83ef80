"""The table of points, and why the selected one has its role."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout

from svmstudio.app.document.document import Document
from svmstudio.app.document.shown import Shown
from svmstudio.app.panels.panel import SIDE, Panel
from svmstudio.app.panels.point_table import PointTable
from svmstudio.app.widgets.text import Readout, smaller
from svmstudio.common.arrays import Indices
from svmstudio.common.wording import counted
from svmstudio.figure.paint.names import without_latex


class PointsPanel(Panel):
    title = "Points"

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.table = PointTable(document)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.sentence = Readout(lines=3)
        self.sentence.setFont(smaller(self.font()))
        self.sentence.setAccessibleName("About the selection")
        below = QHBoxLayout()
        below.setContentsMargins(SIDE, 2, SIDE, 4)
        below.addWidget(self.sentence)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.addWidget(self.table, 1)
        self.column.addLayout(below)
        self.follow(document.results.changed, document.selection_changed, document.gesture_ended)
        document.reframed.connect(self.table.scrollToTop)

    def refresh(self) -> None:
        self.table.refresh()
        shown, selection = self.document.results.shown, self.document.selection
        self.sentence.show_text(without_latex(_about(selection, shown)), shown.stale)


def _about(selection: Indices, shown: Shown) -> str:
    description = shown.by_point
    if not len(selection):
        return "Select a point to read why it has its role." if description else ""
    selected = f"{counted(len(selection), 'point')} selected"
    if description is None or selection[-1] >= len(shown.scene):
        return f"{selected}."
    if len(selection) == 1:
        return description.reason(int(selection[0]))
    support = counted(int((description.alpha[selection] > 0).sum()), "support vector")
    outliers = counted(int(description.outliers[selection].sum()), "outlier")
    return f"{selected}, with {support} and {outliers} among them."
