"""Each point's α and ξ as bars: α upwards, ξ downwards."""

import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtWidgets import QMenu

from svmstudio.app.document import NOTHING, Document
from svmstudio.app.panels.panel import Panel
from svmstudio.app.widgets.text import describe, number
from svmstudio.arrays import Floats, Indices
from svmstudio.figure.plot import Plot
from svmstudio.figure.recording import Step
from svmstudio.figure.theme import Theme, tint
from svmstudio.solver import Solution

MAX_BARS = 250
STALE_OPACITY, SLACK_OPACITY = 0.3, 0.55
TIP = (
    "One bar for each point, in the colour of its class: its weight α upwards, and its slack ξ downwards. "
    "A large scene is sorted by class and by yf, and a bar is the tallest of a run of points. "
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
        self._solution: Solution | None = None
        self._selection, self._stale = NOTHING, False
        self._run = 1
        self._order = NOTHING
        """The points from left to right."""
        self._scale: tuple[object, ...] = ()
        self._highlight = pg.ScatterPlotItem(symbol="t", size=9)
        self.addItem(self._highlight, ignoreBounds=True)
        self._alphas, self._slacks = ([self._add_bars() for _ in range(2)] for _ in range(2))
        self._baseline = pg.InfiniteLine(0, angle=0)
        self.addItem(self._baseline)
        self.setInteractive(False)
        self.plotItem.getViewBox().disableAutoRange()
        self.plotItem.hideAxis("bottom")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        describe(self, "α and ξ of each point", TIP)
        self.restyle()

    def caption(self) -> str:
        runs = "" if self._run == 1 else f"; each bar is the tallest of {self._run} points"
        return f"α (up) and ξ (down) of each point{runs}"

    def restyle(self) -> None:
        self._highlight.setBrush(self.theme.selection)
        self._highlight.setPen(self.theme.ink)
        self._baseline.setPen(self.theme.faint)
        for alphas, slacks, colour in zip(self._alphas, self._slacks, self.theme.classes, strict=False):
            alphas.setOpts(brush=tint(colour, 1))
            slacks.setOpts(brush=tint(colour, SLACK_OPACITY))

    def record(self, size: QSize, theme: Theme, legend: bool) -> list[Step]:
        """An export has no selection in it, and has room for the points' numbers."""
        self._highlight.hide()
        self.plotItem.showAxis("bottom")
        self.set_axis_names("point" if self._run == 1 else "points, by class and yf", "")
        try:
            return super().record(size, theme, legend)
        finally:
            self.set_axis_names("", "")
            self.plotItem.hideAxis("bottom")
            self._highlight.show()

    def show_solution(self, solution: Solution | None, selection: Indices, stale: bool) -> None:
        if stale != self._stale:
            self.plotItem.setOpacity(STALE_OPACITY if stale else 1)
        self._stale, redraw = stale, solution is not self._solution or not self._scale
        if redraw:
            self._solution = solution
            self._draw()
        if selection is not self._selection or redraw:
            self._selection = selection
            places = np.unique(self._place(np.flatnonzero(np.isin(self._order, selection))))
            self._highlight.setData(x=places, y=np.full(len(places), 1.17))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        solution = self._solution
        place = self.plotItem.getViewBox().mapSceneToView(self.mapToScene(event.position().toPoint()))
        if solution and event.button() == Qt.MouseButton.LeftButton:
            values = solution.alpha if place.y() >= 0 else solution.slack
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
        solution, none = self._solution, np.zeros(1)
        alpha, slack, labels = (solution.alpha, solution.slack, solution.labels) if solution else (none,) * 3
        self._run = math.ceil(len(alpha) / MAX_BARS)
        self._order = np.arange(len(alpha))
        if solution and self._run > 1:
            # Unsorted, nearly every run would hold a point with α = C, and the bars would be one solid block.
            margins = solution.functional_margins
            self._order = np.argsort(margins + labels * (1 + np.ptp(margins)))
            alpha, slack, labels = alpha[self._order], slack[self._order], labels[self._order]
        width = self._run * (0.8 if len(alpha) < MAX_BARS / 3 else 1)
        for values, direction, items in ((alpha, 1, self._alphas), (slack, -1, self._slacks)):
            peaks = tallest(values, self._run)
            peaks = peaks[values[peaks] > 0]
            for item, label in zip(items, (-1, 1), strict=True):
                rows = peaks[labels[peaks] == label]
                item.setOpts(x=self._place(rows), height=direction * values[rows] / values.max(), width=width)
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
        reading = self.document.results.reading
        self.bars.show_solution(reading.solution, self.document.selection, reading.stale)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(self.actions())
        menu.popup(event.globalPos())
