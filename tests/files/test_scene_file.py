import errno
import json
import os
from pathlib import Path

import numpy as np
import pytest

from svmstudio.common.errors import Refusal
from svmstudio.files.examples import examples, opening_scene
from svmstudio.files.importing.open_file import open_bytes, open_file
from svmstudio.files.scene_file import VERSION, decode_scene, encode_scene, save_scene
from svmstudio.kernels import Polynomial
from svmstudio.machines import Model, Scaling
from svmstudio.scene import Bounds, Recipe, Scene, View

SAVED = Path(__file__).with_name("saved")
GOOD = (SAVED / f"version-{VERSION}.svmscene").read_bytes()


def test_version_1_opens_whole():
    scene = open_file(SAVED / "version-1.svmscene")
    assert scene.points.tolist() == [[0.1, 0.1 + 0.2], [-1e-300, 5]]
    assert scene.classes.tolist() == [0, 1]
    scaling = Scaling((1, 2), (3, 4))
    assert scene.model == Model(Polynomial(2, 0.5, 3), 2.5, True, "squared-hinge", False, scaling)
    assert scene.view == View(Bounds(-1, 2, -3, 4), frozenset({"boundary", "slack"}))
    assert scene.recipe == Recipe("moons", 2, 0.1, 0.4, 7)
    assert (scene.title, scene.notes) == ("Every field", "Two\nlines")
    assert (scene.axis_names, scene.class_names) == (("Länge (mm)", "x₂"), ("wolf", "fox"))


def test_version_2_opens_whole():
    scene = open_file(SAVED / "version-2.svmscene")
    model = scene.model
    assert (model.machine, model.nu, model.epsilon, model.class_weights) == (
        "svr",
        0.25,
        0.75,
        ((0, 0.5), (2, 4)),
    )
    assert (scene.class_names, scene.classes.tolist()) == (("wolf", "fox", "hare"), [0, 2, 1])
    assert (scene.view.pair, scene.test.classes.tolist()) == ((0, 2), [2])
    balanced = Scene(model=Model(class_weights="balanced"))
    assert decode_scene(encode_scene(balanced)).model == balanced.model


def test_a_scene_is_written_as_it_was_read():
    assert encode_scene(decode_scene(GOOD)).splitlines() == GOOD.splitlines()


def test_floats_come_back_bit_for_bit():
    random = np.random.default_rng(0)
    points = random.normal(size=(500, 2)) * 10.0 ** random.integers(-300, 300, (500, 2))
    scene = Scene(points, random.integers(2, size=500), Model(C=np.float64(0.1)), title='], "x"')
    data = encode_scene(scene)
    assert np.array_equal(decode_scene(data).points, points)
    assert json.loads(data)["title"] == '], "x"'
    assert len(decode_scene(encode_scene(Scene()))) == 0


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"version": 3', b'"version": 99, "boosting": true', "newer svmstudio"),
        (b"svmstudio scene", b"other", "not a scene"),
        (b"5.0, 1]", b"5.0, 3]", "class"),
        (b"5.0, 1]", b"1e999, 1]", "range"),
        (b"5.0, 1]", b"5.0, 99999999999999999999999]", "damaged"),
        (b'"C": 2.5', b'"C": -1', "C must be"),
        (b'"C": 2.5', b'"c": 2.5', "unknown field `c`"),
        (b'"svr"', b'"tree"', "machine"),
        (b"[2, 4.0]", b"[3, 4.0]", "class weight"),
        (b"poly(", b"__import__(", "Unknown kernel"),
        (b'"right": 2.0', b'"right": -5', "view"),
        (b'"size": 2', b'"size": 2000000000', "at most"),
        (b"\n  ]\n}", b"", "damaged"),
        (GOOD, b"", "damaged"),
    ],
    ids=range(14),
)
def test_a_damaged_or_newer_scene_is_refused_by_name(old, new, cause):
    with pytest.raises(Refusal, match=rf"lesson\.svmscene.*{cause}"):
        open_bytes(GOOD.replace(old, new), "lesson.svmscene")


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "a.svmscene"
    path.write_bytes(GOOD)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refusal, match="No space left"):
        save_scene(Scene(), path)
    assert path.read_bytes() == GOOD
    assert list(tmp_path.iterdir()) == [path]


def test_a_read_only_file_and_a_missing_folder_are_told(tmp_path):
    path = tmp_path / "a.svmscene"
    path.write_bytes(GOOD)
    path.chmod(0o444)
    with pytest.raises(Refusal, match="read-only"):
        save_scene(Scene(), path)
    with pytest.raises(Refusal, match="folder does not exist"):
        save_scene(Scene(), tmp_path / "no" / "a.svmscene")


@pytest.mark.skipif(os.name != "posix", reason="needs modes and links")
def test_saving_keeps_a_link_and_a_private_mode(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_bytes(GOOD)
    real.chmod(0o600)
    link.symlink_to(real)
    save_scene(Scene(), link)
    assert link.is_symlink()
    assert (len(open_file(real)), real.stat().st_mode & 0o777) == (0, 0o600)


def test_every_example_solves_and_explains_itself():
    assert len(examples()) >= 12
    for example in examples():
        assert example.title
        assert 0 < len(example.notes.splitlines()[0]) <= 100
        assert example.load().solve().n_support


def test_the_iris_example_is_its_publishers_data_with_its_credit():
    from sklearn.datasets import load_iris

    scene, iris = next(each for each in examples() if "Iris" in each.title).load(), load_iris()
    assert np.array_equal(scene.points, iris.data[:, 2:]) and np.array_equal(scene.classes, iris.target)
    assert "Fisher (1936)" in scene.notes


def test_the_opening_scene_has_a_few_outliers_to_point_at():
    solution = opening_scene().solve()
    assert solution.w is not None
    assert 1 <= solution.n_outliers <= 2
    assert solution.n_support > solution.n_outliers
