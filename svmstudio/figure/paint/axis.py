"""A light axis with round ticks and a name."""

import math
from collections.abc import Callable

import pyqtgraph as pg
from PySide6.QtGui import QFontMetricsF

from svmstudio.figure.paint.inscription import Inscription
from svmstudio.figure.paint.lettering import lettered
from svmstudio.figure.paint.theme import Theme, blend
from svmstudio.figure.paint.ticks import LONGEST_DATE_LABEL, Ticks, dates_between, ticks_between

TICK_LENGTH = 4


def least_tick_step(extent: float, length: float, theme: Theme, upright: bool, dates: bool) -> float:
    """The least distance between ticks, on an axis of `length` pixels that spans `extent`."""
    room = 7 if dates and not upright else 4.2  # Axes at one scale then get the same step.
    return extent * (min(theme.tick_size * room, length / 3) / length)


class Axis(pg.AxisItem):
    """The axis's thickness depends only on the theme and on having a name, so zooming never shifts it."""

    def __init__(self, side: str, theme: Theme, longest_label: str) -> None:
        self._longest_number = longest_label
        self._theme, self._name, self._ticks = theme, "", Ticks([], [])
        self.name_item: Inscription | None = None
        self.ticker: Callable[[float, float, float], Ticks] = ticks_between
        """Finds the ticks between two values, at least a step apart. It takes effect with the next range."""
        self._grid: float | None = None
        super().__init__(side)
        self.name_item = Inscription(self, upright=side == "left")
        self.enableAutoSIPrefix(False)
        self.setStyle(tickLength=TICK_LENGTH, tickAlpha=255, maxTickLevel=0, hideOverlappingLabels=30)
        self.setCacheMode(self.CacheMode.DeviceCoordinateCache)
        self.geometryChanged.connect(self._place_ticks)
        self.geometryChanged.connect(self._drop_cache)

    def show_dates(self, on: bool) -> bool:
        """Label the axis with dates or with numbers. Return whether it changed, and so needs `restyle`."""
        before, self.ticker = self.ticker, dates_between if on else ticks_between
        return self.ticker is not before

    def follow_grid(self, step: float | None) -> None:
        """Put the ticks on multiples of `step`."""
        if step != self._grid:
            self._grid = step
            self.setRange(*self.range)

    @property
    def _longest_label(self) -> str:
        return LONGEST_DATE_LABEL if self.ticker is dates_between else self._longest_number

    def restyle(self, theme: Theme, name: str) -> None:
        self._theme, self._name = theme, name
        self.setPen(pg.mkPen(blend(theme.faint, theme.muted, 0.6), width=theme.hairline_width))
        self.setTextPen(theme.muted)
        self.setTickFont(theme.font(theme.tick_size))
        ticks = QFontMetricsF(theme.font(theme.tick_size))
        beside = 2 * TICK_LENGTH + (1.25 * lettered(name, theme.font()).height if name else 0)
        if self.orientation == "left":
            self.setWidth(math.ceil(ticks.horizontalAdvance(self._longest_label) + beside))
        else:
            self.setHeight(math.ceil(ticks.height() + beside))
        self._place_ticks()

    def setRange(self, mn: float, mx: float) -> None:
        super().setRange(mn, mx)
        self._place_ticks()

    def tickValues(self, minVal: float, maxVal: float, size: float) -> list[tuple[float, list[float]]]:
        return [(1.0, self._ticks.values)]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return self._ticks.labels

    def _drop_cache(self) -> None:
        """Qt reuses a part of the cached picture after a resize, which would leave old labels behind."""
        self.setCacheMode(self.cacheMode())

    def _place_ticks(self) -> None:
        upright, (low, high) = self.orientation == "left", sorted(self.range)
        length = max(1.0, self.size().height() if upright else self.size().width())
        if high > low:
            least = least_tick_step(high - low, length, self._theme, upright, self.ticker is dates_between)
            on_grid = self._grid and self.ticker is ticks_between
            self._ticks = (
                ticks_between(low, high, least, self._grid) if on_grid else self.ticker(low, high, least)
            )
        self._place_name(length)

    def _place_name(self, length: float) -> None:
        if self.name_item is None:
            return
        name = lettered(self._name, self._theme.font(), length, ending=self._ticks.note)
        self.name_item.write(name, self._theme.ink)
        if self.orientation == "left":
            # The name stays beside the labels, however much room is held for longer ones.
            metrics = QFontMetricsF(self._theme.font(self._theme.tick_size))
            widest = max(map(metrics.horizontalAdvance, [*self._ticks.labels, "−0"]))
            spare = max(0, metrics.horizontalAdvance(self._longest_label) - widest)
            self.name_item.setPos(round(spare + name.height / 2), length / 2)
        else:
            self.name_item.setPos(length / 2, self.size().height() - name.height / 2)
