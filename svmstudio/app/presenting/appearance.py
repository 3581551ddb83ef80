"""The chosen theme and the size of type, applied to the whole window and remembered."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QWidget

from svmstudio.app.widgets.actions import Action, Entry, Submenu
from svmstudio.app.widgets.styling import THEME_SETTING, apply_theme, remembered_theme
from svmstudio.figure.paint.plot import dress_plots
from svmstudio.figure.paint.theme import THEMES, enlarged, theme_title


class Appearance(QObject):
    changed = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.name = remembered_theme()
        self._zooms: dict[QWidget, float] = {}
        self._apply_to_plots()

    def choose(self, name: str) -> None:
        self.name = name
        QSettings().setValue(THEME_SETTING, name)
        apply_theme(THEMES[name])
        self._apply_to_plots()

    def magnify(self, zooms: dict[QWidget, float]) -> None:
        """Scale each widget's plots and text. An inner widget's factor wins, and other widgets are reset."""
        if zooms == self._zooms:
            return
        for widget in self._zooms.keys() - zooms.keys():
            widget.setStyleSheet("")
            dress_plots(widget, None)
        for widget, zoom in zooms.items():
            widget.setStyleSheet(f"* {{ font-size: {zoom * self._window.font().pointSizeF():.1f}pt; }}")
        self._zooms = zooms
        self._apply_to_plots()

    def entries(self) -> Iterator[Entry]:
        def action(name: str) -> Action:
            run = partial(self.choose, name)
            return Action(
                f"theme_{name}", "themes", theme_title(name), run, checked=lambda: self.name == name
            )

        yield Submenu("themes", "View", "&Theme", section=4)
        yield from map(action, THEMES)
        yield Action("next_theme", "themes", "&Next Theme", self._choose_next, "T", section=1)

    def _apply_to_plots(self) -> None:
        for container, zoom in (self._zooms | {self._window: 1.0}).items():
            dress_plots(container, enlarged(THEMES[self.name], zoom))
        self.changed.emit()

    def _choose_next(self) -> None:
        names = list(THEMES)
        self.choose(names[(names.index(self.name) + 1) % len(names)])
