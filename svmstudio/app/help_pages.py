"""The Help menu's two small windows."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow, QMessageBox, QWidget

ABOUT = (
    "<h3>svmstudio</h3><p>A playground for support vector machines. cvxopt solves the dual, "
    "and every answer is checked against the KKT conditions.</p><p>Free software under the GNU GPL, "
    "version 3 or later.</p>"
)


def show_controls(window: QMainWindow) -> None:
    from svmstudio.app.shortcut_sheet import ShortcutSheet

    ShortcutSheet(window).show()


def show_about(parent: QWidget) -> None:
    box = QMessageBox(
        QMessageBox.Icon.NoIcon, "About svmstudio", ABOUT, QMessageBox.StandardButton.Close, parent
    )
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setModal(False)
    box.show()
