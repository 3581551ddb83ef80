"""A small window beside the main one, in which a teacher turns scenes into a lesson."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QListWidget, QPushButton, QVBoxLayout, QWidget

from svmstudio.app.document.document import Document
from svmstudio.app.explorers.area import Explorers
from svmstudio.app.files import prompts
from svmstudio.app.files.prompts import Button
from svmstudio.app.lessons.draft import BLANK, LessonDraft
from svmstudio.app.lessons.paragraph import ParagraphLabel
from svmstudio.app.lessons.step_form import StepForm
from svmstudio.app.widgets.text import set_help
from svmstudio.common.errors import Refusal
from svmstudio.lessons.checks import faults
from svmstudio.lessons.lesson import LONGEST_LINE, Lesson, Setup, Step

WELCOME = "Arrange a scene in the main window, then capture it as a step."


class LessonEditor(QWidget):
    def __init__(
        self,
        window: QWidget,
        document: Document,
        explorers: Explorers,
        try_lesson: Callable[[Lesson, int], bool],
    ) -> None:
        """`try_lesson` starts a lesson at a step, and says whether it could."""
        super().__init__(window, Qt.WindowType.Dialog)  # A dialog stays in front of the main window.
        self.setWindowTitle("Make a Lesson[*]")
        self._document, self._explorers, self._try_lesson = document, explorers, try_lesson
        self.draft = LessonDraft(self, document)
        self.title, self.steps, self.form = QLineEdit(maxLength=LONGEST_LINE), QListWidget(), StepForm()
        self.message = ParagraphLabel()
        self.buttons: dict[str, QPushButton] = {}
        self._trying = False
        self._checker = document.chores.worker()
        self._checker.finished.connect(self._checked)
        self._checker.failed.connect(document.report)
        set_help(self.title, "Lesson title", "The lesson's title")
        set_help(self.steps, "Steps", "Double-click a step to bring its scene to the main window.")
        self.steps.setFixedHeight(5 * self.fontMetrics().lineSpacing() + 10)
        self.message.setMinimumHeight(2 * self.fontMetrics().lineSpacing())

        column = QVBoxLayout(self)
        column.addWidget(self.title)
        self._add_buttons(
            ("Capture a step", "Add the scene, as it is now, after the chosen step", self._capture),
            ("Recapture", "Give the chosen step the scene as it is now", self._recapture),
            (
                "Show scene",
                "Bring the step's scene to the main window. Undo brings yours back.",
                self._show_scene,
            ),
        )
        column.addWidget(self.steps)
        self._add_buttons(
            ("Move up", "Make the step come earlier", partial(self._move, -1)),
            ("Move down", "Make the step come later", partial(self._move, 1)),
            ("Delete", "Delete the step", self._delete),
        )
        column.addWidget(self.form, 1)
        column.addWidget(self.message)
        self._add_buttons(
            ("New", "Start another lesson", partial(self.draft.replace, BLANK)),
            ("Open…", "Edit a lesson file", self.draft.open),
            ("Try it", "Take the lesson as a student, from the chosen step", self._try),
            ("Save…", "Write the one file to hand out, and check its tasks", self._save),
        )
        self.title.textEdited.connect(lambda title: self._change(title=title))
        self.steps.currentRowChanged.connect(self._show_step)
        self.steps.itemActivated.connect(self._show_scene)
        self.form.edited.connect(self._read_form)
        self.form.capture.clicked.connect(lambda: self.form.set_outcome(self._setup()))
        self.draft.replaced.connect(self._show_lesson)
        self.draft.reported.connect(self._tell)
        document.given_back.connect(self._tried)
        self._show_lesson()
        self.draft.recover()
        self.resize(self.minimumSizeHint().width(), window.height() - 110)
        self.move(max(0, window.geometry().right() - self.width() - 8), window.geometry().top() + 65)

    def present(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()

    def adopt(self, lesson: Lesson) -> None:
        if lesson is not self.draft.lesson:
            self.draft.replace(replace(lesson, id="", group=""))  # A copy has its own progress.

    @property
    def _step(self) -> Step:
        return self.draft.lesson.steps[self.steps.currentRow()]

    def _add_buttons(self, *buttons: tuple[str, str, Callable[[], object]]) -> None:
        row = QHBoxLayout()
        for text, tip, run in buttons:
            button = self.buttons[text] = QPushButton(text)
            set_help(button, text, tip)
            button.clicked.connect(lambda _=False, run=run: run())
            row.addWidget(button)
        self.layout().addLayout(row)  # type: ignore[union-attr]

    def _setup(self) -> Setup:
        scene = replace(self._document.scene, title="", notes="")
        return Setup(scene, tuple(self._document.selection.tolist()), self._explorers.open_settings)

    def _capture(self) -> None:
        step = Step(self._setup(), explorer=self._explorers.name)
        row = self.steps.currentRow() + 1
        self._splice(row, 0, [step], row)
        self.form.setCurrentIndex(0)
        self.form.title.setFocus()

    def _recapture(self) -> None:
        old, setup, row = self._step, self._setup(), self.steps.currentRow()
        point = old.point if len(setup.scene) >= len(old.setup.scene) else None
        self._splice(row, 1, [replace(old, setup=setup, point=point, explorer=self._explorers.name)], row)
        self._tell("The step now has the scene as it is in the main window.")

    def _show_scene(self) -> None:
        step = self._step
        self._document.visit("Show Step", step.setup.scene)
        self._document.select(step.setup.selection)
        self._explorers.arrange(step.explorer, {step.explorer: step.setup.settings})

    def _move(self, by: int) -> None:
        row = self.steps.currentRow()
        first = min(row, row + by)
        self._splice(first, 2, self.draft.lesson.steps[first : first + 2][::-1], row + by)

    def _delete(self) -> None:
        row = self.steps.currentRow()
        if prompts.ask(self, f"Delete step {row + 1}?", Button.Yes) == Button.Yes:
            self._splice(row, 1, [], max(0, row - 1))

    def _try(self) -> None:
        self._check()
        self._trying = self._try_lesson(self.draft.lesson, self.steps.currentRow())
        self.setVisible(not self._trying)

    def _tried(self) -> None:
        if self._trying:
            self._trying = False
            self.present()

    def _save(self) -> None:
        if self.draft.save():
            self.setWindowModified(False)
            self._check()

    def _check(self) -> None:
        self._checker.submit(partial(faults, self.draft.lesson))

    def _checked(self, found: list[str]) -> None:
        if found:
            self._tell(("" if self._trying else "Saved, but check this. ") + " ".join(found[:3]))
            if self._trying:
                self._document.notify(found[0], problem=True)

    def _splice(self, first: int, count: int, new: list[Step] | tuple[Step, ...], row: int) -> None:
        steps = self.draft.lesson.steps
        if self._change(steps=(*steps[:first], *new, *steps[first + count :])):
            self._show_lesson(row)

    def _change(self, **changes: object) -> bool:
        try:
            self.draft.change(replace(self.draft.lesson, **changes))  # type: ignore[arg-type]
        except Refusal as refusal:
            self._tell(str(refusal))
            return False
        self.setWindowModified(self.draft.modified)
        return True

    def _read_form(self) -> None:
        steps, row = list(self.draft.lesson.steps), self.steps.currentRow()
        try:
            steps[row] = self.form.read(steps[row])
        except Refusal as refusal:
            # Keep the user on this step until it is valid, or what was typed would be lost.
            self._allow(False)
            self._tell(str(refusal))
            return
        self._change(steps=tuple(steps))
        self.steps.item(row).setText(_listed(row, steps[row]))
        self._allow(True)
        self._tell("")

    def _show_lesson(self, row: int = 0) -> None:
        lesson = self.draft.lesson
        self.title.setText(lesson.title)
        self.setWindowModified(self.draft.modified)
        with QSignalBlocker(self.steps):
            self.steps.clear()
            self.steps.addItems([_listed(index, step) for index, step in enumerate(lesson.steps)])
            self.steps.setCurrentRow(row)
        self._show_step()

    def _show_step(self) -> None:
        steps = self.draft.lesson.steps
        self.form.show_step(self._step if steps else Step(self._setup()))
        self.form.setEnabled(bool(steps))
        self._allow(True)
        self._tell("" if steps else WELCOME)

    def _allow(self, valid: bool) -> None:
        row, count = self.steps.currentRow(), self.steps.count()
        always = dict.fromkeys(("Capture a step", "New", "Open…"), True)
        apt = always | {"Move up": row > 0, "Move down": row < count - 1}
        for text, button in self.buttons.items():
            button.setEnabled(apt.get(text, count > 0) and (valid or text in ("Show scene", "Delete")))
        self.steps.setEnabled(valid)

    def _tell(self, text: str) -> None:
        self.message.setText(text)


def _listed(index: int, step: Step) -> str:
    return f"{index + 1}. {step.title or 'Untitled step'}"
