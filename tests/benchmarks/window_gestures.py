"""The things that users do, as steps to time.

Each gesture yields pairs of an act and the condition that ends it. None means the painted canvas.
"""

import tempfile
import threading
from collections import deque
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np
from PySide6.QtCore import QMimeData, QPoint, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QStyle

from svmstudio.app.stage.gestures import Gesture, Spray
from svmstudio.app.widgets.gesture_slider import HANDLE_PIXELS
from svmstudio.files.scene_file import SUFFIX, save_scene
from svmstudio.kernels import KERNELS
from svmstudio.machines import MAX_POINTS
from tests.app.hand import LEFT, PLAIN, click_header, keys, pixel, wait_until, wheel

STEPS = 20


def _trace(widget, start, path):
    QTest.mousePress(widget, LEFT, PLAIN, start)
    for place in path:
        yield partial(QTest.mouseMove, widget, place), None
    QTest.mouseRelease(widget, LEFT, PLAIN, path[-1])


def _stroke(widget, start, stride):
    yield from _trace(widget, start, [start + step * stride for step in range(1, STEPS + 1)])


def _middle(window):
    return window.canvas.plot_rect.center().toPoint()


def _panels_done(window):
    return lambda: window.document.pacer.idle


def drag(window, steps=STEPS):
    """A support vector, 3 pixels at a time along a circle."""
    canvas, solution = window.canvas, window.document.results.solution
    # A free one where there is any: every move of it moves the boundary.
    free = solution.support[~solution.outliers[solution.support]]
    # Lazily, or the search among thousands would count as a stall of the window.
    candidates = (pixel(window, window.document.scene.points[index]) for index in [*free, *solution.support])
    room = canvas.plot_rect.adjusted(45, 45, -45, -45)
    start = next(
        place
        for place in candidates
        if room.contains(place) and canvas.point_at(place.toPointF()) in solution.support
    )
    angles = 0.15 * np.arange(3, steps + 3)
    path = [start + QPoint(round(20 * np.sin(a)), round(20 - 20 * np.cos(a))) for a in angles]
    yield from _trace(canvas.viewport(), start, path)


def slide_cost(window):
    """C, or ν where the machine has no C."""
    panel = window.workspace.model
    yield from _slide(panel.cost.slider if panel.cost.isVisible() else panel.nu.slider)


def slide_gamma(window):
    if control := window.workspace.model.parameters.get("gamma"):
        yield from _slide(control.slider)


def _slide(slider):
    """To the right and back, a pixel at a time. A step ends at the first pixel that changes the value.

    A slider may have fewer values than pixels, and a move that changes nothing has no frame to time.
    """
    span = slider.width() - HANDLE_PIXELS
    x = QStyle.sliderPositionFromValue(slider.minimum(), slider.maximum(), slider.value(), span)
    start, far = QPoint(x + HANDLE_PIXELS // 2, slider.height() // 2), STEPS // 2
    path = deque(start + QPoint(far - abs(far - step), 0) for step in range(1, STEPS + 1))

    def step():
        value = slider.value()
        while slider.value() == value:
            QTest.mouseMove(slider, path.popleft())

    QTest.mousePress(slider, LEFT, PLAIN, start)
    first = slider.value()
    yield step, None
    while slider.value() > first and len(path) > 1:
        yield step, None
    QTest.mouseRelease(slider, LEFT, PLAIN, start)


def change_kernel(window):
    first = list(KERNELS).index(window.document.scene.model.kernel.name)
    for number in [number for number in (0, 1, 2) if number != first] + [first]:
        yield partial(keys, window, f"Ctrl+{number + 1}"), None


def spray(window):
    # Make room first where the scene is full.
    if len(window.document.scene) > MAX_POINTS - 200:
        window.document.select(range(200))
        yield partial(keys, window, "Del"), None
    keys(window, "S")
    # A held button goes on spraying, so a slow solve would never be the newest. Here only moves spray.
    with mock.patch.object(Spray, "hold", Gesture.hold), mock.patch.object(Spray, "begin", _begin_spray):
        yield from _stroke(window.canvas.viewport(), _middle(window) - QPoint(100, 0), QPoint(10, 0))


def _begin_spray(gesture):
    gesture._random, gesture._last = np.random.default_rng(0), gesture.pos


def erase(window):
    keys(window, "E")
    yield from _stroke(window.canvas.viewport(), _middle(window) - QPoint(100, 0), QPoint(10, 0))


def zoom(window):
    for notches in [1] * 8 + [-1] * 8:
        yield partial(wheel, window, _middle(window), notches), None


def pan(window):
    corner = window.canvas.plot_rect.topLeft().toPoint() + QPoint(3, 3)
    yield from _stroke(window.canvas.viewport(), corner, QPoint(5, 3))


def sort(window):
    table = window.workspace.points.table
    for column in range(table.model().columnCount()):
        yield partial(click_header, table, column), _panels_done(window)


def select_all(window):
    yield partial(keys, window, "Ctrl+A"), _panels_done(window)
    yield partial(keys, window, "Esc"), _panels_done(window)


def copy(window):
    QApplication.clipboard().clear()
    yield partial(keys, window, "Ctrl+C"), lambda: QApplication.clipboard().text()
    QApplication.clipboard().clear()


def undo(window):
    window.document.select(window.document.results.solution.support[:1])
    for sequence in ["F"] + ["Ctrl+Z", "Ctrl+Y"] * 4:
        yield partial(keys, window, sequence), None


def open_file(window):
    """A saved scene, dropped on the window."""
    document, link = window.document, window.workspace.stage.link
    with tempfile.TemporaryDirectory() as folder:
        path, mime, scene = Path(folder) / f"saved{SUFFIX}", QMimeData(), document.scene
        saving = threading.Thread(target=save_scene, args=(scene, path))
        saving.start()
        wait_until(lambda: not saving.is_alive())
        mime.setUrls([QUrl.fromLocalFile(path)])
        yield partial(window.file_menu.receive, mime), lambda: document.path == path and link.settled


CONTINUOUS = (drag, slide_cost, slide_gamma, spray, erase)
"""The gestures that train the machine at every step."""
GESTURES = {
    gesture.__name__: gesture
    for gesture in (*CONTINUOUS, change_kernel, zoom, pan, sort, select_all, copy, undo, open_file)
}
