"""A step's prediction or task, with the verdict on it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLineEdit, QPushButton, QSizePolicy, QVBoxLayout

from svmstudio.app.lessons.paragraph import ParagraphLabel
from svmstudio.app.lessons.player import LessonPlayer
from svmstudio.app.widgets.text import set_help
from svmstudio.lessons.lesson import MOST_CHOICES
from svmstudio.lessons.live_text import filled
from svmstudio.lessons.quantities import LESSON_QUANTITIES


class ChoiceButton(QPushButton):
    """A button whose text wraps."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("option")
        self.label = ParagraphLabel()
        self.label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(9, 4, 6, 4)
        self._row.addWidget(self.label)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_text(self, text: str) -> None:
        self.label.show_text(text)
        self.setAccessibleName(self.label.text())


class TaskCard(QFrame):
    def __init__(self, player: LessonPlayer) -> None:
        super().__init__()
        self.setObjectName("task")
        self._player = player
        self.heading, self.ask, self.reply = ParagraphLabel("verdict"), ParagraphLabel(), ParagraphLabel()
        self.options = [ChoiceButton() for _ in range(MOST_CHOICES)]
        self.hint_button, self.show_button = QPushButton("Hint"), QPushButton("Show me")
        set_help(self.hint_button, "Hint", "Some help towards the answer")
        set_help(self.show_button, "Show me", "One way to solve it. Undo brings your own attempt back.")
        self.hint_button.clicked.connect(player.give_hint)
        self.show_button.clicked.connect(player.show_answer)
        self.field, self.check_button = (
            QLineEdit(placeholderText="A number or a fraction"),
            QPushButton("Check"),
        )
        set_help(
            self.field, "Your answer", "Type a number, a fraction or a root such as sqrt(2), and press Enter."
        )
        for signal in (self.field.returnPressed, self.check_button.clicked):
            signal.connect(lambda *_: player.enter(self.field.text()))
        typing = QHBoxLayout()
        typing.addWidget(self.field, 1)
        typing.addWidget(self.check_button)
        column, top = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(10, 7, 10, 9)
        column.setSpacing(6)
        top.addWidget(self.heading, 1)
        top.addWidget(self.hint_button)
        top.addWidget(self.show_button)
        column.addLayout(top)
        column.addWidget(self.ask)
        for index, option in enumerate(self.options):
            option.clicked.connect(partial(player.choose, index))
            column.addWidget(option)
        column.addLayout(typing)
        column.addWidget(self.reply)

    def refresh(self) -> None:
        task, attempt, values = self._player.step.task, self._player.attempt, self._player.numbers.values
        self.setVisible(task is not None)
        if not task:
            return
        settled = attempt.final_values is not None or (attempt.answered and task.is_question)
        wrong = bool(attempt.objection) and not settled
        if settled:
            heading = "The answer" if attempt.shown else "✓ Right" if task.is_question else "✓ Done"
            values = values if attempt.final_values is None else attempt.final_values
            answer = f"{task.choices[task.answer].rstrip('.')}.\n" if task.choices else ""
            number = f"[[{task.number}]]" if task.number in LESSON_QUANTITIES else task.number
            reply = (answer + (task.explanation or number)).strip()
        else:
            choosing = "Predict" if task.outcome else "Choose"
            opening = choosing if task.choices else "Calculate" if task.number else "Try it"
            heading = "✗ Try again" if wrong else opening
            reply = "\n".join(filter(None, (attempt.objection, task.hint * attempt.hinted)))
        self.heading.show_text(heading)
        self.ask.show_text(filled(task.ask, values))
        self.reply.show_text(filled(reply, values))
        if settled and self.isAncestorOf(self.window().focusWidget() or self.window()):
            self.setFocus()  # A hidden control would pass the focus to the next one, where keys edit.
        for index, option in enumerate(self.options):
            if offered := index < len(task.choices) and not settled:
                option.show_text("✗ " * (index in attempt.wrong_choices) + task.choices[index])
            option.setVisible(offered)
        for widget in (self.field, self.check_button):
            widget.setVisible(bool(task.number) and not settled)
        self.hint_button.setVisible(bool(task.hint) and not (settled or attempt.hinted))
        self.show_button.setVisible(bool(task.outcome or task.number) and not (settled or task.choices))
        if (state := "wrong" if wrong else "right" if settled else "open") != self.property("state"):
            self.setProperty("state", state)
            self.ask.setObjectName("muted" if settled else "")
            for restyled in (self, self.ask):
                restyled.style().polish(restyled)
