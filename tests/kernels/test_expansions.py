"""Every quick way to sum a kernel gives the plain sum."""

import numpy as np
import pytest

from svmstudio.kernels import parse_kernel
from svmstudio.kernels.quick_sums.tiles import tiles
from tests.machines.oracle import GRAMS


@pytest.mark.parametrize("text", GRAMS)
@pytest.mark.parametrize(("centres", "points"), [(0, 5), (3, 40), (400, 1500)])
def test_a_sum_at_points_and_on_a_grid(text, centres, points):
    random, kernel = np.random.default_rng(0), parse_kernel(text)
    centres, points = random.normal(size=(centres, 2)), random.normal(size=(points, 2))
    weights, xs, ys = random.normal(size=len(centres)), np.linspace(-2, 2, 7), np.linspace(-1, 3, 5)
    grid = np.array([(x, y) for y in ys for x in xs])
    quick = kernel.expand(centres, weights, points), kernel.expand_on_grid(centres, weights, xs, ys).ravel()
    for places, sums in zip((points, grid), quick, strict=True):
        K = GRAMS[text](places @ centres.T, np.linalg.norm(places[:, None] - centres, axis=2))
        rounding = 1e-14 * (np.abs(K) @ np.abs(weights)).max()
        np.testing.assert_allclose(sums, K @ weights, rtol=0, atol=rounding)


def test_the_gaussian_keeps_its_digits_far_from_the_origin():
    points = np.round(np.random.default_rng(0).normal(size=(1200, 2)) * 1024) / 1024
    kernel, weights = parse_kernel("rbf"), np.ones(600)
    near, far = (kernel.expand(shifted[:600], weights, shifted) for shifted in (points, points + 2.0**30))
    np.testing.assert_allclose(far, near, rtol=1e-13)


@pytest.mark.parametrize("count", [0, 1, 99, 101, 1234])
def test_tiles_hold_each_point_once(count):
    parts = tiles(np.random.default_rng(0).normal(size=(count, 2)), 100, angle=1)
    assert sorted(index for part in parts for index in part) == list(range(count))
    assert all(0 < len(part) <= 100 for part in parts)
