from dataclasses import replace

import pytest
from PySide6.QtCore import qWarning

from svmstudio.app.document.document import Document
from svmstudio.scene import Scene
from tests.app.monkey import Monkey, play_round


def test_a_short_random_session_finds_no_fault():
    taken, report = play_round(seed=1, steps=range(60))
    assert not report, report
    assert taken == 60


def wrong_c(scene, *arguments):
    return replace(scene, model=replace(scene.model, C=1e-3)).solve()


@pytest.mark.parametrize(
    ("owner", "name", "fault", "sign"),
    [
        (Document, "select", lambda *_: qWarning("planted"), "Qt warned: planted"),
        (Document, "undo", lambda *_: None, "did not restore"),
        (Scene, "retrain", wrong_c, "fresh fit"),
    ],
)
def test_the_monkey_finds_a_planted_fault(monkeypatch, owner, name, fault, sign):
    monkeypatch.setattr(owner, name, fault)
    for move in ("choose_command", "press_shortcut", "use_control"):
        monkeypatch.setattr(Monkey, move, Monkey.click_canvas)
    _, report = play_round(seed=1, steps=range(100))
    assert sign in report and "--seed 1 --first 0" in report
