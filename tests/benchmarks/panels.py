"""Times a drag across four compared panels. Run it with `python -m tests.benchmarks.panels [POINTS]`."""

import sys
import time

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from svmstudio.app.runtime import application
from svmstudio.scene import Recipe, Scene
from svmstudio.scene.comparing import compared
from svmstudio.scene.generators import generated
from tests.app.hand import LEFT, PLAIN, pixel, wait_until
from tests.benchmarks.window import opened

COMPARISONS = ("C=0.1,1,10,100", "gamma=0.1,1,10,100", "kernel=linear,poly,rbf,laplacian")


def frame_times(scene, frames=100):
    """From each mouse move of a support vector until every panel is painted with its new boundary.

    Each frame has its time on the clock, and the processor time of all threads together.
    """
    with opened(scene) as window:
        stage, surface, times = window.workspace.stage, window.canvas.viewport(), []
        wait_until(lambda: stage.settled)
        support = scene.points[window.document.results.solution.support]
        start = pixel(window, support[np.hypot(*support.T).argmin()])
        QTest.mousePress(surface, LEFT, PLAIN, start)
        for angle in 0.15 * np.arange(3, frames + 3):
            place = start + QPoint(round(20 * np.sin(angle)), round(20 - 20 * np.cos(angle)))
            began = np.array([time.perf_counter(), time.process_time()])
            QTest.mouseMove(surface, place)
            wait_until(lambda: stage.settled)
            application().processEvents()
            times.append((time.perf_counter(), time.process_time()) - began)
        QTest.mouseRelease(surface, LEFT, PLAIN, place)
        return times


if __name__ == "__main__":
    moons = generated(Scene(), Recipe("moons", int(sys.argv[1]) if sys.argv[1:] else 200))
    for comparison in COMPARISONS:
        median, slow = 1000 * np.percentile(frame_times(compared(moons, [comparison])), [50, 95], axis=0)
        print(f"{comparison}: median {median[0]:.0f} ms, 95th percentile {slow[0]:.0f} ms", end="; ")
        print(f"processor time {median[1]:.0f} and {slow[1]:.0f} ms")
