"""The card that points a newcomer to the first lesson, until they begin one or dismiss it."""

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton

from svmstudio.app.lessons.controller import Lessons
from svmstudio.app.widgets.controls import icon_button
from svmstudio.app.widgets.text import heading, muted, plain_label

DISMISSED_SETTING = "welcome/dismissed"


class Welcome(QFrame):
    def __init__(self, lessons: Lessons) -> None:
        super().__init__()
        self._lessons = lessons
        self.setObjectName("welcome")
        self.setAccessibleName("Welcome")
        self.start_button = QPushButton("Start the first lesson")
        self.start_button.setToolTip("Your own scene waits until you leave the lesson.")
        self.close_button = icon_button("close", "Dismiss", "Hide this. The lessons stay in the toolbar.")
        for button in (self.start_button, self.close_button):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        line = muted(plain_label())
        line.setText("Learn them step by step, by moving points.")
        grid = QGridLayout(self)
        grid.setContentsMargins(10, 6, 4, 10)
        grid.setVerticalSpacing(4)
        grid.addWidget(heading("New to SVMs?"), 0, 0)
        grid.addWidget(self.close_button, 0, 1)
        grid.addWidget(line, 1, 0, 1, 2)
        grid.setRowMinimumHeight(2, 2)
        grid.addWidget(self.start_button, 3, 0, 1, 2, Qt.AlignmentFlag.AlignLeft)
        grid.setColumnStretch(0, 1)
        self.start_button.clicked.connect(self._start)
        self.close_button.clicked.connect(self._dismiss)
        lessons.changed.connect(self.refresh)

    def refresh(self) -> None:
        self.setHidden(self._lessons.begun or QSettings().contains(DISMISSED_SETTING))

    def _start(self) -> None:
        from svmstudio.lessons.library import library

        self._lessons.open(library()[0].path)

    def _dismiss(self) -> None:
        QSettings().setValue(DISMISSED_SETTING, True)
        self.refresh()
