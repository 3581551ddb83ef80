import io
import math

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import svmstudio

X, Y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
FRAME = pd.DataFrame({"age": [3, 4, 1], "kind": ["b", "b", "a"], "pay": [3.0, 3.0, 1.0]})


@pytest.fixture(autouse=True)
def window_that_closes_at_once(monkeypatch):
    monkeypatch.setattr("svmstudio.app.launch.run", lambda scene: scene)


def test_fit_and_leave_one_out():
    solution = svmstudio.fit(X, Y, kernel="linear", C=math.inf)
    assert solution.margin == pytest.approx(math.sqrt(2))
    assert svmstudio.leave_one_out(solution).errors.tolist() == [False, False, True]


@pytest.mark.parametrize(
    "arguments",
    [(X, Y), (np.array(X), np.array(Y) > 0), (FRAME, "kind"), (FRAME[["age", "pay"]], FRAME.kind)],
)
def test_show_takes_lists_arrays_and_data_frames(arguments):
    scene = svmstudio.show(*arguments, kernel="linear", C=math.inf)
    assert (scene.points.tolist(), scene.labels.tolist()) == (X, Y)
    assert scene.solve().b == pytest.approx(-2)


def test_show_names_axes_and_classes_after_a_data_frame():
    scene = svmstudio.show(FRAME, "kind")
    assert (scene.axis_names, scene.class_names) == (("age", "pay"), ("a", "b"))


def test_show_takes_a_solution_a_scene_one_class_or_nothing():
    scene = svmstudio.show(svmstudio.fit(X, [1.0, 1.0, 0.0], C=7))
    assert (svmstudio.show(scene).model.C, scene.class_names) == (7, ("0", "1"))
    assert [svmstudio.show(X, [label] * 3).labels[0] for label in (-1, 1, "a")] == [-1, 1, 1]
    assert len(svmstudio.show()) == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((X,), "need labels"),
        ((np.ones((9, 2)), range(9)), "9 classes"),
        ((FRAME, "sort"), "no column"),
        ((X, [1]), "shape"),
    ],
)
def test_show_refuses_before_it_opens(arguments, cause):
    with pytest.raises(svmstudio.Refusal, match=cause):
        svmstudio.show(*arguments)


def test_load_warns_of_dropped_rows(tmp_path):
    (tmp_path / "a.csv").write_text("1.5,2,0\n2.5,,1\n3.5,4,1\n")
    with pytest.warns(UserWarning, match="Dropped 1 row"):
        assert len(svmstudio.load(tmp_path / "a.csv", positive=0)) == 2


def test_a_solution_shows_as_its_figure_in_a_notebook():
    picture = Image.open(io.BytesIO(svmstudio.fit(X, Y)._repr_png_())).convert("RGB")
    assert (np.array(picture) == (0x00, 0x72, 0xB2)).all(axis=2).sum() > 20
