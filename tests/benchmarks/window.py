"""Times the real window, offscreen, with real mouse and key events. All times are in seconds."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import numpy as np
from PySide6.QtCore import QEvent, QObject, QSettings, Qt, QTimer
from PySide6.QtWidgets import QApplication

from svmstudio.app.runtime import application, smooth_interpreter
from svmstudio.app.window.window import Window
from tests.app.hand import keys, settle, wait_until
from tests.benchmarks.window_gestures import CONTINUOUS, GESTURES, drag

# It runs what the `svmstudio` command runs, and reports the first paint that has a solution in it.
LAUNCH_PROBE = """
import os, time
from svmstudio.cli.main import main
from svmstudio.figure.canvas.canvas import Canvas
paint = Canvas.paintEvent
def paint_and_report(canvas, event):
    paint(canvas, event)
    if canvas.drawing.solution:
        print(time.time(), flush=True)
        os._exit(0)
Canvas.paintEvent = paint_and_report
main([])
"""


class Display(NamedTuple):
    width: int
    height: int
    ratio: float
    """Qt fixes the device pixel ratio when it starts, so one process can measure only one."""


PROJECTOR, LAPTOP = Display(1280, 720, 1), Display(1440, 900, 2)


class Screen(QObject):
    """Tells when every panel has been painted with the solution of the scene, in the present view."""

    def __init__(self, window):
        super().__init__(window)
        self._stage, self._document = window.workspace.stage, window.document
        self._followed = self._painted = False
        for canvas in (window.canvas, *self._stage.grid.others):
            canvas.viewport().installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self._followed = self._stage.canvas.drawing.scene.trains_like(self._document.scene)
            self._painted = self._stage.settled
        return False

    def time(self, act):
        self._followed = self._painted = False
        began, processor = time.perf_counter(), time.process_time()
        act()
        wait_until(lambda: self._followed, timeout=600)
        hand = time.perf_counter() - began
        if not self._painted:
            wait_until(lambda: self._painted, timeout=600)
        return Times(time.perf_counter() - began, time.process_time() - processor, hand)


class Times(NamedTuple):
    clock: float
    processor: float
    """Of all threads together."""
    hand: float
    """Until the points were painted in their new places, with the new boundary or without."""


def _time_until(act, until):
    began, processor = time.perf_counter(), time.process_time()
    act()
    wait_until(until, timeout=600)
    clock = time.perf_counter() - began
    return Times(clock, time.process_time() - processor, clock)


def figures(times):
    """The columns of a row, from the times of many frames."""
    median, slow = map(Times._make, (1e3 * np.percentile(times, [50, 95], axis=0)).tolist())
    return {"ms": median.clock, "p95_ms": slow.clock, "cpu_ms": median.processor, "hand_p95_ms": slow.hand}


def private_environment(folder):
    return {"QT_QPA_PLATFORM": "offscreen", "SVMSTUDIO_HOME": folder}


@contextmanager
def opened(scene, display=PROJECTOR):
    """The window with its default layout, set up as the product sets it up, showing `scene` solved."""
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, private_environment(folder)):
        if not QApplication.instance():
            os.environ["QT_SCALE_FACTOR"] = str(display.ratio)
        application()
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        window = Window(scene)
        window.resize(display.width, display.height)
        window.show()
        with smooth_interpreter():
            try:
                wait_until(lambda: window.workspace.stage.settled and window.isActiveWindow(), 600)
                # Until the formula is first typeset, a slider would be spared the cost of following it.
                wait_until(lambda: window.workspace.model.formula.is_typeset, 600)
                assert Display(*window.size().toTuple(), window.devicePixelRatioF()) == display
                yield window
            finally:
                window.document.close()
                window.hide()
                window.deleteLater()
                application().sendPostedEvents(None, QEvent.Type.DeferredDelete)


def opening_times(scene, name):
    """From asking for an explorer to its finished picture: the first time in this window, and again."""
    with opened(scene) as window:
        return [_open_explorer(window, name) for _ in range(2)]


def _open_explorer(window, name):
    window.explorers.close()
    rested = time.perf_counter() + 0.5
    wait_until(lambda: window.settled and time.perf_counter() > rested, timeout=600)
    began = time.perf_counter()
    explorer = window.explorers.open(name)
    wait_until(lambda: explorer.settled, timeout=600)
    application().processEvents()
    return time.perf_counter() - began


def frame_times(scene, frames=120, explorer=None, display=PROJECTOR):
    """From each mouse move of a drag to the painted new boundary."""
    with opened(scene, display) as window:
        if explorer:
            _open_explorer(window, explorer)
        screen = Screen(window)
        return [screen.time(act) for act, _ in drag(window, frames)]


def gesture_times(scene, name):
    """For each step of one of `GESTURES`, the time until its result is painted."""
    with opened(scene) as window:
        return _perform(window, name)


def continuous_times(scene):
    """For each gesture that trains at every step, its name, its frames' times and those of its solves."""
    with opened(scene) as window:
        document, screen = window.document, Screen(window)
        for gesture in CONTINUOUS if document.results.solution else ():
            frames, solves = [], []
            for act, _ in gesture(window):
                frames.append(screen.time(act))
                solves += [solution.seconds] if (solution := document.results.solution) else []
            if frames:
                yield gesture.__name__, frames, solves
            document.open(scene)
            wait_until(lambda: window.workspace.stage.settled, 600)


def following_rates(scene, name, seconds=1.5):
    """How often each second the boundary, the LOO error and the explorer `name` change during a drag.

    The mouse reports 60 times a second, and waits for nothing.
    """
    with opened(scene) as window:
        results, boundaries, errors, explored = window.document.results, set(), set(), []
        if name:
            _open_explorer(window, name)
            window.explorers.open(name).computation.delivered.connect(lambda: explored.append(name))
        wait_until(lambda: window.settled, 600)
        results.changed.connect(lambda: errors.add(results.shown.loo))
        window.workspace.stage.link.shown.connect(lambda: boundaries.add(window.canvas.drawing.solution))
        steps, began = drag(window, round(60 * seconds)), time.perf_counter()
        mouse = QTimer(interval=16, timerType=Qt.TimerType.PreciseTimer)
        mouse.timeout.connect(lambda: next(steps, (mouse.stop,))[0]())
        mouse.start()
        wait_until(lambda: not mouse.isActive(), 600)
        took = time.perf_counter() - began
        return (len(boundaries) - 1) / took, (len(errors) - 1) / took, len(explored) / took


def longest_stalls(scene, names=tuple(GESTURES)):
    """For each gesture, the longest that the GUI thread kept a 1 ms timer waiting, until all was final."""
    stalls = {}
    for name in names:
        with opened(scene) as window:
            beats = [time.perf_counter()]
            heart = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
            heart.timeout.connect(lambda beats=beats: beats.append(time.perf_counter()))
            heart.start()
            _perform(window, name)
            ended = time.perf_counter()
            wait_until(lambda ended=ended, window=window: window.settled or time.perf_counter() > ended + 2)
            heart.stop()
            stalls[name] = float(np.diff([*beats, time.perf_counter()]).max())
    return stalls


def launch_time():
    """From starting Python to the first solved picture."""
    with tempfile.TemporaryDirectory() as folder:
        began = time.time()
        probe = subprocess.run(
            [sys.executable, "-c", LAUNCH_PROBE],
            env=os.environ | private_environment(folder),
            cwd=Path(__file__).parents[2],
            capture_output=True,
            check=True,
            timeout=60,
        )
    return float(probe.stdout) - began


def memory_over_edits(scene, edits=10_000, every=1000):
    """Resident megabytes after every thousand edits, each a solved and painted undo step. Linux only."""
    sizes = []
    with opened(scene) as window:
        screen = Screen(window)
        window.document.select(window.document.results.solution.support[:1])
        for done in range(edits):
            screen.time(lambda done=done: keys(window, ("Right", "Up", "Left", "Down")[done % 4]))
            if (done + 1) % every == 0:
                settle(window)
                pages = int(Path("/proc/self/statm").read_text().split()[1])
                sizes.append(pages * os.sysconf("SC_PAGE_SIZE") / 1e6)
    return sizes


def _perform(window, name):
    screen, times = Screen(window), []
    for act, until in GESTURES[name](window):
        times.append(_time_until(act, until) if until else screen.time(act))
        ended = time.perf_counter()
        # A real mouse's next event comes through the event loop, after the timers that are due.
        wait_until(lambda ended=ended: time.perf_counter() > ended + 0.002)
    return times
