import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from svmstudio.app.files.autosave import drafts_folder
from svmstudio.app.lessons import draft
from svmstudio.lessons.lesson_file import load_lesson
from tests.app.hand import LEFT, click, type_into, wait_until
from tests.app.lessons.student import begin, calm, push


@pytest.fixture
def editor(window, monkeypatch):
    monkeypatch.setattr(draft, "DELAY_MS", 0)
    window.commands["lesson_edit"].trigger()
    return window.lessons.editor


def capture(editor, title):
    push(editor.buttons["Capture a step"])
    QTest.keyClicks(editor.form.title, title)


def test_a_teacher_makes_a_lesson_and_a_student_takes_it(window, editor, user, tmp_path, open_window):
    form = editor.form
    capture(editor, "Look")
    click(window, (0.2, 2.2))
    capture(editor, "Do")
    QTest.keyClicks(form.text, "There are [[m]] points.")
    form.setCurrentIndex(1)
    for name, box in form.controls.items():
        if name != "C":
            QTest.mouseClick(box, LEFT, pos=QPoint(6, box.height() // 2))
    form.setCurrentIndex(2)
    QTest.keyClicks(form.ask, "Widen the margin.")
    QTest.keyClicks(form.goals, "margn > 1")
    assert "Did you mean “margin”?" in editor.message.text() and not editor.buttons["Save…"].isEnabled()
    form.goals.setPlainText("margin > 1")
    type_into(window.workspace.model.cost.field, "0.05")
    push(form.capture)
    push(editor.buttons["Move up"])
    user.will(tmp_path / "data.csv")
    push(editor.buttons["Save…"])

    path = tmp_path / "data.csv.svmlesson"
    assert [step.title for step in load_lesson(path).steps] == ["Do", "Look"]
    student = open_window()
    user.will(path)
    student.commands["open"].trigger()
    wait_until(lambda: student.lessons.running)
    calm(student)
    pane = student.lessons.pane
    assert pane.text.text() == "There are 25 points." and not pane.controls.loss.isVisible()
    type_into(pane.controls.cost.field, "0.1")
    calm(student)
    assert pane.card.heading.text() == "✓ Done"


def test_trying_it_names_an_unfair_task_and_comes_back(window, editor):
    capture(editor, "Too easy")
    editor.form.goals.setPlainText("errors = 0")
    push(editor.buttons["Try it"])
    wait_until(lambda: "Step 1: the task is solved from the start" in editor.message.text())
    assert not editor.isVisible()
    push(window.lessons.pane.next)
    assert editor.isVisible() and not window.lessons.running


def test_an_unsaved_lesson_is_asked_about_and_survives_a_crash(window, editor, user, open_window):
    capture(editor, "Precious")
    user.will(QMessageBox.StandardButton.Cancel)
    assert not window.close() and "My lesson" in user.questions[0]
    wait_until(lambda: any(b"Precious" in path.read_bytes() for path in drafts_folder().glob("*.svmlesson")))
    assert not open_window().lessons.edit().draft.lesson.steps  # Its window is still alive.
    editor.draft._claim.unlock()  # As a crash would. Windows lets nobody delete a lock that is held.
    assert open_window().lessons.edit().steps.item(0).text() == "1. Precious"


def test_a_built_in_lesson_is_a_starting_point(window):
    begin(window, "Slack and C")
    lesson = window.lessons.player.lesson
    window.commands["lesson_edit"].trigger()
    editor = window.lessons.editor
    for row, step in enumerate(lesson.steps):
        editor.steps.setCurrentRow(row)
        assert editor.form.read(step) == step
    assert not editor.draft.modified
