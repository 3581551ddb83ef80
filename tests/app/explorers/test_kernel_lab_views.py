"""The kernel lab's views, worked with the mouse and the keyboard."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest

from svmstudio.app.explorers.catalogue import EXPLORERS, KERNEL_LAB
from svmstudio.figure.export.figure import Figure, screen_options
from svmstudio.figure.paint.theme import LIGHT
from svmstudio.kernels import parse_kernel
from svmstudio.machines import Model
from svmstudio.scene import Recipe, Scene
from svmstudio.scene.edits import standardized
from svmstudio.scene.generators import generated
from tests.app.hand import LEFT, PLAIN, click, drag, wait_until
from tests.app.scenes import gap, scene_of

PURPLE = LIGHT.accents[1].encode()
VIEWS = [name for name, listing in EXPLORERS.items() if listing.group == KERNEL_LAB]


def moons(size=30, kernel="rbf", **model):
    return generated(Scene(model=Model(parse_kernel(kernel), 10.0, **model)), Recipe("moons", size))


def ready(window, view):
    wait_until(lambda: view.settled and window.settled)
    return view


def opened(window, name):
    return ready(window, window.explorers.open(name))


def press_keys(window, view, widget, *names):
    for name in names:
        QTest.keyClick(widget, Qt.Key[f"Key_{name}"])
    return ready(window, view).result


def each_mode(window):
    for name in VIEWS:
        view = opened(window, name)
        choice = getattr(view, "map", None) or getattr(view, "mode", None)
        for index in range(choice.count() if choice else 1):
            if choice:
                choice.setCurrentIndex(index)
            yield name, ready(window, view)


def test_every_plot_exports_and_the_canvas_with_what_is_drawn_on_it(open_window):
    window = open_window(standardized(moons(kernel="rbf + linear", loss="squared-hinge", offset=False), True))

    def svg(plot):
        return Figure(plot, replace(screen_options(plot), width=640, height=480)).encode("svg")

    for name, view in each_mode(window):
        assert view.lesson.text() and view.summary.text() and not view.message.text()
        shown = [plot for plot in view.plots if plot.isVisible()]
        assert shown and all(svg(plot).count(b"<path") > 5 for plot in shown)
        untouched = name in ("feature-space", "inner-product") or (
            name == "gram" and not view.map.currentData()
        )
        assert (PURPLE in svg(window.canvas)) != untouched


@pytest.mark.parametrize(
    "scene, words",
    [
        (scene_of([(1, 1), (-1, -1)], [(1, -1), (-1, 1)]), "w = 0"),
        (scene_of([], [(1, -1), (-1, 2)]), "one class"),
        (moons(kernel="sigmoid(gamma=2)"), "negative eigenvalue"),
    ],
)
def test_without_a_boundary_the_views_of_f_say_why_and_those_of_the_kernel_work(open_window, scene, words):
    window = open_window(scene)
    for name in ("terms", "representer", "feature-space"):
        assert words in opened(window, name).message.text()
    for name in ("gram", "one-point"):
        assert opened(window, name).summary.text() and not window.explorers.pane.explorer.message.text()
    window.document.open(Scene())
    assert "Add some points" in opened(window, "mercer").message.text()


def test_a_gram_cell_gives_both_sides_of_cauchy_schwarz_and_selects_its_points(open_window):
    window = open_window(gap())
    view = opened(window, "gram")
    assert view.result[0].rows.tolist() == [1, 0, 2, 3] and "4 × 4, of rank 2" in view.summary.text()
    plain, cell = window.canvas.grab().toImage(), view.heat.to_pixels(3.5, 3.5).toPoint()
    QTest.mouseMove(view.heat.viewport(), cell)
    assert view.summary.text() == (
        "Points 2 and 4: K(x, z) = −7, kernel distance 5.385\n"
        "Cauchy–Schwarz: K(x, z)² = 49 ≤ 50 = K(x, x)K(z, z)"
    )
    assert window.canvas.grab().toImage() != plain
    QTest.mouseClick(view.heat.viewport(), LEFT, PLAIN, cell)
    assert window.document.selection.tolist() == [1, 3]
    squared = press_keys(window, view, view.map, "Down")[0]
    points = gap().points[squared.rows]
    assert_allclose(squared.matrix, np.linalg.matrix_power(points @ points.T, 2), atol=1e-9)


def test_one_points_view_follows_the_selection_and_edits(open_window):
    window = open_window(gap())
    view = opened(window, "one-point")
    click(window, (3, -1))
    assert_allclose(ready(window, view).result.values, [-3, -7, 3, 10])
    drag(window, (3, -1), (3, 0), (3, 1))
    points = window.document.scene.points
    distances = press_keys(window, view, view.mode, "Down").values
    assert points[3, 1] > 0.9
    assert_allclose(distances, np.linalg.norm(points - points[3], axis=1), atol=1e-7)


def test_the_slider_builds_f_from_b(open_window):
    window = open_window(moons())
    view = opened(window, "terms")
    none = press_keys(window, view, view.count.slider, "Home")
    assert_allclose(none.partial, none.solution.b)
    every = press_keys(window, view, view.count.slider, "End")
    assert_allclose(every.partial, every.solution.decision_function(every.line.points), atol=1e-9)


def test_drawing_and_dragging_the_line_leave_the_scene_alone(open_window):
    window = open_window(moons())
    view, points, canvas = opened(window, "terms"), window.document.scene.points, window.canvas
    bounds = canvas.bounds
    QTest.mouseClick(view.draw_button, LEFT)
    drag(window, (-2, 2), (0, 0), (2, -2))
    drag(window, (-2, 2), (-1, 2), (0, 2))
    line = ready(window, view).result.line
    assert_allclose([line.a, line.b], [(0, 2), (2, -2)], atol=canvas.pixel_size.max())
    assert window.document.scene.points is points and canvas.bounds == bounds
    window.explorers.close()
    click(window, (0, 2))
    assert len(window.document.scene) == len(points) + 1


def test_the_orthogonal_part_moves_f_only_between_the_points(open_window):
    window = open_window(moons())
    view = opened(window, "representer")
    longest = press_keys(window, view, view.length.slider, "End")
    assert longest.squared_norm == pytest.approx(5 * longest.solution.w_norm**2)
    assert longest.largest_change < 1e-8 and np.abs(longest.h_on_line).max() > 0.1
    window.document.open(gap())
    assert "span all of feature space" in ready(window, view).message.text()


def test_mercers_boundary_ends_at_the_true_one(open_window):
    window = open_window(moons(kernel="poly"))
    view = opened(window, "mercer")
    QTest.mouseClick(
        view.decay.viewport(), LEFT, PLAIN, view.decay.to_pixels(4, view.decay.up.low * 9).toPoint()
    )
    assert ready(window, view).result.count == 4
    press_keys(window, view, view.mode, "Down")
    last = press_keys(window, view, view.count.slider, "End")
    field = last.comparison.surface.field
    assert last.count == 10 and "100.0% of ‖w‖²" in view.summary.text()
    assert_allclose(field.values, view.solution.decision_on_grid(field.xs, field.ys), atol=1e-6)


def test_feature_space_turns_selects_and_lifts(open_window):
    window = open_window(moons())
    view = opened(window, "feature-space")
    surface, before, start = view.stage.viewport(), view.pixels(), QPoint(200, 200)
    QTest.mousePress(surface, LEFT, PLAIN, start)
    QTest.mouseMove(surface, start + QPoint(60, -20))
    QTest.mouseRelease(surface, LEFT, PLAIN, start + QPoint(60, -20))
    # Seen edge-on, the height on screen is f.
    pixels = ready(window, view).pixels()
    assert view.camera.tilt == 0 and np.abs(pixels[:, 0] - before[:, 0]).max() > 20
    assert np.corrcoef(pixels[:, 1], view.solution.decision)[0, 1] == pytest.approx(-1)
    press_keys(window, view, view.stage, "Down")
    assert view.camera.tilt == 5
    for _ in range(view.mode.count()):
        QTest.mouseClick(surface, LEFT, PLAIN, QPointF(*view.pixels()[7]).toPoint())
        assert window.document.selection.tolist() == [7]
        window.document.select([])
        press_keys(window, view, view.mode, "Down")
    view.animation.setDuration(150)
    QTest.mouseClick(view.play_button, LEFT)
    assert view.amount == 0
    assert np.corrcoef(view.pixels()[:, 0], view.solution.points[:, 0])[0, 1] == pytest.approx(1)
    wait_until(lambda: not view.playing)
    assert view.amount == 1


def test_a_large_scene_is_sampled_in_so_many_words(open_window):
    window = open_window(moons(2100))
    texts = {name: opened(window, name).summary.text().lower() for name in VIEWS}
    assert all("sample of" in texts[name] for name in ("gram", "one-point", "mercer", "feature-space"))
    assert "any of the 2,100 points" in texts["representer"]
