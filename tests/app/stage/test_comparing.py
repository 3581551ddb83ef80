from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QGuiApplication, QWheelEvent
from PySide6.QtTest import QTest

from svmstudio import fit
from svmstudio.app.stage.compare_dialog import CompareDialog
from svmstudio.common.errors import NoSolution
from svmstudio.files.scene_file import decode_scene, encode_scene
from svmstudio.kernels import RBF, parse_kernel
from svmstudio.machines import Model
from svmstudio.scene import Bounds, Recipe, Scene
from svmstudio.scene.comparing import compared
from svmstudio.scene.edits import with_model
from svmstudio.scene.generators import generated
from svmstudio.scene.scene import MOST_PINS
from svmstudio.scene.style import Style
from tests.app.hand import LEFT, PLAIN, keys, wait_until

LINEAR = Model(parse_kernel("linear"), C=10.0)
BLOBS = generated(Scene(model=LINEAR), Recipe("overlapping", 30))
GAP = Scene([[-2, 1], [-1, 0], [1, 0], [2, -1]], [0, 0, 1, 1], LINEAR)


def settle(window):
    wait_until(lambda: window.settled)
    return window.workspace.stage.grid


def change(window, **settings):
    window.document.edit("Change", partial(with_model, **settings))
    settle(window)


def assert_panels_show(window, costs):
    scene, grid = window.document.scene, settle(window)
    assert len({canvas.drawing.frame for canvas in grid.canvases}) == 1
    for canvas, heading, cost in zip(grid.canvases, grid.headings, costs, strict=True):
        fresh = fit(scene.points, scene.labels, kernel="linear", C=cost)
        assert canvas.backdrop.description.subject.w == pytest.approx(fresh.w)
        assert np.array_equal(canvas.drawing.scene.points, scene.points)
        assert heading.setting == f"C = {cost}" and heading.numbers.startswith(f"{fresh.n_support} SVs")


def test_the_dialog_splits_the_canvas_and_a_drag_in_any_panel_retrains_all(open_window):
    window = open_window(BLOBS)
    keys(window, "Ctrl+K")
    dialog = window.findChild(CompareDialog)
    dialog.first.values.selectAll()
    QTest.keyClicks(dialog.first.values, "0.01")
    assert "at least two" in dialog.message.text() and not dialog.compare.isEnabled()
    QTest.keyClicks(dialog.first.values, ", 0.1, 1, 10")
    QTest.keyClick(dialog.first.values, Qt.Key.Key_Return)
    assert_panels_show(window, [0.01, 0.1, 1, 10])

    other = settle(window).others[1]
    start, end = (QPointF(*each).toPoint() for each in other.to_pixels([BLOBS.points[0], (1.5, 1.0)]))
    QTest.mousePress(other.viewport(), LEFT, PLAIN, start)
    QTest.mouseMove(other.viewport(), end)
    QTest.mouseRelease(other.viewport(), LEFT, PLAIN, end)
    assert np.isclose(window.document.scene.points, (1.5, 1.0), atol=0.05).all(axis=1).any()
    view, surface = window.canvas.bounds, settle(window).others[2].viewport()
    turn = QPoint(), QPoint(0, 120), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
    QGuiApplication.sendEvent(surface, QWheelEvent(QPointF(150, 90), QPointF(), *turn))
    assert window.canvas.bounds.top < view.top and window.canvas.bounds.bottom > view.bottom
    assert_panels_show(window, [0.01, 0.1, 1, 10])
    assert window.document.results.solution.model.C == 0.1

    window.model_edits.scale_price(2)
    assert_panels_show(window, [0.01, 0.2, 1, 10])
    for _ in range(3):
        window.document.undo()
    assert_panels_show(window, [0.01, 0.1, 1, 10])
    window.document.undo()
    grid = settle(window)
    assert not grid.canvases and window.canvas.geometry() == grid.rect()


def test_a_panel_with_no_solution_leaves_the_others_and_none_shows_a_hidden_answer(open_window):
    window = open_window(compared(BLOBS, ["C=1,10,inf"]))
    grid = settle(window)
    assert [bool(canvas.backdrop) for canvas in grid.canvases] == [True, True, False]
    assert "not separable" in grid.reason(grid.canvases[2]) and not grid.reason(window.canvas)
    QTest.mouseClick(grid, LEFT, PLAIN, grid.cells[0].heading.center())
    assert window.document.scene.model.C == 1
    window.document.results.hide_answer(True)
    settle(window)
    assert not any(canvas.drawing.description for canvas in (window.canvas, *grid.others))
    assert not any(heading.numbers for heading in grid.headings)
    window.document.results.hide_answer(False)
    assert [bool(canvas.backdrop) for canvas in settle(window).canvases] == [True, True, False]


def test_pins_are_saved_undone_listed_in_the_legend_and_hidden_with_the_answer(open_window):
    window = open_window(GAP)
    pins, labels = window.workspace.stage.pins, ["Linear, C = 10", "Gaussian, γ = 1, C = 1"]

    def listed():
        settle(window)
        return [key.text for key in window.canvas.keys if "C =" in key.text]

    keys(window, "Ctrl+G")
    keys(window, "Ctrl+G")
    assert "already" in window.document.notice.text and window.document.modified
    change(window, kernel=RBF(), C=1.0)
    keys(window, "Ctrl+G")
    assert listed() == labels
    plain = window.canvas.grab().toImage()
    window.commands["pinned_margins"].trigger()
    assert listed() == labels and window.canvas.grab().toImage() != plain
    keys(window, "Ctrl+Shift+G")
    assert not listed()
    window.document.undo()
    saved = encode_scene(replace(window.document.scene, points=GAP.points + 5))
    window.document.open(GAP)
    window.document.open(decode_scene(saved))
    window.canvas.zoom(0.25)
    assert listed() == labels
    first = pins.shown[0]
    for curves, across in zip((first.boundary, *first.margins), (0, -1, 1), strict=True):
        assert curves.points[:, 0] == pytest.approx(across, abs=1e-9)
        assert curves.points[:, 1].max() >= window.canvas.bounds.top
    window.document.results.hide_answer(True)
    assert not listed() and not pins.shown


def test_every_machine_can_be_pinned_up_to_the_limit(open_window):
    window = open_window(replace(GAP, model=Model(), classes=[0, 1, 2, 2], class_names=("a", "b", "c")))
    for count, machine in enumerate(("c", "one-class", "svr", "c", "svr", "c", "svr"), 1):
        change(window, machine=machine, C=float(count))
        keys(window, "Ctrl+G")
    settle(window)
    shown = window.workspace.stage.pins.shown
    assert len(shown) == MOST_PINS and all(each.boundary.joined.any() for each in shown)
    assert f"Up to {MOST_PINS}" in window.document.notice.text


def test_the_clipboard_gets_all_the_panels(open_window):
    window = open_window(compared(BLOBS, ["C=0.1,1,10,100"]))
    grid, view = settle(window), window.canvas.bounds
    keys(window, "Ctrl+Shift+C")
    wait_until(lambda: window.document.notice)
    assert QGuiApplication.clipboard().image().size() == 2 * grid.size()
    assert window.canvas.bounds == view


@pytest.mark.parametrize("requests", [[], ["C=1,2,3,4"]])
def test_plots_at_exact_limits_stay_whole_when_the_window_narrows(open_window, requests):
    scene = replace(BLOBS, style=Style(limits=((-1, 1), (-3, 3))))
    window = open_window(compared(scene, requests) if requests else scene)
    for width in (1800, 1100):
        window.resize(width, 720)
        grid = settle(window)
        for canvas in grid.canvases or [window.canvas]:
            assert canvas.rect().contains(canvas.plot_rect.toRect())
            assert canvas.bounds == Bounds(-1, 1, -3, 3)


def test_presenter_mode_gives_the_panels_the_room_of_the_key_numbers(open_window):
    window = open_window(compared(BLOBS, ["C=0.1,1,10"]))
    keys(window, "F5")
    keys(window, "K")
    assert_panels_show(window, [0.1, 1, 10])
    assert window.document.scene.model.C == 0.1 and window.presenter.numbers.isHidden()
    keys(window, "Ctrl+Shift+K")
    assert not settle(window).canvases and window.presenter.numbers.isVisible()


def test_the_panels_match_fresh_fits_after_any_mixture_of_commands(open_window):
    window, random = open_window(BLOBS), np.random.default_rng(3)
    document = window.document
    requests = [["C=0.1,1,inf"], ["kernel=linear,rbf", "C=1,5"], ["gamma=1,2,3,4,5"], ["nu=0.2,0.99"]]
    shortcuts = [
        "K",
        "K",
        "]",
        "Ctrl+1",
        "Ctrl+3",
        "Ctrl+Z",
        "Ctrl+G",
        "Ctrl+-",
        "V",
        "Alt+1",
        "Alt+3",
        "Alt+5",
    ]
    three = replace(BLOBS, classes=np.arange(30) % 3, class_names=("a", "b", "c"), recipe=None)
    window.commands["layer_loo"].trigger()
    checked = 0
    for step in range(70):
        if step == 35:
            document.open(three)
        if step % 10 == 0 or not document.scene.panel_models:
            document.edit("Compare", partial(compared, requests=requests[random.integers(len(requests))]))
        keys(window, random.choice(shortcuts))
        if step % 2 == 0:
            for index, canvas in enumerate(settle(window).canvases):
                panel, shown = document.scene.panel(index), canvas.drawing
                assert shown.frame == window.canvas.drawing.frame
                try:
                    expected = panel.describe(panel.solve())
                except NoSolution:
                    assert shown.description is None and window.workspace.stage.grid.reason(canvas)
                else:
                    assert canvas.backdrop.description.alpha == pytest.approx(expected.alpha, abs=1e-6)
                    assert shown.description.pair == expected.pair
                    checked += 1
    assert checked > 30
