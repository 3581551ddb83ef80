"""While the answer is hidden, by a lesson's step or by the game, nothing reads it out or exports it."""

import csv
import re
from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from svmstudio.figure.canvas.layers import LAYERS
from svmstudio.figure.canvas.pointer import readout
from svmstudio.files.examples import opening_scene
from svmstudio.lessons.goals import parse_goal
from svmstudio.lessons.lesson import Lesson, Setup, Step, Task
from svmstudio.scene import View
from svmstudio.scene.annotations import Annotations
from svmstudio.scene.edits import with_settings
from tests.app.hand import settle, wait_until
from tests.app.lessons.student import calm


def question(window, **parts):
    scene = replace(window.document.scene, view=View(layers=frozenset({"legend"})))
    return Step(Setup(scene), **{"controls": frozenset(), **parts})


def by_a_lesson(window):
    window.lessons.start(Lesson("Quiz", steps=(question(window),)))


def by_the_game(window):
    window.explorers.open("beat-the-machine")


def numbers_in(window):
    """Every number of three digits or more that can be read, hovered over or heard in the window."""
    texts = [readout(window.canvas.drawing, QPointF(200, 150))]
    for widget in window.findChildren(QWidget):
        if widget.isVisible():
            texts += [widget.toolTip(), widget.accessibleDescription()]
            texts += [widget.text()] if isinstance(widget, QLabel) else []
    texts += [action.toolTip() for action in window.findChildren(QAction)]
    return set(re.findall(r"\d+\.\d{3,}", " ".join(texts)))


@pytest.mark.parametrize("hide", [by_a_lesson, by_the_game])
def test_nothing_gives_a_hidden_answer_away(window, user, hide):
    table = window.workspace.points.table
    alpha = next(index for index, each in enumerate(table.rows.columns) if "α" in each.title)
    table.sortByColumn(alpha, Qt.SortOrder.DescendingOrder)
    answer = numbers_in(window)
    assert answer
    hide(window)
    settle(window)
    assert not answer & numbers_in(window)
    assert window.canvas.drawing.description is None

    for name in ("table_csv", "table_latex", "script"):  # The user fixture fails on any dialog.
        window.document.dismiss_notice()
        window.commands[f"export_{name}"].trigger()
        assert "hidden" in window.document.notice.text
    assert not window.commands["export_sweep"].isEnabled()

    window.commands["select_support"].trigger()
    assert not len(window.document.selection)
    QApplication.clipboard().clear()
    window.commands["copy"].trigger()
    wait_until(QApplication.clipboard().text)
    rows = list(csv.DictReader(QApplication.clipboard().text().splitlines(), delimiter="\t"))
    assert {row["alpha"] for row in rows} == {""}
    assert [int(row["point id"]) for row in rows] == list(range(1, len(rows) + 1))


def test_a_step_hides_the_answer_only_while_it_shows_none_of_it(window):
    results, outcome = window.document.results, Setup(window.document.scene)
    steps = (
        question(window, task=Task("Which?", ("This", "That"), outcome=outcome)),
        question(window, controls=frozenset({"solution"})),
        question(window, task=Task("Have some points", goals=(parse_goal("errors < 99"),))),
    )
    window.lessons.start(Lesson("Quiz", steps=steps))
    player = window.lessons.player
    assert results.answer_hidden
    player.choose(0)
    assert not results.answer_hidden
    player.go(1)
    assert not results.answer_hidden
    player.go(2)
    calm(window)
    assert results.answer_hidden and not player.awaits_answer
    by_the_game(window)
    window.explorers.close()
    assert results.answer_hidden
    window.commands["lesson_leave"].trigger()
    assert not results.answer_hidden


def test_a_picture_of_a_hidden_answer_does_not_depend_on_the_answer(open_window):
    def copied_picture(C, hidden):
        scene = with_settings(opening_scene(), C=C)
        view = View(layers=frozenset(layer.name for layer in LAYERS))
        window = open_window(replace(scene, view=view, annotations=Annotations(probes=((0.5, 0.5),))))
        window.commands["pin_boundary"].trigger()
        if hidden:
            window.document.results.hide_answer(True)
        settle(window)
        QApplication.clipboard().clear()
        window.commands["copy_image"].trigger()
        wait_until(lambda: not QApplication.clipboard().image().isNull())
        return QApplication.clipboard().image()

    assert copied_picture(0.05, hidden=False) != copied_picture(50, hidden=False)
    assert copied_picture(0.05, hidden=True) == copied_picture(50, hidden=True)
