"""A step of a gesture costs one paint, and an old picture never passes for a new one."""

import threading
import weakref

from svmstudio.app.document import results
from svmstudio.app.stage import canvas_link
from svmstudio.figure.canvas import picture
from svmstudio.figure.canvas.backdrop import FieldRequest
from tests.app.hand import keys, move, press, release, settle, wait_until
from tests.app.stage.test_moving_hand import NEVER_MS, scattered
from tests.benchmarks.window_gestures import slide_cost


def test_each_step_of_a_slider_paints_only_its_own_solution(open_window, monkeypatch):
    for module in (canvas_link, results):
        monkeypatch.setattr(module, "STALE_AFTER_MS", NEVER_MS)
    window, paint, costs = open_window(scattered()), picture._compose, []

    def noting(painter, drawing, *more):
        costs.append((drawing.scene.model.C, drawing.solution.model.C))
        paint(painter, drawing, *more)

    monkeypatch.setattr(picture, "_compose", noting)
    for step, _ in slide_cost(window):
        painted = len(costs)
        step()
        wait_until(lambda painted=painted: len(costs) > painted and window.workspace.stage.settled, 10)
    assert len(set(costs)) > 5 and all(asked == solved for asked, solved in costs)


def test_a_dimmed_picture_stays_dim_until_it_is_replaced(open_window, monkeypatch):
    window, may_solve, may_draw = open_window(scattered()), threading.Event(), threading.Event()
    train, render, old = results.train_scene, FieldRequest.render, window.canvas.backdrop
    monkeypatch.setattr(results, "train_scene", lambda *given: may_solve.wait(20) and train(*given))
    monkeypatch.setattr(FieldRequest, "render", lambda *given: may_draw.wait(20) and render(*given))
    press(window, (0, 0))
    move(window, (0.6, 0.5))
    wait_until(lambda: window.canvas.stale)
    may_solve.set()
    wait_until(lambda: not window.document.results.pending)
    seen = window.canvas.backdrop, window.canvas.stale
    may_draw.set()
    assert seen == (old, True)
    release(window, (0.6, 0.5))
    settle(window)
    assert not window.canvas.stale


def test_an_image_that_is_still_held_is_not_painted_over(open_window):
    canvas = open_window(scattered()).canvas
    request, description = canvas.field_request(), canvas.drawing.description
    held = list(request.render(description).images.values())
    copies = [image.copy() for image in held]
    other = scattered(3)
    assert list(request.render(other.describe(other.solve())).images.values()) != copies
    assert held == copies


def test_an_edit_frees_the_pictures_before_it(open_window):
    window, pictures = open_window(scattered()), []
    window.document.select(window.document.results.solution.support[:1])
    for key in ("Right", "Up") * 3:
        pictures.append(weakref.ref(window.canvas.backdrop))
        keys(window, key)
        settle(window)
    assert [picture() for picture in pictures[:-1]] == [None] * 5
