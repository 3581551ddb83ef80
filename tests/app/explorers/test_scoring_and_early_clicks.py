"""Scores in the map and the path, and explorers that are used before their results arrive."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from sklearn.metrics import zero_one_loss
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict, cross_val_score
from sklearn.svm import SVC

from svmstudio.analysis.generalisation.distribution import bayes_error, data_to_test_on
from svmstudio.analysis.generalisation.path import Path
from svmstudio.analysis.generalisation.quoted_errors import quoted_errors
from svmstudio.app.explorers.catalogue import EXPLORERS
from svmstudio.common.progress import unwatched
from svmstudio.machines import COST
from svmstudio.scene import Recipe, Scene
from svmstudio.scene.edits import with_settings
from svmstudio.scene.generators import generated
from svmstudio.scene.style import QUOTABLE
from tests.app.hand import LEFT, PLAIN, keys, settle, wait_until

SCENE = with_settings(generated(Scene(), Recipe("overlapping", 30, 0.6, 0.25)), kernel="linear")


def test_the_map_shows_the_chosen_score(open_window):
    window = open_window(SCENE)
    explorer = window.explorers.open("cross-validation")
    QTest.keyClick(explorer.score, Qt.Key.Key_End)
    wait_until(lambda: explorer.settled)
    QTest.mouseClick(explorer.use_best, LEFT)
    peer, folds = (
        SVC(kernel="linear", C=window.document.scene.model.C, tol=1e-12),
        PredefinedSplit(explorer.result.folds),
    )
    area = cross_val_score(peer, SCENE.points, SCENE.classes, cv=folds, scoring="roc_auc").mean()
    assert f"AUC {area:.3f}" in explorer.summary.text()


def test_the_path_weighs_its_errors():
    scene, test = with_settings(SCENE, class_weight={"+1": 5}), data_to_test_on(SCENE)
    path = Path(scene, COST, np.array([1.0]), test)
    assert len([*path.fit(unwatched), *path.fill_loo(unwatched)]) == 2
    peer = SVC(kernel="linear", class_weight={1: 5}, tol=1e-9).fit(scene.points, scene.classes)
    left_out = cross_val_predict(peer, scene.points, scene.classes, cv=LeaveOneOut())
    for found, data, predicted in (
        (path.training, scene, peer.predict(scene.points)),
        (path.loo, scene, left_out),
        (path.testing, test, peer.predict(test.points)),
    ):
        assert found[0] == pytest.approx(
            zero_one_loss(data.classes, predicted, sample_weight=1 + 4 * data.classes)
        )


def test_a_caption_quotes_the_errors_that_the_scene_has():
    trained, test, peer = SCENE.solve(), data_to_test_on(SCENE), SVC(kernel="linear", tol=1e-9)
    loo = 1 - cross_val_score(peer, SCENE.points, SCENE.classes, cv=LeaveOneOut()).mean()
    tested = 1 - peer.fit(SCENE.points, SCENE.classes).score(test.points, test.classes)
    caption = SCENE.describe(trained).caption(errors=quoted_errors(SCENE, trained, QUOTABLE))
    assert caption.startswith("K(x, z) = x·z; C = 1; ")
    assert caption.endswith(
        f"LOO error {loo:.1%}; test error {tested:.1%}; Bayes error {bayes_error(SCENE.recipe):.1%}"
    )
    assert quoted_errors(replace(SCENE, recipe=None), trained, QUOTABLE) == [f"LOO error {loo:.1%}"]


def test_no_plot_minds_a_click_before_its_data(open_window, monkeypatch):
    window = open_window(SCENE)
    monkeypatch.setattr("svmstudio.app.explorers.base.computation.Computation.update", lambda *_: None)
    for name in EXPLORERS:
        explorer = window.explorers.open(name)
        assert explorer.result is None
        for plot in explorer.plots:
            for act in (QTest.mousePress, QTest.mouseRelease, QTest.mouseDClick, QTest.mouseRelease):
                act(plot.viewport(), LEFT, PLAIN)
                QTest.mouseMove(plot.viewport(), plot.viewport().rect().center() * 1.1)
    assert window.document.scene.model == SCENE.model


def test_one_points_view_survives_a_wider_view(window):
    explorer = window.explorers.open("one-point")
    wait_until(lambda: explorer.settled)
    before = window.canvas.drawing.frame.bounds
    for sequence in ("Ctrl+-", "Ctrl+-", "Ctrl+-", "F5"):
        keys(window, sequence)
        window.grab()
    settle(window)
    assert window.canvas.drawing.frame.bounds != before


def test_gamma_scale_becomes_a_number_in_the_editor(open_window):
    window = open_window(SCENE)
    keys(window, "Ctrl+7")
    editor = window.focusWidget()
    editor.selectAll()
    QTest.keyClicks(editor, "rbf(gamma=scale)")
    QTest.keyClick(editor, Qt.Key.Key_Return)
    assert window.document.scene.model.kernel.gamma == pytest.approx(1 / (2 * SCENE.points.var()))
    assert "scale" not in editor.toPlainText()
