"""A light axis with round ticks and a name in plain text."""

import html
import math
from collections.abc import Callable

import pyqtgraph as pg
from PySide6.QtGui import QFontMetricsF

from svmstudio.figure.paint.strokes import elided
from svmstudio.figure.paint.theme import Theme
from svmstudio.figure.paint.ticks import LONGEST_DATE_LABEL, Ticks, dates_between, ticks_between

TICK_LENGTH = 4


class Axis(pg.AxisItem):
    """The axis's thickness depends only on the theme and on having a name, so zooming never shifts it."""

    def __init__(self, side: str, theme: Theme, longest_label: str) -> None:
        self._longest_number = longest_label
        self._theme, self._name, self._ticks = theme, "", Ticks([], [])
        self._shown_name: str | None = None
        self.ticker: Callable[[float, float, float], Ticks] = ticks_between
        """Finds the ticks between two values, at least a step apart. It takes effect with the next range."""
        super().__init__(side)
        self.enableAutoSIPrefix(False)
        self.setStyle(tickLength=TICK_LENGTH, tickAlpha=255, maxTickLevel=0, hideOverlappingLabels=30)
        self.setCacheMode(self.CacheMode.DeviceCoordinateCache)
        self.geometryChanged.connect(self._place_ticks)

    def show_dates(self, on: bool) -> bool:
        """Label the axis with dates or with numbers. Return whether that changed it, so it needs `restyle`."""
        before, self.ticker = self.ticker, dates_between if on else ticks_between
        return self.ticker is not before

    @property
    def _longest_label(self) -> str:
        return LONGEST_DATE_LABEL if self.ticker is dates_between else self._longest_number

    def restyle(self, theme: Theme, name: str) -> None:
        self._theme, self._name, self._shown_name = theme, name, None
        self.setPen(pg.mkPen(theme.faint, width=theme.hairline_width))
        self.setTextPen(theme.muted)
        self.setTickFont(theme.font(theme.tick_size))
        self.label.setFont(theme.font())
        ticks = QFontMetricsF(theme.font(theme.tick_size))
        beside = 2 * TICK_LENGTH + (1.25 * QFontMetricsF(theme.font()).height() if name else 0)
        if self.orientation == "left":
            self.setWidth(math.ceil(ticks.horizontalAdvance(self._longest_label) + beside))
        else:
            self.setHeight(math.ceil(ticks.height() + beside))
        self._place_ticks()

    def setRange(self, mn: float, mx: float) -> None:
        super().setRange(mn, mx)
        self._place_ticks()

    def resizeEvent(self, event: object = None) -> None:
        super().resizeEvent(event)
        self._place_name()

    def tickValues(self, minVal: float, maxVal: float, size: float) -> list[tuple[float, list[float]]]:
        return [(1.0, self._ticks.values)]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return self._ticks.labels

    def _place_ticks(self) -> None:
        upright, (low, high) = self.orientation == "left", sorted(self.range)
        length = max(1.0, self.size().height() if upright else self.size().width())
        room = 4 if upright else 7 if self.ticker is dates_between else 5
        spacing = min(self._theme.tick_size * room, length / 3)
        if high > low:
            self._ticks = self.ticker(low, high, (high - low) * (spacing / length))
        note, font = self._ticks.note, self._theme.font()
        name = elided(self._name, font, length - QFontMetricsF(font).horizontalAdvance(note)) + note
        if name != self._shown_name:
            self._shown_name = name
            style = {"color": self._theme.ink, "font-size": f"{self._theme.text_size}px"}
            self.setLabel(html.escape(name) or None, **style)
            super().resizeEvent()  # Nothing else centres a name of another length.
        self._place_name()

    def _place_name(self) -> None:
        """Keep the upright name beside the labels, however much room is held for longer ones."""
        if self.orientation == "left" and self._name:
            metrics = QFontMetricsF(self._theme.font(self._theme.tick_size))
            widest = max(map(metrics.horizontalAdvance, [*self._ticks.labels, "−0.0"]))
            self.label.setX(round(metrics.horizontalAdvance(self._longest_label) - widest) - TICK_LENGTH)
