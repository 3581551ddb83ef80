"""The fields of one step, in the editor."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QGridLayout,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from svmstudio.app.explorers.catalogue import EXPLORERS
from svmstudio.app.widgets.controls import DropDown
from svmstudio.app.widgets.text import set_help
from svmstudio.common.errors import Refusal
from svmstudio.lessons.controls import CONTROLS
from svmstudio.lessons.goals import parse_goal
from svmstudio.lessons.lesson import HIDEABLE, Setup, Step, Task
from svmstudio.lessons.quantities import LESSON_QUANTITIES

RIGHT, WHY = "*", "why:"


class StepForm(QTabWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.outcome: Setup | None = None
        self.title = self._line("Step title", "")
        self.text = self._box("Notes", "What students read. [[margin]] shows the live margin.")
        self.formulas = self._box("Formulas", r"LaTeX, one to a line: \rho = 1/\|w\| = [[margin]]")
        self.numbers = QPushButton("Insert a live number")
        self.numbers.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the cursor where it was.
        self.numbers.setMenu(menu := QMenu(self.numbers))
        menu.setStyleSheet("menu-scrollable: 1")
        for name, quantity in LESSON_QUANTITIES.items():
            menu.addAction(f"{quantity.meaning}\t{name}", partial(self._insert, name))
        self.formulas.setMaximumHeight(3 * self.fontMetrics().lineSpacing() + 14)
        rows = {"Title": self.title, "Notes": self.text, "Formulas": self.formulas, "": self.numbers}
        self.addTab(_form(rows), "Notes")

        titles = {None: "None"} | {name: listing.title for name, listing in EXPLORERS.items()}
        self.explorer = DropDown(titles, lambda _: self.edited.emit())
        set_help(self.explorer, "Explorer", "It opens with the step, in place of the panels on the right.")
        self.controls = {name: QCheckBox(control.title) for name, control in CONTROLS.items()}
        self.marked = QCheckBox("Label the selected point A")
        set_help(
            self.marked, self.marked.text(), "Select one point before you capture. [[alpha]] is then A's α."
        )
        self.hidden = {name: QCheckBox(title) for name, title in HIDEABLE.items()}
        boxes = QWidget()
        grid = QGridLayout(boxes)
        grid.setContentsMargins(0, 0, 0, 0)
        for index, box in enumerate([*self.controls.values(), self.marked]):
            grid.addWidget(box, index % 9, index // 9)
            box.clicked.connect(self.edited)
        self.addTab(_form({"Explorer": self.explorer, "": boxes}), "What students see")

        self.ask = self._line("Question or task", "Leave empty for none")
        self.choices = self._box(
            "Choices",
            f"One to a line, with {RIGHT} before the right one. Under a wrong one, “{WHY} …” explains it.",
        )
        self.number = self._line("Number", "The answer to type, such as 1/4 or margin")
        tip = "With a number here, Choices lists the wrong numbers that you expect."
        set_help(self.number, "Number", tip)
        self.goals = self._box("Goals", "For a task: one to a line, such as outliers >= 3")
        self.hint, self.explanation = self._line("Hint", ""), self._line("Explanation", "Shown afterwards")
        self.capture = QPushButton()
        tip = "Solve the task, or run the experiment, in the main window. Then press this."
        set_help(self.capture, "Capture the outcome", tip)
        task = {"Ask": self.ask, "Choices": self.choices, "Number": self.number, "Goals": self.goals}
        self.addTab(_form(task | {"Hint": self.hint, "Why": self.explanation, "": self.capture}), "Task")
        hiding = QWidget()
        column = QVBoxLayout(hiding)
        column.addWidget(QLabel("Until the task is answered, hide:"))
        for box in self.hidden.values():
            column.addWidget(box)
            box.clicked.connect(self.edited)
        column.addStretch()
        self.addTab(hiding, "Hide")
        self.tabBar().setAccessibleName("Parts of the step")

    def show_step(self, step: Step) -> None:
        task = step.task
        self.blockSignals(True)
        self.title.setText(step.title)
        self.text.setPlainText(step.text)
        self.formulas.setPlainText("\n".join(step.formulas))
        self.explorer.show_choice(step.explorer)
        for name, box in self.controls.items():
            box.setChecked(name in step.controls)
        self.marked.setChecked(step.point is not None)
        self.marked.setEnabled(step.point is not None or len(step.setup.selection) == 1)
        for name in ("ask", "number", "hint", "explanation"):
            getattr(self, name).setText(getattr(task, name) if task else "")
        self.choices.setPlainText(_written_choices(task) if task else "")
        for name, box in self.hidden.items():
            box.setChecked(task is not None and name in task.hide)
        self.goals.setPlainText("\n".join(goal.text for goal in task.goals) if task else "")
        self.set_outcome(task.outcome if task else None)
        self.blockSignals(False)

    def set_outcome(self, outcome: Setup | None) -> None:
        self.outcome = outcome
        self.capture.setText("Capture the outcome again" if outcome else "Capture the scene as the outcome")
        self.edited.emit()

    def read(self, old: Step) -> Step:
        """Return `old` with the values in the form, or raise a `Refusal` that names an invalid one."""
        point = old.point if old.point is not None else next(iter(old.setup.selection), None)
        explorer = self.explorer.currentData()
        return Step(
            old.setup if explorer == old.explorer else replace(old.setup, settings={}),
            self.title.text(),
            self.text.toPlainText(),
            _lines(self.formulas),
            explorer,
            frozenset(name for name, box in self.controls.items() if box.isChecked()),
            point if self.marked.isChecked() else None,
            self._task(),
            old.id,
        )

    def _task(self) -> Task | None:
        lines, goals = _lines(self.choices), tuple(map(parse_goal, _lines(self.goals)))
        words = self.hint.text(), self.explanation.text()
        number = self.number.text().strip()
        if not any((self.ask.text(), lines, number, goals, *words)):
            return None
        answers = _answers(lines)
        hide = frozenset(name for name, box in self.hidden.items() if box.isChecked())
        task = partial(
            Task,
            self.ask.text(),
            goals=goals,
            hint=words[0],
            explanation=words[1],
            outcome=self.outcome,
            hide=hide,
        )
        if number or not answers:
            return task(number=number, slips=tuple(answers))
        right = [index for index, (text, _) in enumerate(answers) if text.startswith(RIGHT)]
        if len(right) != 1:
            raise Refusal(f"Put {RIGHT} before the one right choice.")
        choices = tuple(text.removeprefix(RIGHT).strip() for text, _ in answers)
        reasons = tuple(why for _, why in answers)
        return task(choices, right[0], why_not=reasons if any(reasons) else ())

    def _insert(self, name: str) -> None:
        box = self.formulas if self.formulas.hasFocus() else self.text
        box.insertPlainText(f"[[{name}]]")

    def _line(self, name: str, example: str) -> QLineEdit:
        field = QLineEdit(placeholderText=example)
        field.setAccessibleName(name)
        field.textChanged.connect(self.edited)
        return field

    def _box(self, name: str, example: str) -> QPlainTextEdit:
        box = QPlainTextEdit(placeholderText=example, tabChangesFocus=True)
        box.setAccessibleName(name)
        box.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 14)
        box.textChanged.connect(self.edited)
        return box


def _written_choices(task: Task) -> str:
    choices = [f"{RIGHT} " * (at == task.answer) + text for at, text in enumerate(task.choices)]
    answers = task.slips or zip_longest(choices, task.why_not, fillvalue="")
    return "\n".join(text + f"\n{WHY} {' '.join(why.splitlines())}" * bool(why) for text, why in answers)


def _answers(lines: tuple[str, ...]) -> list[tuple[str, str]]:
    """Pair each answer with the reason on the line under it."""
    answers: list[tuple[str, str]] = []
    for line in lines:
        if answers and line.lower().startswith(WHY):
            answers[-1] = answers[-1][0], line[len(WHY) :].strip()
        else:
            answers.append((line, ""))
    return answers


def _lines(box: QPlainTextEdit) -> tuple[str, ...]:
    return tuple(line.strip() for line in box.toPlainText().splitlines() if line.strip())


def _form(rows: Mapping[str, QWidget]) -> QWidget:
    page = QWidget()
    form = QFormLayout(page)
    form.setContentsMargins(0, 8, 0, 0)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for label, field in rows.items():
        form.addRow(*((label,) if label else ()), field)  # type: ignore[call-overload]
    return page
