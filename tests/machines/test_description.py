from dataclasses import replace

import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.svm import SVC, SVR

import svmstudio
from svmstudio.machines import MACHINES, describe, leave_one_out
from svmstudio.scene import Scene
from svmstudio.scene.edits import delete_points, standardized
from tests.scene.samples import ring


def read(scene):
    description = describe(trained := scene.solve(), scene.class_names, scene.view.pair)
    loo = leave_one_out(trained)
    numbers = {each.key: description.text(each, loo) for row in description.rows for each in row}
    return description, numbers, {each.name: description.values(each, loo) for each in description.columns}


def value(text):
    return float(text.replace("−", "-"))


@pytest.mark.parametrize("machine", MACHINES)
@pytest.mark.parametrize(("classes", "pair"), [(2, None), (2, (0, 1)), (4, None), (4, (1, 3)), (4, (1, 7))])
def test_every_machine_has_all_its_numbers_and_a_sentence_for_each_point(machine, classes, pair):
    scene = ring(classes, 24, pair=pair, machine=machine)
    description, numbers, columns = read(scene)
    assert type(description) is scene.kind
    assert all(numbers.values()) and {len(each) for each in columns.values()} == {24}
    assert all(description.reason(index).startswith(f"Point {index + 1} ") for index in range(24))
    assert f"{np.count_nonzero(description.alpha)} support vectors" in description.caption()


def test_a_pair_reads_as_the_two_class_machine_of_its_points():
    scene = ring(4, 48, spread=1.5, pair=(1, 3))
    description, numbers, columns = read(scene)
    members = scene.classes % 2 == 1
    peer = SVC(gamma=1, tol=1e-10).fit(scene.points[members], scene.classes[members])
    assert value(numbers["b"]) == pytest.approx(peer.intercept_[0], rel=1e-3)
    assert np.allclose(
        description.alpha[np.flatnonzero(members)[peer.support_]], abs(peer.dual_coef_[0]), atol=1e-5
    )
    assert np.array_equal(np.isnan(columns["yf"]), ~members)
    assert "neither class" in description.reason(0) and "b (−1) against d (+1)" in description.caption()


def test_an_empty_class_shifts_no_name():
    scene = ring(4, 40, spread=0.2)
    scene = delete_points(scene, scene.classes == 0)
    description, _, columns = read(scene)
    assert scene.pairs == [(1, 2), (1, 3), (2, 3)]
    assert np.array_equal(columns["winner"], scene.classes)
    assert description.readout(np.array([0, -2])) == "d wins here with 2 votes"
    assert read(delete_points(scene, scene.classes == 2))[0].sides == (1, 3)


def test_a_fit_with_the_callers_own_labels_names_its_weights():
    scene = ring(3, 30)
    trained = svmstudio.fit(scene.points, np.array([10, 20, 30])[scene.classes], class_weight={30: 4})
    assert describe(trained, ("ten", "twenty", "thirty")).settings() == ["C = 1", "C × 4 for thirty"]


@pytest.mark.parametrize("machine", ["nu", "one-class"])
def test_nu_is_shown_between_its_two_shares(machine):
    description, numbers, _ = read(ring(2, 40, spread=2, machine=machine, nu=0.6))
    below, nu, above = map(value, numbers["shares"].split(" ≤ "))
    assert 0 < below == np.mean(description.slack > 0) <= nu == 0.6 <= above == np.mean(description.alpha > 0)


def test_a_regression_has_slack_on_both_sides_and_a_loo_squared_error():
    scene = ring(2, 25, machine="svr", epsilon=0.3)
    description, numbers, columns = read(scene)
    x, y, peer = scene.points[:, :1], scene.points[:, 1], SVR(gamma=1, epsilon=0.3, tol=1e-10)
    residuals = y - peer.fit(x, y).predict(x)
    assert np.allclose(columns["slack_above"], np.maximum(residuals - 0.3, 0), atol=1e-5)
    assert np.allclose(columns["slack_below"], np.maximum(-residuals - 0.3, 0), atol=1e-5)
    unseen = cross_val_predict(peer, x, y, cv=LeaveOneOut())
    assert value(numbers["loo_squared_error"]) == pytest.approx(np.mean((y - unseen) ** 2), rel=1e-3)
    assert "below the tube" in description.reason(residuals.argmin())


def test_a_standardized_regressions_slack_reaches_the_tube_in_the_datas_units():
    scene = ring(2, 25, machine="svr")
    description = read(standardized(replace(scene, points=scene.points * (1, 500)), True))[0]
    paying = description.slack > 0
    ends = (description.trained.points + (description.signs * description.slack)[:, None] * description.rise)[
        paying
    ]
    assert np.allclose(
        ends[:, 1] - description.trained.predict(ends), description.signs[paying] * description.edge
    )


def test_a_scene_without_points_still_has_a_kind():
    assert not Scene(class_names=tuple("abc")).kind.votes and Scene().pairs == []
