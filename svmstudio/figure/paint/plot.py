"""The base of every plot in the app: themed, with a legend, and ready for export."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QObject, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QPainter, QShowEvent
from PySide6.QtWidgets import QGraphicsItem, QWidget

from svmstudio.figure.paint.axis import TICK_LENGTH, Axis
from svmstudio.figure.paint.inscription import Inscription
from svmstudio.figure.paint.legend import Key, Legend
from svmstudio.figure.paint.lettering import lettered, typesetter, waiting
from svmstudio.figure.paint.looks import Looks, styled_theme
from svmstudio.figure.paint.recording import PaintCall, RecordingDevice
from svmstudio.figure.paint.theme import LIGHT, Theme
from svmstudio.figure.paint.ticks import LONGEST_LABEL

EDGE = 4
THEME_PROPERTY, LOOKS_PROPERTY = "plotTheme", "plotLooks"


@dataclass(frozen=True)
class ExportLayout:
    size: QSize
    theme: Theme
    legend: bool
    answer: bool = True
    """Without it a canvas shows only the points, as a question."""
    exact: bool = False
    """Whether a canvas shows exactly its scene's axis limits, if there are any, in place of its view."""
    fill: bool = False
    """Whether a canvas fills the size, however much more of the plane that shows."""


@dataclass(frozen=True)
class Recording:
    steps: list[PaintCall]
    spare: float = 0.0
    """The height that is left blank above the plot, and again below it."""


def dress_plots(container: QWidget, theme: Theme | None) -> None:
    """Give `theme` to all plots inside `container`, also later ones. The nearest container's theme counts."""
    container.setProperty(THEME_PROPERTY, theme)
    for plot in container.findChildren(Plot):
        plot.inherit_theme()


def style_plots(container: QWidget, looks: Looks) -> None:
    """Give a scene's `looks` to all plots inside `container`, also later ones."""
    container.setProperty(LOOKS_PROPERTY, looks)
    for plot in container.findChildren(Plot):
        plot.inherit_theme()


def inherited(holder: QObject | None, name: str) -> Any:
    """The property `name` of `holder`, or of the nearest parent that has it."""
    while holder is not None and holder.property(name) is None:
        holder = holder.parent()
    return None if holder is None else holder.property(name)


class Plot(pg.PlotWidget):
    """A subclass colours its items from `theme` in its `restyle` method."""

    legend_changed = Signal()
    """The keys or the heading changed."""

    longest_tick_label = LONGEST_LABEL
    """The left axis leaves room for this label. A plot with shorter tick labels can ask for less."""

    inherits_looks = True

    def __init__(self, parent: QWidget | None = None, theme: Theme = LIGHT) -> None:
        axes = {side: Axis(side, theme, self.longest_tick_label) for side in ("bottom", "left")}
        super().__init__(parent, background=theme.paper, axisItems=axes, enableMenu=False)
        self.theme = self._plain_theme = theme
        self._looks = Looks()
        self._axes = axes
        self._axis_names = ("", "")
        self._keys: Sequence[Key] = ()
        self._legend_shown = True
        self.heading = ""
        """The title above the plot on screen. An export sets its own, which may take several lines."""
        self._heading_item = Inscription(self.plotItem)
        self._outer: frozenset[str] | None = None
        self._export: ExportLayout | None = None
        self._spare_height = 0.0
        self._legend = Legend(self.plotItem, theme)
        self.plotItem.setMinimumSize(1, 1)  # Otherwise the blank room around exact limits stops it shrinking.
        self.plotItem.hideButtons()
        self.plotItem.setMouseEnabled(False, False)
        self.setAcceptDrops(False)
        # Otherwise every paint begins by filling the plot twice, once from a cached image of plain paper.
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.viewport().setAutoFillBackground(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.plotItem.geometryChanged.connect(self._arrange)
        typesetter().finished.connect(self._show_formulas)
        self._describe_axes()

    def restyle(self) -> None:
        """Called after the theme has changed, on screen or for an export."""

    def caption(self, errors: Sequence[str] = ()) -> str:
        """A line that says what is plotted, for an export to print below it. It may quote `errors`."""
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
        self._plain_theme, theme = theme, styled_theme(theme, self._looks)
        if theme != self.theme:
            self.theme = theme
            self.setBackground(theme.paper)
            self._describe_axes()
            self.restyle()

    def set_looks(self, looks: Looks) -> None:
        self._looks = looks
        self.set_theme(self._plain_theme)

    def inherit_theme(self) -> None:
        if self.inherits_looks:
            self._looks = inherited(self, LOOKS_PROPERTY) or self._looks
        self.set_theme(inherited(self, THEME_PROPERTY) or self._plain_theme)

    def names(self) -> Iterator[tuple[Key | str, QRectF]]:
        """Where the user's texts are: "heading", the names of the axes "bottom" and "left", and each key."""
        items = {"heading": self._heading_item} | {side: axis.name_item for side, axis in self._axes.items()}
        for name, item in items.items():
            if item and not item.boundingRect().isEmpty():
                yield name, item.sceneBoundingRect()
        yield from self._legend.entries()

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

    def record(self, layout: ExportLayout) -> Recording:
        """Record the plot, without a background, as steps that any thread can replay."""
        size = layout.size
        device = RecordingDevice(size)
        with waiting(), self._laid_out(layout), QPainter(device) as painter:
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
            return Recording(device.recorder.steps, self._spare_height / 2)

    @contextmanager
    def _laid_out(self, layout: ExportLayout) -> Iterator[None]:
        on_screen = (self.plotItem.size(), self._plain_theme, self._legend_shown)
        try:
            self._export = layout
            self._lay_out(QSizeF(layout.size), layout.theme, layout.legend)
            yield
        finally:
            self._export = None
            self._lay_out(*on_screen)

    def _spare_room(self, width: float, height: float) -> tuple[float, float]:
        """How much of the room inside the axes is to stay blank."""
        return 0.0, 0.0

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
        text = self.heading if alone and not self._export else ""
        heading = lettered(text, theme.font(theme.title_size, bold=True), room)
        top = round(heading.height) + EDGE if text else 0
        self._heading_item.write(heading, theme.ink)
        middle, inner_width = left + room / 2, room
        # The legend is centred over the data if it fits there in one row, and else takes the full width.
        height = self._legend.arrange(keys, theme, room)
        if height > 2 * size:
            left, room = EDGE, max(1, width - 2 * EDGE)
            height = self._legend.arrange(keys, theme, room)
        if len(drawn := [key for key in keys if key.drawn]) < len(keys):
            used = self._legend.arrange(drawn, theme, room)
            height = used if self._export else height
        above = top + (max(height + 2 * EDGE, size) if alone else EDGE)
        inner_height = self.plotItem.size().height() - above - EDGE - self._axes["bottom"].maximumHeight()
        across, self._spare_height = self._spare_room(inner_width, max(1, inner_height))
        beside, over = across / 2, self._spare_height / 2
        self._heading_item.setPos(middle, round(over) + EDGE + heading.height / 2)
        self._legend.setPos(left, round(over) + top + EDGE)
        self.plotItem.layout.setContentsMargins(EDGE + beside, above + over, size + beside, EDGE + over)
        self.plotItem.layout.activate()
