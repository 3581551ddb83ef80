"""Coarse-to-fine sampling of a costly function: exact beside its level curves, interpolated elsewhere."""

from collections.abc import Callable, Sequence

import numpy as np

from svmstudio.common.arrays import Floats, Mask


def refine(
    function: Callable[[Floats], Floats],
    xs: Floats,
    ys: Floats,
    levels: Sequence[float],
    seeds: Floats,
    stride: int,
    spared: int = 0,
) -> Floats:
    """Sample `function` on the grid, exactly in each cell that a contour at one of `levels` crosses.

    It starts from every `stride`-th node; `stride` is a power of 2 that divides both numbers of cells.
    An island smaller than that is found only where it holds one of the `seeds`.
    Up to `spared` nodes beside the curves may stay interpolated, which saves many small calls.
    """
    values = np.zeros((len(ys[::stride]), len(xs[::stride])))
    exact = np.zeros(values.shape, bool)
    wanted = ~exact
    while True:
        if stride == 1:
            wanted |= _nearest_nodes(seeds, xs, ys)
        # New values can move a curve into cells that were only interpolated, so repeat until it stops.
        missing = np.flatnonzero(wanted & ~exact)
        while missing.size:
            row, column = np.divmod(missing, values.shape[1])
            values.flat[missing] = function(np.array([xs[column * stride], ys[row * stride]]).T)
            exact.flat[missing] = True
            missing = np.flatnonzero(_beside_curves(values, levels) & ~exact)
            if missing.size <= spared:
                break
        if stride == 1:
            return values
        stride //= 2
        values = _halved(_halved(values).T).T.copy()
        known, exact = exact, np.zeros(values.shape, bool)
        exact[::2, ::2] = known
        wanted = _beside_curves(values, levels)


def _halved(values: Floats) -> Floats:
    """Insert an interpolated row between each two rows. It is cubic inside and linear at the ends."""
    finer = np.empty((2 * len(values) - 1, values.shape[1]))
    finer[::2] = values
    finer[1::2] = (values[:-1] + values[1:]) / 2
    finer[3:-3:2] += (values[1:-2] + values[2:-1] - values[:-3] - values[3:]) / 16
    return finer


def _beside_curves(values: Floats, levels: Sequence[float]) -> Mask:
    """Find both ends of each grid edge that a curve crosses."""
    zones = np.zeros(values.shape, np.int8)
    for level in levels:
        zones += values > level
    beside = np.zeros(values.shape, bool)
    up, across = zones[1:] != zones[:-1], zones[:, 1:] != zones[:, :-1]
    beside[1:] |= up
    beside[:-1] |= up
    beside[:, 1:] |= across
    beside[:, :-1] |= across
    return beside


def _nearest_nodes(points: Floats, xs: Floats, ys: Floats) -> Mask:
    nearest = np.zeros((len(ys), len(xs)), bool)
    nearest[nearest_index(ys, points[:, 1]), nearest_index(xs, points[:, 0])] = True
    return nearest


def nearest_index(ticks: Floats, values: Floats) -> np.ndarray:
    """For each of `values`, the index of the nearest of the rising `ticks`."""
    return np.searchsorted(ticks[:-1] / 2 + ticks[1:] / 2, values)
