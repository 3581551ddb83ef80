"""The things that users do, as steps to time.

Each gesture yields pairs of an act and the condition that ends it. None means the painted canvas.
"""

import tempfile
import threading
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QPoint, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QStyle

from svmstudio.app.widgets.gesture_slider import HANDLE_PIXELS
from svmstudio.files.scene_file import SUFFIX, save_scene
from svmstudio.kernels import KERNELS
from svmstudio.machines import MAX_POINTS
from tests.app.hand import LEFT, PLAIN, click_header, keys, pixel, wait_until, wheel


def _stroke(widget, start, stride, steps):
    QTest.mousePress(widget, LEFT, PLAIN, start)
    for step in range(1, steps + 1):
        yield partial(QTest.mouseMove, widget, start + step * stride), None
    QTest.mouseRelease(widget, LEFT, PLAIN, start + steps * stride)


def _middle(window):
    return window.canvas.plot_rect.center().toPoint()


def _panels_done(window):
    return lambda: window.document.pacer.idle


def slide(window):
    """γ, or C where the kernel has no γ."""
    panel = window.workspace.model
    slider = panel.parameters.get("gamma", panel.cost).slider
    span = slider.width() - HANDLE_PIXELS
    x = QStyle.sliderPositionFromValue(slider.minimum(), slider.maximum(), slider.value(), span)
    yield from _stroke(slider, QPoint(x + HANDLE_PIXELS // 2, slider.height() // 2), QPoint(2, 0), 8)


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
    yield from _stroke(window.canvas.viewport(), _middle(window) - QPoint(100, 0), QPoint(10, 0), 20)


def erase(window):
    keys(window, "E")
    surface = window.canvas.viewport()
    for _ in range(8):
        place = pixel(window, window.document.scene.points[0])
        yield partial(QTest.mouseClick, surface, LEFT, PLAIN, place), None


def zoom(window):
    for notches in [1] * 8 + [-1] * 8:
        yield partial(wheel, window, _middle(window), notches), None


def pan(window):
    corner = window.canvas.plot_rect.topLeft().toPoint() + QPoint(3, 3)
    yield from _stroke(window.canvas.viewport(), corner, QPoint(5, 3), 20)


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


GESTURES = {
    gesture.__name__: gesture
    for gesture in (slide, change_kernel, spray, erase, zoom, pan, sort, select_all, copy, undo, open_file)
}
