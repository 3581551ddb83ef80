from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF

from svmstudio import scene as scenes
from svmstudio.analysis.field.sampling import sample_function
from svmstudio.figure.canvas.layers import DEFAULT_LAYERS, LAYERS
from svmstudio.figure.canvas.pointer import readout
from svmstudio.figure.paint.strokes import Line, stroke
from svmstudio.figure.paint.theme import GREYSCALE
from svmstudio.kernels import parse_kernel
from svmstudio.machines import LeaveOneOut, Model
from svmstudio.scene import Scene
from svmstudio.scene.edits import add_points, delete_points, move_points, standardized, with_test

EVERY_LAYER = [layer.name for layer in LAYERS]


def at(canvas, x, y):
    return QPointF(*canvas.to_pixels([(x, y)])[0])


def patch(image, canvas, x, y, radius=0):
    column, row = (int(value) for value in at(canvas, x, y).toTuple())
    return image[row - radius : row + radius + 1, column - radius : column + radius + 1, :3]


def test_regions_boundary_and_markers_are_where_the_mathematics_puts_them(show, scene, pixels):
    canvas = show(scene)
    image = pixels(canvas)
    (red, _, blue), (band_red, *_) = patch(image, canvas, 2, 1.5)[0, 0], patch(image, canvas, 0.5, 1.5)[0, 0]
    assert blue > red and red < band_red < 255
    red, _, blue = patch(image, canvas, -2, 1.5)[0, 0]
    assert red > blue
    assert patch(image, canvas, 0, 1.5).max() < 80
    assert patch(image, canvas, 2.5, -0.5)[0, 0].tolist() == [0x00, 0x72, 0xB2]
    assert patch(image, canvas, -2.5, 0.5)[0, 0].tolist() == [0xD5, 0x5E, 0x00]


@pytest.mark.parametrize("name", [name for name in EVERY_LAYER if name != "bayes"])  # It needs a recipe.
def test_each_layer_changes_the_picture(show, scene, pixels, name):
    scene = with_test(scene, scenes.TestSet([(2, 0.5)], [1], "a file"))
    plain, layered = show(scene, []), show(scene, [name])
    for canvas in (plain, layered):
        canvas.show_loo(LeaveOneOut(np.arange(len(scene)) == 6))
    assert (pixels(plain) != pixels(layered)).any()


def test_rings_stay_with_their_points_while_the_solution_is_behind(show, scene, pixels):
    canvas = show(scene, ["outliers"])
    before = pixels(canvas)
    canvas.show_scene(add_points(delete_points(scene, [0, 1]), [(2, 1.5)], 1))
    after = pixels(canvas)
    assert (patch(after, canvas, 0.5, 0, 14) == patch(before, canvas, 0.5, 0, 14)).all()
    assert (patch(after, canvas, 2, 1.5, 14) != 255).any(axis=2).sum() < 130


def test_editing_never_moves_the_view(show, scene, qtbot):
    canvas = show(scene)
    with qtbot.assertNotEmitted(canvas.view_changed), qtbot.assertNotEmitted(canvas.field_outdated):
        canvas.show_scene(move_points(scene, [0], [(500, 500)]))
        canvas.show_solution(None)
        canvas.show_scene(Scene())


@pytest.mark.parametrize(("stretch", "equal"), [(1, True), (12, True), (40, False), (0.01, False)])
def test_axes_share_a_scale_unless_the_ranges_differ_tenfold(show, scene, stretch, equal):
    canvas = show(replace(scene, points=scene.points * (1, stretch)), solve=False)
    assert bool(np.isclose(*canvas.pixel_size)) == equal
    assert len(canvas.points_in(canvas.plot_rect)) == len(scene)


def test_standardized_axes_share_a_scale_in_the_models_space(show, scene):
    scene = standardized(replace(scene, points=scene.points * (1, 1000)), True)
    across, up = show(scene).pixel_size / scene.model.scaling.deviation
    assert across == pytest.approx(up)


def test_pan_and_zoom_follow_the_mouse(show, scene, qtbot):
    canvas = show(scene)
    start = at(canvas, 1, 1)
    with qtbot.waitSignals([canvas.view_changed, canvas.field_outdated]):
        canvas.pan(30, -20)
    canvas.zoom(3, start + QPointF(30, -20))
    assert canvas.to_data(start + QPointF(30, -20)) == pytest.approx([1, 1])


def test_hit_testing(show, scene):
    canvas = show(scene)
    assert canvas.point_at(at(canvas, 1, 1) + QPointF(4, -4)) == 3
    assert canvas.point_at(at(canvas, 1, 0.5)) is None
    assert canvas.points_in(QRectF(at(canvas, 3, -2), at(canvas, 0, 0.5))).tolist() == [4, 5, 6]
    assert canvas.points_near(at(canvas, -1, 0), 1.1 / canvas.pixel_size[0]).tolist() == [0, 1]


def test_hovering_reads_out_f(show, scene, pixels):
    canvas = show(scene)
    before = pixels(canvas)
    canvas.show_readout(at(canvas, -1.75, 1))
    assert (pixels(canvas) != before).any()
    assert readout(canvas.drawing, at(canvas, -1.75, 1) - canvas.plot_rect.topLeft()).endswith(
        "f(x) = −1.750"
    )


def test_a_stale_boundary_is_dimmed(show, scene, pixels):
    canvas = show(scene)
    canvas.set_stale(True)
    assert patch(pixels(canvas), canvas, 0, 1.5).min() > 150


def test_a_theme_switches_at_run_time_with_a_backdrop_from_a_worker(show, scene, pixels, qtbot):
    canvas = show(scene, EVERY_LAYER)
    with qtbot.waitSignal(canvas.field_outdated):
        canvas.set_theme(GREYSCALE)
    solution = canvas.drawing.description
    with ThreadPoolExecutor(1) as worker:
        canvas.show_solution(solution, worker.submit(canvas.field_request().render, solution).result())
    assert (np.ptp(pixels(canvas)[..., :3], axis=2) > 2).mean() < 0.01  # Text has coloured fringes.


def test_an_overlay_draws_another_functions_contour(show, scene, pixels):
    def circle(painter, drawing):
        field = sample_function(
            lambda xs, ys: np.hypot(xs, ys[:, None]), drawing.frame.bounds, drawing.frame.size
        )
        stroke(painter, drawing, field.curves(2), Line("#00ff00", 4))

    canvas = show(scene)
    canvas.set_overlay("circle", circle)
    assert patch(pixels(canvas), canvas, 2, 0)[0, 0].tolist() == [0, 255, 0]
    canvas.set_overlay("circle", None)
    assert patch(pixels(canvas), canvas, 2, 0)[0, 0].tolist() != [0, 255, 0]


@pytest.mark.parametrize("kernel", ["linear", "poly(degree=6)", "rbf", "exp", "laplacian"])
def test_zooming_to_either_extreme_keeps_a_usable_view(show, scene, kernel):
    scene = replace(scene, model=Model(parse_kernel(kernel)))
    canvas = show(scene, DEFAULT_LAYERS | {"grid", "w", "slack"})
    canvas.resize(300, 260)
    canvas.show_readout(QPointF(150, 120))
    solution = canvas.drawing.description
    for factor in (1e6, 1e200, 1e-200, 1e-200):
        canvas.zoom(factor, QPointF(150, 120))
        canvas.show_solution(solution, canvas.field_request().render(solution))
        canvas.grab()
        assert (canvas.to_data(QPointF(150, 120)) != canvas.to_data(QPointF(151, 121))).all()


@pytest.mark.parametrize("size", [1e-200, 1e200])
def test_points_of_any_size_can_be_shown(show, scene, size):
    canvas = show(replace(scene, points=scene.points * size), solve=False)
    canvas.grab()
    assert canvas.point_at(at(canvas, 0.5 * size, 0)) == 6
