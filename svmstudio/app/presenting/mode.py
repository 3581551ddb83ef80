"""Presenter mode, which fills the screen, hides the panels, and enlarges markers and text."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QToolBar, QWidget

from svmstudio.app.document.document import Document
from svmstudio.app.document.model_edits import ModelEdits
from svmstudio.app.explorers.area import Explorers
from svmstudio.app.lessons.controller import Lessons
from svmstudio.app.presenting.appearance import Appearance
from svmstudio.app.presenting.reveal import Reveal
from svmstudio.app.stage.tools import PEN, POINTER, TOOLS
from svmstudio.app.widgets.actions import Action, Entry
from svmstudio.app.workspace import Workspace

if TYPE_CHECKING:
    from svmstudio.app.presenting.bar import PresenterBar
    from svmstudio.app.presenting.key_numbers import KeyNumbers

SMALL_SCREEN = (1280, 720)
CANVAS_ZOOM, SIDE_ZOOM = 1.6, 1.2
"""The magnifications on a small screen. Side views grow less, because they have more to fit."""


class Presenter(QObject):
    changed = Signal()

    def __init__(
        self,
        window: QMainWindow,
        document: Document,
        model_edits: ModelEdits,
        workspace: Workspace,
        appearance: Appearance,
        explorers: Explorers,
        lessons: Lessons,
    ) -> None:
        super().__init__(window)
        self._window, self._document, self._model_edits = window, document, model_edits
        self._workspace, self._canvas, self._appearance = workspace, workspace.stage.canvas, appearance
        self._explorers, self._lessons = explorers, lessons
        self._restore: ExitStack | None = None
        self._reveal = Reveal(document)
        self.bar: PresenterBar | None = None
        self.numbers: KeyNumbers | None = None
        workspace.stage.tools.escaped.connect(self.stop)

    @property
    def on(self) -> bool:
        return self._restore is not None

    def entries(self) -> Iterator[Entry]:
        tip = "Full screen, with large markers and type"
        keys = ("F5", "F11")
        yield Action("present", "View", "&Presenter Mode", self.toggle, keys, tip, 4, checked=lambda: self.on)
        step = partial(Action, menu="View", section=4, enabled=lambda: self.on and not self._lessons.running)
        tip = "In presenter mode: hide the solution, then bring its layers back one by one"
        yield step("reveal", text="Re&veal Next Layer", run=self._reveal.advance, shortcut="R", tip=tip)
        yield step("unreveal", text="Hide Last La&yer", run=self._reveal.go_back, shortcut="Shift+R")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # The system has its own ways out of full screen, such as a Mac's green button.
        if event.type() == QEvent.Type.WindowStateChange and not self._window.isFullScreen():
            self.stop()
        return False

    def toggle(self) -> None:
        if self.on:
            self.stop()
        else:
            self.start()

    def start(self) -> None:
        if self.on:
            return
        window, workspace = self._window, self._workspace
        self._restore = restore = ExitStack()
        self._lessons.presenting = True
        # The shortcuts of a hidden menu bar stop working, so the window takes over its actions.
        window.addActions(window.menuBar().actions())
        for menu in window.menuBar().actions():
            restore.callback(window.removeAction, menu)
        for strip in (window.menuBar(), *window.findChildren(QToolBar), window.statusBar()):
            strip.hide()
            restore.callback(strip.show)
        self._canvas.setFocus()
        workspace.set_bare(True)
        restore.callback(workspace.set_bare, False)
        self._magnify()
        restore.callback(self._appearance.magnify, {})
        for part in self._parts():
            part.show()
            restore.callback(part.hide)
        self._offer_numbers()
        restore.callback(window.setWindowState, window.windowState())
        window.showFullScreen()
        window.installEventFilter(self)
        restore.callback(window.removeEventFilter, self)
        restore.callback(self._reveal.finish)
        restore.callback(self._put_pen_away)
        self.changed.emit()

    def stop(self) -> None:
        if restore := self._restore:
            self._restore, self._lessons.presenting = None, False
            self._canvas.setFocus()
            restore.close()
            self.changed.emit()

    def _put_pen_away(self) -> None:
        if (tools := self._workspace.stage.tools).tool in (PEN, POINTER):
            tools.choose_tool(TOOLS[0])

    def _magnify(self) -> None:
        if self.on:
            workspace, room = self._workspace, self._window.screen().size()
            growth = max(1.0, min(room.width() / SMALL_SCREEN[0], room.height() / SMALL_SCREEN[1]))
            shared = self._explorers.name or self._document.scene.panel_models
            zooms = {
                workspace: SIDE_ZOOM,
                workspace.middle: 1.0 if self._lessons.running else SIDE_ZOOM,  # This scales an explorer.
                workspace.stage: SIDE_ZOOM if shared else CANVAS_ZOOM,
            }
            self._appearance.magnify({widget: growth * zoom for widget, zoom in zooms.items()})

    def _offer_numbers(self) -> None:
        if self.on and self.numbers:
            # Each panel has its numbers in its heading.
            self.numbers.setVisible(
                self._lessons.offers("solution") and not self._document.scene.panel_models
            )

    def _parts(self) -> tuple[QWidget, QWidget]:
        if self.bar is None or self.numbers is None:
            from svmstudio.app.presenting.bar import PresenterBar
            from svmstudio.app.presenting.key_numbers import KeyNumbers

            menus = self._window.menuBar().actions()
            commands = {action.objectName(): action for action in self._window.findChildren(QAction)}
            self.bar = PresenterBar(
                self._document, self._model_edits, self._canvas, self._lessons, menus, commands
            )
            self.bar.leave.clicked.connect(self.stop)
            self.numbers = KeyNumbers(self._document, self._canvas)
            self._explorers.changed.connect(self._magnify)
            self._lessons.changed.connect(self._magnify)
            self._lessons.changed.connect(self._offer_numbers)
            for follow in (self._magnify, self._offer_numbers):
                self._document.scene_changed.connect(follow)
            self.numbers.follow(self._appearance.changed)
            self._workspace.add_below(self.bar)
            self._workspace.stage.add_above_canvas(self.numbers)
        return self.bar, self.numbers
