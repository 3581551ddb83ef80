"""Every explorer under every machine: numbers that agree with the solver, or one line that says why not."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from svmstudio.analysis.generalisation import cross_validation, resampling
from svmstudio.app.explorers.catalogue import EXPLORERS
from svmstudio.app.explorers.generalisation import path, samples
from svmstudio.common.errors import Refusal
from svmstudio.scene import Recipe, Scene, View
from svmstudio.scene import TestSet as HeldOut
from svmstudio.scene.edits import with_settings
from svmstudio.scene.generators import generated
from tests.app.hand import wait_until

TWO = generated(Scene(), Recipe("overlapping", 21, 0.5, 0.35))
THREE = Scene(
    np.vstack([TWO.points, TWO.points[:7] + np.array([0.5, 1.0])]),
    [*TWO.classes, *[2] * 7],
    class_names=("fox", "hare", "wolf"),
)
PAIR = replace(THREE, view=View(pair=(1, 2)))
ALWAYS = {"path", "test-data", "gram", "one-point", "mercer"}
BY_PAIR = {"leave-one-out", "cross-validation", "bounds", "terms", "representer", "feature-space"}
BY_PAIR |= {"losses", "inner-product"}
MACHINES = {
    "balanced": (with_settings(TWO, class_weight="balanced"), ALWAYS | BY_PAIR | {"many-samples"}),
    "nu": (with_settings(TWO, machine="nu", nu=0.4), ALWAYS | BY_PAIR),
    "vote": (THREE, ALWAYS | {"cross-validation"}),
    "balanced pair": (with_settings(PAIR, class_weight="balanced"), ALWAYS | BY_PAIR),
    "nu pair": (with_settings(PAIR, machine="nu", nu=0.4), ALWAYS | BY_PAIR),
    "one-class": (with_settings(THREE, machine="one-class", nu=0.3), ALWAYS | {"leave-one-out"}),
    "svr": (
        with_settings(TWO, machine="svr", standardize=True),
        ALWAYS | {"leave-one-out", "cross-validation"},
    ),
}


@pytest.fixture(autouse=True)
def short_runs(monkeypatch):
    monkeypatch.setattr(path, "spread_over", lambda *_: np.array([0.3, 0.4, 1.0]))
    monkeypatch.setattr(cross_validation, "STEPS", 2)
    monkeypatch.setattr(cross_validation, "NUS", (0.3, 0.4))
    monkeypatch.setattr(samples, "COUNTS", (1, 2))
    monkeypatch.setattr(resampling, "CURVE_SIZES", 2)


def explore(window, name):
    explorer = window.explorers.open(name)
    wait_until(lambda: window.settled and explorer.settled)
    return explorer


@pytest.mark.parametrize("machine", MACHINES)
def test_every_explorer_opens_under_every_machine(open_window, machine):
    scene, working = MACHINES[machine]
    window = open_window(replace(scene, test=HeldOut(scene.points, scene.classes, "its own points")))
    trained, loo = window.document.results.solution, window.document.results.loo
    window.document.select([len(scene) - 1])
    shown = {}
    for name in EXPLORERS:
        explorer = shown[name] = explore(window, name)
        problem = explorer.computation.problem
        assert problem is None if name in working else isinstance(problem, Refusal | None), (name, problem)
        assert explorer.message.isVisible() == bool(problem) and len(explorer.message.text()) < 130
        window.grab()  # Painting must not raise either.
    assert all(shown[name].computation.problem for name in BY_PAIR - working)

    tested, swept = shown["test-data"].result.scores, shown["path"].result
    assert tested.rate == pytest.approx(trained.mean_training_error)
    step = swept.values.tolist().index(scene.model.nu if swept.parameter.name == "nu" else 1)
    expected = loo.mean_error, tested.rate
    if scene.model.rebalances:  # Each class then counts equally, whatever its size.
        weights = 1 / np.bincount(scene.classes)[scene.classes]
        expected = tuple(np.average(errors, weights=weights) for errors in (loo.errors, tested.losses))
    assert (swept.loo[step], swept.testing[step]) == pytest.approx(expected)
    if "leave-one-out" in working:
        left = shown["leave-one-out"]
        assert (
            f"Point {len(scene)} " in left.summary.text()
            and f"{loo.count}/{len(scene)}" in left.summary.text()
        )
        assert scene.view.pair or (left.result.missed == loo.errors).all()
    if machine == "svr":
        gram = shown["gram"].result[0]
        across = scene.model.scaled(scene.points)[gram.rows, 0]
        assert gram.matrix == pytest.approx(np.exp(-(np.subtract.outer(across, across) ** 2)))


def test_a_pair_is_chosen_in_the_explorer_and_its_ghosts_are_the_votes_own_folds(open_window):
    scene = with_settings(THREE, class_weight="balanced")
    window = open_window(scene)
    explorer = explore(window, "leave-one-out")
    assert "Choose a pair" in explorer.message.text()
    for _ in range(2):
        QTest.keyClick(window.explorers.pane.pair_choice, Qt.Key.Key_Down)
    result = explore(window, "leave-one-out").result
    assert result.solution.classes == (0, 2)
    for row, sign, margin in zip(result.rows, result.solution.labels, result.margins, strict=True):
        fold = replace(scene, points=np.delete(scene.points, row, 0), classes=np.delete(scene.classes, row))
        assert sign * fold.solve().pairs[1].solution.decision_function(scene.points[[row]]) == pytest.approx(
            [margin]
        )
    explorer.next.click()
    assert window.document.selection.tolist() == result.rows[result.missed][:1].tolist() != []
