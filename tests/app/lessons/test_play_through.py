"""Takes every built-in lesson in the real window, with its real explorers, and makes every mistake."""

import re

import pytest

from svmstudio.app.lessons.progress import LessonProgress
from svmstudio.figure.paint.lettering import Typesetter
from svmstudio.lessons.lesson import value_of
from svmstudio.lessons.library import library
from tests.app.hand import type_into, wait_until
from tests.app.lessons.student import begin, calm, push

MISSING_NUMBER = re.compile(r"\s\?|…")


def wait_for_the_step(window):
    """An explorer must show a result, or else say why the scene has no solution."""
    player, pane = window.lessons.player, window.explorers.pane
    calm(window)
    assert window.explorers.name == player.step.explorer
    if player.step.explorer and pane.explorer.isVisible():
        explorer = pane.explorer
        wait_until(
            lambda: (
                explorer.computation.current
                and explorer.computation.follows(explorer.inputs(window.document.scene))
            )
        )
        assert not explorer.computation.problem or window.document.results.training.error
    assert window.document.notice is None


def make_each_mistake(window):
    player, card = window.lessons.player, window.lessons.pane.card
    task, replies = player.step.task, []
    for wrong in [index for index in range(len(task.choices)) if index != task.answer] or task.numbers[1:]:
        if task.choices:
            push(card.options[wrong])
        else:
            type_into(card.field, repr(value_of(wrong, player.numbers.values)))
        assert card.heading.text() == "✗ Try again" and player.awaits_answer
        replies.append(card.reply.text())
    return replies


def answer(window):
    player, card = window.lessons.player, window.lessons.pane.card
    task = player.step.task
    if task.number:
        type_into(card.field, repr(value_of(task.number, player.numbers.values)))
    else:
        push(card.options[task.answer] if task.choices else card.show_button)


@pytest.mark.parametrize("listing", library(), ids=lambda listing: listing.path.stem)
def test_a_lesson_plays_through(window, listing, monkeypatch):
    monkeypatch.setattr(Typesetter, "request", lambda *_: None)  # It would take a third of the time.
    window.setUpdatesEnabled(False)
    pane = begin(window, listing.title)
    player, card = window.lessons.player, pane.card
    for index, title in enumerate(listing.step_titles):
        if index:
            push(pane.next)
        assert player.step.title == title
        wait_for_the_step(window)
        if task := player.step.task:
            assert player.awaits_answer, title
            replies = make_each_mistake(window)
            answer(window)
            wait_for_the_step(window)
            assert card.property("state") == "right", title
            assert all(goal.holds(player.attempt.final_values) for goal in task.goals), title
            assert not MISSING_NUMBER.search(" ".join([card.reply.text(), *replies])), title
    assert LessonProgress(listing).finished
