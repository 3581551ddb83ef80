"""The fields of one step, in the editor."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QTabWidget,
    QWidget,
)

from svmstudio.app.explorers.catalogue import EXPLORERS
from svmstudio.app.widgets.controls import DropDown
from svmstudio.app.widgets.text import set_help
from svmstudio.common.errors import Refusal
from svmstudio.lessons.controls import CONTROLS
from svmstudio.lessons.goals import parse_goal
from svmstudio.lessons.lesson import Setup, Step, Task
from svmstudio.lessons.quantities import LESSON_QUANTITIES

RIGHT = "*"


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
        boxes = QWidget()
        grid = QGridLayout(boxes)
        grid.setContentsMargins(0, 0, 0, 0)
        for index, box in enumerate([*self.controls.values(), self.marked]):
            grid.addWidget(box, index % 9, index // 9)
            box.clicked.connect(self.edited)
        self.addTab(_form({"Explorer": self.explorer, "": boxes}), "What students see")

        self.ask = self._line("Question or task", "Leave empty for none")
        self.choices = self._box(
            "Choices", f"For a prediction: one to a line, with {RIGHT} before the right one"
        )
        self.goals = self._box("Goals", "For a task: one to a line, such as outliers >= 3")
        self.hint, self.explanation = self._line("Hint", ""), self._line("Explanation", "Shown afterwards")
        self.capture = QPushButton()
        tip = "Solve the task, or run the experiment, in the main window. Then press this."
        set_help(self.capture, "Capture the outcome", tip)
        fields = self.ask, self.choices, self.goals, self.hint, self.explanation, self.capture
        self.addTab(
            _form(dict(zip(("Ask", "Choices", "Goals", "Hint", "Why", ""), fields, strict=True))), "Task"
        )
        self.tabBar().setAccessibleName("Parts of the step")

    def show_step(self, step: Step) -> None:
        task = step.task
        choices = (
            [f"{RIGHT} " * (at == task.answer) + text for at, text in enumerate(task.choices)] if task else []
        )
        self.blockSignals(True)
        self.title.setText(step.title)
        self.text.setPlainText(step.text)
        self.formulas.setPlainText("\n".join(step.formulas))
        self.explorer.show_choice(step.explorer)
        for name, box in self.controls.items():
            box.setChecked(name in step.controls)
        self.marked.setChecked(step.point is not None)
        self.marked.setEnabled(step.point is not None or len(step.setup.selection) == 1)
        for name in ("ask", "hint", "explanation"):
            getattr(self, name).setText(getattr(task, name) if task else "")
        self.choices.setPlainText("\n".join(choices))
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
        return Step(
            old.setup,
            self.title.text(),
            self.text.toPlainText(),
            _lines(self.formulas),
            self.explorer.currentData(),
            frozenset(name for name, box in self.controls.items() if box.isChecked()),
            point if self.marked.isChecked() else None,
            self._task(),
        )

    def _task(self) -> Task | None:
        lines, goals = _lines(self.choices), tuple(map(parse_goal, _lines(self.goals)))
        words = self.hint.text(), self.explanation.text()
        if not any((self.ask.text(), lines, goals, *words)):
            return None
        right = [index for index, line in enumerate(lines) if line.startswith(RIGHT)]
        if lines and len(right) != 1:
            raise Refusal(f"Put {RIGHT} before the one right choice.")
        choices = tuple(line.removeprefix(RIGHT).strip() for line in lines)
        return Task(self.ask.text(), choices, sum(right), goals, *words, self.outcome)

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
