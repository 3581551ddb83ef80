"""Each point's α and ξ as bars: α upwards, ξ downwards."""

import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtWidgets import QMenu

from svmstudio.app.document.document import NOTHING, Document
from svmstudio.app.panels.panel import Panel
from svmstudio.app.widgets.text import set_help
from svmstudio.common.arrays import Floats, Indices
from svmstudio.common.wording import number
from svmstudio.figure.paint.plot import Plot
from svmstudio.figure.paint.recording import PaintCall
from svmstudio.figure.paint.theme import Theme, tint
from svmstudio.machines import Description

MAX_BARS = 250
STALE_OPACITY, SLACK_OPACITY = 0.3, 0.55
TIP = (
    "One bar for each point, in the colour of its class or side: its weight α up, its slack ξ down. "
    "In a vote, the largest of any pair. A large scene is sorted, and a bar is the tallest of a run. "
    "Click a bar to select its point; right-click to export."
)


def tallest(values: Floats, run: int) -> Indices:
    """The index of the greatest value in each run of `run` values."""
    padded = np.concatenate([values, np.full(-len(values) % run, -1.0)]).reshape(-1, run)
    return padded.argmax(axis=1) + run * np.arange(len(padded))


class Bars(Plot):
    longest_tick_label = "0.0056"

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._description: Description | None = None
        self._selection, self._stale = NOTHING, False
        self._run = 1
        self._order = NOTHING
        """The points from left to right."""
        self._scale: tuple[object, ...] = ()
        self._highlight = pg.ScatterPlotItem(symbol="t", size=9)
        self.addItem(self._highlight, ignoreBounds=True)
        self._bars: dict[int, tuple[pg.BarGraphItem, pg.BarGraphItem]] = {}
        """α and ξ for each class that has been on show."""
        self._baseline = pg.InfiniteLine(0, angle=0)
        self._baseline.setZValue(1)
        self.addItem(self._baseline)
        self.setInteractive(False)
        self.plotItem.getViewBox().disableAutoRange()
        self.plotItem.hideAxis("bottom")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        set_help(self, "α and ξ of each point", TIP)
        self.restyle()

    def caption(self) -> str:
        runs = "" if self._run == 1 else f"; each bar is the tallest of {self._run} points"
        return f"α (up) and ξ (down) of each point{runs}"

    def restyle(self) -> None:
        self._highlight.setBrush(self.theme.selection)
        self._highlight.setPen(self.theme.ink)
        self._baseline.setPen(self.theme.faint)
        for index, (alphas, slacks) in self._bars.items():
            colour = self.theme.classes[index]
            alphas.setOpts(brush=tint(colour, 1))
            slacks.setOpts(brush=tint(colour, SLACK_OPACITY))

    def record(self, size: QSize, theme: Theme, legend: bool) -> list[PaintCall]:
        """An export has no selection in it, and has room for the points' numbers."""
        self._highlight.hide()
        self.plotItem.showAxis("bottom")
        order = self._description.depth_name if self._description and self._run > 1 else ""
        self.set_axis_names(f"points, by {order}" if order else "point", "")
        try:
            return super().record(size, theme, legend)
        finally:
            self.set_axis_names("", "")
            self.plotItem.hideAxis("bottom")
            self._highlight.show()

    def show_solution(self, description: Description | None, selection: Indices, stale: bool) -> None:
        if stale != self._stale:
            self.plotItem.setOpacity(STALE_OPACITY if stale else 1)
        self._stale, redraw = stale, description is not self._description or not self._scale
        if redraw:
            self._description = description
            self._draw()
        if selection is not self._selection or redraw:
            self._selection = selection
            places = np.unique(self._place(np.flatnonzero(np.isin(self._order, selection))))
            self._highlight.setData(x=places, y=np.full(len(places), 1.17))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        description = self._description
        place = self.plotItem.getViewBox().mapSceneToView(self.mapToScene(event.position().toPoint()))
        if description and event.button() == Qt.MouseButton.LeftButton:
            values = description.alpha if place.y() >= 0 else description.slack
            peaks = self._order[tallest(values[self._order], self._run)]
            bar = math.floor((place.x() - 0.5) / self._run)
            if 0 <= bar < len(peaks) and peaks[bar] < len(self._document.scene):
                extending = event.modifiers() != Qt.KeyboardModifier.NoModifier
                self._document.select(
                    np.setxor1d(self._document.selection if extending else NOTHING, peaks[bar])
                )

    def _add_bars(self) -> pg.BarGraphItem:
        bars = pg.BarGraphItem(x=[], height=[], width=1, pen=pg.mkPen(None))
        self.addItem(bars, ignoreBounds=True)
        return bars

    def _place(self, slots: Indices) -> Floats:
        """The middle of the bar for each place in the order, where the first place is 1."""
        return (slots // self._run * self._run).astype(float) + (self._run + 1) / 2

    def _draw(self) -> None:
        shown, none = self._description, np.zeros(1)
        alpha, slack, groups = (shown.alpha, shown.slack, shown.groups) if shown else (none,) * 3
        self._run = math.ceil(len(alpha) / MAX_BARS)
        self._order = np.arange(len(alpha))
        if shown and self._run > 1:
            # Unsorted, nearly every run would hold a point with α = C, and the bars would be one solid block.
            self._order = np.argsort(shown.depths + groups * (1 + np.ptp(shown.depths)))
            alpha, slack, groups = alpha[self._order], slack[self._order], groups[self._order]
        for index in range(len(self._bars), int(groups.max()) + 1):
            self._bars[index] = self._add_bars(), self._add_bars()
            self.restyle()
        width = self._run * (0.8 if len(alpha) < MAX_BARS / 3 else 1)
        for part, (values, direction) in enumerate(((alpha, 1), (slack, -1))):
            peaks = tallest(values, self._run)
            peaks = peaks[values[peaks] > 0]
            for index, items in self._bars.items():
                rows = peaks[groups[peaks] == index]
                items[part].setOpts(
                    x=self._place(rows), height=direction * values[rows] / values.max(), width=width
                )
        scale = (len(alpha), number(alpha.max(), 2), number(slack.max(), 2))
        if scale != self._scale:
            self._scale = scale
            top, bottom = ("" if text == "0" else text for text in scale[1:])
            ticks = [(1, top), (0.5, "α"), (0, "0"), (-0.5, "ξ"), (-1, bottom)]
            self.plotItem.getAxis("left").setTicks([ticks])
            right = 0.5 + self._run * math.ceil(len(alpha) / self._run)
            self.plotItem.getViewBox().setRange(xRange=(0.5, 1.02 * right), yRange=(-1.15, 1.32), padding=0)


class BarsPanel(Panel):
    title = "α and ξ"

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.bars = Bars(document)
        self.bars.setContextMenuPolicy(
            Qt.ContextMenuPolicy.NoContextMenu
        )  # So that the panel gets the event.
        self.bars.setMinimumHeight(96)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.addWidget(self.bars)
        self.follow(document.results.changed, document.selection_changed)

    def refresh(self) -> None:
        shown = self.document.results.shown
        self.bars.show_solution(shown.description, self.document.selection, shown.stale)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(self.actions())
        menu.popup(event.globalPos())
