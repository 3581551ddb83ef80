"""The column that holds a step's words, formulas, task and controls."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from svmstudio.app.document.document import Document
from svmstudio.app.document.model_edits import ModelEdits
from svmstudio.app.lessons.paragraph import ParagraphLabel
from svmstudio.app.lessons.player import LessonPlayer
from svmstudio.app.lessons.task_card import TaskCard
from svmstudio.app.panels.model import ModelPanel
from svmstudio.app.panels.panel import SIDE
from svmstudio.app.widgets.controls import icon_button, scrolling
from svmstudio.app.widgets.formula import Formula
from svmstudio.app.widgets.text import Readout, set_help
from svmstudio.lessons.controls import SETTINGS
from svmstudio.lessons.lesson import MOST_FORMULAS
from svmstudio.lessons.live_text import filled, formula_pieces, formula_text

WIDTH = 48
"""The width is measured in digits, so that the column grows with the font."""
LEAST_WIDTH, ROOM_BESIDE = 360, 920
"""In pixels. With this much room beside the column, the canvas stays wider than an explorer."""
MOST_DOTS = 10
ZOOMS = (1.15, 1.07, 1.0)
"""The font scales to try in turn. The page gets a scroll bar only if the smallest does not fit."""


class LessonPane(QFrame):
    def __init__(
        self, document: Document, edits: ModelEdits, player: LessonPlayer, turn: Callable[[int], None]
    ) -> None:
        super().__init__()
        self.setObjectName("lesson")
        self.setAccessibleName("Lesson")
        self._player = player
        self.caption, self.title, self.text = Readout(muted=True), ParagraphLabel("step"), ParagraphLabel()
        self.formulas = [
            Formula(document, most_lines=5, zoom=1.15, delay_ms=10) for _ in range(MOST_FORMULAS)
        ]
        self.card, self.controls = TaskCard(player), ModelPanel(document, edits)
        self.restart_button = icon_button("undo", "Start the step again", "Start this step again")
        self.leave_button = icon_button(
            "close", "Leave the lesson", "Leave the lesson, and get your own scene back"
        )
        self.back, self.next = QPushButton("Back"), QPushButton()
        self.dots = Readout(align=Qt.AlignmentFlag.AlignCenter, muted=True)
        set_help(self.back, "Previous step", "Previous step (Page Up)")
        set_help(self.next, "Next step", "Next step (Page Down)")
        set_help(self.dots, "Progress", "A full dot is a step that you have done.")
        self.restart_button.clicked.connect(player.restart_step)
        self.back.clicked.connect(partial(turn, -1))
        self.next.clicked.connect(partial(turn, 1))

        self.controls.setObjectName("controls")
        self.controls.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        page = QWidget()
        page.setObjectName("page")
        words = QVBoxLayout(page)
        words.setContentsMargins(SIDE, 0, SIDE, 4)
        words.setSpacing(9)
        for widget in (self.title, self.text, *self.formulas, self.card):
            words.addWidget(widget)
        words.addStretch()
        self.page = scrolling(page)
        self.page.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.page.setAccessibleName("Text of the step")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 4, 1, 7)
        column.setSpacing(0)
        column.addLayout(_row(self.caption, self.restart_button, self.leave_button))
        column.addWidget(self.page, 1)
        column.addWidget(self.controls)
        column.addSpacing(7)
        column.addLayout(_row(self.back, self.dots, self.next))
        self._zoom = 0
        self._fit_width()
        self.page.verticalScrollBar().rangeChanged.connect(
            self._overflowed, Qt.ConnectionType.QueuedConnection
        )
        player.changed.connect(self.refresh)

    def show_step(self, onward: str) -> None:
        """Show the current step, with `onward` as the text of the Next button."""
        player = self._player
        self.caption.show_text(player.lesson.title)
        self.title.show_text(player.step.title)
        self.controls.offer(player.step.controls)
        self.controls.setVisible(not player.step.controls.isdisjoint(SETTINGS))
        self.back.setEnabled(player.index > 0)
        self.next.setText(onward)
        self.page.verticalScrollBar().setValue(0)
        self.card.field.clear()
        self.refresh()
        self._set_zoom(0)

    def focus_answer(self) -> None:
        if self.card.field.isVisible():
            self.card.field.setFocus()  # On the canvas, digits would choose a class.

    def refresh(self) -> None:
        player, values = self._player, self._player.numbers.values
        self.text.show_text(filled(player.step.text, values))
        for widget, formula in zip_longest(self.formulas, player.step.formulas):
            if formula:
                widget.show_formula(formula_pieces(formula, values), formula_text(formula, values))
            widget.setVisible(bool(formula))
        self.card.refresh()
        count, done = len(player.lesson.steps), player.record.done
        dots = " ".join("●" if index in done else "○" for index in range(count)) * (count <= MOST_DOTS)
        self.dots.show_text(f"{player.index + 1} of {count}   {dots}".strip())
        self.next.setDefault(not player.awaits_answer)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit_width()
            self._set_zoom(0)
        super().changeEvent(event)

    def _set_zoom(self, level: int) -> None:
        self._zoom = level
        sheet = f"* {{ font-size: {round(ZOOMS[level] * self.fontInfo().pixelSize())}px; }}"
        if sheet != self.page.styleSheet():
            self.page.setStyleSheet(sheet)

    def _overflowed(self) -> None:
        if self.page.verticalScrollBar().maximum():
            if self._zoom + 1 < len(ZOOMS):
                self._set_zoom(self._zoom + 1)
            elif self.card.reply.isVisible():
                self.page.ensureWidgetVisible(self.card.reply, 0, SIDE)

    def _fit_width(self) -> None:
        wanted = WIDTH * self.fontMetrics().horizontalAdvance("0")
        screen = self.screen().size().width()
        self.setFixedWidth(min(wanted, max(LEAST_WIDTH, min(screen // 3, screen - ROOM_BESIDE))))


def _row(*widgets: QWidget) -> QHBoxLayout:
    row = QHBoxLayout()
    row.setContentsMargins(SIDE, 0, SIDE - 4, 0)
    for widget in widgets:
        row.addWidget(widget)
    return row
