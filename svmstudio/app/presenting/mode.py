"""Full screen, with large markers and type in place of the panels."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from svmstudio.app.actions import Action, Entry

if TYPE_CHECKING:
    from svmstudio.app.presenting.bar import PresenterBar
    from svmstudio.app.presenting.key_numbers import KeyNumbers
    from svmstudio.app.window import Window

SMALL_SCREEN = (1280, 720)
CANVAS_ZOOM, SIDE_ZOOM = 1.6, 1.2
"""On a small screen. What shares the width grows less, since it has more to fit."""


class Presenter(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self._way_back: ExitStack | None = None
        self.bar: PresenterBar | None = None
        self.numbers: KeyNumbers | None = None
        window.workspace.stage.tools.escaped.connect(self.stop)

    @property
    def on(self) -> bool:
        return self._way_back is not None

    def entries(self) -> Iterator[Entry]:
        tip = "Full screen, with large markers and type"
        keys = ("F5", "F11")
        yield Action("present", "View", "&Presenter Mode", self.toggle, keys, tip, 4, checked=lambda: self.on)

    def toggle(self) -> None:
        if self.on:
            self.stop()
        else:
            self.start()

    def start(self) -> None:
        if self.on:
            return
        window, workspace = self._window, self._window.workspace
        self._way_back = back = ExitStack()
        # A hidden menu bar takes its shortcuts with it.
        window.addActions(window.menuBar().actions())
        for menu in window.menuBar().actions():
            back.callback(window.removeAction, menu)
        for strip in (window.menuBar(), window.toolbar, window.status):
            strip.hide()
            back.callback(strip.show)
        window.canvas.setFocus()
        workspace.set_bare(True)
        back.callback(workspace.set_bare, False)
        self._magnify()
        back.callback(window.appearance.magnify, {})
        for part in self._parts():
            part.show()
            back.callback(part.hide)
        self._offer_numbers()
        back.callback(window.setWindowState, window.windowState())
        window.showFullScreen()

    def stop(self) -> None:
        if back := self._way_back:
            self._way_back = None
            self._window.canvas.setFocus()
            back.close()
            self._window.commands.refresh()

    def _magnify(self) -> None:
        if self.on:
            window, room = self._window, self._window.screen().size()
            growth = max(1.0, min(room.width() / SMALL_SCREEN[0], room.height() / SMALL_SCREEN[1]))
            workspace = window.workspace
            zooms = {
                workspace: SIDE_ZOOM,
                workspace.middle: 1.0 if window.lessons.running else SIDE_ZOOM,  # That of an explorer.
                workspace.stage: SIDE_ZOOM if window.explorers.name else CANVAS_ZOOM,
            }
            window.appearance.magnify({widget: growth * zoom for widget, zoom in zooms.items()})

    def _offer_numbers(self) -> None:
        if self.on and self.numbers:
            self.numbers.setVisible(self._window.lessons.offers("solution"))

    def _parts(self) -> tuple[QWidget, QWidget]:
        if self.bar is None or self.numbers is None:
            from svmstudio.app.presenting.bar import PresenterBar
            from svmstudio.app.presenting.key_numbers import KeyNumbers

            window = self._window
            self.bar, self.numbers = PresenterBar(window), KeyNumbers(window.document, window.canvas)
            window.explorers.changed.connect(self._magnify)
            window.lessons.changed.connect(self._magnify)
            window.lessons.changed.connect(self._offer_numbers)
            self.numbers.follow(window.appearance.changed)
            window.workspace.add_below(self.bar)
            window.workspace.stage.add_above_canvas(self.numbers)
        return self.bar, self.numbers
