"""Unscaled, tied and extreme problems get the right answer, or a true refusal with advice that works."""

import numpy as np
import pytest
from sklearn.datasets import load_iris

import svmstudio
from svmstudio.common.progress import unwatched
from svmstudio.machines import QUANTITIES
from svmstudio.scene import Scene
from svmstudio.scene.edits import with_settings
from tests.machines import judge, survey

IRIS, SPECIES = load_iris(return_X_y=True)
NINE = (
    [(-1, 1), (-1, 0), (-2, -1), (1, -1), (0, 1), (2, 2), (0, 2), (0, 1), (-1, 1)],
    [0, 1, 0, 1, 0, 0, 0, 1, 1],
)


@pytest.mark.parametrize("first", range(0, 160, 20))
def test_the_judge_finds_no_fault(first):
    found = [each for seed in range(first, first + 20) for each in survey.verdicts(seed)]
    assert [each for each in found if each[0] not in ("right", "refused")] == []
    assert sum(outcome == "right" for outcome, *_ in found) > len(found) / 2


@pytest.mark.parametrize("machine", ["c", "nu", "one-class", "svr"])
def test_the_judge_rejects_the_answer_to_another_problem(machine):
    X, y = IRIS[50:, :2], SPECIES[50:]
    settings = {"machine": machine, "kernel": "rbf"} | (
        {"C": 1.0, "epsilon": 0.1, "offset": True} if machine == "svr" else {}
    )
    settings |= {"nu": 0.7} if machine in ("nu", "one-class") else {}
    result = svmstudio.fit(X, y, **settings)
    survey.judge_answer(result, X, y, settings)
    with pytest.raises(AssertionError):
        survey.judge_answer(result, X * 1.0001, y, settings)


def test_a_runaway_multiplier_does_not_erase_f():
    solution = svmstudio.fit(IRIS[:100, [1, 3]], SPECIES[:100], machine="nu", kernel="poly")
    assert solution.b == pytest.approx(0.93696, abs=1e-5)
    assert solution.primal_objective == pytest.approx(solution.dual_objective)
    region = svmstudio.fit(IRIS[50:, [0, 2]], machine="one-class", kernel="poly(degree=2)")
    assert region.b == pytest.approx(-166_146.8, abs=0.1)


def test_iris_under_nu_is_the_same_however_it_is_reached():
    scene = Scene(IRIS[:, 2:], SPECIES, class_names=tuple("abc"))
    changed = with_settings(scene, machine="nu", kernel="poly")
    assert np.array_equal(changed.retrain(scene.solve(), False, unwatched).decision, changed.solve().decision)


def test_repeated_points_at_a_huge_c_keep_the_margin_and_show_only_known_digits():
    solution = svmstudio.fit(*NINE, C=1e9)
    assert solution.margin == pytest.approx(0.44397, abs=1e-5)
    assert QUANTITIES["margin"].text(solution, 12).startswith("0.4439")
    assert len(QUANTITIES["margin"].text(solution, 12)) < 10


def test_a_margin_lost_to_cancellation_is_refused():
    nearly = np.array(NINE[0]) + 1e-9 * np.arange(9)[:, None]
    with pytest.raises(svmstudio.NoSolution, match=r"rounding would swamp.*Use C = 1"):
        svmstudio.fit(nearly, NINE[1], C=1e9)


@pytest.mark.parametrize("far", [2000, 738_000, 1e12])
@pytest.mark.parametrize("kernel", ["linear", "poly(degree=1)", "3*linear + rbf"])
@pytest.mark.parametrize("machine", ["c", "nu", "svr"])
def test_with_an_offset_a_linear_kernel_ignores_the_origin(machine, kernel, far):
    X, y = np.round(8 * IRIS[50:, 2:]) / 8, SPECIES[50:]
    near, shifted = (svmstudio.fit(X + by, y, machine=machine, kernel=kernel) for by in (0, far))
    lift = far * (machine == "svr")
    np.testing.assert_allclose(
        shifted.decision_function(X + far), near.decision + lift, rtol=1e-15, atol=1e-7
    )
    assert shifted.w_norm == pytest.approx(near.w_norm)
    if kernel == "linear":
        assert shifted.b == pytest.approx(near.b - far * near.w.sum() + lift, rel=1e-9)


@pytest.mark.parametrize("scale", [1e-8, 1e8])
@pytest.mark.parametrize("machine", ["nu", "one-class"])
def test_machines_without_a_c_do_not_depend_on_the_units(machine, scale):
    X, y = IRIS[50:, 2:], SPECIES[50:]
    plain, scaled = (svmstudio.fit(X * by, y, machine=machine, kernel="linear") for by in (1, scale))
    np.testing.assert_allclose(
        scaled.decision / (1 if machine == "nu" else scale**2), plain.decision, atol=1e-8
    )


def test_a_fold_in_which_nu_is_infeasible_uses_the_largest_feasible_nu():
    y = np.repeat([0, 1], [30, 10])
    X = np.random.default_rng(0).normal(size=(40, 2)) / 3 + 4 * y[:, None]
    assert svmstudio.leave_one_out(svmstudio.fit(X, y, machine="nu")).count == 0


@pytest.mark.parametrize(
    "settings",
    [
        {"machine": "nu", "C": 1},
        {"machine": "nu", "C": 2},
        {"class_weight": "none"},
        {"class_weight": "1=2"},
        {"nu": 0.2},
    ],
    ids=str,
)
def test_fit_and_a_scene_give_one_verdict_on_settings(settings):
    def verdict(train):
        try:
            return train().b
        except svmstudio.Refusal as refusal:
            return str(refusal)

    X, y = IRIS[:100, :2], SPECIES[:100]
    scene = Scene(X, y, class_names=("0", "1"))
    assert verdict(lambda: svmstudio.fit(X, y, **settings)) == verdict(
        lambda: with_settings(scene, **settings).solve()
    )


def test_a_flat_regression_on_repeated_points_never_reports_a_length_of_w():
    X, labels, settings = next(survey.problems(14675))
    assert judge.flat_is_optimal(X, settings)
    for standardize in (False, True):
        outcome, result, _ = survey.verdict(X, labels, settings | {"standardize": standardize}, None)
        assert outcome == "refused" or (outcome == "right" and result.w_norm == 0)
