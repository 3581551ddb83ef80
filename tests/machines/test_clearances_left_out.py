"""The clearances of many folds at once equal those of machines that are trained without each point."""

import numpy as np
import pytest

import svmstudio
from svmstudio.common.progress import unwatched
from svmstudio.machines import clearances_left_out, leave_one_out

MODELS = [
    {"C": 5},
    {"C": 5, "class_weight": "balanced"},
    {"C": 5, "loss": "squared-hinge", "offset": False},
    {"machine": "nu", "nu": 0.4},
    {"machine": "one-class", "nu": 0.3},
    {"machine": "svr", "C": 5, "epsilon": 0.2},
]


@pytest.mark.parametrize("kernel", ["rbf(gamma=0.5)", "rbf(gamma=30)"])
@pytest.mark.parametrize("model", MODELS, ids=str)
def test_they_equal_fits_from_nothing(model, kernel):
    random = np.random.default_rng(3)
    y = np.where(random.random(36) < 0.4, 1, -1)
    points = random.normal(size=(36, 2)) + 0.8 * y[:, None] + (0, 3)
    points[0], y[0] = points[1], y[1]

    def trained(rows):
        labels = None if model.get("machine") in ("one-class", "svr") else y[rows]
        return svmstudio.fit(points[rows], labels, kernel=kernel, **model)

    everyone = np.arange(len(y))
    whole = trained(everyone)
    expected = np.array([trained(everyone != i).clearances(points[[i]], whole.signs[i])[0] for i in everyone])
    assert clearances_left_out(whole, everyone, unwatched) == pytest.approx(expected, abs=1e-6)
    assert clearances_left_out(whole, everyone[7:9], unwatched) == pytest.approx(expected[7:9], abs=1e-6)
    assert (leave_one_out(whole).errors == whole.is_missed(expected)).all()


@pytest.mark.parametrize("class_weight", [None, "balanced"])
def test_a_votes_errors_after_a_move_are_those_of_a_fresh_fit(class_weight):
    random = np.random.default_rng(5)
    y = random.integers(4, size=60)
    points, model = random.normal(size=(60, 2)) + y[:, None], {"C": 3, "class_weight": class_weight}
    vote = svmstudio.fit(points, y, **model)
    before = leave_one_out(vote).errors
    moved = points.copy()
    moved[before.argmin()] = (y[before.argmin()] + 2) % 4
    after = leave_one_out(svmstudio.fit(moved, y, start=vote, **model)).errors
    assert (after == leave_one_out(svmstudio.fit(moved, y, **model)).errors).all()
    assert (after != before).any()
