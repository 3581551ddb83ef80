"""The column that holds a problem, the student's answers and the worked solution."""

from dataclasses import dataclass
from itertools import pairwise

from PySide6.QtCore import QEvent, QSettings, Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QStackedWidget,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

from svmstudio.analysis.classroom.worksheet import as_html, as_page
from svmstudio.analysis.practice.marking import questions
from svmstudio.analysis.practice.problems import KINDS, Problem, practice_problem
from svmstudio.analysis.practice.working import answers, hint, statement, worked_solution
from svmstudio.app.panels.panel import SIDE
from svmstudio.app.practice.answer_form import AnswerForm
from svmstudio.app.widgets.controls import DropDown, icon_button, scrolling, spin_box
from svmstudio.app.widgets.text import plain_label, set_help

WIDTH = 60
"""The width is measured in digits, so that the column grows with the font."""
ZOOM = 1.15
NUMBERS = range(1, 10_000)
KIND_SETTING, NUMBER_SETTING = "practice/kind", "practice/{}"
HOW_TO_ANSWER = "Type numbers such as 2, −0.25, 1/6 or sqrt(2)/2. Enter checks them."


@dataclass
class Attempt:
    """What the student has done on one problem. It is kept until the window closes."""

    problem: Problem
    texts: tuple[str, ...] = ()
    revealed: bool = False


class PracticePane(QFrame):
    dealt = Signal()
    revealed = Signal()
    attempt: Attempt

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("lesson")
        self.setAccessibleName("Practice")
        self._attempts: dict[tuple[str, int], Attempt] = {}
        self.kind = DropDown({name: kind.title for name, kind in KINDS.items()}, self._choose_kind)
        self.number = spin_box(NUMBERS, "", "Problem number")
        self.leave_button = icon_button("close", "Leave the practice", "Leave, and get your own scene back")
        self.given = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.form, self.remark = AnswerForm([]), plain_label()
        self.working = QTextBrowser(openLinks=False)
        self.check_button, self.hint_button = QPushButton("Check"), QPushButton("Hint")
        self.working_button, self.next_button = QPushButton(), QPushButton("Next problem")
        set_help(self.kind, "Kind of problem", "The kind of problem")
        set_help(self.number, "Problem number", "The same number always gives the same problem.")
        set_help(self.hint_button, "Hint", "Names the support vectors")
        self.working.setAccessibleName("Worked solution")
        self._lay_out()

        remembered = str(QSettings().value(KIND_SETTING))
        self.kind.show_choice(remembered if remembered in KINDS else next(iter(KINDS)))
        self._recall_number()
        self.number.valueChanged.connect(self._turn)
        self.check_button.clicked.connect(self.check)
        self.hint_button.clicked.connect(self._give_hint)
        self.working_button.clicked.connect(lambda: self._show_working(not self.working.isVisible()))
        self.next_button.clicked.connect(self._go_on)

    @property
    def problem(self) -> Problem:
        return self.attempt.problem

    @property
    def title(self) -> str:
        return f"{self.problem.kind.title}, problem {self.number.value()}"

    def deal(self) -> None:
        """Show the chosen problem, with whatever the student has typed for it before."""
        if self._attempts:
            self.attempt.texts = tuple(box.text() for box in self.form.boxes)
        name, number = key = self.kind.currentData(), self.number.value()
        if key not in self._attempts:
            self._attempts[key] = Attempt(practice_problem(name, number))
        self.attempt = self._attempts[key]
        settings = QSettings()
        settings.setValue(KIND_SETTING, name)
        settings.setValue(NUMBER_SETTING.format(name), number)
        self.given.setText(as_html(statement(self.problem)))
        self._replace_form()
        self._show_working(False)
        self.remark.setText(HOW_TO_ANSWER)
        self.page.verticalScrollBar().setValue(0)
        self.dealt.emit()
        if not (self.kind.hasFocus() or self.number.hasFocus()):
            self.form.boxes[0].setFocus()

    def check(self) -> None:
        cards = self.form.cards
        for card in cards:
            card.mark()
        right = sum(card.verdict.state == "right" for card in cards)
        if right == len(cards):
            self.remark.setText("✓ Every answer is right. The picture now shows your machine.")
            self._reveal()
        elif any(text.strip() for card in cards for text in card.texts):
            self.remark.setText(
                f"{right} of {len(cards)} answers {'is' if right == 1 else 'are'} right so far."
            )
        else:
            self.remark.setText(HOW_TO_ANSWER)
        self._scroll_to(next((card for card in cards if card.verdict.reply), self.remark))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._follow_font()
        super().changeEvent(event)

    def _lay_out(self) -> None:
        page = QWidget()
        page.setObjectName("page")
        self._column = QVBoxLayout(page)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addWidget(self.given)
        self._column.addWidget(self.form)
        self._column.addWidget(self.remark)
        self._column.addStretch()
        self.page, self._pages = scrolling(page), QStackedWidget()
        self.working.setFrameShape(QFrame.Shape.NoFrame)
        self._pages.addWidget(self.page)
        self._pages.addWidget(self.working)
        top, bottom, whole = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        top.addWidget(self.kind, 1)
        for widget in (QLabel("Problem"), self.number, self.leave_button):
            top.addWidget(widget)
        for button in (self.check_button, self.hint_button, self.working_button, self.next_button):
            bottom.addWidget(button)
        whole.setContentsMargins(SIDE, 7, SIDE, 7)
        whole.addLayout(top)
        whole.addWidget(self._pages, 1)
        whole.addLayout(bottom)
        self._follow_font()

    def _follow_font(self) -> None:
        self.setFixedWidth(WIDTH * self.fontMetrics().horizontalAdvance("0"))
        self._pages.setStyleSheet(f"* {{ font-size: {round(ZOOM * self.fontInfo().pixelSize())}px; }}")

    def _replace_form(self) -> None:
        old, self.form = self.form, AnswerForm(questions(self.problem))
        self._column.replaceWidget(old, self.form)
        old.hide()
        old.deleteLater()
        self.form.submitted.connect(self.check)
        for box, text in zip(self.form.boxes, self.attempt.texts, strict=False):
            box.setText(text)
        buttons = self.check_button, self.hint_button, self.working_button, self.next_button
        for before, after in pairwise([self.leave_button, *self.form.boxes, self.working, *buttons]):
            self.setTabOrder(before, after)

    def _show_working(self, shown: bool) -> None:
        if shown:
            self.working.setHtml(
                as_page(worked_solution(self.problem) | {"The answers": answers(self.problem)})
            )
            self._reveal()
        self._pages.setCurrentWidget(self.working if shown else self.page)
        self.working_button.setText("My answers" if shown else "Worked solution")
        for button in (self.check_button, self.hint_button):
            button.setEnabled(not shown)

    def _give_hint(self) -> None:
        self.remark.setText(hint(self.problem))
        self._scroll_to(self.remark)

    def _scroll_to(self, widget: QWidget) -> None:
        # New text has its height only once the layouts have run.
        QTimer.singleShot(30, widget, lambda: self.page.ensureWidgetVisible(widget, 0, SIDE))

    def _reveal(self) -> None:
        self.attempt.revealed = True
        self.revealed.emit()

    def _turn(self) -> None:
        # A number that was typed, but not entered, arrives when the pane is hidden.
        if self.isVisible():
            self.deal()

    def _go_on(self) -> None:
        self.number.setValue(self.number.value() % NUMBERS[-1] + 1)

    def _choose_kind(self, _: str) -> None:
        self._recall_number()
        self.deal()

    def _recall_number(self) -> None:
        remembered = str(QSettings().value(NUMBER_SETTING.format(self.kind.currentData())))
        self.number.blockSignals(True)
        self.number.setValue(int(remembered[:4]) if remembered.isdecimal() else NUMBERS[0])
        self.number.blockSignals(False)
