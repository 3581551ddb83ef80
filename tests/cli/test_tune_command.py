"""`svmstudio tune`, and `--test FILE`."""

import json
import sys

import numpy as np
import pytest
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.svm import SVC

from svmstudio.cli.main import main
from svmstudio.files.scene_file import decode_scene, encode_scene, save_scene
from svmstudio.machines import describe
from svmstudio.scene import Recipe, Scene
from svmstudio.scene.edits import hold_out, with_settings
from svmstudio.scene.generators import generate

POINTS, CLASSES = generate(Recipe("moons", 30, 0.5))
FRESH, FRESH_CLASSES = generate(Recipe("moons", 80, 0.5, 0.3, seed=1))
EXPECTED_ERRORS = int((SVC(gamma=1, tol=1e-9).fit(POINTS, CLASSES).predict(FRESH) != FRESH_CLASSES).sum())


def write(path, points, classes, header="a,b,kind", row="{0},{1},{2}", names=("cat", "dog")):
    rows = [row.format(*point, names[index]) for point, index in zip(points, classes, strict=True)]
    path.write_text("\n".join([header, *rows]))
    return path


@pytest.fixture
def train(tmp_path):
    return write(tmp_path / "train.csv", POINTS, CLASSES)


@pytest.fixture
def run(capsys):
    return lambda *words: (main(list(map(str, words))), *capsys.readouterr())


def test_tune_gives_its_axes_errors_folds_and_best(run, train):
    status, out, err = run("tune", train, "--kernel", "rbf", "--folds", 3, "--json", "--test", train)
    answer = json.loads(out)
    best, errors = answer["best"], np.array(answer["errors"])
    assert (status, err, errors.shape) == (0, "", (len(answer["C"]), len(answer["gamma"])))
    assert errors[answer["C"].index(best["C"]), answer["gamma"].index(best["gamma"])] == errors.min()
    machine = SVC(C=best["C"], gamma=best["gamma"], tol=1e-9)
    predicted = cross_val_predict(machine, POINTS, CLASSES, cv=PredefinedSplit(answer["folds"]))
    assert best["errors"] == (predicted != CLASSES).sum()
    assert best["test_errors"] == (machine.fit(POINTS, CLASSES).predict(POINTS) != CLASSES).sum()


def test_tune_shows_a_bar_on_a_terminal_and_a_table(run, train, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    _, out, err = run("tune", train, "--kernel", "linear")
    assert "#] 100%" in err and '* Best: --kernel "linear" -C ' in out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--folds", 16], "has 15 points, too few for 16 folds"),
        (["--folds", 1], "at least 2"),
        (["--parameter", "degree"], "It has gamma"),
    ],
)
def test_tune_refuses_with_the_cause(run, train, words, cause):
    status, out, err = run("tune", train, *words)
    assert (status, out) == (1, "") and cause in err


@pytest.mark.parametrize(
    "style",
    [
        {},
        {"header": "Kind;B;A", "row": "{2};{1};{0}", "names": ("CAT", "Dog")},
        {"header": "", "row": "{0} {1} {2}"},
        {"header": "extra,a,b,kind", "row": "{1}1,{0},{1},{2}"},
    ],
)
def test_a_test_file_is_matched_by_name_however_it_is_written(run, train, tmp_path, style):
    test = write(tmp_path / "fresh.txt", FRESH, FRESH_CLASSES, **style)
    answer = json.loads(run("fit", train, "--test", test, "--json")[1])
    assert (answer["n_test"], answer["test_errors"]) == (80, EXPECTED_ERRORS)


@pytest.mark.parametrize("side", [0, 1])
def test_a_test_file_of_one_class_keeps_its_side(run, train, tmp_path, side):
    test = write(tmp_path / "fresh.csv", FRESH[:9], [side] * 9)
    confusion = json.loads(run("fit", train, "--test", test, "--json")[1])["test_confusion"]
    assert (sum(confusion[side]), sum(confusion[1 - side])) == (9, 0)


def test_a_scene_as_test_data_may_have_its_classes_the_other_way_round(run, train, tmp_path):
    save_scene(Scene(FRESH, 1 - FRESH_CLASSES, class_names=("dog", "cat")), tmp_path / "fresh.svmscene")
    assert f"{EXPECTED_ERRORS} of 80" in run("fit", train, "--test", tmp_path / "fresh.svmscene")[1]


@pytest.mark.parametrize(
    ("style", "cause"),
    [({"names": ("cat", "owl")}, "(cat, owl) are not those of"), ({"header": "a,c,kind"}, "no column 'b'")],
)
def test_a_test_file_of_other_data_is_refused(run, train, tmp_path, style, cause):
    status, _, err = run("fit", train, "--test", write(tmp_path / "other.csv", FRESH, FRESH_CLASSES, **style))
    assert status == 1 and cause in err


def test_test_data_is_saved_with_the_scene():
    test = (scene := hold_out(Scene(POINTS, CLASSES), 0.3)).test
    read = decode_scene(encode_scene(scene)).test
    assert (read.source, read.held_out) == (test.source, True)
    assert np.array_equal(read.points, test.points) and np.array_equal(read.classes, test.classes)


def test_tune_and_the_caption_say_when_clip_rests_on_a_sample(run, tmp_path, monkeypatch):
    monkeypatch.setattr("svmstudio.analysis.generalisation.cross_validation.STEPS", 1)
    points, classes = generate(Recipe("overlapping", 1300, 0.5))
    path, kernel = write(tmp_path / "many.csv", points, classes), "clip(linear - 1)"
    assert "clip uses 1,000" in run("tune", path, "--kernel", kernel)[2]
    scene = with_settings(Scene(points, classes), kernel=kernel)
    assert "clip uses 1,000" in describe(scene.solve(), scene.class_names, None).caption()
