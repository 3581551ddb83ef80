"""A message with its remedies, floating over the canvas so that the canvas never changes size."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QWidget

from svmstudio.app.document.notices import Notice
from svmstudio.app.widgets.actions import literal
from svmstudio.app.widgets.controls import icon_button
from svmstudio.app.widgets.text import plain_label

MAX_CHARACTERS = 700


class Banner(QFrame):
    dismissed = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("banner")
        self.setAccessibleName("Message")
        self.notice: Notice | None = None
        self.buttons: list[QPushButton] = []
        self.label = plain_label()
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.close_button = icon_button("close", "Dismiss", "Hide this message")
        self.close_button.clicked.connect(self.dismissed)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(14, 7, 6, 7)
        self._row.addWidget(self.label, 1)
        self._row.addWidget(self.close_button)
        self.hide()

    def show_notice(self, notice: Notice | None) -> None:
        same, self.notice = notice == self.notice, notice
        if same:
            return
        while self.buttons:
            button = self.buttons.pop()
            button.hide()
            button.deleteLater()
        if notice:
            text = notice.text
            self.label.setText(text if len(text) <= MAX_CHARACTERS else text[:MAX_CHARACTERS] + "…")
            for index, remedy in enumerate(notice.remedies):
                button = QPushButton(literal(remedy.text))
                button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click must not take the keyboard focus.
                button.clicked.connect(lambda _=False, index=index: self._apply(index))
                self._row.insertWidget(1 + index, button)
                self.buttons.append(button)
                button.show()
            self.setProperty("problem", notice.problem)
            self.style().polish(self)
        self.setVisible(notice is not None)

    def one_line_width(self) -> int:
        text = self.label.fontMetrics().horizontalAdvance(self.label.text()) + 8
        return self._row.sizeHint().width() - self.label.sizeHint().width() + text

    def _apply(self, index: int) -> None:
        if self.notice:
            remedy = self.notice.remedies[index]
            self.dismissed.emit()
            remedy.run()
