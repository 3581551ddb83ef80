import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QMessageBox

import svmstudio
from svmstudio.app.files import autosave
from svmstudio.files.examples import opening_scene
from svmstudio.lessons.lesson import Lesson, Setup, Step, Task
from svmstudio.lessons.lesson_file import encode_lesson
from tests.app.hand import click, drag, keys, move, press, release, settle, type_into, wait_until
from tests.app.lessons.student import begin, calm, push

EMPTY_PLACE = (0.2, 2.2)


def test_a_drag_is_judged_when_it_ends_and_the_formula_follows(window):
    pane = begin(window, "Support vectors and α", 1)
    start = window.document.scene.points[window.lessons.player.step.point]
    assert "α = 0" in pane.formulas[1].text()
    press(window, start)
    for place in ((-1.2, 0.3), (-0.6, 0.6)):
        move(window, place)
    calm(window)
    assert pane.formulas[1].text().endswith("= 1") and pane.card.heading.text() == "Try it"
    release(window, (-0.6, 0.6))
    calm(window)
    assert pane.card.heading.text() == "✓ Done"
    wait_until(lambda: pane.formulas[1].is_typeset)


def test_only_the_offered_controls_work(window):
    pane = begin(window, "Slack and C", 4)
    scene = window.document.scene
    assert pane.controls.cost.isVisible()
    assert not (pane.controls.kernel.isVisible() or window.workspace.model.isVisible())
    for attempt, cause in (
        (lambda: click(window, EMPTY_PLACE), "add, delete or flip points"),
        (lambda: drag(window, scene.points[7], (0, 0), (1, 1)), "move points"),
        (lambda: keys(window, "Ctrl+3"), "change the kernel"),
    ):
        attempt()
        assert cause in window.document.notice.text and window.document.undo_label is None
    type_into(pane.controls.cost.field, "0.1")
    calm(window)
    assert pane.card.heading.text() == "✓ Done"


def test_a_wrong_prediction_gets_another_try_before_the_experiment(window):
    pane = begin(window, "Support vectors and α")
    push(pane.card.options[1])
    calm(window)
    assert pane.card.heading.text().startswith("✗") and len(window.document.scene) == 22
    push(pane.card.options[0])
    assert len(window.document.scene) == 3
    keys(window, "PgDown")
    keys(window, "PgUp")
    assert len(window.document.scene) == 3
    push(pane.restart_button)
    assert len(window.document.scene) == 22 and pane.card.heading.text() == "Predict"


def test_the_next_lesson_starts_at_its_first_step(window):
    begin(window, "Support vectors and α", 2)
    push(begin(window, "The maximum margin", 6).next)
    player = window.lessons.player
    assert (player.lesson.title, player.index) == ("Support vectors and α", 0)


def test_the_bound_beside_a_step_is_the_one_that_it_quotes(window):
    begin(window, "Margins and bounds", 5)
    explorer, numbers = window.explorers.pane.explorer, window.lessons.player.numbers
    for rho in (0.15, 0.3):
        explorer.restore({"rho": rho})
        calm(window)
        wait_until(lambda: explorer.settled)
        assert explorer.value == pytest.approx(numbers.values["chosen_bound"])


def test_the_users_scene_history_and_draft_outlast_a_lesson(window):
    document = window.document
    click(window, EMPTY_PLACE)
    click(window, (-3, 2))
    keys(window, "Ctrl+Z")
    window.commands["part_Points Table"].trigger()
    settle(window)
    mine = document.scene
    pane = begin(window, "The maximum margin", 1)
    assert window.explorers.name == "beat-the-machine"
    push(pane.next)
    push(pane.next)
    calm(window)
    drag(window, document.scene.points[7], (-1, -1), (-1.2, -1.2))
    window.file_menu.autosave.save_now()
    drafts = {svmstudio.load(draft).points.tobytes() for draft in autosave.drafts_folder().glob("*.svmscene")}
    assert drafts == {mine.points.tobytes(), document.scene.points.tobytes()}
    push(pane.leave_button)
    assert document.scene.points is mine.points and document.modified
    assert document.undo_label and document.redo_label
    assert window.workspace.model.isVisible() and window.workspace.points.isHidden()


def test_closing_in_a_lesson_asks_about_the_users_scene(window, user, tmp_path):
    click(window, EMPTY_PLACE)
    mine = window.document.scene
    begin(window, "The kernel trick")
    user.will(QMessageBox.StandardButton.Save, tmp_path / "mine.svmscene")
    assert window.close()
    assert np.array_equal(svmstudio.load(tmp_path / "mine.svmscene").points, mine.points)


def test_progress_is_there_in_the_next_window(open_window):
    pane = begin(first := open_window(), "The kernel trick")
    push(pane.card.options[1])
    calm(first)
    push(pane.next)
    second = open_window()
    assert begin(second, "The kernel trick").title.text() == pane.title.text()


def test_a_teachers_text_stays_text(window, tmp_path):
    markup = "<h1>x</h1> & <img src='x'> [[nothing]] {m}"
    task = Task(markup, (markup, "b"), explanation=markup)
    step = Step(Setup(opening_scene()), markup, f"{markup} [[m]]", ("x^",), task=task)
    (tmp_path / "renamed.txt").write_bytes(encode_lesson(Lesson(markup, steps=(step,))))
    window.file_menu.start(tmp_path / "renamed.txt")
    wait_until(lambda: window.lessons.running and window.document.notice)
    calm(window)
    pane = window.lessons.pane
    assert pane.text.text() == f"{markup} 24"
    quoting = [label for label in pane.findChildren(QLabel) if markup in label.text()]
    assert len(quoting) == 4 and {label.textFormat() for label in quoting} == {Qt.TextFormat.PlainText}
    assert "“x^” cannot be typeset" in window.document.notice.text


@pytest.mark.parametrize("cut, explorer", [(200, None), (None, "crystal-ball")])
def test_a_faulty_file_is_refused_by_name(window, tmp_path, cut, explorer):
    step = Step(Setup(opening_scene()), explorer=explorer)
    (tmp_path / "week 3.svmlesson").write_bytes(encode_lesson(Lesson("T", steps=(step,)))[:cut])
    window.file_menu.opener.open(tmp_path / "week 3.svmlesson")
    wait_until(lambda: window.document.notice and window.document.notice.problem)
    assert "week 3.svmlesson" in window.document.notice.text and not window.lessons.running
