"""The explorers' area and its views on generalisation, worked with the mouse and the keys."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from svmstudio.analysis.generalisation import cross_validation
from svmstudio.app.explorers.catalogue import EXPLORERS, GENERALISE
from svmstudio.app.explorers.generalisation import path, samples
from svmstudio.figure.export.figure import Figure, screen_options
from svmstudio.files.examples import examples
from svmstudio.kernels import parse_kernel
from svmstudio.machines import Model
from svmstudio.scene import Recipe, Scene
from svmstudio.scene.edits import flip_points
from svmstudio.scene.generators import generated
from tests.app.hand import LEFT, PLAIN, click, keys, type_into, wait_until

NAMES = [name for name, listing in EXPLORERS.items() if listing.group == GENERALISE]


@pytest.fixture(autouse=True)
def short_runs(monkeypatch):
    monkeypatch.setattr(path, "STEPS", 10)
    monkeypatch.setattr(cross_validation, "STEPS", 7)
    monkeypatch.setattr(samples, "COUNTS", (2, 4))


def blobs(kernel="linear"):
    return generated(Scene(model=Model(parse_kernel(kernel))), Recipe("overlapping", 21, 0.5))


def finish(window):
    explorer = window.explorers.pane.explorer
    wait_until(lambda: window.settled and explorer.settled)
    return explorer


def explore(window, name):
    window.explorers.open(name)
    return finish(window)


def drag_on(chart, *places):
    pixels = [chart.to_pixels(*place).toPoint() for place in places]
    QTest.mousePress(chart.viewport(), LEFT, PLAIN, pixels[0])
    for pixel in pixels[1:]:
        QTest.mouseMove(chart.viewport(), pixel)
    QTest.mouseRelease(chart.viewport(), LEFT, PLAIN, pixels[-1])


def picture(plot):
    return Figure(plot, screen_options(plot)).image()


def test_the_area_is_closed_until_asked_for_and_leaves_no_trace(open_window):
    window = open_window(blobs())
    widths = window.canvas.width(), window.workspace.readings.width()
    assert window.explorers.pane is None
    keys(window, "Ctrl+L")
    finish(window)
    assert window.commands["explore"].isChecked() and not window.workspace.readings.isVisible()
    assert window.canvas.width() > window.explorers.pane.width() > 450
    explore(window, "test-data")
    drawn = picture(window.canvas)
    window.explorers.pane.explorer.set_overlay(None)
    assert picture(window.canvas) != drawn
    explore(window, "many-samples")
    QTest.mouseClick(window.explorers.pane.close_button, LEFT)
    wait_until(lambda: (window.canvas.width(), window.workspace.readings.width()) == widths)
    assert not window.canvas._picture.overlays and not window.commands["explore"].isChecked()


@pytest.mark.parametrize("name", NAMES)
def test_each_view_fits_exports_and_survives_an_empty_scene(open_window, name):
    window = open_window(blobs())
    explorer = explore(window, name)
    assert not explorer.message.text() and window.size().toTuple() == (1280, 720)
    for plot in explorer.plots:
        assert Figure(plot, screen_options(plot)).encode("svg").count(b"<path") > 1
    window.document.visit("New", Scene())
    assert finish(window).message.isVisible() and "unexpected" not in explorer.message.text()
    window.document.undo()
    assert not finish(window).message.isVisible()


def test_a_result_is_dimmed_until_its_successor_comes_and_nothing_runs_while_closed(open_window):
    window, gate, planned = open_window(blobs()), threading.Event(), []
    explorer = explore(window, "bounds")
    old = explorer.result
    explorer.plan = lambda scene: planned.append(scene) or (lambda progress: gate.wait(20) and old)
    window.document.edit("Flip", lambda scene: flip_points(scene, 0))
    wait_until(lambda: explorer.computation.stale and planned)
    explorer.chart.actions()[1].trigger()
    assert "still computing" in window.document.notice.text
    gate.set()
    assert not finish(window).computation.stale
    window.explorers.close()
    window.document.undo()
    wait_until(lambda: window.settled)
    assert len(planned) == 1


def test_stepping_through_the_loo_errors_and_leaving_out_an_idle_point(open_window):
    window = open_window(blobs("rbf"))
    explorer, results, visited = explore(window, "leave-one-out"), window.document.results, []
    for _ in range(results.loo.count + 1):
        QTest.mouseClick(explorer.next, LEFT)
        assert "it is missed" in finish(window).summary.text()
        visited += window.document.selection.tolist()
    assert visited == [*np.flatnonzero(results.loo.errors), visited[0]]
    assert ((explorer.result.margins <= 0) == results.loo.errors).all()
    click(window, window.document.scene.points[results.solution.functional_margins.argmax()])
    assert "α = 0, so without it w does not move" in finish(window).summary.text()
    assert explorer.all_ghosts.isChecked()
    assert set(finish(window).result.ghosts) >= set(results.solution.support)


def test_the_paths_cursor_sets_the_model_in_one_undo_step_without_a_new_path(open_window):
    window = open_window(blobs("rbf"))
    explorer, document = explore(window, "path"), window.document
    traced = explorer.result
    drag_on(explorer.margin, (0.1, 1), (10, 1), (100, 1))
    assert pytest.approx(100, 0.1) == document.scene.model.C and finish(window).result is traced
    document.undo()
    assert (document.scene.model.C, document.undo_label) == (1, None)
    QTest.keyClick(explorer.swept, Qt.Key.Key_Down)
    QTest.keyClick(explorer.upper, Qt.Key.Key_End)
    assert finish(window).weights.isVisible() and not explorer.margin.isVisible()
    drag_on(explorer.weights, (10, 0.5))
    assert document.scene.model.kernel.gamma == pytest.approx(10, 0.1)


def test_a_cell_or_the_best_of_the_map_becomes_the_model(open_window):
    window = open_window(blobs("rbf"))
    explorer, document = explore(window, "cross-validation"), window.document
    grid = explorer.result
    drag_on(explorer.chart, (3, 5))
    assert (document.scene.model.C, document.scene.model.kernel.gamma) == (grid.costs[3], grid.values[5])
    QTest.mouseClick(finish(window).use_best, LEFT)
    assert document.scene.model == grid.model_at(*grid.best) and finish(window).result is grid
    document.edit("Flip", lambda scene: flip_points(scene, np.flatnonzero(scene.classes)[3:]))
    assert "too few for 5 folds" in finish(window).message.text() and not explorer.use_best.isEnabled()


def test_test_data_from_a_held_out_share_and_from_a_file(open_window, tmp_path):
    window = open_window(replace(blobs(), recipe=None))
    explorer, document = explore(window, "test-data"), window.document
    assert "Choose test data" in explorer.message.text()
    explorer.sources.actions()[2].trigger()
    assert (len(finish(window).result.scores.test), len(document.results.solution.points)) == (6, 15)
    (tmp_path / "far.csv").write_text("9,9,1\n-9,-9,0\n8,8,0\n7,9,1\n")
    explorer.open_file(tmp_path / "far.csv")
    wait_until(lambda: document.scene.test.source == "far.csv")
    assert "Test error 25.0%" in finish(window).summary.text() and len(document.scene) == 21
    assert "Bayes" not in explorer.summary.text() and document.modified


def test_a_small_scenes_bound_is_called_vacuous_and_follows_rho_and_delta(open_window):
    explorer = explore(open_window(blobs()), "bounds")
    before, rho = explorer.value, explorer.rho
    assert "Vacuous" in explorer.working.lines[-1][0] and "Illustrative" in explorer.summary.text()
    type_into(explorer.confidence.field, "0.001")
    assert explorer.value > before
    drag_on(explorer.chart, (rho / 2, 1))
    assert explorer.rho == pytest.approx(rho / 2, 0.05)


def test_the_large_example_has_a_bound_that_is_not_vacuous(open_window):
    scene = next(example for example in examples() if "bound" in example.title).load()
    explorer = explore(open_window(scene), "bounds")
    assert explorer.result.test_error < explorer.value == pytest.approx(0.384, abs=5e-4)
    assert "Vacuous" not in explorer.working.lines[-1][0] and "Illustrative" not in explorer.summary.text()


def test_leaving_an_explorer_gives_the_keys_to_the_canvas(open_window):
    window = open_window(blobs())
    for leave in (lambda: window.explorers.open("path"), window.commands["explore"].trigger):
        explore(window, "leave-one-out").findChild(QPushButton).setFocus()
        leave()
        assert window.focusWidget() is window.canvas


@pytest.mark.parametrize("name", ["leave-one-out", "path", "cross-validation", "bounds", "many-samples"])
def test_a_job_never_changes_what_it_has_yielded(open_window, name):
    window = open_window(blobs("rbf"))
    explorer = explore(window, name)
    explorer.computation.kept((), dict)  # Forget the finished work, so that the job starts again.

    def contents(result):
        fields = result._asdict() if isinstance(result, tuple) else vars(result)
        return {key: repr(value) for key, value in fields.items()}

    with np.printoptions(threshold=10**6):
        yielded = [(each, contents(each)) for each in explorer.plan(window.document.scene)(lambda _: None)]
        assert yielded and all(contents(each) == then for each, then in yielded)


def test_the_path_names_no_least_error_before_it_has_them_all(open_window):
    traced = explore(open_window(blobs()), "path").result
    assert "least LOO" in path._summary(traced, 1)
    traced.loo_done = np.arange(len(traced.values)) < 1
    assert "least LOO" not in path._summary(traced, 1)


def test_the_confusion_matrix_tells_long_class_names_apart(open_window):
    names = ("Iris-versicolor", "Iris-virginica")
    axis = explore(open_window(replace(blobs(), class_names=names)), "test-data").confusion.getAxis("left")
    assert set(axis.tickStrings([], 1, 1)) == set(names)
