"""How the window retrains: small scenes by the lecture's dual, and large ones warm."""

from dataclasses import replace

import numpy as np

from svmstudio.scene import Recipe, Scene
from svmstudio.scene.generators import generated
from tests.app.hand import move, press, release, settle, wait_until
from tests.app.scenes import scene_of


def dragged(window, index, steps):
    """Drags a point away and back, and gives the status after each step."""
    start, seen = window.document.scene.points[index].copy(), []
    press(window, start)
    for step in steps:
        move(window, start + step)
        wait_until(lambda: not window.document.results.pending and window.document.pacer.idle)
        seen.append((window.statusBar().summary.text(), window.document.results.solution))
    release(window, start + steps[-1])
    settle(window)
    return seen


def test_every_step_of_a_drag_in_the_opening_scene_is_cvxopts(window):
    seen = dragged(window, window.document.results.solution.support[0], np.linspace(0.2, 1.5, 8))
    assert len({solution for _, solution in seen}) == 8
    assert all("cvxopt on the whole dual" in status for status, _ in seen)


def test_a_small_scenes_alpha_does_not_depend_on_its_history(open_window):
    window = open_window(scene_of([(-1, -1), (-1, 0), (-1, 1)], [(1, -1), (1, 0), (1, 1), (3, 0)]))
    dragged(window, 6, [np.array([-2.5, 0.5]), np.array([-0.5, 0])])
    solution = window.document.results.solution
    assert not solution.alpha_is_unique
    assert np.array_equal(solution.alpha, replace(window.document.scene).solve().alpha)


def test_a_large_scene_is_updated_during_a_drag_and_tested_in_full_at_its_end(open_window):
    window = open_window(generated(Scene(), Recipe("moons", 1000, noise=0.4)))
    seen = dragged(window, window.document.results.solution.support[0], np.linspace(0.1, 0.2, 4))
    assert "warm start" in seen[-1][0] and not seen[-1][1].fully_tested
    assert window.document.results.solution.fully_tested
