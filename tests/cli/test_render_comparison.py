import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

import svmstudio
from svmstudio.cli.main import main
from svmstudio.common.errors import Refusal
from svmstudio.files.scene_file import save_scene
from svmstudio.scene import Recipe, Scene
from svmstudio.scene.comparing import compared, pinned
from svmstudio.scene.edits import with_settings
from svmstudio.scene.generators import generated

BLOBS = replace(generated(Scene(), Recipe("overlapping", 30)), axis_names=("width", "height"))
BLOBS = with_settings(BLOBS, kernel="linear")


def texts(path):
    return [each.text for each in ElementTree.parse(path).iter() if each.tag.endswith("text") and each.text]


def test_the_command_draws_rows_and_columns_as_vectors_with_one_legend(qapp, tmp_path):
    save_scene(BLOBS, source := tmp_path / "blobs.svmscene")
    kernels = "kernel=linear,poly(degree=2, coef0=3)"
    main(
        [
            "render",
            str(source),
            "-o",
            str(out := tmp_path / "a.svg"),
            "--compare",
            kernels,
            "--compare",
            "C=0.1,1,5",
        ]
    )
    found = texts(out)
    assert "<image" not in out.read_text(encoding="utf-8")
    assert (found.count("boundary"), found.count("width"), found.count("height")) == (1, 3, 2)
    place = found.index("Linear, C = 0.1")
    fitted = svmstudio.fit(BLOBS.points, BLOBS.labels, kernel="linear", C=0.1)
    assert found[place - 1].startswith(f"{fitted.n_support} SVs, {fitted.training_errors} error")
    assert (
        sum(bool(re.fullmatch(r"Polynomial, degree = 2, \w+ = 3, C = [\d.]+", text)) for text in found) == 3
    )


def test_a_panel_without_a_solution_says_why(qapp, tmp_path):
    svmstudio.render(BLOBS, out := tmp_path / "a.svg", compare="C=1,inf")
    assert "C = ∞" in texts(out) and "not separable" in " ".join(" ".join(texts(out)).split())
    with pytest.raises(Refusal, match="No panel has a solution"):
        svmstudio.render(BLOBS, out, C=float("inf"), compare="kernel=linear,poly(degree=1)")
    with pytest.raises(Refusal, match="--compare is for a single image"):
        svmstudio.render(BLOBS, tmp_path / "a.gif", compare="C=1,2", sweep="C=1:2")


@pytest.mark.parametrize("requests", [[], ["C=1,2"]])
def test_pins_are_drawn_except_in_a_question(qapp, tmp_path, requests):
    scene = pinned(BLOBS, BLOBS.describe(BLOBS.solve()))
    scene = compared(scene, requests) if requests else scene
    svmstudio.render(scene, out := tmp_path / "a.svg")
    assert texts(out).count("Linear, C = 1") == 1
    svmstudio.render(scene, out, no_solution=True)
    assert not any("C =" in text or "SV" in text for text in texts(out))
