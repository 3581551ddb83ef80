import pytest

from svmstudio.lessons.quantities import Facts, measure
from svmstudio.scene import Scene
from svmstudio.scene.edits import with_model, with_settings

LINEAR = with_settings(Scene([[1, 1], [3, 3], [4, 3]], [0, 1, 1]), kernel="linear", C=10)


def values_of(scene, *names):
    return measure(names, Facts(scene, scene.solve()))


@pytest.mark.parametrize(("machine", "rank"), [("c", 2), ("svr", 1)])
def test_the_rank_is_that_of_the_points_as_the_machine_sees_them(machine, rank):
    assert values_of(with_model(LINEAR, machine=machine), "rank") == {"rank": rank}


def test_a_regression_quotes_its_own_c_after_a_hard_margin():
    scene = with_model(LINEAR, hard_margin=True, machine="svr")
    assert values_of(scene, "C", "lambda") == {"C": 10, "lambda": pytest.approx(1 / 60)}
