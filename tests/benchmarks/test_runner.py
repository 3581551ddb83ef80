import json
import math

import numpy as np

from svmstudio.scene import Recipe
from svmstudio.scene.generators import generate
from tests.benchmarks.__main__ import main
from tests.benchmarks.window import launch_time


def test_json_is_one_row_for_each_kernel_on_a_given_file(tmp_path, capsys):
    np.savetxt(tmp_path / "moons.csv", np.column_stack(generate(Recipe("moons", 30))), delimiter=",")
    main(["cold", "--json", "--data", str(tmp_path / "moons.csv")])
    rows = json.loads(capsys.readouterr().out)
    assert [(row["name"], row["m"], row["kernel"]) for row in rows] == [
        ("cold", 30, kernel) for kernel in ("linear", "cubic", "rbf")
    ]
    assert all(np.isclose(row["ratio"], row["peer_ms"] / row["ms"]) for row in rows)


def test_wide_has_four_rows_for_each_gamma_and_cost(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("tests.benchmarks.problems.WIDE_GAMMAS", (10,))
    np.savetxt(tmp_path / "moons.csv", np.column_stack(generate(Recipe("moons", 12))), delimiter=",")
    main(["wide", "--json", "--data", str(tmp_path / "moons.csv")])
    assert [(row["name"], row["gamma"], row["C"]) for row in json.loads(capsys.readouterr().out)] == [
        (name, 10, C) for name in ("drag", "gamma", "cold", "loo") for C in (1, 100)
    ]


def test_the_launch_probe_reaches_the_first_picture():
    assert math.isfinite(launch_time())
