"""The main window, which puts the parts together."""

import traceback
from collections.abc import Iterator

from PySide6.QtCore import QByteArray, QEventLoop, QPoint, QSettings, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QMenu

from svmstudio.app.document.document import Document
from svmstudio.app.document.model_edits import ModelEdits
from svmstudio.app.explorers.area import Explorers
from svmstudio.app.files.file_menu import FileMenu
from svmstudio.app.files.images import pictures
from svmstudio.app.gallery.controller import Gallery
from svmstudio.app.gallery.welcome import Welcome
from svmstudio.app.lessons.controller import Lessons
from svmstudio.app.practice.controller import Practice
from svmstudio.app.presenting.appearance import Appearance
from svmstudio.app.presenting.mode import Presenter
from svmstudio.app.presenting.sweep_player import SweepPlayer
from svmstudio.app.stage.crosshair import Crosshair
from svmstudio.app.widgets.actions import Action, Actions, Entry
from svmstudio.app.widgets.pending_text import commit_typing
from svmstudio.app.window import class_menu, data_menu, edit_menu, help_menu, model_menu, view_menu
from svmstudio.app.window.figure_style import FigureStyle
from svmstudio.app.window.status import Status
from svmstudio.app.window.toolbar import Toolbar
from svmstudio.app.workspace import Workspace
from svmstudio.scene import Scene

DEFAULT_SIZE = (1280, 720)
TITLE_BAR_HEIGHT = 40
TYPING_PATIENCE_MS = 300
POINT_MENU = ("flip", "set_class", "delete", "copy")


class Window(QMainWindow):
    closed = Signal()

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.document = document = Document(scene, self)
        self.model_edits = ModelEdits(document)
        self.workspace = workspace = Workspace(document, self.model_edits)
        self.canvas = workspace.stage.canvas
        self.explorers = Explorers(document, workspace)
        self.appearance = Appearance(self)
        self.figure_style = FigureStyle(self, document, workspace.stage.grid)
        self.crosshair, self.sweeps = Crosshair(document, self.canvas), SweepPlayer(document, self)
        self.status = Status(document)
        self.file_menu = FileMenu(self, document)
        self.lessons = Lessons(document, self.model_edits, workspace, self.explorers)
        self.practice = Practice(document, workspace, self.explorers)
        self.gallery = Gallery(self, document, self.lessons, self.explorers, self.practice)
        self.welcome = Welcome(self.lessons)
        workspace.layers.column.addWidget(self.welcome)
        self.welcome.refresh()
        self.presenter = Presenter(
            self, document, self.model_edits, workspace, self.appearance, self.explorers, self.lessons
        )
        self.commands = Actions(self, self._entries(), self._apply_typing)
        self.toolbar = Toolbar(document, self.commands)
        self.setCentralWidget(workspace)
        self.setStatusBar(self.status)
        self.addToolBar(self.toolbar)
        self.setAcceptDrops(True)

        self.point_menu = QMenu(self)
        self.point_menu.addActions([self.commands[name] for name in POINT_MENU])
        workspace.bars.addActions([self.commands["export_bars"], self.commands["copy_bars"]])
        workspace.stage.tools.menu_wanted.connect(self.point_menu.popup)
        workspace.points.table.customContextMenuRequested.connect(self._show_table_menu)
        self._mid_gesture = False
        document.state_changed.connect(self._state_changed)
        for signal in (document.gesture_ended, document.selection_changed, workspace.stage.tools.changed):
            signal.connect(self._show_state)
        workspace.stage.tools.annotator.picked_changed.connect(self.commands.refresh)
        self.appearance.changed.connect(self.toolbar.redraw_classes)
        for part in (self.explorers, self.lessons, self.sweeps, self.presenter):
            part.changed.connect(self.commands.refresh)
        self.file_menu.opener.lesson_read.connect(self.lessons.start)
        self.lessons.starting.connect(self.sweeps.rewind)
        self.lessons.starting.connect(self.practice.leave)
        self.practice.starting.connect(self.sweeps.rewind)
        self.closed.connect(self.lessons.hide_editor)
        self._show_state()
        self._recall_layout()
        self.canvas.setFocus()

    @property
    def settled(self) -> bool:
        """Whether everything on screen is final: the boundary, the leave-one-out error and the panels."""
        return (
            self.workspace.stage.settled and not self.document.results.diagnosing and self.document.pacer.idle
        )

    def show_on_screen(self) -> None:
        """Show the window, maximized if the screen is too small for it and its title bar."""
        room = self.screen().availableSize()
        if self.width() > room.width() or self.height() + TITLE_BAR_HEIGHT > room.height():
            self.showMaximized()
        else:
            self.show()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.file_menu.accepts(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self.file_menu.receive(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        # No exception may leave this method, because one that passes through Qt's closing ends the process.
        try:
            commit_typing(self)
            self.sweeps.rewind()
            event.setAccepted(self.lessons.may_close() and self.file_menu.may_close())
        except Exception as error:
            event.ignore()
            self.survive(error)
        if event.isAccepted():
            self._shut_down()

    def survive(self, error: Exception) -> None:
        """Report an unexpected error, and put the unsaved work in a draft in case worse follows."""
        traceback.print_exception(error)
        self.document.report(error)
        self.file_menu.autosave.save_now()

    def _shut_down(self) -> None:
        """The work is saved or discarded by now, so a step that fails must not keep the window open."""
        steps = self.presenter.stop, self.explorers.close, self._remember_layout, self.hide
        for step in (*steps, self.file_menu.autosave.close, self.document.close):
            try:
                step()
            except Exception:
                traceback.print_exc()
        self.closed.emit()

    def _entries(self) -> Iterator[Entry]:
        """Every command, with its menu and its shortcut."""
        document, workspace, tools = self.document, self.workspace, self.workspace.stage.tools
        yield from pictures.entries(document, self.canvas, workspace.bars.bars)
        yield Action("quit", "File", "&Quit", self.close, "Ctrl+Q", section=9)
        yield from edit_menu.entries(
            document, tools, edit_menu.RowCopier(document, workspace.points.table.rows)
        )
        yield from self.file_menu.entries()
        yield from view_menu.entries(document, workspace)
        yield from class_menu.entries(document, tools)
        yield from self.gallery.entries()
        yield from data_menu.entries(document, tools, workspace.show_generator)
        yield from model_menu.entries(self.model_edits)
        parts = self.lessons, self.explorers, self.presenter, self.appearance, self.crosshair, self.sweeps
        for part in parts:
            yield from part.entries()
        yield from self.practice.entries()
        yield from self.figure_style.entries()
        yield from help_menu.entries(self)

    def _apply_typing(self) -> None:
        """Apply a value typed without Enter, and give a quick solve the time to finish.

        Otherwise the command that follows, such as Export or Pin, would never find a solution to work on.
        """
        before = self.document.scene
        commit_typing(self)
        if self.document.scene is not before:
            loop = QEventLoop()
            poll = QTimer(loop, interval=5)
            poll.timeout.connect(lambda: loop.quit() if self.settled else None)
            poll.start()
            QTimer.singleShot(TYPING_PATIENCE_MS, loop, loop.quit)
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            poll.stop()

    def _remember_layout(self) -> None:
        settings = QSettings()
        settings.setValue("layout/window", self.saveGeometry())
        self.workspace.remember(settings)

    def _recall_layout(self) -> None:
        settings = QSettings()
        geometry = settings.value("layout/window")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize(*DEFAULT_SIZE)
        self.workspace.recall(settings)

    def _state_changed(self) -> None:
        """Refresh the commands, except after the first step of a drag, when they no longer change."""
        if not (self._mid_gesture and self.document.in_gesture):
            self._show_state()
            self._mid_gesture = self.document.in_gesture

    def _show_state(self) -> None:
        self._mid_gesture = False
        # "[*]" is where Qt puts the modified marker; doubled, it stands for itself.
        self.setWindowTitle(f"{self.document.name.replace('[*]', '[*][*]')}[*] — svmstudio")
        self.setWindowModified(self.document.modified)
        self.commands.refresh()

    def _show_table_menu(self, position: QPoint) -> None:
        self.point_menu.popup(self.workspace.points.table.viewport().mapToGlobal(position))
