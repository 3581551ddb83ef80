"""Applies what has been typed but not yet confirmed with Enter."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit, QWidget


def commit_typing(window: QWidget) -> None:
    """Have the field in use, in `window` and in each of its dialogs, apply its text."""
    dialogs = [
        each for each in QApplication.topLevelWidgets() if each.parent() is window and each.isVisible()
    ]
    for field in [each.focusWidget() for each in (window, *dialogs)]:
        if isinstance(field, QLineEdit | QAbstractSpinBox | QPlainTextEdit):
            _leave(field)
    # Text that is out of range stays in a spin box when the focus leaves, and is applied when it is hidden.
    for box in [box for dialog in dialogs for box in dialog.findChildren(QAbstractSpinBox)]:
        box.interpretText()


def _leave(field: QWidget) -> None:
    """Every field applies its text when it loses the focus."""
    if field.hasFocus():
        field.clearFocus()
        if field.isVisible():  # The editor of a table's cell has closed by now.
            field.setFocus()
    else:  # A menu or another window has borrowed the focus.
        QApplication.sendEvent(field, QFocusEvent(QEvent.Type.FocusOut))
