"""The boxes in which a student types the answers to one problem, each question with its verdict."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QLabel, QLineEdit, QWidget

from svmstudio.analysis.practice.marking import Question, Verdict
from svmstudio.app.widgets.text import plain_label
from svmstudio.common.typed_number import LONGEST

BOXES_IN_A_ROW = 3
SIGNS = {"open": "", "right": "✓", "wrong": "✗"}


class QuestionCard(QFrame):
    def __init__(self, question: Question) -> None:
        super().__init__()
        self.setObjectName("task")
        self.question, self.verdict = question, Verdict("open")
        self.boxes = [QLineEdit(maxLength=LONGEST + 1) for _ in question.boxes]
        self.sign, self.reply = QLabel(), plain_label()
        self.sign.setObjectName("verdict")
        self.sign.setFixedWidth(self.fontMetrics().height())
        self.reply.setMinimumWidth(1)
        grid = QGridLayout(self)
        grid.setContentsMargins(9, 4, 4, 4)
        grid.setVerticalSpacing(3)
        grid.setHorizontalSpacing(9)
        alone = len(self.boxes) == 1 and question.title != question.boxes[0]
        for place, (name, box) in enumerate(zip(question.boxes, self.boxes, strict=True)):
            label = f"{question.title} {name}" if alone else name
            box.setAccessibleName(label)
            box.textEdited.connect(self._unmark)
            pair = QHBoxLayout()
            pair.setSpacing(5)
            pair.addWidget(QLabel(f"{label} ="))
            pair.addWidget(box, 1)
            grid.addLayout(pair, *divmod(place, BOXES_IN_A_ROW))
        columns = min(len(self.boxes), BOXES_IN_A_ROW)
        grid.addWidget(self.sign, 0, columns, Qt.AlignmentFlag.AlignCenter)
        grid.addWidget(self.reply, grid.rowCount(), 0, 1, columns + 1)
        self.reply.hide()

    @property
    def texts(self) -> list[str]:
        return [box.text() for box in self.boxes]

    def mark(self) -> None:
        self._show(self.question.mark(self.texts))

    def _unmark(self) -> None:
        """A verdict never stands beside text that it is not about. The advice stays, to be followed."""
        self._show(Verdict("open", self.verdict.reply))

    def _show(self, verdict: Verdict) -> None:
        self.verdict = verdict
        self.sign.setText(SIGNS[verdict.state])
        self.reply.setText(verdict.reply)
        self.reply.setVisible(bool(verdict.reply))
        for box in self.boxes:
            box.setAccessibleDescription(f"{SIGNS[verdict.state]} {verdict.reply}".strip())
        self.setProperty("state", verdict.state)
        self.style().polish(self)


class AnswerForm(QWidget):
    submitted = Signal()

    def __init__(self, questions: Sequence[Question]) -> None:
        super().__init__()
        self.cards = [QuestionCard(question) for question in questions]
        self.boxes = [box for card in self.cards for box in card.boxes]
        column = QGridLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(5)
        for row, card in enumerate(self.cards):
            column.addWidget(card, row, 0)
        for box in self.boxes:
            box.returnPressed.connect(self.submitted)
