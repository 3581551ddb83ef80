"""A message with its remedies, floating over the canvas so that the canvas never changes size."""

from PySide6.QtCore import QPropertyAnimation, Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QGraphicsOpacityEffect, QHBoxLayout, QPushButton, QWidget

from svmstudio.app.document.notices import Notice
from svmstudio.app.widgets.actions import literal
from svmstudio.app.widgets.controls import icon_button
from svmstudio.app.widgets.text import plain_label

MAX_CHARACTERS = 700
# A passing message stays for a glance, plus the time to read it at about 200 words a minute.
GLANCE_MS, MS_PER_CHARACTER, FADE_MS = 1500, 50, 300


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
        self._opacity = QGraphicsOpacityEffect(self)
        self._opacity.setEnabled(False)
        self.setGraphicsEffect(self._opacity)
        self._fade = QPropertyAnimation(self._opacity, b"opacity", self)
        self._fade.setDuration(FADE_MS)
        self._fade.setStartValue(1.0)
        self._fade.setEndValue(0.0)
        self._fade.finished.connect(self.dismissed)
        self._reading = QTimer(self, singleShot=True)
        self._reading.timeout.connect(self._start_fading)
        self.hide()

    def show_notice(self, notice: Notice | None) -> None:
        if notice is not self.notice:
            self._allow_reading_time(notice)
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

    def _allow_reading_time(self, notice: Notice | None) -> None:
        self._reading.stop()
        self._fade.stop()
        self._opacity.setEnabled(False)
        if notice and notice.fades:
            glances = 1 + 2 * len(notice.remedies)  # Reaching for a button takes longer than reading it.
            self._reading.start(glances * GLANCE_MS + MS_PER_CHARACTER * len(notice.text[:MAX_CHARACTERS]))

    def _start_fading(self) -> None:
        if self.underMouse():
            self._reading.start(GLANCE_MS)
        else:
            self._opacity.setEnabled(True)
            self._fade.start()

    def _apply(self, index: int) -> None:
        if self.notice:
            remedy = self.notice.remedies[index]
            self.dismissed.emit()
            remedy.run()
