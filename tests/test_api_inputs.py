"""The API takes data as scikit-learn does."""

import datetime as dt

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

import svmstudio
from svmstudio import Refusal, fit

RANDOM = np.random.default_rng(0)
X = RANDOM.integers(0, 30, (24, 2)) * [1, 3]
Y = (X[:, 0] * 3 + RANDOM.normal(0, 9, 24) > X[:, 1]).astype(int)
FRAME = pd.DataFrame(X, columns=["a", "b"])
EXPECTED = SVC(gamma=0.002, tol=1e-10).fit(X, Y).decision_function(X)
DAYS = pd.to_datetime(X[:, 0], unit="D")


@pytest.fixture
def shown(monkeypatch):
    monkeypatch.setattr("svmstudio.app.launch.run", lambda scene: scene)
    return svmstudio.show


TABLES = {
    "lists": X.tolist(),
    "sparse matrix": sparse.csr_matrix(X),
    "sparse array": sparse.coo_array(X),
    "unnamed frame": pd.DataFrame(X),
    "nullable": FRAME.astype({"a": "Int64", "b": "Float64"}),
    "categorical": FRAME.astype("category"),
    "sparse frame": FRAME.astype(pd.SparseDtype(float, 0)),
    "datetime64": FRAME.assign(a=DAYS),
    "time zone": FRAME.assign(a=DAYS.tz_localize("UTC").tz_convert("Asia/Tokyo")),
    "durations": FRAME.assign(a=pd.to_timedelta(X[:, 0], unit="D")),
    "date objects": [[dt.date(1970, 1, 1 + a), b] for a, b in X.tolist()],
    "nanoseconds in a list": [
        [day, float(b)] for day, b in zip(DAYS.to_numpy("M8[ns]"), X[:, 1], strict=True)
    ],
    "array of dates": X.astype("M8[D]").astype("M8[s]"),
}


@pytest.mark.parametrize("kind", TABLES)
def test_any_table_gives_the_same_machine(kind, shown):
    table = TABLES[kind]
    trained = fit(table, Y, "rbf(gamma=0.002)")
    assert trained.decision_function(table) == pytest.approx(EXPECTED, abs=1e-5)
    assert (trained.predict(table) == (EXPECTED > 0)).all()
    assert (shown(table, Y).points == X).all()


WORDS = np.array(["no", "yes"])[Y]


@pytest.mark.parametrize(
    "labels",
    [
        Y[:, None],
        pd.DataFrame({"y": WORDS}),
        pd.Series(Y, range(24, 0, -1)),
        pd.Series(Y, dtype="Int64"),
        pd.Series(Y, dtype="boolean"),
        pd.Series(WORDS, dtype="string"),
        pd.Categorical(WORDS, ["unused", "yes", "no"]),
        tuple(WORDS.tolist()),
    ],
)
def test_any_labels_give_the_same_machine(labels, shown):
    trained = fit(X, labels, "rbf(gamma=0.002)")
    assert trained.decision == pytest.approx(EXPECTED, abs=1e-5)
    assert set(trained.predict(X)) == set(np.ravel(labels))
    assert (shown(X, labels).classes == Y).all()


@pytest.mark.parametrize(
    "labels",
    [
        ["p", "p", "n", float("nan")],
        [["p"], ["p"], ["n"], [np.nan]],
        ["p", "p", "n", None],
        pd.Series(["p", "p", "n", None], dtype="category"),
        pd.Series([1, 1, 0, None], dtype="Int64"),
        pd.Series([True, True, False, None], dtype="boolean"),
        np.ma.masked_equal([1, 1, 0, 9], 9),
    ],
)
def test_a_missing_label_is_refused(labels, shown):
    for call in (fit, shown):
        with pytest.raises(Refusal, match="label of point 4 is missing"):
            call(X[:4], labels)


def test_the_word_nan_is_a_label():
    assert fit(X[:4], ["nan", "nan", "pan", "pan"]).classes == ("nan", "pan")


@pytest.mark.parametrize(
    "table",
    [
        pd.DataFrame({"a": pd.array([1, None], "Int64"), "b": [1, 2]}),
        pd.DataFrame({0: pd.to_datetime(["2020-01-01", None]), 1: [1, 2]}),
        np.ma.masked_equal([[1, 1], [9, 2]], 9),
    ],
)
def test_a_missing_coordinate_is_refused(table):
    with pytest.raises(Refusal, match="Coordinate 1 of point 2 is NaN"):
        fit(table, [0, 1])


def test_a_wide_sparse_matrix_is_refused_before_it_is_made_dense():
    with pytest.raises(Refusal, match="shape"):
        fit(sparse.csr_matrix((10**4, 10**9)), [0, 1])


@pytest.mark.parametrize(
    ("labels", "machine"), [(Y, "c"), (Y, "nu"), (np.arange(24) % 3, "c"), (None, "one-class"), (None, "svr")]
)
def test_columns_are_matched_by_name(labels, machine):
    trained, plain = (fit(data, labels, machine=machine, standardize=True) for data in (FRAME, X))
    shuffled = FRAME.assign(note="text")[["b", "note", "a"]]
    assert (trained.predict(shuffled) == plain.predict(X)).all()
    for (part, _), (expected, _) in zip(
        [(trained, 0), *trained.parts], [(plain, 0), *plain.parts], strict=True
    ):
        assert part.decision_function(shuffled) == pytest.approx(expected.decision_function(X))
    with pytest.raises(Refusal, match="no column 'a'"):
        trained.predict(FRAME.rename(columns={"a": "c"}))


def test_a_regression_over_dates(shown):
    data = pd.DataFrame({"day": pd.date_range("2024-01-01", periods=20), "sales": 5 + 2.0 * np.arange(20)})
    later = pd.DataFrame({"sales": [0], "day": [pd.Timestamp("2024-01-31")]})
    for days, sales in (data[["day"]], data.sales), (data.day, data[["sales"]]), (data, "sales"):
        trained = fit(days, sales, "linear", C=100, machine="svr", epsilon=0)
        for asked in later, later.day, [dt.date(2024, 1, 31)], dt.date(2024, 1, 31):
            assert trained.predict(asked) == pytest.approx([65])
        scene = shown(days, sales, machine="svr")
        assert (scene.axis_names, scene.date_axes) == (("day", "sales"), (True, False))
        assert shown(trained).date_axes == (True, False)


def test_a_regression_does_not_ignore_its_targets():
    with pytest.raises(Refusal, match="one column"):
        fit(X, RANDOM.normal(size=24), machine="svr")


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("name", ["rbf", "poly", "sigmoid"])
def test_gamma_scale_is_scikit_learns(name, standardize, shown):
    seen = StandardScaler().fit_transform(X) if standardize else X
    expected, text = SVC(kernel=name).fit(seen, Y)._gamma, f"{name}(gamma=scale)"
    scene = shown(X, Y, text, standardize=standardize)
    assert scene.model.kernel.gamma == pytest.approx(expected, rel=1e-12)
    assert svmstudio.check_kernel(X, text, standardize).kernel == str(scene.model.kernel)


def test_gamma_scale_in_a_regression_a_sum_and_on_one_place():
    expected = SVR(tol=1e-9).fit(X[:, :1], X[:, 1]).predict(X[:, :1])
    assert fit(*X.T, "rbf(gamma=scale)", machine="svr").decision == pytest.approx(expected, abs=1e-4)
    kernel = fit(X, Y, "scale(rbf(gamma=scale), x=2) + laplacian(γ=SCALE)").model.kernel
    assert [value for each, value in kernel.settings().items() if "gamma" in each.name] == [
        1 / (2 * X.var())
    ] * 2
    assert fit([[0.1, 0.1]] * 3, [0, 1, 1], "rbf(gamma=scale)").model.kernel.gamma == 1
    with pytest.raises(Refusal, match="too extreme"):
        fit(X * 1e200, Y, "rbf(gamma=scale)")


@pytest.mark.parametrize("standardize", [False, True])
def test_the_line_in_the_datas_units(standardize):
    far = X + np.array([2000, -50])
    peer = make_pipeline(StandardScaler() if standardize else None, SVC(kernel="linear", tol=1e-9))
    trained = fit(far, Y, "linear", standardize=standardize)
    on_axes = far @ trained.w_in_data_units + trained.b_in_data_units
    assert on_axes == pytest.approx(peer.fit(X, Y).decision_function(X), abs=1e-2)
    trained = fit(*far.T, "linear", standardize=standardize, machine="svr")
    line = LinearRegression().fit(far[:, :1], trained.predict(far))
    assert [*trained.w_in_data_units, trained.b_in_data_units] == pytest.approx(
        [*line.coef_, line.intercept_]
    )
    assert fit(far, Y, standardize=standardize).b_in_data_units is None


def test_render_draws_a_solution_with_its_own_labels_and_columns(tmp_path, qapp):
    trained = fit(FRAME, WORDS, "linear", class_weight={"yes": 2})
    svmstudio.render(trained, tmp_path / "as-is.svg", scene=True, xlim=(-5, 40))
    svmstudio.render(trained, tmp_path / "changed.png", scene=True, C=7)
    as_is, changed = (svmstudio.load(tmp_path / name) for name in ("as-is.svg", "changed.png"))
    assert (as_is.axis_names, as_is.class_names) == (("a", "b"), ("no", "yes"))
    assert as_is.solve().decision == pytest.approx(trained.decision)
    assert changed.model.C == 7
    with pytest.raises(Refusal, match="scene or a solution"):
        svmstudio.render(X, tmp_path / "no.png")
