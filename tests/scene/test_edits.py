import math

import numpy as np
import pytest

from svmstudio.common.errors import Refusal
from svmstudio.scene import Scene, edits
from svmstudio.scene.edits import with_settings

SCENE = Scene([[0, 0], [1, 2], [3, 1]], [0, 1, 1], title="Three", notes="A note")


def test_each_edit_changes_what_it_names():
    assert edits.add_points(SCENE, (5, 6), 0).points[-1].tolist() == [5, 6]
    assert edits.add_points(Scene(), [(5, 6), (7, 8)], [1, 0]).classes.tolist() == [1, 0]
    assert edits.move_points(SCENE, [2, 0], [(9, 9), (8, 8)]).points.tolist() == [[8, 8], [1, 2], [9, 9]]
    assert edits.delete_points(SCENE, [0, 2]).points.tolist() == [[1, 2]]
    assert edits.flip_points(SCENE, [0, 1]).classes.tolist() == [1, 0, 1]
    assert edits.set_classes(SCENE, np.array([False, True, True]), 0).classes.tolist() == [0, 0, 0]
    assert len(edits.delete_points(SCENE, [])) == 3
    cleared = edits.clear_points(SCENE)
    assert (len(cleared), cleared.notes) == (0, "")
    assert SCENE.points.tolist() == [[0, 0], [1, 2], [3, 1]]


def test_unchanged_arrays_are_shared():
    assert edits.flip_points(SCENE, [0]).points is SCENE.points
    assert edits.move_points(SCENE, [0], [(1, 1)]).classes is SCENE.classes
    assert edits.with_model(SCENE, C=3.0).points is SCENE.points


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda: edits.move_points(SCENE, [1], [(math.nan, 0)]), "NaN"),
        (lambda: edits.add_points(SCENE, np.zeros((20_000, 2)), 0), "at most 20,000"),
        (lambda: edits.set_classes(SCENE, [0], 256), "class"),
        (lambda: with_settings(SCENE, C="much"), "C must be a number"),
    ],
)
def test_bad_edits_are_refused(edit, cause):
    with pytest.raises(Refusal, match=cause):
        edit()


def test_standardizing_is_fixed_when_turned_on():
    on = edits.standardized(SCENE, True)
    assert np.allclose(on.model.scaled(on.points).std(axis=0), 1)
    moved = with_settings(edits.move_points(on, [0], [(50, 0)]), standardize=True)
    assert moved.model.scaling == on.model.scaling
