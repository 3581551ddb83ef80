"""Never frozen, never wrong: states with no boundary, stale numbers, long work and failures."""

import threading

import numpy as np
import pytest
from PySide6.QtTest import QTest

from svmstudio.app.document import results as results_module
from svmstudio.kernels import RBF, Polynomial
from svmstudio.scene import Scene
from svmstudio.scene.edits import with_model
from tests.app.hand import LEFT, click, keys, move, press, settle, wait_until
from tests.app.scenes import Gate, gap, scene_of

XOR = [(1, 1), (-1, -1)], [(1, -1), (-1, 1)]
FAR = 1e7 + np.random.default_rng(0).normal(0, 1e6, (2, 12, 2))


@pytest.mark.parametrize(
    ("scene", "words", "remedy"),
    [
        (Scene(), "No points", "Generate points"),
        (scene_of(*XOR, hard_margin=True), "No hard margin", "Use a soft margin"),
        (scene_of(*XOR), "w = 0", "Use the Gaussian kernel"),
        (scene_of(*FAR, kernel=Polynomial()), "too large", "Standardize"),
        (scene_of([(0, 100), (0.1, -200)], [(1, 300), (1.1, 0)]), "different scales", "Standardize"),
        (scene_of(*30 * np.array(XOR), kernel=RBF()), "so far apart", "Standardize"),
        (scene_of(*np.array(XOR) / 30, kernel=RBF()), "so close together", "Standardize"),
    ],
)
def test_a_problem_is_explained_in_place_and_one_click_mends_it(open_window, scene, words, remedy):
    window = open_window(scene)
    banner = window.workspace.stage.problem
    assert banner.isVisible() and words in banner.label.text()
    assert window.canvas.geometry().contains(banner.geometry())
    assert banner.buttons[0].text() == remedy
    QTest.mouseClick(banner.buttons[0], LEFT)
    settle(window)
    assert window.document.results.solution and window.focusWidget() is window.canvas
    assert not (banner.isVisible() and words in banner.label.text())
    assert not len(scene) or np.array_equal(window.document.scene.points, scene.points)


def test_with_one_class_the_old_numbers_go_and_the_other_class_is_offered(open_window):
    window = open_window(gap())
    window.document.select([0, 1])
    keys(window, "Del")
    settle(window)
    assert {value.text() for value in window.workspace.solution.values.values()} == {"—"}
    assert window.canvas.drawing.solution is None
    QTest.mouseClick(window.workspace.stage.problem.buttons[0], LEFT)
    click(window, (-2, -2))
    settle(window)
    assert window.document.results.solution and not window.workspace.stage.problem.isVisible()


@pytest.mark.parametrize(
    ("scene", "words"),
    [(gap(C=0.01), "Any b from"), (scene_of([(-1, 0), (-1, 0)], [(1, 0)]), "α is not unique")],
)
def test_an_unusual_optimum_is_remarked_on(open_window, scene, words):
    assert words in open_window(scene).workspace.solution.remarks.text()


def test_a_long_solve_dims_the_numbers_shows_progress_and_is_cancelled_by_the_next_edit(
    open_window, monkeypatch
):
    window = open_window(gap())
    margin, gate = window.workspace.solution.values["margin"], Gate(monkeypatch, Scene, "retrain")
    click(window, (0, 0))
    assert window.document.results.solution is None
    wait_until(lambda: margin.dimmed and window.status.progress.value() == 25 and window.document.pacer.idle)
    rows = window.workspace.points.table.rows
    assert window.status.progress.isVisible() and "optimal" not in window.status.summary.text()
    assert (rows.rowCount(), rows.text(0, 4)) == (5, "")
    keys(window, "Ctrl+Z")
    wait_until(gate.cancelled.is_set)
    gate.open()
    settle(window)
    assert (margin.text(), margin.dimmed, window.status.progress.isVisible()) == ("1", False, False)
    assert threading.main_thread() not in gate.threads


def test_leave_one_out_never_holds_up_the_boundary(open_window, monkeypatch):
    window = open_window(gap())
    values, gate = window.workspace.solution.values, Gate(monkeypatch, results_module, "leave_one_out")
    press(window, (1, 0))
    move(window, (2, 0))
    wait_until(
        lambda: gate.entered.is_set() and values["loo_errors"].dimmed and values["margin"].text() != "1"
    )
    assert not values["margin"].dimmed and window.document.results.loo is None
    move(window, (0.5, 0))
    wait_until(lambda: window.document.results.solution)
    assert values["loo_errors"].dimmed
    gate.open()
    settle(window)
    assert window.document.results.loo and not values["loo_errors"].dimmed


def test_the_last_good_solution_is_the_warm_start_even_across_a_problem(open_window, monkeypatch):
    window, starts, solve = open_window(gap()), [], Scene.retrain
    good = window.document.results.solution
    monkeypatch.setattr(
        Scene, "retrain", lambda scene, start, *rest: starts.append(start) or solve(scene, start, *rest)
    )
    for sequence in ("Ctrl+Del", "Ctrl+Z"):
        keys(window, sequence)
        settle(window)
    assert starts == [good, good]


@pytest.mark.parametrize(("owner", "name"), [(Scene, "retrain"), (results_module, "leave_one_out")])
def test_an_unexpected_exception_on_a_worker_is_shown(open_window, monkeypatch, owner, name):
    window = open_window(gap())
    monkeypatch.setattr(owner, name, lambda *_: 1 / 0)
    click(window, (2, 2))
    settle(window)
    stage = window.workspace.stage
    assert any(
        "ZeroDivisionError" in each.label.text()
        for each in (stage.problem, stage.message)
        if each.isVisible()
    )
    assert len(window.document.scene) == 5


def test_closing_during_a_solve_stops_the_worker(open_window, monkeypatch):
    window, gate = open_window(gap()), Gate(monkeypatch, Scene, "retrain")
    window.document.open(gap(C=3.0))
    assert gate.entered.wait(10)
    assert window.close()
    assert gate.cancelled.is_set() and not any(thread.is_alive() for thread in gate.threads)


def test_standardize_is_offered_while_the_unscaled_solve_still_runs(window, monkeypatch):
    Gate(monkeypatch, Scene, "retrain")
    window.document.open(scene_of([(0, 100), (0.1, -200)], [(1, 300), (1.1, 0)]))
    banner = window.workspace.stage.problem
    wait_until(banner.isVisible)
    assert window.document.results.pending and banner.buttons[0].text() == "Standardize"


def test_the_offer_to_standardize_goes_with_its_reason(open_window):
    window = open_window(scene_of(*30 * np.array(XOR), kernel=RBF()))
    window.document.edit("Change gamma", lambda scene: with_model(scene, kernel=RBF(0.001)))
    settle(window)
    assert not window.workspace.stage.problem.isVisible()
