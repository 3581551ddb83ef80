"""Checks the points and the labels that callers hand in."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmstudio.common.arrays import Floats, Indices, frozen
from svmstudio.common.errors import Refusal
from svmstudio.machines.refusals import NoPoints, OneClass

MAX_POINTS = 20_000
MAX_CLASSES = 8


def as_coordinates(values: ArrayLike) -> Floats:
    """A read-only copy of `values` with one finite point in each row."""
    try:
        given = np.asarray(values)
        if given.dtype.kind == "c":
            raise TypeError("they are complex")
        # Column by column, because kernels read one coordinate of all points at a time.
        points = np.array(given, dtype=float, order="F")
    except (TypeError, ValueError, OverflowError) as error:
        raise Refusal(f"Coordinates must be real numbers, two to a point ({error}).") from None
    if not points.size:
        points = np.empty((0, 2))
    if points.ndim != 2 or points.shape[1] != 2:
        raise Refusal(f"Points need one row each and two columns; these have the shape {points.shape}.")
    if not np.isfinite(points).all():
        row, column = np.argwhere(~np.isfinite(points))[0]
        kind = "NaN" if np.isnan(points[row, column]) else "infinite"
        raise Refusal(f"Coordinate {column + 1} of point {row + 1} is {kind}; coordinates must be finite.")
    return frozen(points)


def as_points(values: ArrayLike) -> Floats:
    """`as_coordinates` for points to train on, whose number is limited."""
    points = as_coordinates(values)
    check_count(len(points))
    return points


def as_number(name: str, value: Any, wanted: str = "a number") -> float:
    try:
        return float(value)
    except (TypeError, ValueError):
        raise Refusal(f"{name} must be {wanted}, not {value!r}.") from None


def check_count(count: int) -> None:
    if count > MAX_POINTS:
        raise Refusal(f"A scene holds at most {MAX_POINTS:,} points; this would be {count:,}.")


def as_labels(values: ArrayLike, count: int) -> NDArray[Any]:
    """`values` as a flat array of `count` labels, none of them missing."""
    labels = np.asarray(values)
    if labels.shape not in ((count,), (count, 1)):
        raise Refusal(f"There are {count} points, but the labels have the shape {labels.shape}.")
    labels = labels.ravel()
    if labels.dtype.kind in "fO":
        present = np.isfinite(labels) if labels.dtype.kind == "f" else np.array([*map(_is_label, labels)])
        if not present.all():
            raise Refusal(f"The label of point {present.argmin() + 1} is missing (NaN) or infinite.")
    return labels


def _is_label(value: object) -> bool:
    return isinstance(value, str | bytes) or (np.isscalar(value) and bool(np.isfinite(value)))


def classes_of(labels: NDArray[Any]) -> tuple[Indices, tuple[Any, ...]]:
    """Each label's place among the classes, and the classes from least to greatest."""
    if not len(labels):
        raise NoPoints("There are no points to train on.")
    try:
        is_first = labels == labels[0]
        first, other = labels[0], labels[is_first.argmin()]
        if first == other:
            raise OneClass("Every point is in one class. An SVM needs points of both classes.")
        if (is_first | (labels == other)).all():  # The usual case needs no sorting.
            return (is_first == (first > other)).astype(np.intp), tuple(sorted((first, other)))
        classes, places = np.unique(labels, return_inverse=True)
    except TypeError:
        raise Refusal("The labels mix numbers and text.") from None
    if len(classes) > MAX_CLASSES:
        listed = ", ".join(map(str, classes[:MAX_CLASSES]))
        raise Refusal(f"The labels have {len(classes):,} classes ({listed}, …); the limit is {MAX_CLASSES}.")
    return places, tuple(classes)


def joined_with_heights(machine: object, X: ArrayLike, y: ArrayLike | None) -> NDArray[Any] | None:
    """The points, where a regression gets one column and its targets, as scikit-learn takes them."""
    if machine == "svr" and y is not None and np.shape(X)[1:] in ((), (1,)) and np.size(X) == np.size(y):
        return np.column_stack((np.ravel(X), np.ravel(y)))
    return None
