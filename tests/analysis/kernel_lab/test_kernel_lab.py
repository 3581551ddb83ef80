"""Every identity that the kernel lab puts on screen, for every kind of kernel and model."""

import tracemalloc
from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.svm import SVC

import svmstudio
from svmstudio.analysis.kernel_lab import representer
from svmstudio.analysis.kernel_lab.empirical_maps import MAPS
from svmstudio.analysis.kernel_lab.feature_space import Lift, Projection
from svmstudio.analysis.kernel_lab.mercer import Mercer
from svmstudio.analysis.kernel_lab.rkhs import (
    KernelSum,
    PointPair,
    envelope,
    kernel_distances,
    kernel_values,
    terms_by_size,
)
from svmstudio.analysis.kernel_lab.spectrum import spectrum_of
from svmstudio.common.arrays import grid_points
from svmstudio.common.errors import Refusal
from svmstudio.kernels import parse_kernel
from svmstudio.machines import Model

FINITE = ["linear", "poly(degree=3, gamma=0.5)", "clip(sigmoid(gamma=0.5))"]
INFINITE = ["rbf(gamma=1)", "laplacian", "exp(gamma=0.6)", "2*rbf(gamma=3) + linear"]
OPTIONS = [{}, {"standardize": True, "offset": False}, {"loss": "squared-hinge"}]
ELSEWHERE = np.random.default_rng(9).uniform(-2.5, 2.5, (50, 2))


@cache
def trained(kernel, variant=0, size=24):
    random = np.random.default_rng([variant, size, len(kernel)])
    points = random.normal(size=(size, 2)) * (1.2, 0.7) + (0.3, -0.2)
    labels = points[:, 0] + np.sin(2 * points[:, 1]) + 0.4 * random.normal(size=size) > 0.3
    return svmstudio.fit(points, labels, kernel, C=3, **OPTIONS[variant])


@pytest.fixture(params=[(k, v) for k in FINITE + INFINITE for v in range(len(OPTIONS))], ids=str)
def solution(request):
    return trained(*request.param)


def dot(one, other):
    """⟨one, other⟩ in the Hilbert space, without their b."""
    return one.weights @ kernel_values(one.model, one.centres, other.centres) @ other.weights


def gram_of(solution):
    return kernel_values(solution.model, solution.points, solution.points)


def test_cauchy_schwarz_holds_and_the_kernel_distance_is_the_one_in_feature_space(solution):
    gram, features = gram_of(solution), spectrum_of(solution.model, solution.points).features
    apart = np.linalg.norm(features[:, None] - features, axis=2)
    for row in range(len(gram)):
        pairs = [PointPair.within(gram, row, column) for column in range(len(gram))]
        assert all(pair.obeys_cauchy_schwarz for pair in pairs)
        assert_allclose([pair.distance for pair in pairs], apart[row], atol=1e-5)
    assert_allclose(
        kernel_distances(solution.model, solution.points[3], solution.points), apart[3], atol=1e-5
    )


def test_an_indefinite_matrix_breaks_cauchy_schwarz_and_has_no_distance():
    pair = PointPair.within(np.array([[1.0, 2.0], [2.0, 1.0]]), 0, 1)
    assert not pair.obeys_cauchy_schwarz and np.isnan(pair.distance)


def test_the_terms_add_up_to_f_largest_first_and_f_stays_in_its_envelope(solution):
    f, truth = KernelSum.of_solution(solution), solution.decision_function(ELSEWHERE)
    assert_allclose(f.terms_at(ELSEWHERE).sum(axis=0) + solution.b, truth, atol=1e-9)
    assert_allclose(f[:0].at(ELSEWHERE), solution.b)
    lengths = [dot(f[index : index + 1], f[index : index + 1]) for index in range(len(f))]
    assert (np.diff(lengths) <= 1e-9).all() and sorted(terms_by_size(solution)) == list(solution.support)
    assert (np.abs(truth - solution.b) <= envelope(solution, ELSEWHERE) + 1e-9).all()
    xs, ys = np.linspace(-2, 2, 7), np.linspace(-1, 3, 5)
    assert_allclose(f.on_grid(xs, ys).ravel(), solution.decision_function(grid_points(xs, ys)), atol=1e-9)


def test_f_touches_its_envelope_along_w():
    solution = trained("linear")
    places = np.outer([-2, 3], solution.w)
    assert_allclose(np.abs(solution.decision_function(places) - solution.b), envelope(solution, places))


def test_among_equal_terms_the_classes_take_turns():
    points = np.random.default_rng(0).normal(size=(20, 2))
    solution = svmstudio.fit(points, np.arange(20) >= 10, C=0.01)
    assert np.abs(np.cumsum(solution.labels[terms_by_size(solution)])).max() == 1


def test_the_maps_give_their_gram_matrices(solution):
    spectrum, gram = spectrum_of(solution.model, solution.points), gram_of(solution)
    inverse = np.linalg.pinv(gram, rtol=1e-12, hermitian=True)
    for name, expected, slack in (
        ("E", gram @ gram, 1e-9),
        ("Psi", gram, 1e-9),
        ("Omega", gram @ inverse, 1e-3),
    ):
        assert_allclose(MAPS[name].gram(spectrum), expected, atol=slack * np.abs(expected).max())
    assert_allclose(MAPS["Omega"].eigenvalues(spectrum), np.ones(spectrum.rank))


def test_the_svm_on_psi_is_the_kernel_svm(solution):
    spectrum = spectrum_of(solution.model, solution.points)
    f, _ = MAPS["Psi"].machine(spectrum, solution.model, solution.points, solution.labels)
    assert_allclose(f.at(ELSEWHERE), solution.decision_function(ELSEWHERE), atol=1e-4)


@pytest.mark.parametrize("name", ["E", "Omega"])
@pytest.mark.parametrize("kernel", ["laplacian", "poly(degree=2)", "sigmoid(gamma=2)"])
def test_the_svm_on_a_map_is_libsvms_on_the_mapped_points(name, kernel):
    points, labels = trained("linear").points, trained("linear").labels
    model = Model(parse_kernel(kernel), C=3)
    gram = model.kernel.matrix(points, points)
    after = np.eye(len(gram)) if name == "E" else np.linalg.pinv(gram, rtol=1e-12, hermitian=True)
    peer = SVC(kernel="linear", C=3, tol=1e-9).fit(gram @ after, labels)
    f, _ = MAPS[name].machine(spectrum_of(model, points), model, points, labels)
    expected = peer.decision_function(model.kernel.matrix(ELSEWHERE, points) @ after)
    assert_allclose(f.at(ELSEWHERE), expected, rtol=2e-3, atol=2e-3)


def test_an_indefinite_kernel_has_neither_psi_nor_mercer_features():
    model, points = Model(parse_kernel("sigmoid(gamma=2)")), trained("linear").points
    with pytest.raises(Refusal, match="no square root"):
        MAPS["Psi"].gram(spectrum_of(model, points))
    with pytest.raises(Refusal, match="negative eigenvalue"):
        Mercer.of(model, points)


@pytest.mark.parametrize("variant", range(len(OPTIONS)))
@pytest.mark.parametrize("kernel, size", [*((k, 24) for k in INFINITE), ("rbf(gamma=1)", 900), ("poly", 6)])
def test_an_orthogonal_part_keeps_the_values_and_raises_the_norm(kernel, size, variant):
    solution = trained(kernel, variant, size)
    part, f = representer.orthogonal_part(solution, ELSEWHERE, 2 * ELSEWHERE), KernelSum.of_solution(solution)
    moved = f.plus(part.h, 2.0)
    assert part.held == size
    assert_allclose(moved.at(solution.points), solution.decision, atol=1e-5)
    assert_allclose([dot(moved, moved), part.squared_norm(solution, 2.0)], solution.w_norm**2 + 4, rtol=1e-4)
    assert np.abs(part.h.at(np.vstack([ELSEWHERE, 2 * ELSEWHERE]))).max() > 1e-3


@pytest.mark.parametrize("kernel", FINITE)
def test_points_that_span_the_space_leave_no_orthogonal_part(kernel):
    assert representer.orthogonal_part(trained(kernel), ELSEWHERE, 2 * ELSEWHERE) is None


def test_past_its_limit_the_orthogonal_part_says_so_and_its_norm_stays_true(monkeypatch):
    monkeypatch.setattr(representer, "MOST_DIRECTIONS", 10)
    solution = trained("laplacian")
    part = representer.orthogonal_part(solution, ELSEWHERE, ELSEWHERE)
    moved = KernelSum.of_solution(solution).plus(part.h, 2.0)
    assert part.held == 10 == np.count_nonzero(np.abs(part.at_points) < 1e-12)
    assert part.squared_norm(solution, 2.0) == pytest.approx(dot(moved, moved))


def test_the_eigenfunctions_are_orthonormal_and_rebuild_the_kernel(solution):
    mercer, gram = Mercer.of(solution.model, solution.points), gram_of(solution)
    functions = [mercer.eigenfunction(index) for index in range(len(mercer.eigenvalues))]
    values = np.array([function.at(solution.points) for function in functions])
    assert_allclose(values @ values.T / len(gram), np.eye(len(values)), atol=1e-3)
    assert_allclose(values.T * mercer.eigenvalues @ values, gram, atol=1e-9 * gram.max())
    assert dot(functions[1], functions[1]) == pytest.approx(1 / mercer.eigenvalues[1])


def test_the_first_features_approach_f(solution):
    mercer = Mercer.of(solution.model, solution.points)
    shares, agreements = mercer.shares_of_norm(solution), mercer.agreements(solution)
    cuts = [mercer.truncated(solution, count) for count in range(1, len(shares) + 1)]
    values = np.array([cut.at(solution.points) for cut in cuts])
    assert (np.diff(np.linalg.norm(values - solution.decision, axis=1)) <= 1e-7).all()
    assert_allclose([dot(cut, cut) / solution.w_norm**2 for cut in cuts], shares, atol=1e-6)
    assert_allclose(((values > 0) == (solution.decision > 0)).mean(axis=1), agreements)
    assert_allclose(cuts[-1].at(ELSEWHERE), solution.decision_function(ELSEWHERE), atol=1e-4)
    assert shares[-1] == pytest.approx(1)


@pytest.mark.parametrize("most", [400, 12])
def test_feature_space_is_seen_along_w_and_orthonormal_directions(solution, most):
    projection, f = Projection.of(solution, most), KernelSum.of_solution(solution)
    pairs = zip(projection.sums, projection.along_w, strict=True)
    axes = [whole.plus(f, -along / solution.w_norm) for whole, along in pairs]
    axes.append(f[:0].plus(f, 1 / solution.w_norm))
    assert len(axes) == (2 if str(solution.model.kernel) == "linear" else 3)
    assert_allclose([[dot(one, other) for one in axes] for other in axes], np.eye(len(axes)), atol=1e-6)
    places = projection.at(ELSEWHERE)
    assert_allclose(places[:, 2], solution.decision_function(ELSEWHERE) / solution.w_norm, atol=1e-9)
    assert np.ptp(places[:, 0] - axes[0].at(ELSEWHERE)) < 1e-7


def test_the_directions_are_the_leading_ones_orthogonal_to_w(solution):
    features = spectrum_of(solution.model, solution.points).features
    normal = solution.optimum.beta @ features / solution.w_norm
    centred = features - features.mean(axis=0)
    spreads = np.linalg.svd(centred - np.outer(centred @ normal, normal), compute_uv=False)
    projection = Projection.of(solution)
    places = projection.at(solution.points)
    assert_allclose(np.linalg.norm(places[:, :2], axis=0), spreads[:2], atol=1e-5)
    assert projection.share == pytest.approx(places.var(axis=0).sum() / features.var(axis=0).sum())


def test_the_lift_takes_the_curved_boundary_to_a_level_plane():
    solution = trained("rbf(gamma=1)")
    lift, low, high = Lift.of(solution), solution.points.min(axis=0), solution.points.max(axis=0)
    for level, curves in zip((-1, 0, 1), lift.levels, strict=True):
        in_plane = (low + high) / 2 + curves.points[:, :2] * (high - low).max() / 2
        assert len(curves) > 20
        assert_allclose(solution.decision_function(in_plane), level, atol=0.05)
        assert_allclose(curves.points[:, 4], level * solution.margin)


def test_a_large_scene_needs_no_square_matrix():
    solution = trained("rbf(gamma=1)", size=4000)
    tracemalloc.start()
    try:
        Lift.of(solution)
        Mercer.of(solution.model, solution.points).agreements(solution)
        representer.orthogonal_part(solution, ELSEWHERE, ELSEWHERE)
        assert tracemalloc.get_traced_memory()[1] < 8 * 4000**2 / 4
    finally:
        tracemalloc.stop()
