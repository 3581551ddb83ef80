"""What is in view at first, beside an explorer, and beside a lesson."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication

from svmstudio.figure.paint.names import without_latex
from svmstudio.files.examples import examples, opening_scene
from svmstudio.lessons.lesson_file import load_lesson
from svmstudio.lessons.library import library
from svmstudio.scene.annotations import Note
from svmstudio.scene.edits import annotated
from tests.app.hand import click, keys, settle
from tests.app.lessons.student import calm, push

FIRST = {
    "A soft margin": {"b", "total_slack", "loo_errors"},
    "ν-SVC": {"b", "total_slack", "loo_errors"},
    "One class: novelty": {"b", "total_slack", "loo_errors"},
    "Regression": {"b", "slack_above", "slack_below", "loo_squared_error"},
    "Iris: three species": {"loo_errors"},
}


def numbers_in_view(holder):
    QApplication.processEvents()
    return {key: value.text() for key, value in holder.values.items() if value.isVisible()}


def all_points_in_view(canvas):
    return all(canvas.plot_rect.contains(x, y) for x, y in canvas.to_pixels(canvas.drawing.scene.points))


@pytest.mark.parametrize("title", FIRST)
def test_the_main_numbers_come_first_and_stay_beside_an_explorer(open_window, title):
    window = open_window(next(each for each in examples() if each.title == title).load())
    workspace, heights = window.workspace, window.workspace.readings.sizes()
    first = numbers_in_view(workspace.solution)
    assert FIRST[title] <= first.keys() and len(first) <= 7 and "kkt_residual" not in first
    window.explorers.open("gram")
    settle(window)
    assert {key: first[key] for key in FIRST[title]}.items() <= numbers_in_view(
        workspace.brief.numbers
    ).items()
    assert workspace.bars.isVisible() and all_points_in_view(window.canvas)
    assert window.canvas.width() > window.explorers.pane.width()
    window.explorers.close()
    settle(window)
    assert workspace.readings.sizes() == heights and not workspace.brief.isVisible()
    push(workspace.solution.more)
    every = {each.key for each in window.document.scene.kind.quantities()}
    assert numbers_in_view(workspace.solution).keys() == every


def test_a_lesson_unfolds_the_numbers_and_the_users_choice_is_kept(open_window):
    window, lesson = open_window(), load_lesson(library()[0].path)
    step = replace(lesson.steps[0], controls=frozenset({"solution"}), explorer=None)
    window.lessons.start(replace(lesson, steps=(step,)))
    assert "dual_objective" in numbers_in_view(window.workspace.solution)
    push(window.lessons.pane.leave_button)
    assert "dual_objective" not in numbers_in_view(window.workspace.solution)
    push(window.workspace.solution.more)
    assert "dual_objective" in numbers_in_view(open_window().workspace.solution)


def test_beside_a_lesson_and_an_explorer_the_canvas_is_the_largest_and_hides_no_point(window):
    lesson = load_lesson(library()[0].path)
    step = replace(lesson.steps[0], controls=frozenset({"solution"}), explorer=None)
    window.lessons.start(replace(lesson, steps=(step,)))
    calm(window)
    assert all_points_in_view(window.canvas)
    window.explorers.open("path")
    settle(window)
    assert all_points_in_view(window.canvas) and window.width() == 1280
    canvas, *others = window.canvas.size(), window.explorers.pane.size(), window.lessons.pane.size()
    for other in others:
        assert (
            canvas.width() > other.width()
            and canvas.width() * canvas.height() > other.width() * other.height()
        )


def test_the_edit_menu_deletes_a_selected_note(open_window):
    window = open_window(annotated(opening_scene(), notes=(Note((-2.5, 2.0), "A note"),)))
    assert not window.commands["delete"].isEnabled()
    click(window, (-2.5, 2.0))
    assert window.commands["delete"].isEnabled()
    keys(window, "Del")
    assert not window.document.scene.annotations.notes and len(window.document.scene) == len(opening_scene())
    assert not window.commands["delete"].isEnabled()


def test_the_toolbar_and_the_table_write_formulas_in_names_as_symbols(open_window):
    window = open_window(replace(opening_scene(), class_names=(r"$\omega_1$", r"$\omega_2$")))
    assert {window.commands[f"class_{key}"].iconText() for key in (1, 2)} == {"ω₁", "ω₂"}
    assert window.workspace.points.table.rows.index(0, 3).data() in ("ω₁", "ω₂")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (r"Mass $x_{12}^2$", "Mass x₁₂²"),
        ("$y=-1$", "y=−1"),
        ("$5 or $6", "$5 or $6"),
        (r"$\nope$", r"$\nope$"),
    ],
)
def test_only_sound_formulas_are_rewritten(typed, shown):
    assert without_latex(typed) == shown
