import json
from dataclasses import MISSING, fields
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from svmstudio.common.errors import Refusal
from svmstudio.files.scene_file import decode_scene
from svmstudio.scene.annotations import Annotations, Note
from svmstudio.scene.style import ClassLook, Style

SAVED = (Path(__file__).with_name("saved") / "version-3.svmscene").read_bytes()


def test_version_3_opens_whole():
    scene = decode_scene(SAVED)
    assert scene.date_axes == (True, False)
    looks, names = (ClassLook("#112233", "star"),), (("boundary", "curve"),)
    assert scene.style == Style("The $x$", looks, 1.5, True, ((-1, 2), None), (None, 0.5), names, ("loo",))
    note = Note((0, 1), "Here", (3, 4), True, 1)
    assert scene.annotations == Annotations(((1, 2),), (note,), (((0, 0), (1, 1.5)),))
    (pin,) = scene.pins
    assert (pin.label, pin.margins, pin.model.C, pin.scene.chosen_pair) == ("Before", True, 4, (0, 2))
    assert (pin.points.tolist(), pin.classes.tolist()) == ([[0, 0], [1, 1], [2, 0]], [0, 1, 2])
    settings = [(model.epsilon, model.kernel.degree) for model in scene.panel_models]
    assert (settings, scene.panels.chosen) == ([(0.1, 2), (0.1, 3), (0.75, 2), (0.75, 3)], 2)


def test_the_kept_file_sets_every_field():
    scene = decode_scene(SAVED)
    for part in (scene, scene.style, scene.annotations, *scene.annotations.notes, *scene.pins, scene.panels):
        defaults = [each for each in fields(part) if each.default is not MISSING]
        assert [each.name for each in defaults if getattr(part, each.name) == each.default] == []


def changed(path, name, value):
    content = json.loads(SAVED)
    reduce(getitem, path, content)[name] = value
    return json.dumps(content).encode()


@pytest.mark.parametrize(
    "path",
    [
        ["style"],
        ["style", "classes", 0],
        ["annotations"],
        ["annotations", "notes", 0],
        ["pins", 0],
        ["pins", 0, "model"],
        ["panels"],
        ["panels", "varied", 1],
    ],
    ids=str,
)
def test_an_unknown_field_is_refused_by_name_and_place(path):
    with pytest.raises(Refusal, match=rf"unknown field `shade` - at `\$\.{path[0]}"):
        decode_scene(changed(path, "shade", 1))


@pytest.mark.parametrize(
    ("path", "name", "value", "words"),
    [
        (["panels"], "chosen", 4, "from 0 to 3"),
        (["panels", "varied", 0], "values", ["0.1", "-1"], "epsilon must be at least 0"),
        (["panels", "varied", 1], "values", ["2", "two"], "must be a number"),
        (["pins", 0], "class_count", 10**12, "2 to 8 classes"),
        (["pins", 0], "class_count", 2, "class must be"),
        (["pins", 0], "label", "x" * 201, "at most 200"),
    ],
)
def test_a_bad_pin_or_panel_is_refused(path, name, value, words):
    with pytest.raises(Refusal, match=words):
        decode_scene(changed(path, name, value))
