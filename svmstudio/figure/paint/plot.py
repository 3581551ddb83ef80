"""The base of every plot in the app: themed, with a legend, and ready for export."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import pyqtgraph as pg
from PySide6.QtCore import QObject, QRectF, QSize, QSizeF, Signal
from PySide6.QtGui import QPainter, QShowEvent
from PySide6.QtWidgets import QGraphicsItem, QWidget

from svmstudio.figure.paint.axis import TICK_LENGTH, Axis
from svmstudio.figure.paint.inscription import Inscription
from svmstudio.figure.paint.legend import Key, Legend
from svmstudio.figure.paint.lettering import lettered, typesetter, waiting
from svmstudio.figure.paint.recording import PaintCall, RecordingDevice
from svmstudio.figure.paint.theme import LIGHT, Theme
from svmstudio.figure.paint.ticks import LONGEST_LABEL

EDGE = 4
THEME_PROPERTY = "plotTheme"


def dress_plots(container: QWidget, theme: Theme | None) -> None:
    """Give `theme` to all plots inside `container`, also later ones. The nearest container's theme counts."""
    container.setProperty(THEME_PROPERTY, theme)
    for plot in container.findChildren(Plot):
        plot.inherit_theme()


class Plot(pg.PlotWidget):
    """A subclass colours its items from `theme` in its `restyle` method."""

    legend_changed = Signal()
    """The keys or the heading changed."""

    longest_tick_label = LONGEST_LABEL
    """The left axis leaves room for this label. A plot with shorter tick labels can ask for less."""

    def __init__(self, parent: QWidget | None = None, theme: Theme = LIGHT) -> None:
        axes = {side: Axis(side, theme, self.longest_tick_label) for side in ("bottom", "left")}
        super().__init__(parent, background=theme.paper, axisItems=axes, enableMenu=False)
        self.theme = theme
        self._axes = axes
        self._axis_names = ("", "")
        self._keys: Sequence[Key] = ()
        self._legend_shown = True
        self.heading = ""
        """The title above the plot on screen. An export sets its own, which may take several lines."""
        self._heading_item = Inscription(self.plotItem)
        self._outer: frozenset[str] | None = None
        self._exporting = False
        self._legend = Legend(self.plotItem, theme)
        self.plotItem.hideButtons()
        self.plotItem.setMouseEnabled(False, False)
        self.setAcceptDrops(False)
        self.plotItem.geometryChanged.connect(self._arrange)
        typesetter().finished.connect(self._show_formulas)
        self._describe_axes()

    def restyle(self) -> None:
        """Called after the theme has changed, on screen or for an export."""

    def caption(self) -> str:
        """A line that says what is plotted, for an export to print below it."""
        return ""

    @property
    def keys(self) -> Sequence[Key]:
        return self._keys

    @property
    def has_legend(self) -> bool:
        return bool(self._keys)

    @property
    def legend_shown(self) -> bool:
        return self._legend_shown and self.has_legend

    def set_theme(self, theme: Theme) -> None:
        if theme != self.theme:
            self.theme = theme
            self.setBackground(theme.paper)
            self._describe_axes()
            self.restyle()

    def inherit_theme(self) -> None:
        holder: QObject | None = self
        while holder is not None and holder.property(THEME_PROPERTY) is None:
            holder = holder.parent()
        if holder is not None:
            self.set_theme(holder.property(THEME_PROPERTY))

    def showEvent(self, event: QShowEvent) -> None:
        self.inherit_theme()
        super().showEvent(event)

    def set_axis_names(self, across: str, up: str) -> None:
        if (across, up) != self._axis_names:
            self._axis_names = (across, up)
            self._describe_axes()

    def set_date_axes(self, dates: tuple[bool, bool]) -> None:
        changed = [axis.show_dates(on) for axis, on in zip(self._axes.values(), dates, strict=True)]
        if any(changed):
            self._describe_axes()

    def set_heading(self, text: str) -> None:
        if text != self.heading:
            self.heading = text
            self._arrange()
            self.legend_changed.emit()

    def set_legend(self, keys: Sequence[Key], shown: bool | None = None) -> None:
        if keys == self._keys and shown is None:
            return
        self._keys = keys
        self._legend_shown = self._legend_shown if shown is None else shown
        self._arrange()
        self.legend_changed.emit()

    def set_outer_sides(self, sides: frozenset[str] | None) -> None:
        """Make this a panel of a grid, with no title or legend. Only the axes on `sides` have text."""
        if sides != self._outer:
            self._outer = sides
            self._describe_axes()

    def record(self, size: QSize, theme: Theme, legend: bool) -> list[PaintCall]:
        """Record the plot at `size` pixels, without a background, as steps that any thread can replay."""
        device = RecordingDevice(size)
        with waiting(), self._laid_out(size, theme, legend), QPainter(device) as painter:
            items = self.scene().items()
            caches = [item.cacheMode() for item in items]
            exporting = [item for item in items if hasattr(item, "setExportMode")]
            options = {"antialias": True, "painter": painter, "recorder": device.recorder}
            try:
                for item in items:
                    item.setCacheMode(QGraphicsItem.CacheMode.NoCache)
                for item in exporting:
                    item.setExportMode(True, options)
                self.scene().prepareForPaint()
                area = QRectF(0, 0, size.width(), size.height())
                self.scene().render(painter, area, area)
            finally:
                for item, cache in zip(items, caches, strict=True):
                    item.setCacheMode(cache)
                for item in exporting:
                    item.setExportMode(False)
        return device.recorder.steps

    @contextmanager
    def _laid_out(self, size: QSize, theme: Theme, legend: bool) -> Iterator[None]:
        on_screen = (self.plotItem.size(), self.theme, self._legend_shown)
        try:
            self._exporting = True
            self._lay_out(QSizeF(size), theme, legend)
            yield
        finally:
            self._exporting = False
            self._lay_out(*on_screen)

    def _lay_out(self, size: QSizeF, theme: Theme, legend: bool) -> None:
        self._legend_shown = legend
        self.set_theme(theme)
        self.plotItem.resize(size)
        self._describe_axes()

    def _show_formulas(self) -> None:
        self._describe_axes()
        for item in self.scene().items():
            item.update()

    def _describe_axes(self) -> None:
        for axis, name in zip(self._axes.values(), self._axis_names, strict=True):
            inner = self._outer is not None and axis.orientation not in self._outer
            axis.setStyle(showValues=not inner)
            axis.restyle(self.theme, "" if inner else name)
            if inner:
                (axis.setWidth if axis.orientation == "left" else axis.setHeight)(TICK_LENGTH + 1)
        self._arrange()

    def _arrange(self) -> None:
        theme, alone = self.theme, self._outer is None
        size, width = theme.text_size, self.plotItem.size().width()
        keys = self._keys if self._legend_shown and alone else ()
        left = EDGE + self._axes["left"].maximumWidth()
        room = max(1, width - left - size)
        text = self.heading if alone and not self._exporting else ""
        heading = lettered(text, theme.font(theme.title_size, bold=True), room)
        top = round(heading.height) + EDGE if text else 0
        self._heading_item.write(heading, theme.ink)
        self._heading_item.setPos(left + room / 2, EDGE + heading.height / 2)
        # The legend is centred over the data if it fits there in one row, and else takes the full width.
        height = self._legend.arrange(keys, theme, room)
        if height > 2 * size:
            left, room = EDGE, max(1, width - 2 * EDGE)
            height = self._legend.arrange(keys, theme, room)
        if len(drawn := [key for key in keys if key.drawn]) < len(keys):
            used = self._legend.arrange(drawn, theme, room)
            height = used if self._exporting else height
        self._legend.setPos(left, top + EDGE)
        top += max(height + 2 * EDGE, size) if alone else EDGE
        self.plotItem.layout.setContentsMargins(EDGE, top, size, EDGE)
        self.plotItem.layout.activate()
