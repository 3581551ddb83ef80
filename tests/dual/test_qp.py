"""Up to 100 points, a fit from nothing is the lecture's one call to cvxopt."""

import numpy as np
import pytest
from cvxopt import matrix, solvers

import svmstudio
from svmstudio.files.exports.script import python_script
from svmstudio.scene import Recipe, Scene
from svmstudio.scene.edits import with_settings
from svmstudio.scene.generators import generate


@pytest.fixture
def calls(monkeypatch):
    """The matrices of each call to `solvers.qp`."""
    seen, qp = [], solvers.qp

    def watched(*matrices, **options):
        seen.append([np.array(matrix(each)) for each in matrices])
        return qp(*matrices, **options)

    monkeypatch.setattr(solvers, "qp", watched)
    return seen


def test_cvxopt_is_given_the_lectures_matrices(calls):
    svmstudio.fit([(3, 3), (4, 3), (1, 1)], [1, 1, -1], kernel="linear", C=10)
    ((P, q, G, h, A, b),) = calls
    assert P.tolist() == [[18, 21, -6], [21, 25, -7], [-6, -7, 2]]
    assert (q.ravel().tolist(), h.ravel().tolist()) == ([-1, -1, -1], [0, 0, 0, 10, 10, 10])
    assert (np.vstack([-np.eye(3), np.eye(3)]) == G).all()
    assert (A.tolist(), b.tolist()) == ([[1, 1, -1]], [[0]])


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"C": np.inf},
        {"loss": "squared-hinge"},
        {"offset": False},
        *({"machine": m} for m in ("nu", "one-class", "svr")),
    ],
    ids=str,
)
def test_every_machine_makes_one_call_up_to_100_points_and_none_above(calls, settings):
    X, y = generate(Recipe("moons", 101, noise=0.1))
    assert not svmstudio.fit(X, y, **settings).method.startswith("cvxopt on the whole")
    solution = svmstudio.fit(X[1:], y[1:], **settings)
    assert len(calls) == 1 and solution.method.startswith("cvxopt on the whole dual")
    assert solution.solved.pivots <= 12, "the finish should only have to tidy up"
    assert svmstudio.fit(X[1:], y[1:], start=solution, **settings).method.startswith("warm start")


def test_the_answer_is_cvxopts_own(monkeypatch):
    """Any split of α between two repeated points is optimal, so the finish has no reason to change it."""
    qp = solvers.qp
    monkeypatch.setattr(solvers, "qp", lambda *a, **k: qp(*a, **k) | {"x": matrix([0.125, 0.375, 0.5])})
    solution = svmstudio.fit([(2, 0), (2, 0), (0, 0)], [1, 1, -1], kernel="linear", C=10)
    assert solution.alpha == pytest.approx([0.125, 0.375, 0.5], abs=0.02)


def test_a_cvxopt_that_fails_gets_no_credit(monkeypatch):
    monkeypatch.setattr(solvers, "qp", lambda *_, **__: 1 / 0)
    solution = svmstudio.fit([(3, 3), (4, 3), (1, 1)], [1, 1, -1], kernel="linear", C=10)
    assert solution.alpha == pytest.approx([0.25, 0, 0.25])
    assert solution.method.startswith("active-set method alone")


@pytest.mark.parametrize("machine", ["c", "svr"])
def test_the_exported_script_gives_cvxopt_the_same_matrices(calls, machine):
    scene = with_settings(Scene(*generate(Recipe("moons", 12))), machine=machine, offset=False)
    exec(python_script(scene, scene.solve()).decode().partition("plt.rcParams")[0], {})
    ours, theirs = calls
    for mine, scripted in zip(ours, theirs, strict=False):
        np.testing.assert_allclose(mine, scripted, rtol=1e-12)
