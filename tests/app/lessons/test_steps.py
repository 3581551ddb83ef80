"""What a step sets, hides and accepts."""

import zlib
from dataclasses import replace

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QCheckBox, QComboBox, QSlider

from svmstudio.app.explorers.catalogue import EXPLORERS
from svmstudio.app.lessons.progress import LessonProgress
from svmstudio.figure.paint.lettering import typesetter
from svmstudio.lessons.lesson import Lesson, Setup, Step, Task
from svmstudio.lessons.lesson_file import load_lesson
from svmstudio.lessons.library import Outline, steps_before_ids
from svmstudio.scene import Scene, View
from svmstudio.scene.edits import with_settings
from tests.app.hand import click, type_into, wait_until
from tests.app.lessons.student import calm, push
from tests.lessons.test_lessons import SAVED

THREE = with_settings(Scene([[1, 1], [3, 3], [4, 3]], [0, 1, 1]), kernel="linear", C=float("inf"))


def start(window, *steps):
    window.lessons.start(Lesson("Quiz", steps=steps))
    calm(window)
    return window.lessons.pane


def states(explorer):
    lists = [box.currentIndex() for box in explorer.findChildren(QComboBox)]
    return lists + [box.isChecked() for box in explorer.findChildren(QCheckBox)], explorer.settings


def test_no_control_of_any_explorer_leaks_into_a_step(window):
    window.setUpdatesEnabled(False)
    for name in EXPLORERS:
        pane = start(window, Step(Setup(THREE), explorer=name))
        explorer = window.explorers.pane.explorer
        fresh = states(explorer)
        for box in explorer.findChildren(QComboBox):
            box.setCurrentIndex(box.count() - 1)
        for box in explorer.findChildren(QCheckBox):
            box.toggle()
        for slider in explorer.findChildren(QSlider):
            slider.setValue(slider.minimum() + 1)
        push(pane.restart_button)
        calm(window)
        assert states(explorer) == fresh, name


def test_a_step_sets_its_explorer_and_the_users_settings_come_back(window):
    explorer = window.explorers.open("cross-validation")
    explorer.folds.setCurrentIndex(explorer.folds.findData(10))
    [name] = explorer.settings
    steps = [
        Step(Setup(THREE, settings=each), explorer="cross-validation")
        for each in ({}, {name: "3"}, {name: "7.5"})
    ]
    pane = start(window, *steps)
    assert explorer.folds.currentData() == 5
    push(pane.next)
    assert explorer.folds.currentData() == 3
    push(pane.next)
    assert f"cannot set “{name}”" in window.document.notice.text
    push(pane.leave_button)
    assert explorer.folds.currentData() == 10
    editor = window.lessons.edit()
    push(editor.buttons["Capture a step"])
    assert editor.draft.lesson.steps[0].setup.settings == {name: "10"}
    editor.draft.change(Lesson(""))


@pytest.mark.parametrize("part", ["solution", "readouts", "explorer"])
def test_a_part_stays_hidden_until_the_right_choice(window, part):
    task = Task("Which?", ("a", "b"), 1, why_not=("There are [[m]].",), hide=frozenset([part]))
    pane = start(window, Step(Setup(THREE), explorer="hulls", task=task))
    explorer = window.explorers.pane.explorer

    def hidden():
        parts = {
            "solution": window.document.results.shown.description is None,
            "readouts": explorer.summary.concealed,
            "explorer": not explorer.isVisible(),
        }
        return [name for name, gone in parts.items() if gone]

    push(pane.card.options[0])
    assert pane.card.reply.text() == "There are 3." and hidden() == [part]
    push(pane.card.options[1])
    assert hidden() == []
    push(pane.restart_button)
    calm(window)
    assert hidden() == [part]
    push(pane.leave_button)
    window.explorers.open("hulls")
    wait_until(lambda: explorer.settled)
    assert hidden() == []


def test_an_explorer_that_is_opened_by_hand_does_not_show_a_hidden_solution(window):
    task = Task("Which?", ("a", "b"), hide=frozenset(["solution"]))
    bare = Step(Setup(replace(THREE, view=View(layers=frozenset()))), controls=frozenset())
    for step in (Step(Setup(THREE), task=task), bare):
        start(window, step)
        assert not window.explorers.open("written-out").isVisible()
        assert window.explorers.pane.cover.isVisible()


def test_a_closed_explorer_draws_nothing_when_its_settings_are_reset(window):
    plain = Step(Setup(THREE))
    written = Step(Setup(THREE, settings={"Part": "The dual"}), explorer="written-out")
    pane = start(window, plain, written, plain)
    before = window.canvas.grab().toImage()
    push(pane.next)
    wait_until(lambda: window.explorers.pane.explorer.settled)
    push(pane.next)
    calm(window)
    wait_until(lambda: window.canvas.grab().toImage() == before)


def test_a_typed_number(window):
    task = Task("ρ?", number="margin", slips=(("2", "That is its square."),))
    card = start(window, Step(Setup(THREE), task=task)).card
    for typed, reply in (("2", "its square"), ("1.4", "close"), ("9", "not the answer"), ("wide", "such as")):
        type_into(card.field, typed)
        assert reply in card.reply.text() and card.heading.text() == "✗ Try again"
    type_into(card.field, "sqrt(2)")
    assert card.heading.text() == "✓ Right"


def test_only_what_stands_between_dollar_signs_is_typeset(window):
    pane = start(
        window, Step(Setup(THREE), text=r"<b>$5 or $6</b>: $\frac{\sum_i \alpha_i}{2} < [[b]]$ $\input{x}$")
    )
    wait_until(lambda: not typesetter().pending)
    assert pane.text.text().startswith("<b>$5 or $6</b>: (Σ_i α_i)/2") and pane.text.text().endswith(
        r"-2 $\input{x}$"
    )
    wait_until(lambda: pane.text.heightForWidth(2000) > pane.text.fontMetrics().height() + 2)


def test_a_step_offers_no_remedy_that_it_would_refuse_and_its_refusal_fades(window):
    crossed = replace(THREE, points=[[3.5, 3], [3, 3], [4, 3]])
    steps = [Step(Setup(crossed), controls=frozenset(each)) for each in (["move"], ["hard_margin"])]
    pane = start(window, *steps)
    assert window.workspace.stage.problem.notice.remedies == ()
    assert window.workspace.stage.problem.notice.text.endswith("not separable with this kernel.")
    push(pane.next)
    calm(window)
    assert [each.text for each in window.workspace.stage.problem.notice.remedies] == ["Use a soft margin"]
    click(window, (3.2, 2.9))
    assert "does not let you" in window.document.notice.text and window.document.notice.fades


def test_the_answer_field_takes_the_keys_when_an_explorer_opens_or_closes(window):
    asking = Step(Setup(THREE), task=Task("What is b?", number="b"))
    pane = start(window, Step(Setup(THREE)), replace(asking, explorer="hulls"), asking)
    for _ in range(2):
        push(pane.next)
        calm(window)
        assert window.focusWidget() is pane.card.field


def test_progress_from_format_1_follows_steps_that_are_renamed_and_reordered(window):
    def saved(title, done):
        titles = steps_before_ids()[title]
        key = f"lessons/{zlib.crc32(chr(10).join([title, *titles]).encode()):08x}"
        QSettings().setValue(f"{key}/done", done)
        QSettings().setValue(f"{key}/step", 1)
        ids = ("New", *reversed(titles))
        return LessonProgress(Outline(title, "Renamed", ids, ("",) * len(ids)))

    begun = saved("The widest gap", "0")
    assert (begun.done, begun.place) == ({4}, 3)
    assert saved("The kernel trick", "0 1 2 3").finished


def test_the_editor_keeps_every_field_of_a_lesson(window):
    lesson = load_lesson(SAVED / "version-2.svmlesson")
    editor = window.lessons.edit()
    editor.draft.replace(lesson)
    for row, step in enumerate(lesson.steps):
        editor.steps.setCurrentRow(row)
        assert editor.form.read(step) == step
    first, second = (step.task for step in lesson.steps)
    assert (first.why_not[0], first.hide) == ("Point 3 has $yf > 1$.", {"explorer", "solution"})
    assert (second.number, second.slips) == ("margin", (("2", "That is its square."),))
    assert (lesson.id, lesson.steps[1].id, lesson.steps[0].setup.settings) == ("three", "Old", {"Step": 2})
