import json

import numpy as np
import pytest

import svmstudio
from svmstudio.cli.main import main
from svmstudio.files.exports.kernel_code import kernel_source
from svmstudio.files.exports.script import python_script
from svmstudio.kernels import parse_kernel
from svmstudio.scene import Scene
from svmstudio.scene.edits import with_settings
from tests.kernels.expressions import expression, ring

POINTS, LABELS = ring(30)


@pytest.fixture
def data(tmp_path):
    np.savetxt(tmp_path / "ring.csv", np.column_stack((POINTS, LABELS)), delimiter=",")
    return str(tmp_path / "ring.csv")


def test_the_kernel_command_reports_the_spectrum(data, capsys):
    assert main(["kernel", data, "--kernel", "sigmoid(gamma=0.5)", "--json"]) == 0
    answer, gram = json.loads(capsys.readouterr().out), np.tanh(POINTS @ POINTS.T / 2)
    weights = np.array(answer["negative_weights"])
    assert np.allclose(answer["eigenvalues"], np.linalg.eigvalsh(gram)[::-1])
    assert answer["positive_semidefinite"] is False and weights @ gram @ weights < 0
    assert answer["rank"] == svmstudio.check_kernel(POINTS, "sigmoid(gamma=0.5)").rank
    assert main(["kernel", data, "--kernel", "(linear + 1)**2"]) == 0
    assert "6 (cut-off" in capsys.readouterr().out


def test_fit_refuses_with_the_place_or_the_remedy(data, capsys):
    assert main(["fit", data, "--kernel", "2*rbff"]) == 1
    assert capsys.readouterr().err.endswith("  2*rbff\n    ^^^^\n")
    assert main(["fit", data, "--kernel", "rbf - linear"]) == 1
    assert "clip(rbf(gamma=1) - linear)" in capsys.readouterr().err


def test_script_code_has_the_kernels_values():
    from scipy.spatial.distance import cdist

    rng = np.random.default_rng(5)
    for _ in range(200):
        (text, gram), names = expression(rng, signs="+*-"), {"np": np, "cdist": cdist}
        exec(kernel_source(parse_kernel(text), "X", 30), names)
        assert np.allclose(names["kernel"](POINTS[:4], POINTS), gram(POINTS[:4], POINTS)), text


@pytest.mark.parametrize(
    ("text", "count"),
    [("2*rbf + (linear + 1)**2", 30), ("scale(clip(rbf - linear), x=2) + 1", 30), ("clip(poly - 2)", 1050)],
)
def test_a_saved_scene_and_its_script_give_the_same_machine(tmp_path, text, count):
    points, labels = ring(count)
    scene = with_settings(Scene(points, (labels > 0).astype(int)), kernel=text, standardize=True)
    svmstudio.save(scene, tmp_path / "a.svmscene")
    assert svmstudio.load(tmp_path / "a.svmscene").model == scene.model
    solution, names, probes = scene.solve(), {}, ring(20, seed=1)[0]
    script = python_script(scene, solution).decode().replace("import matplotlib.pyplot as plt", "")
    exec(script[: script.rindex("\n", 0, script.index("plt."))], names)
    assert np.allclose(names["decision"](probes), solution.decision_function(probes), atol=1e-3)


def test_fit_says_when_clip_rests_on_a_subsample(tmp_path, data, capsys):
    np.savetxt(tmp_path / "many.csv", np.column_stack(ring(1001)), delimiter=",")
    for path, told in (data, False), (str(tmp_path / "many.csv"), True):
        assert main(["fit", path, "--kernel", "clip(poly - 2)", "--no-loo"]) == 0
        assert ("clip uses 1,000 of the points" in capsys.readouterr().err) == told
