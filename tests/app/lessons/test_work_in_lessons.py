"""What a user makes in a lesson is never lost without a question, and merely taking a lesson raises none."""

import numpy as np
from PySide6.QtWidgets import QMessageBox

import svmstudio
from svmstudio.scene.edits import with_settings
from tests.app.hand import click, drag, keys
from tests.app.lessons.student import begin, calm, push

Button = QMessageBox.StandardButton
TITLE, TASK_STEP, FREE_STEP = "The maximum margin", 3, 6


def add_a_point(window):
    pane = begin(window, TITLE, FREE_STEP)
    before = window.document.scene
    click(window, before.points.mean(axis=0) + 0.1)
    calm(window)
    assert len(window.document.scene) == len(before) + 1
    return pane, window.document.scene


def test_work_outlasts_leaving_and_another_lesson(window, user):
    pane, made = add_a_point(window)
    push(pane.leave_button)
    assert "step 7" in window.document.notice.text and not window.document.modified
    begin(window, "The kernel trick")
    begin(window, TITLE, FREE_STEP)
    assert window.document.scene.points is made.points
    keys(window, "Ctrl+Z")
    assert len(window.document.scene) == len(made) - 1
    assert window.close()


def test_closing_offers_to_save_it(window, user, tmp_path):
    pane, made = add_a_point(window)
    user.will(Button.Cancel)
    assert not window.close() and window.lessons.running
    push(pane.leave_button)
    user.will(Button.Save, tmp_path / "mine.svmscene")
    assert window.close()
    assert user.questions == [f"Save the changes to “{TITLE}, step 7”?"] * 2
    assert np.array_equal(svmstudio.load(tmp_path / "mine.svmscene").points, made.points)


def test_a_scene_taken_from_the_lesson_is_asked_about_once(window, user):
    add_a_point(window)
    window.commands["lesson_take"].trigger()
    user.will(Button.Discard)
    assert window.close()
    assert user.questions == [f"Save the changes to “{TITLE}”?"]


def test_answers_and_settings_raise_no_question(window, user):
    begin(window, TITLE, TASK_STEP)
    player, document = window.lessons.player, window.document
    start, answer = document.scene.points, player.step.task.outcome.scene.points
    for index in np.flatnonzero((start != answer).any(axis=1)):
        drag(window, start[index], (start[index] + answer[index]) / 2, answer[index])
    calm(window)
    assert player.attempt.final_values and not player.attempt.shown
    player.go(5)
    player.show_answer()
    begin(window, "Margins and bounds", 8)
    assert document.edit("C", lambda scene: with_settings(scene, C=123))
    assert window.close()


def test_a_hidden_explorer_takes_no_room_until_the_answer(window):
    begin(window, "Margins and bounds", 2)
    explorers, wide = window.explorers, window.canvas.width()
    assert not explorers.pane.isVisible() and wide > 0.6 * window.width()
    keys(window, "Ctrl+L")
    assert explorers.pane.cover.isVisible() and not explorers.pane.explorer.isVisible()
    window.lessons.player.restart_step()
    assert not explorers.pane.isVisible()
    window.lessons.player.show_answer()
    calm(window)
    assert explorers.pane.explorer.isVisible() and window.canvas.width() < wide
