"""Applies what has been typed but not yet confirmed with Enter."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit, QWidget


def commit_typing(window: QWidget) -> None:
    """Have the field in use apply its text, as every field does when the user leaves it."""
    field = window.focusWidget()
    if not isinstance(field, QLineEdit | QAbstractSpinBox | QPlainTextEdit):
        return
    if field.hasFocus():
        field.clearFocus()
        if field.isVisible():  # The editor of a table's cell has closed by now.
            field.setFocus()
    else:  # A menu or another window has borrowed the focus.
        QApplication.sendEvent(field, QFocusEvent(QEvent.Type.FocusOut))
