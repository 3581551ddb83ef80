"""`tune --score`, one-class test data, f in the data's units, and consoles that are missing or not UTF-8."""

import io
import json
import shlex
import sys
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict, cross_val_score
from sklearn.svm import SVC, OneClassSVM
from sklearn.utils.class_weight import compute_sample_weight

from svmstudio import Scene, save
from svmstudio.cli.main import main
from svmstudio.scene import TestSet as HeldOut
from svmstudio.scene.edits import with_settings

RANDOM = np.random.default_rng(3)
CLASSES = np.repeat([0, 1], [41, 8])
POINTS = RANDOM.normal(size=(49, 2)) + 1.1 * CLASSES[:, None]
SCENE = Scene(POINTS, CLASSES, class_names=("well", "ill"))


@pytest.fixture
def run(tmp_path, capsys):
    def run(command, scene, *options):
        save(scene, tmp_path / "it.svmscene")
        assert main([command, str(tmp_path / "it.svmscene"), *options]) == 0
        out = capsys.readouterr().out
        return json.loads(out) if "--json" in options else out

    return run


def peers(found, weights):
    return [SVC(kernel="linear", C=cost, class_weight=weights, tol=1e-7) for cost in found["C"][3:10]]


@pytest.mark.parametrize(("written", "weights"), [("balanced", "balanced"), ("ill=4.5", {0: 1, 1: 4.5})])
def test_a_mistake_costs_its_classs_weight(run, written, weights):
    found = run("tune", SCENE, "--kernel", "linear", "--class-weight", written, "--json")
    folds, costs = PredefinedSplit(found["folds"]), compute_sample_weight(weights, CLASSES)
    expected = [
        costs @ (cross_val_predict(peer, POINTS, CLASSES, cv=folds) != CLASSES)
        for peer in peers(found, weights)
    ]
    assert np.ravel(found["errors"])[3:10] == pytest.approx(expected)
    assert found["measure"] == "weighted errors"
    assert found["best"]["errors"] == pytest.approx(np.min(found["errors"]))


@pytest.mark.parametrize(("score", "scorer"), [("balanced", "balanced_accuracy"), ("auc", "roc_auc")])
def test_the_scores_are_scikit_learns(run, score, scorer):
    options = "--kernel", "linear", "--class-weight", "ill=4.5", "--score", score
    found = run("tune", SCENE, *options, "--json")
    folds = PredefinedSplit(found["folds"])
    expected = [
        cross_val_score(peer, POINTS, CLASSES, cv=folds, scoring=scorer).mean()
        for peer in peers(found, {1: 4.5})
    ]
    assert 1 - np.ravel(found["errors"])[3:10] == pytest.approx(expected)
    least = np.min(found["errors"])
    assert (f"AUC {1 - least:.3f}" if score == "auc" else f"balanced error {least:.1%}") in run(
        "tune", SCENE, *options
    )


def test_the_auc_of_several_classes_is_the_mean_over_pairs(run):
    classes = np.arange(49) % 3
    points = POINTS + 0.7 * classes[:, None]
    found = run(
        "tune",
        Scene(points, classes, class_names=tuple("abc")),
        "--kernel",
        "linear",
        "--score",
        "auc",
        "--json",
    )
    areas = []
    for pair in combinations(range(3), 2):
        own = np.isin(classes, pair)
        folds, peer = PredefinedSplit(np.array(found["folds"])[own]), peers(found, None)[3]
        areas.append(cross_val_score(peer, points[own], classes[own], cv=folds, scoring="roc_auc").mean())
    assert found["auc"][6] == pytest.approx([np.mean(areas)])


def test_a_regression_has_no_auc(tmp_path, capsys):
    save(SCENE, tmp_path / "it.svmscene")
    assert main(["tune", str(tmp_path / "it.svmscene"), "--machine", "svr", "--score", "auc"]) == 1
    assert "has no classes" in capsys.readouterr().err


def test_the_best_options_give_the_best_model_in_any_shell(run):
    scene = replace(SCENE, points=POINTS * 50)
    best = (
        run("tune", scene, "--kernel", "linear", "--standardize")
        .partition("Best: ")[2]
        .partition(", with")[0]
    )
    assert best.startswith('--kernel "linear"')
    assert run("fit", scene, *shlex.split(best), "--json")["scaling"]


@pytest.mark.parametrize("trained_on", [41, 44])
def test_caught_outliers_are_not_errors(run, trained_on):
    fresh = np.random.default_rng(1).normal(size=(49, 2)) + 2.5 * CLASSES[:, None]
    scene = replace(
        SCENE, points=POINTS[:trained_on], classes=CLASSES[:trained_on], test=HeldOut(fresh, CLASSES, "new")
    )
    scene = with_settings(scene, machine="one-class", nu=0.1, kernel="rbf(gamma=0.1)")
    values = OneClassSVM(nu=0.1, gamma=0.1, tol=1e-9).fit(scene.points).decision_function(fresh)
    found = run("fit", scene, "--json")
    assert found["test_errors"] == np.sum((values < 0) != CLASSES) < np.sum(values < 0)
    assert found["test_auc"] == pytest.approx(roc_auc_score(CLASSES, -values))
    assert f"catches {np.sum(values[41:] < 0)} of the 8 outliers (class ill)" in run("fit", scene)


def test_the_printed_line_keeps_its_digits_far_from_the_origin(run):
    scene, options = (
        replace(SCENE, points=POINTS * [3, -0.01] + [1e6, 7]),
        ("--kernel", "linear", "-C", "9", "--class-weight", "balanced", "--standardize"),
    )
    found, text = run("fit", scene, *options, "--json"), run("fit", scene, *options)
    words = text.partition("f(x) = ")[2].partition("\n")[0].replace("+ ", "+").replace("- ", "-").split()
    for w, b in (
        (found["w_in_data_units"], found["b_in_data_units"]),
        ([float(words[0]), float(words[2])], float(words[4])),
    ):
        assert scene.points @ w + b == pytest.approx(found["decision"], abs=1e-4)


def test_redirected_output_is_utf8(tmp_path, monkeypatch):
    save(replace(SCENE, class_names=("кот", "犬")), tmp_path / "it.svmscene")
    for name in ("stdout", "stderr"):
        monkeypatch.setattr(sys, name, io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True))
    assert main(["fit", str(tmp_path / "it.svmscene"), "--machine", "nu", "--nu", "0.3"]) == 0
    assert main(["fit", "ν.csv"]) == 1
    assert all(word in sys.stdout.buffer.getvalue().decode() for word in ("кот", "犬", "ν-SVC"))
    assert "ν.csv" in sys.stderr.buffer.getvalue().decode()


def test_commands_run_without_a_console(tmp_path, monkeypatch):
    save(SCENE, tmp_path / "it.svmscene")
    for words, status in (
        (["tune", str(tmp_path / "it.svmscene"), "--kernel", "linear"], 0),
        (["fit", "absent"], 1),
    ):
        for name in ("stdout", "stderr"):
            monkeypatch.setattr(sys, name, None)
        assert main(words) == status
        sys.stdout.close()
        sys.stderr.close()


@pytest.mark.parametrize(
    ("trained", "usual", "outlier", "outliers"),
    [
        (None, "0", "1", 30),
        (None, "1", "-1", 30),
        (None, "normal", "Anomaly", 30),
        (None, "good", "cracked", 8),
        ("1", "1", "0", 8),
        ("good", "good", "cracked", 30),
    ],
)
def test_a_test_files_labels_mark_its_outliers(tmp_path, capsys, trained, usual, outlier, outliers):
    train, test, far = tmp_path / "train.csv", tmp_path / "test.csv", np.arange(49) < outliers
    train.write_text(
        "a,b"
        + ",kind" * bool(trained)
        + "".join(f"\n{a},{b}" + f",{trained}" * bool(trained) for a, b in POINTS)
    )
    fresh = POINTS / 100 + 20 * far[:, None]
    test.write_text("a,b,kind" + "".join(f"\n{a},{b},{outlier if a > 9 else usual}" for a, b in fresh))
    options = "--machine", "one-class", "--nu", "0.1", "--kernel", "rbf(gamma=0.1)", "--json"
    assert main(["fit", str(train), "--test", str(test), *options]) == 0
    out, err = capsys.readouterr()
    assert [json.loads(out)[key] for key in ("n_test", "test_errors", "test_auc")] == [49, 0, 1]
    assert f"{outlier} count as outliers" in err.replace("−", "-")
