import numpy as np
import pytest

from svmstudio.analysis.field.sampling import sample_field
from svmstudio.common.progress import Cancelled
from svmstudio.kernels import parse_kernel
from svmstudio.machines import Model, Role, Scaling, train
from svmstudio.scene import Bounds

SIZE = (600, 600)
VIEW = Bounds(-3, 3, -3, 3)
KERNELS = ["linear", "poly", "rbf", "rbf(gamma=8)", "exp(gamma=0.5)", "laplacian"]


def solved(kernel, count=60, seed=0, **settings):
    random = np.random.default_rng(seed)
    points = random.uniform(-2, 2, (count, 2))
    labels = np.where(np.sin(2 * points[:, 0]) + points[:, 1] + random.normal(0, 0.3, count) > 0, 1, -1)
    return train(points, labels, Model(parse_kernel(kernel), 10, **settings))


def distance_to(curves, point):
    starts, steps = curves.points[:-1][curves.joined[:-1]], np.diff(curves.points, axis=0)[curves.joined[:-1]]
    along = (((point - starts) * steps).sum(axis=1) / (steps**2).sum(axis=1).clip(1e-300)).clip(0, 1)
    return np.hypot(*(starts + along[:, None] * steps - point).T).min()


@pytest.mark.parametrize("scaling", [None, Scaling((0.5, -0.2), (1.5, 0.8))])
@pytest.mark.parametrize("kernel", KERNELS)
def test_the_boundary_is_within_half_a_pixel_of_a_change_of_sign(kernel, scaling):
    solution = solved(kernel, scaling=scaling)
    points = sample_field(solution, VIEW, SIZE).curves(0).points
    points = points[np.abs(points).max(axis=1) < 2]
    around = [
        solution.decision_function(points + 0.005 * np.array(way))
        for way in ((1, 0), (-1, 0), (0, 1), (0, -1))
    ]
    assert len(points) > 10
    assert np.mean((np.min(around, axis=0) < 0) & (np.max(around, axis=0) > 0)) > 0.99


@pytest.mark.parametrize("width", [6, 0.1, 1e-4])
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "exp(gamma=0.5)"])
def test_a_free_support_vector_lies_on_its_margin_at_any_zoom(kernel, width):
    solution = solved(kernel)
    free = np.flatnonzero(solution.roles == Role.ON_MARGIN)
    assert len(free)
    for index in free[:4]:
        x, y = point = solution.points[index]
        view = Bounds(x - 0.4 * width, x + 0.6 * width, y - 0.7 * width, y + 0.3 * width)
        margin = sample_field(solution, view, SIZE).curves(solution.labels[index])
        assert distance_to(margin, point) < width / SIZE[0]


@pytest.mark.parametrize("kernel", ["rbf(gamma=1e4)", "rbf(gamma=1e9)", "laplacian(gamma=1e5)"])
def test_a_bump_thinner_than_a_cell_keeps_its_boundary(kernel):
    solution = solved(kernel, count=31)
    boundary = sample_field(solution, VIEW, SIZE).curves(0)
    against_the_plateau = solution.points[solution.labels * solution.b < 0]
    assert len(against_the_plateau) > 5
    assert max(distance_to(boundary, point) for point in against_the_plateau) < 0.03


def test_skipping_far_centres_changes_no_value():
    solution = solved("rbf(gamma=200)", count=400)
    field = sample_field(solution, VIEW, SIZE)
    assert np.abs(field.values - solution.decision_on_grid(field.xs, field.ys)).max() < 1e-12


def test_overflow_leaves_the_curves_finite():
    field = sample_field(solved("exp"), Bounds(-2000, 2000, -2000, 2000), (200, 200))
    assert not np.isfinite(field.values).all()
    assert len(field.curves(0)) and np.isfinite(field.curves(0).points).all()


def test_a_constant_machine_has_no_curves():
    solution = train(
        np.array([[0, 0], [1, 1], [0, 1], [1, 0.0]]), np.array([1, 1, -1, -1]), Model(parse_kernel("linear"))
    )
    assert [len(sample_field(solution, VIEW, SIZE).curves(level)) for level in (-1, 0, 1)] == [0, 0, 0]


def test_no_boundary_is_invented_where_the_kernel_has_died_away():
    solution = train(np.array([[-0.2, 0], [0.2, 0]]), np.array([-1, 1]), Model(parse_kernel("rbf(gamma=30)")))
    boundary = sample_field(solution, VIEW, SIZE).curves(0)
    assert np.abs(boundary.points[:, 0]).max() < 0.03
    assert np.ptp(boundary.points[:, 1]) > 1


def test_sampling_can_be_cancelled():
    def cancel(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        sample_field(solved("laplacian"), VIEW, SIZE, progress=cancel)


@pytest.mark.parametrize("offset", [True, False])
@pytest.mark.parametrize("shift", [0, 1e6])
@pytest.mark.parametrize("kernel", ["rbf(gamma=30)", "1000*rbf(gamma=30)", "rbf + rbf(gamma=100)"])
def test_a_draft_of_many_bumps_has_the_values_and_signs_of_f(kernel, shift, offset):
    near = solved(kernel, count=700, offset=offset)
    solution = train(near.points + shift, near.labels, near.model)
    field = sample_field(solution, Bounds(shift - 5, shift + 5, shift - 5, shift + 5), SIZE, rough=True)
    exact, drawn = solution.decision_on_grid(field.xs, field.ys), np.isfinite(field.values)
    # The node nearest to a support vector may hold that bump's peak.
    assert np.mean(np.abs(field.values - exact)[drawn] > 1e-3) < len(solution.support) / drawn.sum()
    assert np.mean((field.values * exact < 0)[drawn & (np.abs(exact) > 1e-12)]) < 0.002
    assert np.median(np.abs(field.values - exact)[drawn]) < 1e-6
