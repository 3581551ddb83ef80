import numpy as np
import pytest
from matplotlib.path import Path

from svmstudio.analysis.field.contours import Field
from svmstudio.analysis.field.refinement import refine
from svmstudio.analysis.field.sampling import sample_function
from svmstudio.scene import Bounds

SQUARE = Bounds(-2, 2, -2, 2)


def inside(rings, points):
    count = np.zeros(len(points), int)
    for ring in np.split(rings.points, np.flatnonzero(~rings.joined)[:-1] + 1):
        if len(ring):
            count += Path(ring).contains_points(points)
    return count % 2 == 1


def length(curves):
    return np.hypot(*np.diff(curves.points, axis=0).T)[curves.joined[:-1]].sum()


def test_a_level_of_the_distance_is_a_circle():
    circle = sample_function(lambda xs, ys: np.hypot(xs, ys[:, None]), SQUARE, (400, 400)).curves(1)
    assert np.hypot(*circle.points.T) == pytest.approx(1, abs=1e-3)
    assert length(circle) == pytest.approx(2 * np.pi, rel=1e-3)


def test_an_open_curve_crosses_the_whole_view_and_does_not_follow_its_edge():
    line = sample_function(lambda xs, ys: xs + 0 * ys[:, None], SQUARE, (400, 400)).curves(0.33)
    assert line.points[:, 1].min() < -2 and line.points[:, 1].max() > 2
    assert length(line) < 4.4


@pytest.mark.parametrize("seed", range(6))
def test_regions_hold_the_points_whose_values_they_name(seed):
    random = np.random.default_rng(seed)
    a, b, c = random.uniform(-2, 2, 3)

    def function(x, y):
        return 2 * np.sin(a * x + c) * np.cos(b * y) + c * x / 2

    field = sample_function(lambda xs, ys: function(xs, ys[:, None]), SQUARE, (400, 400))
    points = random.uniform(-2, 2, (500, 2))
    values = function(*points.T)
    clear = np.abs(values[:, None] - (-1, 0, 1)).min(axis=1) > 0.02
    for low, high in ((-np.inf, -1), (-1, 0), (0, 1), (1, np.inf)):
        expected = (low < values) & (values <= high)
        assert (inside(field.region(low, high), points) == expected)[clear].all()
        tiled = sum(inside(tile.region(low, high), points).astype(int) for tile in field.tiles(30))
        assert (tiled == expected)[clear].all()


def test_unknown_values_get_no_region_and_no_curve():
    ticks = np.linspace(-2, 2, 41)
    field = Field(ticks, ticks, np.where(ticks > 1, np.inf, 5.0) * np.where(ticks < -1, np.nan, 1)[:, None])
    assert not len(field.curves(0))
    assert inside(field.region(-np.inf, np.inf), [(0, 0), (1.5, 0), (0, -1.5)]).tolist() == [
        True,
        False,
        False,
    ]


def test_refining_finds_the_same_curves_from_a_fraction_of_the_nodes():
    asked = []

    def function(points):
        asked.append(len(points))
        x, y = points.T
        return np.sin(2 * x) + y + 9 * np.exp(-3000 * ((x - 1.1) ** 2 + (y + 1.6) ** 2))

    ticks = np.linspace(-2, 2, 161)
    refined = refine(function, ticks, ticks, [0], np.array([[1.1, -1.6]]), 8)
    assert sum(asked) < refined.size / 8
    full = function(np.array(np.meshgrid(ticks, ticks)).reshape(2, -1).T).reshape(refined.shape)
    assert Field(ticks, ticks, refined).curves(0).points == pytest.approx(
        Field(ticks, ticks, full).curves(0).points
    )
