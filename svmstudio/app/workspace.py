"""Lays out the panels around the canvas, and remembers how the user arranged them."""

from collections.abc import Collection

from PySide6.QtCore import QByteArray, QSettings, Qt
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import (
    QHBoxLayout,
    QSizePolicy,
    QSplitter,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from svmstudio.app.document.document import Document
from svmstudio.app.document.model_edits import ModelEdits
from svmstudio.app.panels.bars import BarsPanel
from svmstudio.app.panels.brief import Brief
from svmstudio.app.panels.generator import GeneratorPanel
from svmstudio.app.panels.layers import LayersPanel
from svmstudio.app.panels.model import ModelPanel
from svmstudio.app.panels.points import PointsPanel
from svmstudio.app.panels.solution import SolutionPanel
from svmstudio.app.stage.stage import Stage
from svmstudio.app.widgets.controls import scrolling

# The widths are measured in digits, so that the columns grow with the font.
LEFT_WIDTH, RIGHT_WIDTH = 27.5, 44
BARS_HEIGHT = 150
CANVAS_SHARE = 0.56
"""The canvas's share of the width that it divides with an explorer."""


def _splitter(name: str, orientation: Qt.Orientation, *widgets: QWidget, stretching: int) -> QSplitter:
    splitter = QSplitter(orientation, handleWidth=1, childrenCollapsible=False)
    splitter.setObjectName(name)
    for index, widget in enumerate(widgets):
        splitter.addWidget(widget)
        splitter.setStretchFactor(index, int(index == stretching))
    return splitter


class Workspace(QWidget):
    def __init__(self, document: Document, model_edits: ModelEdits) -> None:
        super().__init__()
        self.model = ModelPanel(document, model_edits)
        self.layers, self.generator = LayersPanel(document), GeneratorPanel(document)
        self.stage = Stage(document)
        self.solution, self.bars = SolutionPanel(document), BarsPanel(document)
        self.points, self.brief = PointsPanel(document), Brief(document)
        self.stage.add_below_canvas(self.brief)
        self.brief.hide()

        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Layers or generator")
        for panel in (self.layers, self.generator):
            self.tabs.addTab(scrolling(panel), panel.title)
        self.settings = QWidget()
        column = QVBoxLayout(self.settings)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.model)
        column.addWidget(self.tabs, 1)
        self.settings.setMinimumWidth(self._digits(LEFT_WIDTH))
        self.solution.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

        upright, across = Qt.Orientation.Vertical, Qt.Orientation.Horizontal
        self.middle = _splitter("middle", across, self.stage, stretching=0)
        self._side_views: set[QWidget] = set()
        self._reading_panels = (self.solution, self.bars, self.points)
        self.readings = _splitter("readings", upright, *self._reading_panels, stretching=2)
        self.readings.setMinimumWidth(self._digits(RIGHT_WIDTH))
        self.columns = _splitter("columns", across, self.settings, self.middle, self.readings, stretching=1)
        self.parts: dict[str, QWidget] = {
            "Model and Layers": self.settings,
            "Solution": self.solution,
            "α and ξ Bars": self.bars,
            "Points Table": self.points,
        }
        """What the View menu can hide."""
        self._parking, self._widths = QWidget(self), QByteArray()
        self._parking.hide()
        self._whole = whole = QVBoxLayout(self)
        whole.setSpacing(0)
        whole.setContentsMargins(0, 0, 0, 0)
        self._row = QHBoxLayout()
        self._row.addWidget(self.columns, 1)
        whole.addLayout(self._row, 1)
        self._hidden_by_choice: list[QWidget] | None = None
        self._bare = False
        self._set_default_sizes()

    def show_part(self, part: QWidget, shown: bool) -> None:
        part.setVisible(shown)
        if part in self._reading_panels:
            self._show_readings()

    def put_first(self, view: QWidget) -> None:
        self._row.insertWidget(0, view)

    def restrict(self, shown: Collection[QWidget] | None) -> None:
        """Show only these parts; None brings back those that the user had.

        The Solution panel is unfolded meanwhile, because a lesson may speak of any of its numbers.
        """
        parts = self.parts.values()
        self._note_heights()
        self.solution.keep_unfolded(shown is not None)
        if self._hidden_by_choice is None:
            self._hidden_by_choice = [part for part in parts if part.isHidden()]
        if shown is None:
            shown = [part for part in parts if part not in self._hidden_by_choice]
            self._hidden_by_choice = None
        for part in parts:
            part.setVisible(part in shown)
        self._show_readings()
        self.readings.setSizes(self._heights)

    def show_beside(self, view: QWidget, shown: bool) -> None:
        """Show or hide `view` beside the canvas. The right column shrinks to a strip meanwhile."""
        self._note_heights()
        view.hide()
        self._side_views.add(view)
        self.middle.addWidget(view)
        self.middle.setStretchFactor(1, 1)
        if shown:
            self.readings.hide()
            self.columns.refresh()  # Otherwise the plots are first painted at their old width.
            view.show()
            self.middle.refresh()
            self.middle.setSizes([round(self.width() * share) for share in (CANVAS_SHARE, 1 - CANVAS_SHARE)])
        self._show_readings()
        self.columns.refresh()

    def _note_heights(self) -> None:
        if self.readings.isVisible() and self._hidden_by_choice is None:
            self._heights = self.readings.sizes()

    def _show_readings(self) -> None:
        """Show the right column, or else the strip under the canvas. The bars go to whichever it is."""
        numbers, bars, table = (not panel.isHidden() for panel in self._reading_panels)
        displaced = any(not view.isHidden() for view in self._side_views)
        if displaced:
            self.brief.arrange(numbers, self.bars)
        elif self.readings.indexOf(self.bars) < 0:
            self.readings.insertWidget(1, self.bars)
            self.bars.setVisible(bars)
            self.readings.setSizes(self._heights)
        self.bars.setMaximumHeight(
            self.bars.minimumSizeHint().height() if displaced else self.maximumHeight()
        )
        self.brief.setVisible(displaced and (numbers or bars) and not self._bare)
        self.readings.setVisible((numbers or bars or table) and not displaced)

    def set_bare(self, bare: bool) -> None:
        """Hide or restore both side columns. Each panel remembers whether it was shown."""
        if bare:
            self._widths = self.columns.saveState()
        for index, column in ((0, self.settings), (2, self.readings)):
            hidden = column.isHidden()
            if bare:
                column.setParent(self._parking)
            else:
                self.columns.insertWidget(index, column)
            column.setHidden(hidden)
        if not bare:
            self.columns.restoreState(self._widths)
        self._bare = bare
        self._show_readings()

    def add_below(self, strip: QWidget) -> None:
        self._whole.addWidget(strip)

    def show_generator(self) -> None:
        self.show_part(self.settings, True)
        self.tabs.setCurrentIndex(1)

    def reset(self) -> None:
        for part in self.parts.values():
            self.show_part(part, True)
        self.tabs.setCurrentIndex(0)
        self._set_default_sizes()

    def remember(self, settings: QSettings) -> None:
        for splitter in self.findChildren(QSplitter):
            settings.setValue(f"layout/{splitter.objectName()}", splitter.saveState())
        settings.setValue(
            "layout/hidden", "|".join(title for title, part in self.parts.items() if part.isHidden())
        )

    def recall(self, settings: QSettings) -> None:
        for splitter in self.findChildren(QSplitter):
            if isinstance(state := settings.value(f"layout/{splitter.objectName()}"), QByteArray):
                splitter.restoreState(state)
        for title in str(settings.value("layout/hidden", "")).split("|"):
            if title in self.parts:
                self.show_part(self.parts[title], False)

    def _digits(self, count: float) -> int:
        return round(count * QFontMetricsF(self.font()).horizontalAdvance("0"))

    def _set_default_sizes(self) -> None:
        left, right = self._digits(LEFT_WIDTH), self._digits(RIGHT_WIDTH)
        self.columns.setSizes([left, max(1, self.width() - left - right - 2), right])
        top = self.solution.sizeHint().height()
        self._heights = [top, BARS_HEIGHT, max(1, self.height() - top - BARS_HEIGHT - 2)]
        self.readings.setSizes(self._heights)
