"""What all panels share."""

from PySide6.QtCore import SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QVBoxLayout, QWidget

from svmstudio.app.document.document import Document
from svmstudio.app.widgets.text import heading

SIDE = 12


class Panel(QWidget):
    title = ""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.setAccessibleName(self.title)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(SIDE, 8, SIDE, 6)
        self.column.setSpacing(5)

    def add_heading(self, beside: QWidget) -> QLabel:
        """Add the panel's title, with the control `beside` on the same line."""
        row, label = QHBoxLayout(), heading(self.title)
        label.setMinimumWidth(self.fontMetrics().horizontalAdvance("degree"))
        row.setSpacing(5)
        row.addWidget(label)
        row.addWidget(beside, 1)
        self.column.addLayout(row)
        return label

    def follow(self, *signals: SignalInstance) -> None:
        """Refresh after any of `signals`, at the pacer's pace and only while visible."""
        for signal in signals:
            signal.connect(self._outdated)

    def refresh(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _outdated(self) -> None:
        if self.isVisible():
            self.document.pacer.request(self.refresh)
