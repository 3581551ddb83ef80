"""What the window shows while the hand moves, and that it ends exact."""

import threading
from itertools import count

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from svmstudio.app.document import results as results_module
from svmstudio.app.document import turns
from svmstudio.app.stage import canvas_link
from svmstudio.kernels import parse_kernel
from svmstudio.machines import Model, leave_one_out
from svmstudio.scene import Scene
from svmstudio.scene.comparing import compared
from tests.app.hand import LEFT, PLAIN, keys, move, pixel, press, release, settle, wait_until

NEVER_MS = 10**8


def scattered(classes=2):
    points = np.random.default_rng(3).uniform(-2, 2, (24, 2))
    points[0] = 0, 0
    model = Model(parse_kernel("rbf(gamma=2)"), 10.0)
    return Scene(points, np.arange(24) % classes, model, class_names=tuple("abcdefgh"[:classes]))


@pytest.fixture
def restless(monkeypatch):
    """The hand counts as moving for as long as the button is down."""
    monkeypatch.setattr(canvas_link, "STILL_MS", NEVER_MS)
    monkeypatch.setattr(results_module, "REST_MS", NEVER_MS)


def canvases(window):
    return window.workspace.stage.grid.canvases or [window.canvas]


def pictures(window):
    return [canvas.grab(canvas.plot_rect.toRect()).toImage() for canvas in canvases(window)]


def drafts(window):
    return [canvas.backdrop.request.draft for canvas in canvases(window)]


@pytest.mark.parametrize("scene", [scattered(), scattered(4), compared(scattered(), ["C=1,10"])])
def test_a_drag_ends_with_the_picture_of_the_scene_opened_afresh(open_window, monkeypatch, scene):
    monkeypatch.setattr(canvas_link, "STILL_MS", NEVER_MS)
    window = open_window(scene)
    press(window, (0, 0))
    move(window, (0.6, 0.5))
    wait_until(lambda: window.workspace.stage.settled)
    assert all(drafts(window))
    release(window, (0.6, 0.5))
    window.document.select([])
    settle(window)
    ended = pictures(window)
    assert not any(drafts(window))
    window.document.open(window.document.scene)
    settle(window)
    assert pictures(window) == ended


def test_a_hand_that_stops_gets_the_exact_picture_without_letting_go(open_window):
    window = open_window(scattered())
    press(window, (0, 0))
    move(window, (0.6, 0.5))
    assert window.canvas.draft
    wait_until(lambda: window.workspace.stage.settled and not any(drafts(window)))
    assert window.document.in_gesture and window.canvas.drawing.solution is window.document.results.solution


@pytest.mark.parametrize("start", [(0, 0), (-2.1, 2.1)], ids=["drag", "pan"])
def test_a_cancelled_gesture_leaves_no_draft(open_window, start):
    window = open_window(scattered())
    press(window, start)
    QTest.mouseMove(window.canvas.viewport(), pixel(window, start) + QPoint(30, 20))
    assert window.canvas.draft
    keys(window, "Esc")
    settle(window)
    assert not window.canvas.draft and not any(drafts(window))
    QTest.mouseRelease(window.canvas.viewport(), LEFT, PLAIN)


def keep_moving_until(window, condition):
    """Move the pressed point at every turn of the event loop, so that a solve is always pending."""
    places = iter(np.random.default_rng(0).uniform(0.3, 1, (10**5, 2)))

    def moved_enough():
        move(window, next(places))
        return condition()

    wait_until(moved_enough)


def test_the_loo_error_and_the_explorer_follow_a_hand_that_never_rests(open_window, restless):
    window = open_window(scattered())
    results, explorer = window.document.results, window.explorers.open("bounds")
    results.analysis.set_paused(False)
    wait_until(lambda: explorer.settled)
    counted, explored = {}, []
    results.changed.connect(lambda: counted.update({results.shown.diagnostics.solution: results.shown.loo}))
    explorer.computation.delivered.connect(lambda: explored.append(explorer.result))
    press(window, (0, 0))
    keep_moving_until(window, lambda: len(counted) > 3 and len(explored) > 3)
    assert None not in explored
    for solution, loo in counted.items():
        assert np.array_equal(loo.errors, leave_one_out(solution).errors)
    # The last position is caught up with as well.
    wait_until(lambda: results.loo and explorer.settled and not explorer.computation.stale)
    assert window.document.in_gesture and not results.shown.diagnostics_stale


def test_a_large_vote_is_not_redrawn_while_its_loo_error_is_counted(open_window, restless, monkeypatch):
    window, counting, may_count = open_window(scattered(8)), threading.Event(), threading.Event()
    results = window.document.results
    results.analysis.set_paused(False)
    settle(window)
    monkeypatch.setattr(turns, "LONGEST_WAIT", 60)
    monkeypatch.setattr(
        results_module,
        "leave_one_out",
        lambda *given: counting.set() or (may_count.wait(20) and leave_one_out(*given)),
    )
    press(window, (0, 0))
    keep_moving_until(window, counting.is_set)
    moves = count()
    keep_moving_until(window, lambda: next(moves) > 5)
    held = results.training
    keep_moving_until(window, lambda: next(moves) > 40)
    unchanged = results.training is held
    may_count.set()
    assert unchanged
    wait_until(lambda: results.loo)
    assert np.array_equal(results.loo.errors, leave_one_out(window.document.scene.solve()).errors)


def test_a_slow_count_does_not_stop_a_large_vote(open_window, restless, monkeypatch):
    window, counting, may_count = open_window(scattered(8)), threading.Event(), threading.Event()
    window.document.results.analysis.set_paused(False)
    settle(window)
    monkeypatch.setattr(
        results_module, "leave_one_out", lambda *_: counting.set() or (may_count.wait(120) and None)
    )
    press(window, (0, 0))
    keep_moving_until(window, counting.is_set)
    move(window, (-0.5, -0.5))
    try:
        wait_until(lambda: window.workspace.stage.settled, 30)
    finally:
        may_count.set()
    assert window.canvas.drawing.solution.points[0] == pytest.approx((-0.5, -0.5), abs=0.05)


def test_an_explorer_that_falls_behind_the_hand_is_dimmed_and_catches_up(open_window, monkeypatch):
    window = open_window(scattered())
    explorer, allowed = window.explorers.open("bounds"), threading.Event()
    wait_until(lambda: explorer.settled)
    plan = explorer.plan

    def held_plan(scene):
        job = plan(scene)
        return lambda progress: allowed.wait(20) and job(progress)

    monkeypatch.setattr(explorer, "plan", held_plan)
    press(window, (0, 0))
    keep_moving_until(window, lambda: explorer.computation.stale)
    assert not explorer.settled
    release(window, (0.6, 0.5))
    allowed.set()
    wait_until(lambda: explorer.settled)
    assert not explorer.computation.stale
