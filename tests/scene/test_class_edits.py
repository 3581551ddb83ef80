from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC

from svmstudio import scene as scenes
from svmstudio.common.errors import Refusal
from svmstudio.scene import Recipe, Scene
from svmstudio.scene.class_edits import add_class, class_weights, remove_class, with_class_weight
from svmstudio.scene.edits import flip_points, with_model, with_test
from svmstudio.scene.generators import generated
from tests.scene.samples import ring


def test_classes_are_added_up_to_eight_and_two_always_stay():
    scene = Scene()
    with pytest.raises(Refusal, match="at least two"):
        remove_class(scene, 0)
    for _ in range(6):
        scene = add_class(scene)
    assert scene.class_names == tuple("ABCDEFGH")
    with pytest.raises(Refusal, match="2 to 8"):
        add_class(scene)


def test_a_removed_class_takes_its_points_test_points_and_weight_along():
    scene = with_model(ring(4, 12), class_weights=((1, 5.0), (3, 2.0)))
    scene = with_test(scene, scenes.TestSet([(0, 0), (1, 1)], [1, 3], "a file"))
    after = remove_class(scene, 1)
    assert np.array_equal(after.points, scene.points[scene.classes != 1])
    assert [after.class_names[index] for index in after.classes[:3]] == ["a", "c", "d"]
    assert class_weights(after) == [1, 1, 2] and after.test.classes.tolist() == [2]
    assert remove_class(after, 2).test is None


def test_no_point_can_be_left_with_a_class_that_has_no_name():
    with pytest.raises(Refusal, match="class must be"):
        replace(ring(3, 6), class_names=("a", "b"))


def test_flipping_goes_round_the_classes():
    assert flip_points(ring(3, 3), [0, 1, 2]).classes.tolist() == [1, 2, 0]


def test_weights_go_by_class_index_even_when_a_class_is_empty():
    scene = ring(4, 60)
    scene = replace(
        scene, points=scene.points[scene.classes > 0][5:], classes=scene.classes[scene.classes > 0][5:]
    )
    scene = with_model(scene, class_weights="balanced")
    fixed = with_class_weight(scene, 3, class_weights(scene)[3])
    peer = SVC(gamma=1, tol=1e-10, class_weight="balanced").fit(scene.points, scene.classes)
    for each in (scene, fixed):
        assert np.allclose(each.solve().decision, peer.decision_function(scene.points), atol=1e-5)


def test_what_needs_two_classes_refuses_more():
    with pytest.raises(Refusal, match="two classes"):
        _ = ring(3, 9).labels


def test_generating_drops_the_weights_of_classes_that_go():
    scene = with_model(ring(3, 9), class_weights=((0, 2.0), (2, 9.0)))
    assert class_weights(add_class(generated(scene, Recipe("xor")))) == [2, 1, 1]
