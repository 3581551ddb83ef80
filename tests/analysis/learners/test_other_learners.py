"""The other learners, judged by scikit-learn and by plain loops."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.linear_model import Perceptron as TheirPerceptron
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from svmstudio import fit
from svmstudio.analysis.classroom import limits
from svmstudio.analysis.classroom.smo import run_smo
from svmstudio.analysis.learners.contest import Contest
from svmstudio.analysis.learners.logistic import fit_logistic
from svmstudio.analysis.learners.neighbours import NearestNeighbours
from svmstudio.analysis.learners.perceptron import MOST_UPDATES, Perceptron, visiting_order
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import unwatched
from svmstudio.scene import TestSet as HeldOut


def blobs(seed, size=40, apart=1.0):
    random = np.random.default_rng(seed)
    y = np.resize([0, 1, 1], size)
    return random.normal(size=(size, 2)) + apart * (2 * y[:, None] - 1) + (1, -0.5), y


PROBES = np.random.default_rng(9).normal(size=(300, 2)) * 2


@pytest.mark.parametrize("offset", [True, False])
@pytest.mark.parametrize("order", [1, 2, 7])
def test_the_perceptron_is_scikit_learns_and_obeys_novikoff(order, offset):
    points, y = blobs(order, apart=2.2)
    learner, visits = Perceptron(fit(points, y, "linear", offset=offset)), visiting_order(len(y), order)
    run, novikoff = learner.run(order), learner.novikoff()
    theirs = TheirPerceptron(shuffle=False, tol=None, max_iter=200, fit_intercept=offset)
    theirs.fit(points[visits], y[visits])
    assert run.converged and len(run) <= novikoff.bound
    assert run.final.at(PROBES) == pytest.approx(theirs.decision_function(PROBES))
    # Mirroring the points through the origin makes an SVM with an offset find the best one without.
    lifted = np.column_stack([points, np.full(len(y), offset)]) * (2 * y[:, None] - 1)
    widest = SVC(kernel="linear", C=1e8, tol=1e-8).fit([*lifted, *-lifted], np.repeat([1, 0], len(y)))
    assert novikoff.margin == pytest.approx(1 / np.linalg.norm(widest.coef_), rel=1e-4)
    assert novikoff.radius == pytest.approx(np.linalg.norm(lifted, axis=1).max())


def test_the_kernel_perceptron_follows_the_plain_loop():
    points, y = blobs(3, apart=0.6)
    learner = Perceptron(fit(points, y, "rbf(gamma=2)"))
    run, gram, signs = learner.run(), rbf_kernel(points, gamma=2) + 1, 2 * y - 1
    alpha, updates = np.zeros(len(y)), []
    for visit in range(100 * len(y)):
        if signs[i := visit % len(y)] * (alpha * signs) @ gram[i] <= 0:
            alpha[i] += 1
            updates.append((i, visit // len(y) + 1))
    assert list(zip(run.updated, run.passes, strict=True)) == updates
    assert run.converged and len(run) <= learner.novikoff().bound


def test_the_perceptron_never_finishes_on_overlapping_classes():
    learner = Perceptron(fit(*blobs(0, apart=0.2), "linear"))
    run, novikoff = learner.run(), learner.novikoff()
    assert len(run) == MOST_UPDATES and not run.converged
    assert novikoff.separable is False and novikoff.bound is None


@pytest.mark.parametrize("cost", [0.01, 1, 1e4])
@pytest.mark.parametrize(("scale", "shift"), [(1, 0), ((100, 1), 0), (1, 1e7)])
@pytest.mark.parametrize("weights", [None, "balanced"])
def test_linear_logistic_regression_is_scikit_learns(cost, scale, shift, weights):
    points, y = blobs(1, apart=0.5)
    ours = fit_logistic(fit(points * scale + shift, y, "linear", cost, class_weight=weights))
    theirs = LogisticRegression(C=cost, solver="newton-cholesky", tol=1e-12, class_weight=weights)
    expected = theirs.fit(points * scale, y).decision_function(PROBES * scale)
    assert ours.f.at(PROBES * scale + shift) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("offset", [True, False])
def test_kernel_logistic_regression_has_the_svms_form_and_no_alpha_is_zero(offset):
    points, y = blobs(2, apart=0.5)
    points[1] = points[0]  # The same place, in both classes.
    f, signs = fit_logistic(fit(points, y, "rbf(gamma=0.7)", 5, offset=offset)).f, 2 * y - 1
    alpha = 5 * expit(-signs * f.at(points))
    assert rbf_kernel(PROBES, points, 0.7) @ (alpha * signs) + f.b == pytest.approx(f.at(PROBES), abs=1e-5)
    assert alpha.min() > 0 and (alpha @ signs if offset else f.b) == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("k", [1, 3, 15, 39])
@pytest.mark.parametrize("standardize", [False, True])
def test_nearest_neighbours_vote_as_in_scikit_learn(k, standardize):
    points, y = blobs(4, apart=0.5)
    points, probes = points * (30, 1), PROBES * (30, 1)
    unit = points.std(axis=0) if standardize else 1
    ours = NearestNeighbours(fit(points, y, standardize=standardize), k).at(probes) > 0
    assert (ours == KNeighborsClassifier(k).fit(points / unit, y).predict(probes / unit)).all()


def test_the_test_errors_are_scikit_learns():
    (points, y), (fresh, truth) = blobs(5, apart=0.7), blobs(6, 500, 0.7)
    contest = Contest(fit(points, y, "linear", 2), HeldOut(fresh, truth.astype(np.int8), "a file"))
    for ours, theirs in (
        (contest.svm(unwatched), SVC(kernel="linear", C=2, tol=1e-8)),
        (contest.logistic(unwatched), LogisticRegression(C=2, tol=1e-10)),
        (contest.neighbours(unwatched)[5], KNeighborsClassifier(5)),
    ):
        assert ours.test_error == pytest.approx(1 - theirs.fit(points, y).score(fresh, truth))
        assert ours.training_error == pytest.approx(1 - theirs.score(points, y))


SETTINGS = [
    {"kernel": "linear"},
    {"kernel": "linear", "C": 0.1, "class_weight": "balanced"},
    {"kernel": "rbf", "C": 3, "loss": "squared-hinge"},
    {"kernel": "poly(degree=2)", "C": 0.3, "standardize": True},
]


@pytest.mark.parametrize("settings", SETTINGS)
@pytest.mark.parametrize("seed", range(3))
def test_smo_stays_feasible_never_falls_and_reaches_the_optimum(settings, seed):
    points, y = blobs(seed, 21, 0.7)
    points[1], points[4] = points[0], points[2]
    solution, random = fit(points, y, **settings), np.random.default_rng(seed)
    chosen = [(0, 1), (2, 4), *(tuple(random.permutation(21)[:2].tolist()) for _ in range(40))]
    run, signs, dual = run_smo(solution, chosen), 2 * y - 1, solution.optimum.dual
    gram = dual.kernel.matrix(dual.points, dual.points) * np.outer(signs, signs) + np.diag(dual.ridge)
    alphas = np.array([step.alpha for step in run.steps])
    values = alphas.sum(axis=1) - np.einsum("si,ij,sj->s", alphas, gram, alphas) / 2
    assert run.pairs[: len(chosen)] == tuple(chosen) and run.converged
    assert [step.dual for step in run.steps] == pytest.approx(values)
    assert np.diff(values).min() > -1e-12 and np.abs(alphas @ signs).max() < 1e-10
    assert (alphas >= 0).all() and (alphas <= dual.C).all()
    assert values[-1] == pytest.approx(solution.dual_objective, rel=1e-4)
    for change, rise, step in zip(np.diff(alphas, axis=0), np.diff(values), run.steps[1:], strict=True):
        assert set(np.flatnonzero(change)) <= set(step.move.pair)
        assert step.move.gain(step.move.end) == pytest.approx(rise, abs=1e-10)


def test_one_step_of_smo_solves_two_points():
    run = run_smo(fit([[0, 0], [2, 0]], [0, 1], "linear", np.inf))
    assert len(run.steps) == 2 and run.steps[1].alpha.tolist() == [0.5, 0.5]


def test_what_they_cannot_take_is_refused(monkeypatch):
    solution = fit(*blobs(0))
    with pytest.raises(Refusal, match="Offset"):
        run_smo(replace(solution, model=replace(solution.model, offset=False)))
    monkeypatch.setattr(limits, "MOST_POINTS", 39)
    for learner in (run_smo, Perceptron, fit_logistic):
        with pytest.raises(Refusal, match="up to 39 points"):
            learner(solution)
