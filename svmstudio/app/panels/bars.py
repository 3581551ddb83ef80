"""Each point's α and ξ as bars: α upwards, ξ downwards."""

import math

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtWidgets import QMenu

from svmstudio.app.document.document import NOTHING, Document
from svmstudio.app.panels.panel import Panel
from svmstudio.app.widgets.text import set_help
from svmstudio.common.arrays import Floats, Indices
from svmstudio.common.wording import number
from svmstudio.figure.charts.chart import Chart
from svmstudio.figure.charts.marks import Bars, Dots, Mark, Rule
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.figure.paint.markers import Glyph
from svmstudio.figure.paint.plot import ExportLayout, Recording
from svmstudio.figure.paint.theme import Theme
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


class SelectionArrows(Dots):
    def glyph(self, theme: Theme) -> Glyph:
        return Glyph("wedge", 4, theme.selection, theme.ink)


class BarsChart(Chart):
    longest_tick_label = "0.0056"

    def __init__(self, document: Document) -> None:
        super().__init__("α and ξ of each point")
        self._document = document
        self._description: Description | None = None
        self._selection = NOTHING
        self._run = 1
        self._order = NOTHING
        """The indices of the points, from left to right."""
        self.plotItem.hideAxis("bottom")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        set_help(self, self.title, TIP)
        self._draw()

    def record(self, layout: ExportLayout) -> Recording:
        """Record the chart without the selection, and with an axis for the points' numbers."""
        self.highlight()
        self.plotItem.showAxis("bottom")
        order = self._description.depth_name if self._description and self._run > 1 else ""
        self.set_axis_names(f"points, by {order}" if order else "point", "")
        try:
            return super().record(layout)
        finally:
            self.set_axis_names("", "")
            self.plotItem.hideAxis("bottom")
            self._show_selection()

    def show_solution(self, description: Description | None, selection: Indices, stale: bool) -> None:
        self.plotItem.setOpacity(STALE_OPACITY if stale else 1)
        if redraw := description is not self._description:
            self._description = description
            self._draw()
        if redraw or selection is not self._selection:
            self._selection = selection
            self._show_selection()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (description := self._description) and event.button() == Qt.MouseButton.LeftButton:
            x, y = self._values(event)
            values = description.alpha if y >= 0 else description.slack
            peaks = self._order[tallest(values[self._order], self._run)]
            bar = math.floor((x - 0.5) / self._run)
            if self._holds(event) and bar < len(peaks) and peaks[bar] < len(self._document.scene):
                kept = self._document.selection if event.modifiers().value else NOTHING
                self._document.select(np.setxor1d(kept, peaks[bar]))

    def _show_selection(self) -> None:
        selected = np.zeros(len(self._order), bool)
        selected[self._selection[self._selection < len(selected)]] = True
        places = np.unique(self._place(np.flatnonzero(selected[self._order])))
        self.highlight(*[SelectionArrows(places, 1.17)] * bool(len(places)))

    def _place(self, slots: Indices) -> Floats:
        """Return the centre of the bar that holds each position in the order. The first point is at 1."""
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
        width = self._run * (0.8 if len(alpha) < MAX_BARS / 3 else 1)
        marks: list[Mark] = []
        for values, direction, opacity in ((alpha, 1, 1.0), (slack, -1, SLACK_OPACITY)):
            peaks = tallest(values, self._run)
            peaks = peaks[values[peaks] > 0]
            for colour in np.unique(groups[peaks]).tolist():
                rows = peaks[groups[peaks] == colour]
                heights = direction * values[rows] / values.max()
                marks.append(Bars(self._place(rows), heights, width, colour, opacity))
        top, bottom = ("" if (text := number(part.max(), 2)) == "0" else text for part in (alpha, slack))
        labels = {1: top, 0.5: "α", 0: "0", -0.5: "ξ", -1: bottom}
        right = 0.5 + self._run * math.ceil(len(alpha) / self._run)
        runs = "" if self._run == 1 else f"; each bar is the tallest of {self._run} points"
        self.show_marks(
            AxisScale("", 0.5, 1.02 * right, whole=True),
            AxisScale("", -1.15, 1.32, labels=labels, keeps_all_labels=True),
            [*marks, Rule(y=0, colour="faint", weight=0.42)],
            f"α (up) and ξ (down) of each point{runs}",
        )


class BarsPanel(Panel):
    title = "α and ξ"

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.bars = BarsChart(document)
        self.bars.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)  # The panel shows the menu.
        self.bars.setMinimumHeight(88)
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
