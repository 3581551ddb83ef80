import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import svmstudio
from svmstudio.cli.main import main

TEXTBOOK = "x1,x2,label\n3,3,1\n4,3,1\n1,1,-1\n"


@pytest.fixture
def data(tmp_path):
    path = tmp_path / "three.csv"
    path.write_text(TEXTBOOK)
    return str(path)


@pytest.fixture
def windows(monkeypatch):
    """The arguments of each window that would have opened."""
    opened = []
    monkeypatch.setattr("svmstudio.app.launch.run", lambda **arguments: opened.append(arguments))
    return opened


def test_fit_prints_the_textbook_answer_as_json(data, capsys):
    assert main(["fit", data, "--kernel", "linear", "-C", "inf", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out, parse_constant=pytest.fail)
    assert (answer["points"], answer["labels"], answer["C"]) == ([[3, 3], [4, 3], [1, 1]], [1, 1, -1], None)
    assert np.allclose([*answer["alpha"], *answer["w"], answer["b"]], [0.25, 0, 0.25, 0.5, 0.5, -2])
    assert (answer["n_support"], answer["loo_errors"]) == (2, 1)


def test_fit_prints_readable_text_and_tells_dropped_rows_apart(data, capsys):
    Path(data).write_text(TEXTBOOK + "NA,1,1\n")
    assert main(["fit", data, "--kernel", "linear", "--positive", "-1"]) == 0
    out, err = capsys.readouterr()
    assert "(-0.5, -0.5)" in out
    assert "Dropped 1 row" in err


def test_options_override_only_what_they_name(data, tmp_path, capsys):
    scene = str(tmp_path / "a.svmscene")
    svmstudio.save(svmstudio.load(data), scene)
    Path(scene).write_bytes(Path(scene).read_bytes().replace(b'"C": 1.0', b'"C": 7.0'))
    main(["fit", scene, "--no-offset", "--standardize", "--loss", "squared-hinge", "--json", "--no-loo"])
    answer = json.loads(capsys.readouterr().out)
    assert (answer["C"], answer["b"], answer["loss"], answer["loo_errors"]) == (7, 0, "squared-hinge", None)
    assert answer["scaling"]["mean"] == pytest.approx([8 / 3, 7 / 3])
    assert main(["fit", scene, "--x", "1"]) == 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["fit", "FILE", "-C", "0"], "greater than 0"),
        (["fit", "FILE", "-C", "nan"], "finite"),
        (["fit", "FILE", "--kernel", "cubic"], "Unknown kernel"),
        (["fit", "FILE", "--loss", "log"], "Unknown loss"),
        (["fit", "FILE", "--sample", "1"], "at least 2"),
        (["fit", "nowhere.csv"], "nowhere.csv"),
        (["fit", "."], "Cannot open"),
        (["fti", "FILE"], "no file or command fti"),
        (["render", "FILE", "-o", "a.bmp"], "png"),
    ],
)
def test_a_refusal_is_short_and_on_stderr(data, capsys, words, cause):
    assert main([data if word == "FILE" else word for word in words]) == 1
    out, err = capsys.readouterr()
    assert not out
    assert len(err.splitlines()) <= 3
    assert cause.lower() in err.lower()


def test_the_window_gets_the_file_or_the_scene_that_options_describe(data, windows):
    for words in ([], [data], [data, "--kernel", "linear"]):
        assert main(words) == 0
    assert windows[:2] == [{"path": None, "scene": None}, {"path": Path(data), "scene": None}]
    assert (len(windows[2]["scene"]), str(windows[2]["scene"].model.kernel)) == (3, "linear")


def test_fit_and_the_api_load_no_qt(data):
    code = (
        "import sys, svmstudio, svmstudio.cli.main as cli; svmstudio.show; cli.main(['fit', sys.argv[1]]);"
        "sys.exit('PySide6' in sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code, data], cwd=Path(__file__).parents[2], capture_output=True
    )
    assert done.returncode == 0
    assert b"Support vectors" in done.stdout
