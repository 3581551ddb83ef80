"""The things to do in front of a class, worked with the mouse and the keys."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from svmstudio.app.explorers.catalogue import CLASSROOM, EXPLORERS
from svmstudio.app.explorers.classroom import stepper
from svmstudio.kernels import RBF
from svmstudio.scene.edits import with_model
from tests.app.explorers.test_generalising import drag_on, explore, finish, picture
from tests.app.hand import LEFT, click, drag, keys, settle, wait_until
from tests.app.scenes import gap, scene_of


def change(window, **settings):
    window.document.edit("Change", lambda scene: with_model(scene, **settings))
    settle(window)


def words(written):
    return " ".join(written.page.toPlainText().split())


def tick(box):
    QTest.mouseClick(box, LEFT, pos=box.rect().adjusted(8, 8, 0, 0).topLeft())


def test_the_answer_is_hidden_everywhere_until_it_is_revealed(open_window):
    window = open_window(replace(gap(), notes="The boundary is x₁ = 0."))
    keys(window, "Ctrl+G")
    game = explore(window, "beat-the-machine")
    window.workspace.readings.show()
    drag(window, (3, -1), (3, -2))
    window.commands["select_support"].trigger()
    finish(window)
    assert not len(window.document.selection)
    assert window.document.scene.points[3, 1] == -1, "The first drag draws the line, even from a point."
    click(window, (-3, -2))
    finish(window)

    def margin():
        return window.workspace.solution.values["margin"].text()

    assert len(window.document.scene) == 5 and window.canvas.drawing.solution is None
    assert "hidden" in window.status.summary.text() and "KKT" not in window.status.summary.text()
    assert not window.canvas.caption() and not any(map(str.isdigit, margin()))
    assert "the machine" not in [key.text for key in game.chart._keys] and "hidden" in game.lesson.text()
    assert window.workspace.stage.hint.text() != window.document.scene.notes
    hidden = picture(window.canvas)
    window.commands["clear_pins"].trigger()
    assert picture(window.canvas) == hidden
    tick(game.reveal)
    finish(window)
    best = window.document.results.solution
    assert window.canvas.drawing.solution is best and float(margin()) == pytest.approx(best.margin, rel=1e-3)
    assert f"objective is {best.primal_objective:.4g}" in game.lesson.text()
    assert window.workspace.stage.hint.text() == window.document.scene.notes
    QTest.mouseClick(game.again, LEFT)
    finish(window)
    assert window.canvas.drawing.solution is None and game.score is None
    keys(window, "Ctrl+L")
    settle(window)
    assert window.canvas.drawing.solution is best and "KKT" in window.status.summary.text()


def test_the_line_is_drawn_moved_and_turned_and_the_scene_stays_as_it_was(open_window):
    window = open_window(gap(hard_margin=True))
    game = explore(window, "beat-the-machine")
    for path, margin in (
        ([(0.5, -2), (0.5, 2)], 0.5),
        ([(0.5, 1), (0, 1)], 1),
        ([(0, 2), (1, 2)], 0.5 * 4 / 17**0.5),
        ([(0.75, 1), (2.75, 1)], None),
    ):
        drag(window, *path)
        assert finish(window).score.margin == pytest.approx(margin, abs=0.04)
    assert game.score.errors == 1 and "does not separate" in game.lesson.text()
    before = game.score.distances
    QTest.mouseClick(game.nudges[3], LEFT)
    moved = np.abs(finish(window).score.distances - before)
    assert moved == pytest.approx(window.canvas.pixel_size[0]) and window.document.undo_label is None
    drag(window, (-2, 1), (-2, 2))
    assert window.document.scene.points[1, 1] == pytest.approx(2, abs=0.05)


def test_with_no_offset_the_line_keeps_to_the_origin(open_window):
    window = open_window(gap(offset=False))
    game = explore(window, "beat-the-machine")
    drag(window, (2, -1), (2, 1))
    assert finish(window).score.closeness == pytest.approx(1)
    drag(window, (0, 1), (1, 1))
    assert game.line.ends == pytest.approx(np.array([(-1, -1), (1, 1)]), abs=0.05)


@pytest.mark.parametrize("name", ["beat-the-machine", "hulls"])
def test_another_kernel_is_refused_with_a_way_out(open_window, name):
    window = open_window(gap(kernel=RBF()))
    explorer = explore(window, name)
    assert "linear kernel" in explorer.message.text() and window.canvas.drawing.solution
    QTest.mouseClick(explorer.use_linear, LEFT)
    assert not finish(window).message.isVisible() and not explorer.use_linear.isVisible()
    assert (window.canvas.drawing.solution is None) == (name == "beat-the-machine")


def test_the_hulls_follow_a_point_into_the_other_class(open_window):
    window = open_window(scene_of([(-1, -1), (-1, 1), (-3, 0)], [(1, 0), (3, 1)], hard_margin=True))
    hulls = explore(window, "hulls")
    assert "length 2.\nThe hard margin is half of it: 1." in hulls.lesson.text()
    drag(window, (1, 0), (-2, 0))
    assert "no hard margin exists" in finish(window).lesson.text() and len(hulls.result.hulls.overlap)
    drawn = picture(window.canvas)
    hulls.set_overlay(None)
    assert picture(window.canvas) != drawn


def test_the_written_problem_follows_the_scene_and_is_copied_as_latex(open_window):
    window = open_window(gap())
    written = explore(window, "written-out")
    assert "2w1 − w2 − b ≥ 1 − ξ2" in words(written)
    change(window, hard_margin=True)
    written.part.setFocus()
    keys(window, "End")
    assert "w = (1, 0), b = 0" in words(finish(window))
    QTest.mouseClick(written.copy_button, LEFT)
    latex = QGuiApplication.clipboard().text()
    assert r"$2w_{1} - w_{2} - b \ge  1$" in latex and latex.count(r"\subsection*") == 4


def test_the_replay_plays_to_the_end_and_labels_infeasible_steps(open_window, monkeypatch):
    monkeypatch.setattr(stepper, "STEP_MS", 1)
    window = open_window(gap(hard_margin=True))
    view = explore(window, "replay")
    assert view.lesson.text().startswith("Step 0") and "infeasible" in view.lesson.text()
    first = picture(window.canvas)
    QTest.mouseClick(view.stepper.play, LEFT)
    wait_until(lambda: not view.stepper.play.isChecked())
    last = finish(window).result
    assert last.index == len(last.run.steps) - 1 and ": feasible" in view.lesson.text()
    assert np.abs(last.boundary.points[:, 0]).max() < 0.01 and picture(window.canvas) != first
    drag_on(view.gaps, (2, view.gaps.up.high / 10))
    assert finish(window).result.index == view.stepper.dial.slider.value() == 2


def test_no_view_shows_numbers_for_a_machine_that_it_is_not_about(open_window):
    window = open_window(gap(machine="svr"))
    for name in (name for name, listing in EXPLORERS.items() if listing.group == CLASSROOM):
        explorer = explore(window, name)
        assert explorer.result is None and explorer.message.isVisible() and window.canvas.drawing.solution
