"""What all panels share."""

from PySide6.QtCore import SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from svmstudio.app.document import Document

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
