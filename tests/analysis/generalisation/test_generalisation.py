"""Paths, cross-validation, test errors and resampling, against scikit-learn and brute force."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from scipy.stats import norm
from sklearn import metrics
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.svm import SVC

from svmstudio.analysis.generalisation.cross_validation import ErrorMap, main_parameter, stratified_folds
from svmstudio.analysis.generalisation.distribution import (
    bayes_error,
    bayes_rule,
    data_to_test_on,
    draw_sample,
)
from svmstudio.analysis.generalisation.path import Path
from svmstudio.analysis.generalisation.refits import subset
from svmstudio.analysis.generalisation.resampling import Resampling, running_means, trial
from svmstudio.analysis.generalisation.test_scores import score_test_data
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import unwatched
from svmstudio.kernels import parse_kernel
from svmstudio.machines import COST, Model, leave_one_out, left_out
from svmstudio.scene import Recipe, Scene
from svmstudio.scene.edits import hold_out, standardized, with_test
from svmstudio.scene.generators import SHAPES, generated


def moons(kernel="rbf", size=40, **settings):
    model = Model(parse_kernel(kernel), **settings)
    return generated(Scene(model=model), Recipe("moons", size, 0.5, 0.45, seed=3))


def peer(**settings):
    return SVC(**{"gamma": 1, "tol": 1e-9} | settings)


def test_a_left_out_machine_is_the_one_trained_without_the_point():
    scene = moons(C=3)
    solution = scene.solve()
    margins = np.array([left_out(solution, index, unwatched)[1] for index in range(len(scene))])
    one_each = PredefinedSplit(range(len(scene)))
    expected = cross_val_predict(
        peer(C=3), scene.points, scene.labels, cv=one_each, method="decision_function"
    )
    assert margins == pytest.approx(scene.labels * expected, abs=1e-4)
    assert ((margins <= 0) == leave_one_out(solution).errors).all()


@pytest.mark.parametrize("settings", [{"C": 0.01}, {"loss": "squared-hinge"}, {"offset": False}, {"C": 1e3}])
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_ghost_is_the_same_everywhere_as_a_fit_without_the_point(kernel, settings):
    scene = standardized(moons(kernel, size=14, **settings), True)
    solution = scene.solve()
    for index in range(len(scene)):
        fresh = subset(scene, np.arange(len(scene)) != index).solve().decision_function(2 * scene.points)
        ghost = left_out(solution, index, unwatched)[0]
        assert ghost.decision_function(2 * scene.points) == pytest.approx(fresh, abs=1e-6)


def test_a_clipped_kernel_is_held_fixed_when_a_point_is_left_out():
    scene = moons("clip(sigmoid(gamma=0.5))", size=16)
    solution = scene.solve()
    gram = solution.model.kernel.matrix(scene.points, scene.points)
    one_each = PredefinedSplit(range(len(scene)))
    expected = cross_val_predict(
        peer(kernel="precomputed"), gram, scene.labels, cv=one_each, method="decision_function"
    )
    margins = [left_out(solution, index, unwatched)[1] for index in range(len(scene))]
    assert margins == pytest.approx(scene.labels * expected, abs=1e-4)


@pytest.mark.parametrize("swept", ["C", "gamma"])
def test_the_path_matches_separate_fits(swept):
    scene, values = moons(C=2, size=24), np.geomspace(0.3, 10, 5)
    test = data_to_test_on(scene)
    path = Path(scene, COST if swept == "C" else main_parameter(scene.model.kernel), values, test)
    list(islice(path.fit(unwatched), 2))  # As if cancelled.
    list(path.fit(unwatched)), list(path.fill_loo(unwatched))
    for step, value in enumerate(values):
        machine = peer(**{"C": 2, swept: value}).fit(scene.points, scene.labels)
        alpha = np.zeros(len(scene))
        alpha[machine.support_] = np.abs(machine.dual_coef_[0])
        gram = metrics.pairwise.rbf_kernel(machine.support_vectors_, gamma=machine.gamma)
        alone = cross_val_predict(machine, scene.points, scene.labels, cv=PredefinedSplit(range(len(scene))))
        assert path.weights[step] == pytest.approx(alpha / machine.C, abs=1e-4)
        assert path.margin[step] == pytest.approx(
            (machine.dual_coef_[0] @ gram @ machine.dual_coef_[0]) ** -0.5, 1e-4
        )
        assert path.support[step] == len(machine.support_)
        assert path.training[step] == pytest.approx(1 - machine.score(scene.points, scene.labels))
        assert path.testing[step] == pytest.approx(1 - machine.score(test.points, test.labels), abs=3e-4)
        assert path.loo[step] == np.mean(alone != scene.labels)


def test_the_path_has_gaps_where_there_is_no_hard_margin():
    scene = generated(Scene(model=Model(parse_kernel("poly"), hard_margin=True)), Recipe("circles", 30, 0.1))
    degree = next(parameter for parameter in scene.model.kernel.settings() if parameter.whole)
    path = Path(scene, degree, np.array([1.0, 2.0]))
    list(path.fit(unwatched))
    assert np.isnan(path.training[0]) and path.training[1] == 0


@pytest.mark.parametrize("kernel", ["rbf", "linear"])
def test_the_map_matches_scikit_learn_on_the_same_folds(kernel):
    scene = moons(kernel)
    grid = ErrorMap(scene, main_parameter(scene.model.kernel), folds=3)
    list(islice(grid.fill(unwatched), 4))  # As if cancelled.
    list(grid.fill(unwatched))
    for row, column in list(np.ndindex(10, len(grid.values)))[:: 1 if kernel == "linear" else 4]:
        machine = peer(kernel=kernel, C=grid.costs[row], gamma=np.nan_to_num(grid.values[column], nan=1))
        folds = PredefinedSplit(grid.folds)
        margins = scene.labels * cross_val_predict(
            machine, scene.points, scene.labels, cv=folds, method="decision_function"
        )
        assert np.sum(margins < -1e-5) <= grid.errors[row, column] <= np.sum(margins < 1e-5)
    assert grid.best == min(
        cell for cell in np.ndindex(grid.errors.shape) if grid.errors[cell] == grid.errors.min()
    )


def test_the_maps_axes_follow_the_units_of_the_data():
    scene = moons()
    gamma = main_parameter(scene.model.kernel)
    in_thousands = ErrorMap(replace(scene, points=1000 * scene.points), gamma)
    assert in_thousands.values == pytest.approx(ErrorMap(scene, gamma).values / 1e6, rel=1e-12, abs=0)


@pytest.mark.parametrize("count", [2, 5, 7])
def test_folds_are_stratified_and_seeded(count):
    scene = moons(size=53)
    folds = stratified_folds(scene, count)
    for part in (folds, folds[scene.classes == 0], folds[scene.classes == 1]):
        assert np.ptp(np.bincount(part, minlength=count)) <= 1
    assert (folds == stratified_folds(scene, count)).all() and (
        folds != stratified_folds(scene, count, 1)
    ).any()


def test_a_class_too_small_for_the_folds_is_named():
    scene = replace(subset(moons(), np.arange(25)), class_names=("many", "few"))
    with pytest.raises(Refusal, match=r"'few' has 3 points, too few for 5 folds.*at most 3"):
        stratified_folds(scene, 5)


def test_the_assessment_matches_scikit_learn_even_with_ties():
    scene = moons()
    solution, test = scene.solve(), data_to_test_on(scene)
    test = replace(test, points=test.points.round(1))
    seen, scores = score_test_data(solution, test), solution.decision_function(test.points)
    assert (seen.confusion(2) == metrics.confusion_matrix(test.classes, scores > 0)).all()
    assert seen.errors == seen.confusion(2)[0, 1] + seen.confusion(2)[1, 0]
    assert seen.auc == pytest.approx(metrics.roc_auc_score(test.classes, scores))
    curve = metrics.roc_curve(test.classes, seen.values, drop_intermediate=False)
    assert seen.roc == pytest.approx(np.array(curve[:2]))
    assert score_test_data(solution, replace(test, classes=0 * test.classes)).auc is None


def test_held_out_points_leave_the_training_and_its_scaling_and_come_back():
    scene = standardized(moons(), True)
    split = hold_out(hold_out(scene, 0.5), 0.25)
    assert (len(split), np.bincount(split.test.classes).tolist()) == (30, [6, 4])
    assert split.model.scaling.mean == pytest.approx(split.points.mean(axis=0))
    whole = with_test(split, None)
    rows = [sorted(np.column_stack([each.points, each.classes]).tolist()) for each in (whole, scene)]
    assert rows[0] == rows[1]
    with pytest.raises(Refusal, match="too few points"):
        hold_out(subset(scene, [0, -1]), 0.5)


def test_the_bayes_error_of_two_gaussians_is_the_known_one():
    assert bayes_error(Recipe("overlapping", noise=0.35)) == pytest.approx(norm.cdf(-1), abs=1e-4)


@pytest.mark.parametrize("noise", [0, 0.5])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_bayes_rule_makes_the_bayes_error_on_fresh_points(shape, noise):
    recipe, ticks = Recipe(shape, noise=noise, balance=0.3), np.linspace(-6, 6, 601)[1:] - 0.01
    points, classes = draw_sample(recipe, 40_000, np.random.default_rng(0))
    columns, rows = ((points + 6) / 0.02).astype(int).clip(0, 599).T
    wrong = (bayes_rule(recipe, ticks, ticks)[rows, columns] > 0) != classes
    assert classes.mean() == pytest.approx(0.3, abs=0.01)
    assert wrong.mean() == pytest.approx(bayes_error(recipe), abs=0.005)


def test_the_mean_loo_error_is_the_mean_risk_and_below_the_share_of_support_vectors():
    # So small that the risk at m differs from that at m − 1, and many samples have one class.
    recipe, model = Recipe("overlapping"), Model(parse_kernel("linear"), C=1)
    trials = [trial(recipe, model, 3, number, unwatched)[0] for number in range(400)]
    loo, risk, support = running_means(trials)[:, -1]
    assert abs(loo - risk) < 3 * np.std([each.loo - each.risk for each in trials]) / 20 < 0.06
    assert loo < support and not any(each.loo > each.support for each in trials)


def test_resampling_goes_on_where_it_stopped():
    whole, resumed = (Resampling(Recipe("moons"), Model(), 10) for _ in range(2))
    list(whole.run(5, unwatched)), list(islice(resumed.run(5, unwatched), 4)), list(resumed.run(5, unwatched))
    assert (len(whole.trials), whole.trials, whole.curve) == (5, resumed.trials, resumed.curve)
