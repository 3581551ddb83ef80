"""Learn ▸ Practice, as a student uses it."""

from dataclasses import replace

import pytest
from PySide6.QtTest import QTest

from svmstudio.app.explorers.catalogue import EXPLORERS
from svmstudio.lessons.library import library
from tests.app.hand import LEFT, click, keys, settle


@pytest.fixture
def pane(window):
    window.document.edit("Rename", lambda scene: replace(scene, title="Mine"))
    window.commands["practice"].trigger()
    settle(window)
    return window.practice.pane


def answer(card, values):
    for box, value in zip(card.boxes, values, strict=True):
        box.selectAll()
        QTest.keyClicks(box, str(value).replace("√", "sqrt"))
    QTest.keyClicks(box, "\r")


def is_hidden(window):
    settle(window)
    return window.document.results.shown.description is None


def test_mistakes_are_explained_and_the_machine_appears_when_all_is_right(window, pane):
    *first, margin = pane.form.cards
    for card in first:
        answer(card, card.question.truths)
    answer(margin, [f"2*{margin.question.truths[0]}"])
    assert [card.sign.text() for card in pane.form.cards] == ["✓", "✓", "✓", "✗"]
    assert "whole band" in margin.reply.text() and "3 of 4" in pane.remark.text() and is_hidden(window)
    QTest.keyClicks(first[0].boxes[0], "9")
    assert not first[0].sign.text()
    for card in pane.form.cards:
        answer(card, card.question.truths)
    assert "Every answer is right" in pane.remark.text() and not is_hidden(window)


def test_nothing_shows_the_answer_before_the_worked_solution(window, pane):
    problem = window.document.scene
    window.explorers.open("written-out")
    assert window.explorers.name is None and "give the answer away" in window.document.notice.text
    click(window, (0.5, 0.5))
    QTest.mouseClick(pane.hint_button, LEFT)
    assert window.document.scene.trains_like(problem) and "on the margins" in pane.remark.text()
    assert is_hidden(window) and not pane.working.toPlainText()
    QTest.mouseClick(pane.working_button, LEFT)
    assert pane.working.isVisible() and "KKT" in pane.working.toPlainText() and not is_hidden(window)
    window.explorers.open("written-out")
    assert window.explorers.name

    seen = []
    window.document.results.changed.connect(lambda: seen.append(window.document.results.shown.description))
    QTest.mouseClick(pane.next_button, LEFT)
    assert is_hidden(window) and seen and not any(seen) and window.explorers.name is None
    assert not window.document.scene.trains_like(problem) and not pane.working.isVisible()


def test_typed_answers_wait_while_another_problem_is_tried(window, pane):
    QTest.keyClicks(pane.form.boxes[0], "1/6")
    pane.kind.setFocus()
    keys(window, "End")
    assert window.document.name == "Quadratic kernel, problem 1" and not pane.form.boxes[0].text()
    keys(window, "Home")
    assert pane.form.boxes[0].text() == "1/6"


def test_the_users_scene_comes_back_also_by_way_of_a_lesson(window, pane):
    def is_back():
        document = window.document
        mine = (document.scene.title, document.undo_label) == ("Mine", "Rename") and document.modified
        return mine and not is_hidden(window) and window.workspace.solution.isVisible() and pane.isHidden()

    QTest.mouseClick(pane.leave_button, LEFT)
    assert is_back()
    window.commands["practice"].trigger()
    window.lessons.open(library()[0].path)
    assert window.lessons.running and pane.isHidden()
    window.commands["practice"].trigger()
    assert not window.lessons.running and is_hidden(window)
    window.commands["practice"].trigger()
    assert is_back()


def test_no_explorer_opens_on_a_hidden_answer(window, pane):
    for name in EXPLORERS:
        window.explorers.open(name)
        assert window.explorers.name is None and is_hidden(window), name
