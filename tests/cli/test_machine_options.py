"""Every machine through the command line and the API, against scikit-learn."""

import json

import numpy as np
import pytest
from sklearn import metrics, model_selection, svm

import svmstudio
from svmstudio.analysis.generalisation import cross_validation
from svmstudio.cli.main import main

RANDOM = np.random.default_rng(1)
PLACES = np.repeat([0, 1, 2], [18, 12, 9])
X = (RANDOM.normal(size=(39, 2)) * 0.7 + np.array([[0, 0], [1.5, 0], [0.7, 1.4]])[PLACES]).round(3)
NAMES, NUMBERS, TWO = (
    np.array(["fox", "hare", "wolf"])[PLACES],
    np.array([2, 10, 30])[PLACES],
    PLACES.clip(0, 1),
)
PEER = {"gamma": 1, "tol": 1e-10}


@pytest.fixture
def file(tmp_path):
    def file(labels=None, name="data.csv", rows=slice(None)):
        columns = [*X.T] + ([] if labels is None else [labels])
        lines = [",".join(map(str, row)) for row in zip(*columns, strict=True)][rows]
        (tmp_path / name).write_text("\n".join([",".join(["a", "b", "kind"][: len(columns)]), *lines]))
        return str(tmp_path / name)

    return file


@pytest.fixture
def ask(capsys):
    def ask(*words):
        assert main([*words, "--json"]) == 0
        answer = json.loads(capsys.readouterr().out)
        assert main(words) == 0
        return answer | {"text": capsys.readouterr().out}

    return ask


@pytest.mark.parametrize(
    ("labels", "options", "peer"),
    [
        (NAMES, "-C 3", svm.SVC(C=3, **PEER)),
        (NUMBERS, "--class-weight 10=4,30.0=0.5", svm.SVC(class_weight={10: 4, 30: 0.5}, **PEER)),
        (
            NAMES,
            "--class-weight Fox=2 --class-weight wolf=3",
            svm.SVC(class_weight={"fox": 2, "wolf": 3}, **PEER),
        ),
        (TWO, "--class-weight balanced", svm.SVC(class_weight="balanced", **PEER)),
        (2 * TWO - 1, "--class-weight=-1=3", svm.SVC(class_weight={-1: 3}, **PEER)),
        (TWO, "--machine nu --nu 0.4", svm.NuSVC(nu=0.4, **PEER)),
        (NUMBERS, "--machine nu --nu 0.41", svm.NuSVC(nu=0.41, **PEER)),
    ],
)
def test_a_classifier_answers_as_scikit_learn_does_in_the_files_own_labels(ask, file, labels, options, peer):
    answer = ask("fit", file(labels), *options.split(), "--test", file(labels, "more.csv", slice(20, None)))
    predicted = peer.fit(X, labels).predict(X)
    assert json.dumps(answer["predictions"]) == json.dumps(predicted.tolist())
    assert answer["decision"] == pytest.approx(peer.decision_function(X), abs=1e-4)
    confusion = metrics.confusion_matrix(labels[20:], predicted[20:], labels=peer.classes_)
    assert answer["test_confusion"] == confusion.tolist()
    assert f"{answer['test_errors']} of 19" in answer["text"]
    if len(peer.classes_) > 2:
        by_pair = peer.set_params(decision_function_shape="ovo").decision_function(X)
        assert answer["decision_ovo"] == pytest.approx(by_pair, abs=1e-4)
        last = answer["pairs"][-1]
        assert last["classes"] == peer.classes_[1:].tolist()
        assert last["decision"] == pytest.approx(-by_pair[last["members"], -1], abs=1e-4)


@pytest.mark.parametrize("labels", [None, NAMES, np.where(PLACES == 2, "NA", NAMES), np.arange(39) % 13])
def test_one_class_and_regression_take_every_row_whatever_its_label(ask, file, labels):
    region = ask("fit", file(labels), "--machine", "one-class", "--nu", "0.2", "--test", file(name="b.csv"))
    peer = svm.OneClassSVM(nu=0.2, **PEER).fit(X)
    assert region["decision"] == pytest.approx(peer.decision_function(X), abs=1e-5)
    assert region["predictions"].count(-1) == region["n_outside"] == region["test_errors"] > 0
    curve = ask("fit", file(labels), "--machine", "svr", "--epsilon", "0.3", "--test", file(name="b.csv"))
    heights = svm.SVR(epsilon=0.3, **PEER).fit(X[:, :1], X[:, 1]).predict(X[:, :1])
    assert curve["decision"] == curve["predictions"] == pytest.approx(heights, abs=1e-5)
    assert curve["test_squared_error"] == pytest.approx(np.mean((X[:, 1] - heights) ** 2), abs=1e-5)
    assert f"{curve['loo_squared_error']:.6g}" in curve["text"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("fit --nu 0.5", "C-SVM has no nu: --nu goes with --machine nu or one-class"),
        ("fit --machine nu -C 1", "has no C: -C goes"),
        ("kernel --machine one-class --epsilon 0.1", "--epsilon goes with --machine svr"),
        ("tune --machine svr --class-weight balanced", "--class-weight goes"),
        ("render -o none.png --machine nu --no-offset", "--no-offset goes"),
        ("fit --machine svr -C inf", "no hard margin"),
        ("fit --machine nu --nu 0.9", "works"),
        ("fit --machine nu --nu half", "must be a number"),
        ("fit --class-weight bear=2", "no class 'bear'.*fox, hare, wolf"),
        ("fit --class-weight fox:2", "such as NAME=2"),
        ("fit --class-weight fox=2,FOX=3", "two weights"),
        ("fit --class-weight fox=0", "weight must be"),
        ("tune --machine one-class", "no error to minimise"),
    ],
)
def test_what_a_machine_lacks_is_refused_by_name(file, capsys, words, cause):
    command, *options = words.split()
    assert main([command, file(NAMES), *options]) == 1
    with pytest.raises(ValueError, match=cause):
        raise ValueError(capsys.readouterr().err)


@pytest.mark.parametrize(
    ("machine", "price", "peer"), [("c", "C", svm.SVC), ("nu", "nu", svm.NuSVC), ("svr", "C", svm.SVR)]
)
def test_tune_agrees_with_scikit_learn_on_its_folds(ask, file, monkeypatch, machine, price, peer):
    monkeypatch.setattr(cross_validation, "STEPS", 3)
    monkeypatch.setattr(cross_validation, "NUS", (0.3, 0.5, 0.9))
    answer = ask("tune", file(NAMES), "--machine", machine, "--folds", "3")
    best, folds = answer["best"], model_selection.PredefinedSplit(answer["folds"])
    data = (X[:, :1], X[:, 1]) if machine == "svr" else (X, NAMES)
    estimator = peer(gamma=best["gamma"], tol=1e-10, **{price: best[price]})
    predicted = model_selection.cross_val_predict(estimator, *data, cv=folds)
    error = np.mean((predicted - data[1]) ** 2) if machine == "svr" else np.sum(predicted != NAMES)
    assert best["errors"] == pytest.approx(error, abs=1e-5)
    assert f"-{price} {best[price]:g}, with" in answer["text"]
    assert (None in answer["errors"][-1]) == (machine == "nu")


def test_the_kernel_of_a_regression_sees_only_the_first_coordinate(ask, file):
    assert ask("kernel", file(), "--machine", "svr", "--kernel", "linear")["rank"] == 1


@pytest.mark.parametrize(
    ("data", "settings"),
    [
        ((X, NAMES), {"class_weight": {"wolf": 5}}),
        ((X, NUMBERS), {"machine": "nu", "nu": 0.3}),
        ((X,), {"machine": "one-class", "nu": 0.2}),
        ((X[:, 0], X[:, 1]), {"machine": "svr", "epsilon": 0.2, "standardize": True}),
    ],
)
def test_fit_show_load_and_the_notebook_agree(qapp, file, monkeypatch, data, settings):
    monkeypatch.setattr("svmstudio.app.launch.run", lambda scene: scene)
    trained = svmstudio.fit(*data, **settings)
    labels = data[1] if np.ndim(data[0]) == len(data) == 2 else None
    scenes = (
        svmstudio.show(*data, **settings),
        svmstudio.show(trained),
        svmstudio.load(file(labels), **settings),
    )
    for scene in scenes:
        assert scene.solve().decision == pytest.approx(trained.decision)
    assert trained._repr_png_().startswith(b"\x89PNG")
