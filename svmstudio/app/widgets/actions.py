"""Describes menu commands as data, and builds the menu bar from those descriptions."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

MENUS = ("&File", "&Edit", "&View", "&Data", "&Model", "&Learn", "&Help")

# macOS moves these commands to the application's menu. Without a role, Qt would guess from each text.
ROLES = {"about": QAction.MenuRole.AboutRole, "quit": QAction.MenuRole.QuitRole}
# In macOS's file dialogs, these keys work only through menu items that Qt knows by exactly these texts.
MAC_EDITING_TEXTS = {"copy": "Copy", "paste": "Paste", "select_all": "Select All"}

Shortcut = str | QKeySequence.StandardKey


@dataclass(frozen=True)
class Action:
    name: str
    menu: str
    """A menu's title without its ampersand, or the name of a `Submenu` listed earlier."""
    text: str | Callable[[], str]
    run: Callable[[], object]
    shortcut: Shortcut | tuple[Shortcut, ...] = ()
    tip: str | Callable[[], str] = ""
    section: int = 0
    """A menu lists its sections in ascending order, with a line between them."""
    enabled: Callable[[], bool] | None = None
    checked: Callable[[], bool] | None = None
    visible: Callable[[], bool] | None = None
    """While the action is hidden, its shortcut does nothing and its other functions are not called."""


@dataclass(frozen=True)
class Submenu:
    name: str
    menu: str
    text: str
    fill: Callable[[QMenu], None] | None = None
    """Fills the emptied menu each time it opens."""
    section: int = 0
    visible: Callable[[], bool] | None = None


Entry = Action | Submenu


def literal(text: str) -> str:
    """Escape `text` for a menu or a button, where a single ampersand would mark a mnemonic."""
    return text.replace("&", "&&")


class Actions:
    """The menu bar, and each entry's `QAction` by name."""

    def __init__(self, window: QMainWindow, entries: Iterable[Entry], prepare: Callable[[], None]) -> None:
        """`prepare` is called before every command."""
        self.menus = {title.replace("&", ""): window.menuBar().addMenu(title) for title in MENUS}
        self._prepare = prepare
        self._actions: dict[str, QAction] = {}
        self._changing: list[Entry] = []
        entries = list(entries)
        for entry in entries:
            build = (
                self._submenu(entry, window) if isinstance(entry, Submenu) else self._action(entry, window)
            )
            _give_role(build, entry.name)
            self._actions[entry.name] = build
        sections: dict[str, int] = {}
        for entry in sorted(entries, key=lambda entry: entry.section):
            if sections.get(entry.menu, entry.section) != entry.section:
                self.menus[entry.menu].addSeparator()
            sections[entry.menu] = entry.section
            self.menus[entry.menu].addAction(self[entry.name])
        for menu in self.menus.values():
            menu.setToolTipsVisible(True)
            menu.aboutToShow.connect(self.refresh)
        self.refresh()

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def refresh(self) -> None:
        for entry in self._changing:
            action = self[entry.name]
            if entry.visible:
                action.setVisible(entry.visible())
            if isinstance(entry, Submenu) or not action.isVisible():
                continue
            if callable(entry.text):
                action.setText(entry.text())
            if callable(entry.tip):
                action.setToolTip(entry.tip())
            if entry.enabled:
                action.setEnabled(entry.enabled())
            if entry.checked:
                action.setChecked(entry.checked())

    def _submenu(self, entry: Submenu, window: QMainWindow) -> QAction:
        menu = self.menus[entry.name] = QMenu(entry.text, window)
        if entry.fill:
            menu.aboutToShow.connect(menu.clear)
            menu.aboutToShow.connect(partial(entry.fill, menu))
        if entry.visible:
            self._changing.append(entry)
        return menu.menuAction()

    def _action(self, entry: Action, window: QMainWindow) -> QAction:
        action = QAction("" if callable(entry.text) else entry.text, window)
        action.setObjectName(entry.name)
        action.setCheckable(entry.checked is not None)
        shortcuts = entry.shortcut if isinstance(entry.shortcut, tuple) else (entry.shortcut,)
        keys = [key for shortcut in shortcuts for key in _keys(shortcut)]
        action.setShortcuts(list(dict.fromkeys(keys)))
        if entry.tip and not callable(entry.tip):
            shown = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            action.setToolTip(f"{entry.tip} ({shown})" if shown else entry.tip)
        action.triggered.connect(lambda: self._run(entry))
        if callable(entry.text) or entry.enabled or entry.checked or entry.visible:
            self._changing.append(entry)
        return action

    def _run(self, entry: Action) -> None:
        self._prepare()
        entry.run()
        self.refresh()


def _give_role(action: QAction, name: str) -> None:
    if sys.platform == "darwin" and name in MAC_EDITING_TEXTS:
        action.setText(MAC_EDITING_TEXTS[name])
        action.setMenuRole(QAction.MenuRole.TextHeuristicRole)
    else:
        action.setMenuRole(ROLES.get(name, QAction.MenuRole.NoRole))


def _keys(shortcut: Shortcut) -> list[QKeySequence]:
    return [QKeySequence(shortcut)] if isinstance(shortcut, str) else QKeySequence.keyBindings(shortcut)
