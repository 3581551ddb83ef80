"""Works the real window at random: `python -m tests.app.monkey --steps 20000 --seed 1`.

It fails on any exception or warning, on a number that differs from a fresh fit, and on an undo that does not
restore. It finds its commands and controls in the window, so a new feature needs no code here.

Each round has a new window and profile, and each step has its own random numbers, so `--first` replays
one round alone. A fault that depends on how far a worker had got may take several replays.
"""

import argparse
import gc
import os
import random
import sys
import tempfile
import threading
import time
import traceback
import warnings
from collections import Counter
from contextlib import ExitStack, chdir, contextmanager
from dataclasses import replace
from pathlib import Path
from unittest import mock

import numpy as np
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QSettings, Qt, QTimer, qInstallMessageHandler
from PySide6.QtGui import QAction, QDesktopServices, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QColorDialog,
    QComboBox,
    QDialog,
    QFileDialog,
    QGraphicsView,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPlainTextEdit,
    QTabBar,
    QWidget,
)
from shiboken6 import isValid

from svmstudio.app.document.document import Document
from svmstudio.app.explorers.base.explorer import Explorer
from svmstudio.app.panels.solution import SolutionPanel
from svmstudio.app.runtime import application, smooth_interpreter
from svmstudio.app.widgets.pending_text import commit_typing
from svmstudio.app.widgets.text import Readout
from svmstudio.app.window.window import Window
from svmstudio.common.errors import NoSolution
from svmstudio.figure.paint.plot import Plot
from svmstudio.files.examples import opening_scene
from svmstudio.files.scene_file import decode_scene, encode_scene
from svmstudio.scene import View
from tests.app.hand import CONTROL, LEFT, PLAIN, RIGHT, SHIFT, wait_until, wheel

ROUND, SPELL = 250, 50
PATIENCE = 120
# Larger scenes are visited but not kept, because they would leave time for few steps.
MOST_POINTS = 300
# Up to this size the window solves from nothing, so every digit must match a fresh fit.
TEXTBOOK_POINTS = 100
KEYS = ("Left", "Right", "Up", "Down", "Shift+Up", "Alt+Left", "Return", "Space", "Tab", "Esc", "Home", "End")
NUMBERS = ("0", "1", "2", "3", "0.5", "0,05", "30", "-1", "1e-9", "1e9", "1e400", "nan", "", "two")
PHRASES = (
    "linear",
    "rbf(gamma=scale)",
    "poly(degree=3)",
    "rbf - 2*linear",
    "rbf(",
    "<b>&x",
    "$\\frac{1$",
    "",
)
TABLES = (
    "x,y,kind\n0.5,1.5,a\n1.5,0.25,b\n2.5,2,a\n3.25,1,b\n-1,0.5,c\n",
    "age\tpay\theight\tgroup\n31\t41000\t1.7\tyes\n45\t52000\t1.6\tno\n28\t39500\t1.8\tyes\n52\t61000\t1.9\tno\n",
    "day,level\n2021-03-25,1.5\n2021-04-02,2.5\n2021-04-19,2.25\n2021-05-30,4\n",
    "not a table",
)
FIELDS = QLineEdit | QAbstractSpinBox | QPlainTextEdit
SURFACES = QAbstractSlider | QAbstractItemView | QGraphicsView | QTabBar | Plot
# Without a screen, Qt remarks on each window operation that it cannot carry out.
OFFSCREEN_REMARK = "This plugin does not support"


def content(scene):
    return encode_scene(replace(scene, view=View()))


def name_of(widget):
    text = widget.text() if isinstance(widget, QAbstractButton) else ""
    return f"{type(widget).__name__} “{widget.accessibleName() or text or widget.objectName()}”"


class Monkey:
    """Plays one round. Whatever goes wrong is added to `faults`, and what it did is in `trail`."""

    def __init__(self, seed, folder, echo):
        self.seed, self.folder, self.echo, self.faults, self.trail = seed, folder, echo, [], []
        self.step, self.random = 0, random.Random(seed)
        self.held = None
        """The widget on which a mouse button is down, and that button."""
        self._answering, self._turns = [], 0
        self._offers = Counter()
        """How many times each control has been on offer."""
        for number, table in enumerate(TABLES):
            (folder / f"table {number}.csv").write_text(table)
        self.window = None

    def play(self, steps):
        """Take the steps with these numbers, and stop at the first fault. Return how many were taken."""
        self._open_window()
        taken = 0
        try:
            for self.step in steps:
                self.random = random.Random(f"{self.seed}/{self.step}")
                self._take_step()
                taken += 1
                if self.faults:
                    break
            else:
                self.compare_with_fresh_fit()
        except Exception as error:
            self.faults.append("".join(traceback.format_exception(error)))
        self._close_window()
        return taken

    # Moves

    def choose_command(self):
        self._choose_from(self.window.menuBar(), "")

    def press_shortcut(self):
        shortcuts = [keys for action in self.window.findChildren(QAction) for keys in action.shortcuts()]
        # QTest cannot press the keys of a multimedia keyboard, such as New.
        ordinary = {keys.toString() for keys in shortcuts if keys[0].key() <= Qt.Key.Key_F12}
        self._press(self.random.choice(sorted(ordinary)))

    def press_key(self):
        self._press(self.random.choice(KEYS))

    def grab_canvas(self):
        self._grab(self.window.canvas)

    def click_canvas(self):
        self.grab_canvas()
        self.let_go()

    def drag(self):
        widget = self.held[0] if self.held else self.window.canvas.viewport()
        if isValid(widget):
            place = self._place_in(widget)
            self._note(f"move to {place.toTuple()}")
            QTest.mouseMove(widget, place)

    def let_go(self):
        held, self.held = self.held, None
        if held and isValid(held[0]):
            self._note("release")
            QTest.mouseRelease(*held[:2], PLAIN, held[2] if self.random.random() < 0.6 else QPoint(40, 40))

    def turn_wheel(self):
        place, notches = self._place_in(self.window.canvas.viewport()), self.random.randint(-4, 4)
        self._note(f"wheel {notches} at {place.toTuple()}")
        wheel(self.window, place, notches)

    def use_control(self):
        windows = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
        self._use_control_in(self.random.choice(sorted(windows, key=name_of)))

    def copy_a_table(self):
        self._note("copy a table")
        QApplication.clipboard().setText(self.random.choice(TABLES))

    def resize(self):
        size = self.random.randint(700, 1500), self.random.randint(450, 900)
        self._note(f"resize to {size}")
        self.window.resize(*size)

    def pause(self):
        end = time.monotonic() + self.random.choice((0.005, 0.02, 0.15))
        self._note("pause")
        wait_until(lambda: time.monotonic() > end)

    def await_explorer(self):
        """Wait a while for the open explorer's result, which the next edit would otherwise cancel."""
        explorers, end = self.window.findChildren(Explorer), time.monotonic() + 1
        self._note("await the explorer")
        wait_until(
            lambda: time.monotonic() > end or all(each.settled for each in explorers if each.isVisible())
        )

    # Checks

    def compare_with_fresh_fit(self):
        window, document = self.window, self.window.document
        self.let_go()
        window.sweeps.stop()
        document.end_gesture()
        self._note("compare with a fresh fit")
        wait_until(lambda: window.settled or self.faults, PATIENCE)
        scene, shown = document.scene, document.results.shown
        assert content(decode_scene(encode_scene(scene))) == content(scene), "The scene does not reopen."
        assert window.canvas.drawing.solution is shown.solution, "The canvas shows another solution."
        if document.results.answer_hidden:
            assert shown.solution is None, "A hidden answer is on show."
            return
        try:
            fresh = scene.solve()
        except NoSolution:
            fresh = None
        if len(scene) <= TEXTBOOK_POINTS:
            assert (fresh is None) == (shown.solution is None), f"Only one fit has a solution: {shown.error}"
            if window.workspace.solution.isVisible():
                self._compare_panels(scene)
        if fresh and shown.solution:
            for (ours, _), (theirs, _) in zip(shown.solution.parts, fresh.parts, strict=True):
                # The optimum's value is unique even where α and b are not.
                np.testing.assert_allclose(ours.dual_objective, theirs.dual_objective, rtol=1e-4, atol=1e-7)

    def _compare_panels(self, scene):
        document = Document(scene)
        panel = SolutionPanel(document)
        panel.keep_unfolded(self.window.workspace.solution.more.isHidden())  # As in a lesson.
        panel.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        panel.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        panel.show()
        results = document.results
        wait_until(lambda: not (results.pending or results.diagnosing) and document.pacer.idle, PATIENCE)
        ours, theirs = (
            [each.text() for each in root.findChildren(Readout) if each.isVisible()]
            for root in (self.window.workspace.solution, panel)
        )
        document.close()
        panel.hide()
        panel.deleteLater()
        assert sorted(ours) == sorted(theirs), f"The panel shows {ours}, and a fresh fit {theirs}."

    def _check_undo(self, entry, before):
        """The step started at the history's `entry`, when the scene's content was `before`."""
        document = self.window.document
        after, past = content(document.scene), list(document._history.past)
        if document.present is entry:
            assert after == before, "The scene changed without an undo step."
        elif entry in past and self.random.random() < 0.4:
            edits = len(past) - past.index(entry)
            self._note(f"undo and redo {edits}")
            for travel, expected in ((document.undo, before), (document.redo, after)):
                for _ in range(edits):
                    travel()
                assert content(document.scene) == expected, f"{travel.__name__} did not restore the scene."

    # The parts of a step

    def _take_step(self):
        document = self.window.document
        if not document.in_gesture:
            self._at_rest = document.present, content(document.scene)
        keyboard = {self.choose_command: 22, self.press_shortcut: 12, self.press_key: 6, self.pause: 6}
        if self.held:
            moves = keyboard | {self.drag: 80, self.let_go: 40, self.turn_wheel: 4}
        else:
            moves = keyboard | {self.use_control: 26, self.click_canvas: 7, self.grab_canvas: 7, self.drag: 3}
            moves |= {
                self.turn_wheel: 2,
                self.copy_a_table: 1,
                self.resize: 1,
                self.compare_with_fresh_fit: 5,
            }
            moves[self.await_explorer] = 6
        # Each spell of steps favours some moves, which reaches states that an even mixture seldom does.
        tastes = random.Random(f"{self.seed}/spell {self.step // SPELL}")
        self.random.choices(list(moves), [usual * tastes.choice((0.3, 1, 3)) for usual in moves.values()])[
            0
        ]()
        wait_until(lambda: not self._dialog() or self.faults, PATIENCE)
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if not self.window.isVisible():
            self._close_window()
            self._open_window()
        elif not (document.in_gesture or self.held):
            self._check_undo(*self._at_rest)
            if len(document.scene) > MOST_POINTS and self.random.random() < 0.3:
                self._note("go back to the opening scene")
                document.visit("Open Example", opening_scene())

    def _note(self, text):
        self.trail.append(f"{self.step:>6}  {'    ' * len(self._answering)}{text}")
        if self.echo:
            print(self.trail[-1], flush=True)

    def _press(self, keys):
        if not QApplication.activeWindow():  # A window manager would do this when a dialog closes.
            self.window.activateWindow()
            QApplication.processEvents()
        self._note(f"key {keys}")
        QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(keys))

    def _choose_from(self, menu, path):
        """Walk down from `menu` as a user would, so that menus that are filled on opening are found too."""
        usable = [each for each in menu.actions() if each.isVisible() and each.isEnabled() and each.text()]
        if not usable:
            return
        submenus = {each.menuAction(): each for each in QApplication.allWidgets() if isinstance(each, QMenu)}
        weights = [len(submenus[each].actions()) // 3 + 3 if each in submenus else 1 for each in usable]
        action = self.random.choices(usable, weights)[0]
        path += action.text().replace("&", "")
        if submenu := submenus.get(action):
            submenu.aboutToShow.emit()
            self._choose_from(submenu, f"{path} ▸ ")
        else:
            self._note(f"menu {path}")
            action.trigger()

    def _place_in(self, widget):
        scene, canvas = self.window.canvas.drawing.scene, self.window.canvas
        across, down, which = (self.random.random() for _ in range(3))
        if widget is canvas.viewport() and len(scene) and self.random.random() < 0.4:
            x, y = canvas.to_pixels(scene.points[int(which * len(scene))])[0]
            if 0 < x < widget.width() and 0 < y < widget.height():
                return QPoint(round(x), round(y))
        return QPoint(1 + int(across * (widget.width() - 1)), 1 + int(down * (widget.height() - 1)))

    def _grab(self, widget):
        surface = widget.viewport() if hasattr(widget, "viewport") else widget
        button = self.random.choice([LEFT] * 5 + [RIGHT, Qt.MouseButton.MiddleButton])
        keys, place = self.random.choice([PLAIN] * 6 + [SHIFT, CONTROL]), self._place_in(surface)
        double = self.random.random() < 0.1
        self._note(
            f"{'double-' * double}press {button.name} {keys.name} at {place.toTuple()} of {name_of(widget)}"
        )
        self.held = surface, button, place
        (QTest.mouseDClick if double else QTest.mousePress)(surface, button, keys, place)

    def _use_control_in(self, window):
        kinds = QAbstractButton | QComboBox | FIELDS | SURFACES
        controls = [each for each in window.findChildren(QWidget) if isinstance(each, kinds)]
        controls = [
            each for each in controls if each.isVisible() and each.isEnabled() and each.window() is window
        ]
        if not controls:
            return
        # Controls that come and go, such as an explorer's, would otherwise be lost among the permanent ones.
        weights = [1 / (3 + self._offers[name_of(each)]) for each in controls]
        control = self.random.choices(controls, weights)[0]
        self._offers.update(map(name_of, controls))
        if isinstance(control, QAbstractButton):
            self._note(f"click {name_of(control)}")
            QTest.mouseClick(
                control, LEFT, PLAIN, QPoint(min(8, control.width() // 2), control.height() // 2)
            )
        elif isinstance(control, QComboBox):
            key = self.random.choice(("Up", "Down", "Down", "Home", "End"))
            times = self.random.randint(1, 3)
            self._note(f"key {key} {times} times in {name_of(control)}")
            for _ in range(times):
                if isValid(control):
                    QTest.keySequence(control, QKeySequence(key))
        elif isinstance(control, FIELDS):
            text, confirm = self.random.choice(NUMBERS + PHRASES), self.random.random() < 0.7
            self._note(f"type {text!r}{' and Enter' * confirm} into {name_of(control)}")
            control.setFocus()
            control.selectAll()
            QTest.keyClicks(control, text)
            if confirm and isValid(control):
                QTest.keyClick(control, Qt.Key.Key_Return)
        elif control.actions() and self.random.random() < 0.2:
            self._choose_from(control, f"{name_of(control)} ▸ ")
        else:
            self._grab(control)

    # Dialogs

    def _dialog(self):
        return QApplication.activePopupWidget() or QApplication.activeModalWidget()

    def _watch_for_dialogs(self):
        """A modal dialog blocks the step that opened it, so a timer answers it."""
        QTimer.singleShot(3, self.window, self._answer_dialog)

    def _answer_dialog(self):
        self._watch_for_dialogs()  # First, because the answer can open another dialog.
        dialog = self._dialog()
        if dialog is None:
            self._turns = 0
        elif dialog not in self._answering:
            self._answering.append(dialog)
            self._turns += 1
            try:
                self._answer(dialog, give_up=self._turns > 12)
            finally:
                self._answering.pop()

    def _answer(self, dialog, give_up):
        if isinstance(dialog, QMessageBox):
            button = self.random.choice(dialog.buttons())
            self._note(f"answer {button.text()} to {dialog.text()[:60]!r}")
            button.click()
        elif give_up or self.random.random() < 0.1 or not isinstance(dialog, QDialog | QMenu):
            self._note(f"close {name_of(dialog)}")
            dialog.close()
        elif isinstance(dialog, QMenu):
            dialog.close()
            self._choose_from(dialog, "pop-up ▸ ")
        elif isinstance(dialog, QFileDialog):
            self._choose_file(dialog)
        elif isinstance(dialog, QColorDialog):  # Its own controls are Qt's, and one of them grabs the screen.
            dialog.setCurrentColor(f"#{self.random.randrange(1 << 24):06x}")
            self._note(f"choose the colour {dialog.currentColor().name()}")
            dialog.accept()
        else:
            outer, self.held = self.held, None
            self._use_control_in(dialog)
            self.let_go()
            self.held = outer

    def _choose_file(self, dialog):
        """Choose only within the round's own folder."""
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            path = self.folder / self.random.choice(("one", "two"))
        else:
            path = self.random.choice(sorted(each for each in self.folder.glob("[!.]*") if each.is_file()))
        self._note(f"choose the file {path.name} for “{dialog.windowTitle()}”")
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    def _open_window(self):
        self.window, self.held = Window(opening_scene()), None
        self.window.show()
        self.window.activateWindow()
        self._watch_for_dialogs()
        wait_until(lambda: self.window.settled, PATIENCE)

    def _close_window(self):
        for _ in range(5):
            if dialog := self._dialog():
                dialog.close()
        commit_typing(self.window)
        QApplication.clipboard().clear()  # The next round must not depend on this one.
        self.window.document.close()
        self.window.hide()
        self.window.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()


@contextmanager
def private_profile(folder):
    """Keep settings, drafts and exports inside `folder`, and open no browser."""
    home = folder / "home"
    home.mkdir()
    places = {f"XDG_{kind}_HOME": str(home / kind.lower()) for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    with (
        mock.patch.dict(os.environ, HOME=str(home), SVMSTUDIO_HOME=str(home), **places),
        mock.patch("PySide6.QtCore.QStandardPaths.writableLocation", return_value=str(home)),
        mock.patch.object(QDesktopServices, "openUrl"),
        chdir(folder),
    ):
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(home / "config"))
        application()
        yield


@contextmanager
def faults_added_to(faults):
    """Collect exceptions, even those that the window survives, and the warnings of Qt and Python."""

    def raised(*details, **options):
        error = next(each for each in details if isinstance(each, BaseException))
        faults.append("".join(traceback.format_exception(error)))

    def qt_said(kind, context, text):
        if not text.startswith(OFFSCREEN_REMARK):
            faults.append(f"Qt warned: {text}\n{''.join(traceback.format_stack(limit=8)[:-1])}")

    with ExitStack() as stack:
        stack.enter_context(mock.patch.object(sys, "excepthook", raised))
        stack.enter_context(mock.patch.object(sys, "unraisablehook", lambda event: raised(event.exc_value)))
        stack.enter_context(mock.patch.object(threading, "excepthook", lambda event: raised(event.exc_value)))
        stack.enter_context(mock.patch.object(traceback, "print_exception", raised))
        stack.enter_context(warnings.catch_warnings())
        warnings.simplefilter("always", RuntimeWarning)
        warnings.simplefilter("ignore", DeprecationWarning)
        warnings.showwarning = lambda *warning: faults.append(warnings.formatwarning(*warning[:4]))
        stack.callback(qInstallMessageHandler, qInstallMessageHandler(qt_said))
        yield


def play_round(seed, steps, echo=False):
    """Return the number of steps taken, and a report that is empty unless there was a fault."""
    # Windows cannot delete the lock of a draft until its window has been collected.
    scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    with scratch as folder, private_profile(Path(folder)), smooth_interpreter():
        monkey = Monkey(seed, Path(folder), echo)
        with faults_added_to(monkey.faults):
            taken = monkey.play(steps)
    if not monkey.faults:
        return taken, ""
    count = monkey.step - steps.start + 1
    replay = f"Replay: python -m tests.app.monkey --seed {seed} --first {steps.start} --steps {count}"
    return taken, "\n".join([*monkey.trail, "", *list(dict.fromkeys(monkey.faults))[:3], replay, ""])


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition(":")[0])
    parser.add_argument("--steps", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--first", type=int, default=0, help="the number of the first step")
    parser.add_argument("--echo", action="store_true", help="print each move before it is made")
    arguments = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    step, end, failed, started = arguments.first, arguments.first + arguments.steps, 0, time.monotonic()
    while step < end:
        print(f"Seed {arguments.seed}, from step {step}", flush=True)  # In case the process itself dies.
        taken, report = play_round(arguments.seed, range(step, min(step + ROUND, end)), arguments.echo)
        print(report, end="", flush=True)
        step, failed = step + max(taken, 1), failed + bool(report)
    rate = arguments.steps / (time.monotonic() - started)
    print(f"{arguments.steps:,} steps at {rate:.1f} a second. Rounds with a fault: {failed}.")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
