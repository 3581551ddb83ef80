import csv
import io
import runpy
from dataclasses import replace

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pytest

from svmstudio.files.exports.data import data_csv, data_libsvm
from svmstudio.files.exports.points_table import table_csv, table_latex, table_text
from svmstudio.files.exports.script import python_script
from svmstudio.machines import leave_one_out
from svmstudio.scene import Recipe, Scene, View
from svmstudio.scene.edits import set_classes, with_settings
from svmstudio.scene.generators import generated

SCENE = generated(Scene(), Recipe("moons", 24))
THREE = replace(
    SCENE, classes=np.where(SCENE.points[:, 0] > 0.7, 2, SCENE.classes), class_names=("c", "NA", "=a")
)
NAMES = [
    ("−1", "+1"),
    ("0", "1"),
    ("fox", "wolf"),
    ("wolf", "fox"),
    ("10", "2"),
    ("not a", "a"),
    ("Yes", "yes"),
    ("NA", "EU"),
    ("=1+1", "@SUM(A1)"),
    ("-", "+"),
    ('a, "b"', "c; d"),
    ("2020", "#1"),
    ("$x^{2$", "_a\\"),
    ("'''\nraise SystemExit", '"""{x}'),
]


def cells(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


@pytest.mark.parametrize("names", NAMES, ids=range(len(NAMES)))
def test_exported_data_reads_back_the_same_and_holds_no_formula(load, names):
    data = data_csv(replace(SCENE, class_names=names, axis_names=names))
    back = load(data).scene
    assert np.array_equal(back.points, SCENE.points)
    assert np.array_equal(back.classes, SCENE.classes)
    assert (back.class_names, back.axis_names) == (names, names)
    header, *rows = cells(data)
    assert not any(cell[0] in "=+-@" for cell in {*header, *(row[2] for row in rows)} - {"-1"})


@pytest.mark.parametrize("export", [data_csv, data_libsvm])
@pytest.mark.parametrize("only", [0, 1])
def test_one_class_on_a_line_reads_back(load, export, only):
    scene = set_classes(Scene([[1, 0], [2, 0]], [0, 0], class_names=("b", "a")), [0, 1], only)
    back = load(export(scene)).scene
    assert (back.points.tolist(), back.classes.tolist()) == ([[1, 0], [2, 0]], [only, only])


@pytest.mark.parametrize("names", [("a", "b", "c"), ("1", "2", "10"), THREE.class_names])
def test_several_classes_read_back_in_their_order(load, names):
    back = load(data_csv(replace(THREE, class_names=names))).scene
    assert (back.class_names, back.classes.tolist()) == (names, THREE.classes.tolist())
    assert load(data_libsvm(THREE)).scene.classes.tolist() == THREE.classes.tolist()


@pytest.mark.parametrize("export", [data_csv, data_libsvm])
def test_a_regressions_data_reads_back(load, export):
    scene = with_settings(Scene(SCENE.points, [1] * len(SCENE)), machine="svr")
    assert np.array_equal(load(export(scene), machine="svr").scene.points, scene.points)


@pytest.mark.parametrize(
    ("machine", "pair", "column", "wanted"),
    [
        ("c", None, "winner", lambda vote: [("c", "'NA", "'=a")[index] for index in vote.predictions]),
        ("nu", (0, 2), "alpha", lambda vote: vote.pairs[1].solution.alpha.tolist()),
        ("one-class", None, "slack", lambda region: region.slack.tolist()),
        ("svr", None, "loo_residual", lambda curve: leave_one_out(curve).residuals.tolist()),
    ],
)
def test_each_machines_table_has_its_own_columns(machine, pair, column, wanted):
    scene = replace(with_settings(THREE, machine=machine), view=View(pair=pair))
    trained = scene.solve()
    header, *rows = cells(table_csv(scene, trained, leave_one_out(trained)))
    assert [cell for row in rows if (cell := row[header.index(column)])] == [*map(str, wanted(trained))]
    lines = table_latex(scene, trained, leave_one_out(trained)).decode().splitlines()
    assert {line.count(" & ") for line in lines if line.endswith(r"\\")} == {len(header) - 1}


def test_libsvm_data_reads_back_in_scikit_learn_too(load):
    from sklearn.datasets import load_svmlight_file

    points, labels = load_svmlight_file(io.BytesIO(data_libsvm(SCENE)))
    assert np.array_equal(points.toarray(), SCENE.points)
    assert np.array_equal(labels, SCENE.labels)
    assert np.array_equal(load(data_libsvm(SCENE)).scene.points, SCENE.points)


def test_the_points_table_holds_the_solution_in_full():
    scene = replace(SCENE, class_names=("=A1", "b"))
    solution = scene.solve()
    loo = leave_one_out(solution)
    header, *rows = cells(table_csv(scene, solution, loo))
    columns = dict(zip(header, zip(*rows, strict=True), strict=True))
    assert [*map(float, columns["alpha"])] == solution.alpha.tolist()
    assert [*map(float, columns["slack"])] == solution.slack.tolist()
    assert [word == "wrong" for word in columns["loo_error"]] == loo.errors.tolist()
    assert set(columns["class"]) == {"'=A1", "b"}
    assert table_text(scene, None, None, [23], "\t").splitlines()[1].split("\t")[3:] == ["b", *[""] * 5]


def test_latex_keeps_text_as_text():
    scene = Scene([[3, 3], [4, 3e-7], [1, 1]], [1, 1, 0], class_names=("\\input{a}", "50% & more"))
    scene = with_settings(scene, kernel="linear", C=np.inf)
    solution = scene.solve()
    text = table_latex(scene, solution, leave_one_out(solution)).decode("ascii")
    assert r"\textbackslash{}input\{a\}" in text
    assert r"2 & $4$ & $3 \times 10^{-7}$ & 50\% \& more &" in text
    assert {line.count(" & ") for line in text.splitlines() if line.endswith(r"\\")} == {8}


@pytest.mark.parametrize(
    "settings",
    [
        {"kernel": "linear"},
        {"kernel": "poly(degree=3, gamma=0.5)", "C": 3, "standardize": True},
        {"kernel": "rbf(gamma=2)", "C": np.inf},
        {"kernel": "exp(gamma=0.3)"},
        {"kernel": "laplacian", "C": 5},
        {"kernel": "linear", "C": 1e-3},
        {"kernel": "linear", "C": 1e5},
        {"kernel": "rbf", "loss": "squared-hinge", "C": 10, "standardize": True},
        {"kernel": "poly(degree=2)", "offset": False},
        {"kernel": "rbf", "offset": False, "C": np.inf},
    ],
    ids=str,
)
@pytest.mark.filterwarnings("ignore:.*non-interactive")
def test_the_script_reproduces_the_decision_values(tmp_path, settings):
    matplotlib.use("agg")
    scene = replace(with_settings(SCENE, **settings), class_names=NAMES[-1], axis_names=NAMES[-2])
    solution = scene.solve()
    (tmp_path / "scene.py").write_bytes(python_script(scene, solution))
    with matplotlib.rc_context():
        script = runpy.run_path(str(tmp_path / "scene.py"))
        assert [text.get_text() for text in plt.gca().get_legend().texts][:2] == list(NAMES[-1])
        assert (plt.gca().get_xlabel(), plt.gca().xaxis.label.get_parse_math()) == (NAMES[-2][0], False)
    plt.close("all")
    probes = np.random.default_rng(0).uniform(-2, 2, (50, 2))
    assert np.allclose(script["decision"](probes), solution.decision_function(probes), atol=1e-4)
    assert sorted(script["support"]) == solution.support.tolist()


@pytest.mark.parametrize(
    ("scene", "settings"),
    [
        (SCENE, {"class_weight": "+1=4"}),
        (SCENE, {"class_weight": "-1=3", "loss": "squared-hinge"}),
        (SCENE, {"machine": "nu", "nu": 0.3}),
        (THREE, {"class_weight": "balanced"}),
        (THREE, {"machine": "nu", "nu": 0.3, "kernel": "laplacian"}),
        (THREE, {"class_weight": "balanced", "offset": False}),
        (THREE, {"machine": "one-class", "nu": 0.3, "standardize": True}),
        (SCENE, {"machine": "svr", "epsilon": 0.2, "standardize": True}),
        (SCENE, {"machine": "svr", "offset": False, "standardize": True, "kernel": "rbf + linear"}),
        (SCENE, {"machine": "svr", "C": 1e5, "kernel": "linear"}),
    ],
)
@pytest.mark.filterwarnings("ignore:.*non-interactive")
def test_the_script_reproduces_every_machine(tmp_path, scene, settings):
    matplotlib.use("agg")
    scene = with_settings(scene, **settings)
    trained, probes = scene.solve(), np.random.default_rng(0).uniform(-2, 2, (200, 2))
    coarser = python_script(scene, trained).replace(b", 300)", b", 30)")
    (tmp_path / "scene.py").write_bytes(coarser)
    with matplotlib.rc_context():
        script = runpy.run_path(str(tmp_path / "scene.py"))
    plt.close("all")
    if "predict" in script:
        assert script["predict"](probes).tolist() == trained.predict(probes).tolist()
    if "pairs" not in script:
        assert np.allclose(script["decision"](probes), trained.decision_function(probes), atol=1e-4)
    assert sorted(script["support"]) == trained.support.tolist()
