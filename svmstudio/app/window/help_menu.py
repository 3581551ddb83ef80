"""The Help menu: the manual, every gesture and shortcut on one page, and the About box."""

import html
from bisect import bisect
from collections.abc import Iterator
from itertools import combinations, pairwise

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QMainWindow,
    QMenu,
    QMessageBox,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

from svmstudio.app.widgets.actions import Action, Entry
from svmstudio.app.widgets.key_names import with_native_keys

GESTURES = {
    "Mouse": {
        "Click": "Add or select a point",
        "Right-click": "Add the other, or next, class",
        "Right-click a point": "Its menu",
        "Drag a point": "Move the selection",
        "Shift-click a point": "Extend the selection",
        "Ctrl-drag": "Select in a box",
        "Double-click a text": "Edit it",
        "Drag, wheel": "Pan, zoom",
        "Two fingers, pinch": "Pan, zoom",
    },
    "Keys on the canvas": {
        "Arrows": "Move the selection or crosshair",
        "Shift+Arrows": "The same, farther",
        "Ctrl+Arrows": "Move only the crosshair",
        "Enter, Space": "Click at the crosshair",
        "Shift+Enter": "Shift-click there",
        "Hold Space": "Drag with the arrows",
        "Alt+Arrows": "Pan",
        "Tab": "Go to the next control",
    },
}
COLUMNS = 3
SURROUND = QSize(44, 70)

Row = tuple[str, str]


def _shortcuts(entry: QAction) -> Iterator[Row]:
    if isinstance(menu := entry.menu(), QMenu):
        for action in menu.actions():
            yield from _shortcuts(action)
    elif entry.isVisible() and entry.shortcuts():
        yield entry.shortcut().toString(QKeySequence.SequenceFormat.NativeText), _plain(entry)


def _plain(action: QAction) -> str:
    return "&".join(part.replace("&", "") for part in action.text().split("&&")).rstrip("…")


def _page(sections: dict[str, list[Row]]) -> str:
    """The sections in order, in columns of about equal length."""
    columns, lengths = [""] * COLUMNS, [len(rows) + 1 for rows in sections.values()]
    breaks = min(
        combinations(range(1, len(lengths)), COLUMNS - 1),
        key=lambda at: max(sum(lengths[start:end]) for start, end in pairwise((0, *at, len(lengths)))),
    )
    for index, (title, rows) in enumerate(sections.items()):
        column = bisect(breaks, index)
        columns[column] += f'<tr><td colspan="2" style="padding-top: 8px"><b>{title}</b></td></tr>' + "".join(
            f"<tr><td>{html.escape(keys)}    </td><td>{html.escape(effect)}      </td></tr>"
            for keys, effect in rows
        )
    cells = "".join(f'<td><table cellspacing="0">{column}</table></td>' for column in columns)
    return f'<table cellspacing="4" style="white-space: pre"><tr>{cells}</tr></table>'


class ShortcutSheet(QDialog):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self.setWindowTitle("Mouse and Keys")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        sections = {
            title: [(with_native_keys(keys), effect) for keys, effect in rows.items()]
            for title, rows in GESTURES.items()
        }
        sections |= {
            _plain(menu): rows for menu in window.menuBar().actions() if (rows := [*_shortcuts(menu)])
        }
        self.page = QTextBrowser()
        self.page.setAccessibleName("Shortcuts")
        self.page.setHtml(_page(sections))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        column.addWidget(self.page)
        column.addWidget(buttons)
        text = self.page.document().clone(self)
        text.setTextWidth(-1)
        self.resize((text.size().toSize() + SURROUND).boundedTo(self.screen().availableSize() * 0.92))


ABOUT = (
    "<h3>svmstudio</h3><p>A playground for support vector machines. cvxopt solves the dual, "
    "and every answer is checked against the KKT conditions.</p><p>Free software under the GNU GPL, "
    "version 3 or later.</p>"
)


def entries(window: QMainWindow) -> Iterator[Entry]:
    yield Action("manual", "Help", "Ma&nual", lambda: show_manual(window), "Shift+F1")
    yield Action("controls", "Help", "&Mouse and Keys", lambda: ShortcutSheet(window).show(), "F1")
    yield Action("about", "Help", "&About svmstudio", lambda: show_about(window))


def show_manual(parent: QWidget) -> None:
    from svmstudio.app.manual.viewer import ManualViewer

    viewer = parent.findChild(ManualViewer) or ManualViewer(parent)
    viewer.show()
    viewer.raise_()
    viewer.activateWindow()


def show_about(parent: QWidget) -> None:
    box = QMessageBox(
        QMessageBox.Icon.NoIcon, "About svmstudio", ABOUT, QMessageBox.StandardButton.Close, parent
    )
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setModal(False)
    box.show()
