from dataclasses import replace

import numpy as np
import pytest

from svmstudio.common.errors import Refusal
from svmstudio.files.scene_file import decode_scene, encode_scene
from svmstudio.scene import Scene
from svmstudio.scene.annotations import Annotations, Note
from svmstudio.scene.edits import annotated, delete_points, hold_out, move_points, with_test


def noted():
    """The note is one unit above the point at (5, 0)."""
    scene = Scene([(x, 0) for x in range(10)], np.arange(10) % 2)
    return annotated(scene, notes=(Note((5.0, 1.0), "here", (5.0, 0.0), point=5),))


@pytest.mark.parametrize(
    "edit",
    [
        lambda scene: delete_points(scene, [0, 2, 9]),
        lambda scene: with_test(hold_out(scene, 0.8), None),
        lambda scene: replace(scene, points=scene.points[::-1], classes=scene.classes[::-1]),
        lambda scene: decode_scene(encode_scene(scene)),
    ],
)
def test_a_note_follows_its_own_point_after_the_others_have_changed(edit):
    scene = edit(noted())
    own = scene.points[:, 0] == 5
    assert move_points(scene, ~own, scene.points[~own] + 20).annotations.notes[0].place == (5, 1)
    assert move_points(scene, own, (7.5, 2)).annotations.notes[0].place == (7.5, 3)


def test_a_point_that_passes_over_the_tied_one_does_not_take_its_note():
    scene = move_points(move_points(noted(), 1, (5, 0)), 1, (1, 4))
    assert scene.annotations == noted().annotations


def test_a_note_stays_where_it_was_when_its_point_is_deleted():
    scene = delete_points(noted(), 5)
    assert move_points(scene, 5, (9, 9)).annotations == noted().annotations


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Note((0, np.nan)), "finite"),
        (lambda: Note((0, 0), "x" * 501), "500 characters"),
        (lambda: Note((0, 0), arrow=True), "needs a target"),
        (lambda: Note((0, 0), target=(0, 0), point=10**400), "no such point"),
        (lambda: Annotations(probes=((0, 0),) * 21), "20 probes"),
        (lambda: Annotations(strokes=(((0, 0),),)), "two places"),
    ],
)
def test_faulty_annotations_are_refused_with_the_cause(make, cause):
    with pytest.raises(Refusal, match=cause):
        make()
