"""The Help menu's two small windows."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

CONTROLS = {
    "Click": "Add a point, or select the point under the mouse",
    "Right-click, Shift-click": "Add a point of the other class",
    "Right-click on a point": "Open its menu",
    "Drag a point": "Move it, with all the selected points",
    "Shift-click on a point": "Add it to the selection, or take it out",
    "Ctrl-drag": "Select the points in a box",
    "Drag empty space": "Pan",
    "Wheel": "Zoom",
    "Arrows": "Nudge the selected points; farther with Shift",
    "F, Delete": "Flip or delete the selected points",
    "Esc": "Take back the drag in progress, or select nothing",
}


def show_controls(parent: QWidget) -> None:
    rows = "".join(
        f"<tr><td><b>{gesture}</b></td><td>{effect}</td></tr>" for gesture, effect in CONTROLS.items()
    )
    footer = "<p>The menus show the shortcuts of all other commands.</p>"
    _show(parent, "Mouse and Keys", f'<table cellpadding="3" style="white-space: pre">{rows}</table>{footer}')


def show_about(parent: QWidget) -> None:
    _show(
        parent,
        "About svmstudio",
        "<h3>svmstudio</h3><p>A playground for support vector machines. cvxopt solves the dual, "
        "and every answer is checked against the KKT conditions.</p><p>Free software under the GNU GPL, "
        "version 3 or later.</p>",
    )


def _show(parent: QWidget, title: str, page: str) -> None:
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, page, QMessageBox.StandardButton.Close, parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setModal(False)
    box.show()
