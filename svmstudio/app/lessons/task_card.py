"""A step's prediction or task, with the verdict on it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton, QSizePolicy, QVBoxLayout

from svmstudio.app.lessons.player import LessonPlayer
from svmstudio.app.widgets.key_names import with_native_keys
from svmstudio.app.widgets.text import plain_label, set_help
from svmstudio.lessons.lesson import MOST_CHOICES
from svmstudio.lessons.live_text import filled


def paragraph(name: str = "") -> QLabel:
    """Make a label for a lesson's text, which is never interpreted as markup."""
    label = plain_label()
    label.setObjectName(name)
    # A word wider than the column must not widen it.
    label.setMinimumWidth(1)
    return label


def show_or_hide(label: QLabel, text: str) -> None:
    label.setText(with_native_keys(text))
    label.setVisible(bool(text))


class ChoiceButton(QPushButton):
    """A button whose text wraps."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("option")
        self.label = paragraph()
        self.label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(9, 4, 6, 4)
        self._row.addWidget(self.label)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_text(self, text: str) -> None:
        self.label.setText(text)
        self.setAccessibleName(text)


class TaskCard(QFrame):
    def __init__(self, player: LessonPlayer) -> None:
        super().__init__()
        self.setObjectName("task")
        self._player = player
        self.heading, self.ask, self.reply = paragraph("verdict"), paragraph(), paragraph()
        self.options = [ChoiceButton() for _ in range(MOST_CHOICES)]
        self.hint_button, self.show_button = QPushButton("Hint"), QPushButton("Show me")
        set_help(self.hint_button, "Hint", "A nudge in the right direction")
        set_help(self.show_button, "Show me", "One way to solve it. Undo brings your own attempt back.")
        self.hint_button.clicked.connect(player.give_hint)
        self.show_button.clicked.connect(player.show_answer)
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
        column.addWidget(self.reply)

    def refresh(self) -> None:
        task, attempt, values = self._player.step.task, self._player.attempt, self._player.numbers.values
        self.setVisible(task is not None)
        if not task:
            return
        settled = attempt.final_values is not None or attempt.choice is not None
        wrong = attempt.choice not in (None, task.answer)
        if not settled:
            heading = "Predict" if task.choices else "Try it"
        elif wrong:
            heading = f"✗ Not “{task.choices[attempt.choice or 0]}”"
        else:
            heading = "The answer" if attempt.shown else "✓ Right" if task.choices else "✓ Done"
        self.heading.setText(heading)
        if settled:
            values = values if attempt.final_values is None else attempt.final_values
            answer = f"{task.choices[task.answer].rstrip('.')}. " if task.choices else ""
            show_or_hide(self.reply, "The answer: " * wrong + answer + filled(task.explanation, values))
        else:
            show_or_hide(self.reply, filled(task.hint, values) * attempt.hinted)
        show_or_hide(self.ask, filled(task.ask, values))
        for index, option in enumerate(self.options):
            if offered := index < len(task.choices) and not settled:
                option.show_text(task.choices[index])
            option.setVisible(offered)
        self.hint_button.setVisible(bool(task.hint) and not (settled or attempt.hinted))
        self.show_button.setVisible(bool(task.outcome) and not (settled or task.choices))
        if (state := "wrong" if wrong else "right" if settled else "open") != self.property("state"):
            self.setProperty("state", state)
            self.ask.setObjectName("muted" if settled else "")
            for widget in (self, self.ask):
                widget.style().polish(widget)
