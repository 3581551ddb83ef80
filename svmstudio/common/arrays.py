"""Array types and small helpers shared by every package."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

MACHINE_EPSILON = float(np.finfo(float).eps)

AnyArray = TypeVar("AnyArray", bound=NDArray[Any])


def frozen(array: AnyArray) -> AnyArray:
    """Make `array` read-only, so that threads and undo steps can share it."""
    array.setflags(write=False)
    return array


def greatest(values: Floats) -> float:
    """`values.max()` with a third of its overhead. It too is NaN if any value is."""
    return values.item(values.argmax())


def same(first: Floats, second: Floats) -> bool:
    """Whether two arrays hold the same numbers. It has a fifth of the overhead of np.array_equal."""
    return first.tobytes() == second.tobytes()


def picked(points: Floats, indices: Indices) -> Floats:
    """`points[indices]`, stored column by column. It is several times quicker if `points` are stored so."""
    return points.T.take(indices, axis=1).T


def differing_rows(points: Floats, others: Floats) -> Indices:
    """The indices at which two equally long arrays of points differ."""
    differs = points != others
    return (differs[:, 0] | differs[:, 1]).nonzero()[0]


def grid_points(xs: Floats, ys: Floats) -> Floats:
    """Every (xs[j], ys[i]), row after row."""
    return np.array(np.meshgrid(xs, ys)).reshape(2, -1).T


def spans(points: Floats) -> Floats:
    """The range of `points` along each axis. A range of 0 is replaced by the other axis's, or else by 1."""
    extent = np.ptp(points, axis=0)
    return np.where(extent > 0, extent, extent.max() or 1.0)
