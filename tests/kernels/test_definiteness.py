import numpy as np
import pytest
from sklearn.svm import SVC

import svmstudio
from svmstudio.analysis.kernel_lab.spectrum import report_on, spectrum_of
from svmstudio.kernels import parse_kernel
from svmstudio.kernels.gram.definiteness import FIRST_SAMPLE, WHOLE, Indefinite, Untestable, counterexample
from svmstudio.kernels.gram.spectrum import CUTOFF, subsample
from svmstudio.machines import Model, ValuesTooLarge
from tests.kernels.expressions import expression, ring


def test_the_verdict_follows_the_eigenvalues_and_comes_with_its_proof():
    rng, verdicts = np.random.default_rng(4), set()
    for seed in range(150):
        (text, gram), (points, _) = expression(rng, depth=2, signs="+*--"), ring(25, seed)
        own, found = gram(points, points), counterexample(parse_kernel(text), points)
        verdicts.add(found is None)
        if found:
            assert (
                found.weights @ own @ found.weights == pytest.approx(found.eigenvalue)
                and found.eigenvalue < 0
            )
        else:
            assert np.linalg.eigvalsh(own)[0] > -1e-10 * (1 + np.abs(own).max()), text
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("text", "rank"),
    [
        ("linear", 2),
        ("(linear + 1)**2", 6),
        ("poly", 10),
        ("scale(poly, y=0)", 4),
        ("laplacian", 40),
        ("(linear + 1)**2 - 1", 5),
        ("polar(poly(degree=2)) - polar((linear + 1)**2)", 0),
    ],
)
def test_the_rank_is_the_dimension_of_feature_space(text, rank):
    report = report_on(Model(parse_kernel(text)), ring(40)[0])
    assert (report.rank, report.positive_semidefinite) == (rank, True)


@pytest.mark.parametrize("count", [30, 700, WHOLE + 300])
def test_an_indefinite_matrix_is_refused_at_any_size(count):
    with pytest.raises(Indefinite, match=r"negative eigenvalue −.*clip\(sigmoid\(gamma=0.5"):
        svmstudio.fit(*ring(count), kernel="sigmoid(gamma=0.5)")


@pytest.mark.parametrize("count", [500, WHOLE + 300])
def test_one_point_outside_the_sample_is_enough_to_refuse(count):
    points, y = ring(count)
    points[:, 1], kernel = 0, "poly - 9*scale(linear, x=0)"
    passed = svmstudio.fit(points, y, kernel=kernel)
    points[np.setdiff1d(np.arange(count), subsample(count, FIRST_SAMPLE))[-1], 1] = 0.1
    with pytest.raises(Indefinite):
        svmstudio.fit(points, y, kernel=kernel, start=passed)


def test_what_cannot_be_tested_is_not_trained():
    with pytest.raises(Untestable, match="clip"):
        svmstudio.fit(*ring(WHOLE + 1), kernel="laplacian - 0.01*rbf")
    with pytest.raises(ValuesTooLarge):
        svmstudio.fit([[1e3, 0], [0, 1e3]], [1, -1], kernel="exp - linear")


@pytest.mark.parametrize("inner", ["sigmoid(gamma=2)", "rbf - 0.3*linear", "polar(sigmoid)", "-rbf"])
def test_clip_is_its_definition(inner):
    (points, y), (others, _) = ring(14), ring(9, seed=1)
    solution = svmstudio.fit(points, y, kernel=f"clip({inner})", C=10)
    clipped, plain = solution.model.kernel, parse_kernel(inner)
    values, vectors = np.linalg.eigh(plain.matrix(points, points))
    positive = (vectors * np.maximum(values, 0)) @ vectors.T
    across = plain.matrix(others, points) @ np.linalg.pinv(positive, CUTOFF) @ plain.matrix(points, points)
    assert np.allclose(clipped.matrix(points, points), positive)
    assert np.allclose(clipped.matrix(others, points), across, atol=1e-6)
    f = across @ (solution.alpha * y) + solution.b
    assert np.allclose(solution.decision_function(others), f, atol=1e-5)
    assert np.allclose(solution.decision_on_grid(*others.T).diagonal(), f, atol=1e-5)


def test_clip_follows_the_points_and_leave_one_out_holds_it_fixed():
    points, y = ring(30)
    first = svmstudio.fit(points, y, kernel="clip(sigmoid(gamma=3)) + 1", C=10)
    points[first.support[0]] += 0.2
    warm = svmstudio.fit(points, y, kernel=first.model.kernel, C=10, start=first)
    assert np.allclose(warm.decision, svmstudio.fit(points, y, kernel=str(warm.model.kernel), C=10).decision)
    gram, errors = warm.model.kernel.matrix(points, points), []
    for out in range(30):
        rest = np.arange(30) != out
        fold = SVC(kernel="precomputed", C=10, tol=1e-9).fit(gram[rest][:, rest], y[rest])
        errors.append(y[out] * fold.decision_function(gram[[out]][:, rest])[0] <= 0)
    assert svmstudio.leave_one_out(warm).errors.tolist() == errors


def test_a_large_scene_gets_a_stated_subsample():
    spectrum = spectrum_of(Model(), ring(5000)[0], most=100)
    assert not spectrum.complete and spectrum.gram.shape == (100, 100)
    assert np.allclose(spectrum.features @ spectrum.features.T, spectrum.gram)
