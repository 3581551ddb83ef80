"""Checks the points and the labels that callers hand in."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmstudio.common.arrays import Floats, Indices, frozen
from svmstudio.common.errors import Refusal
from svmstudio.machines.array_likes import NO_AXES, Axes, as_numbers, column_names
from svmstudio.machines.refusals import NoPoints, OneClass

MAX_POINTS = 20_000
MAX_CLASSES = 8


def as_coordinates(values: ArrayLike, names: Sequence[str] = ()) -> Floats:
    """A read-only copy of `values` with one finite point in each row. A frame's columns go by `names`."""
    # Column by column, because kernels read one coordinate of all points at a time.
    points = np.array(as_numbers(values, names), order="F")
    if not points.size:
        points = np.empty((0, 2))
    if points.ndim != 2 or points.shape[1] != 2:
        raise Refusal(f"Points need one row each and two columns; these have the shape {points.shape}.")
    if np.count_nonzero(np.isfinite(points)) < points.size:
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
    if hasattr(values, "filled"):  # A masked array's own list has None for what is masked.
        labels = np.array(np.ma.asarray(values).tolist())
    if labels.shape not in ((count,), (count, 1)):
        raise Refusal(f"There are {count} points, but the labels have the shape {labels.shape}.")
    labels = labels.ravel()
    # In a list of text, numpy turns a NaN into the word "nan".
    given = np.array(values, object).ravel() if labels.dtype.kind in "US" else labels
    if given.dtype.kind in "fOMm":
        present = np.array([*map(_is_label, given)]) if given.dtype.kind == "O" else np.isfinite(given)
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
        is_other = labels == other
        if np.count_nonzero(is_first | is_other) == len(labels):  # Two classes need no sorting.
            low, high, places = (other, first, is_first) if first > other else (first, other, is_other)
            return places.astype(np.intp), (low, high)
        classes, places = np.unique(labels, return_inverse=True)
    except TypeError:
        raise Refusal("The labels mix numbers and text.") from None
    if len(classes) > MAX_CLASSES:
        listed = ", ".join(map(str, classes[:MAX_CLASSES]))
        raise Refusal(f"The labels have {len(classes):,} classes ({listed}, …); the limit is {MAX_CLASSES}.")
    return places, tuple(classes)


def training_data(X: Any, y: Any, machine: object) -> tuple[Floats, Any, Axes]:
    """The points, the labels as they were given, and what the columns say about the axes.

    `y` may be the name of a column of X. For a regression, X may be one column with its heights in `y`.
    """
    if type(X) is np.ndarray and X.dtype == float and machine != "svr" and not isinstance(y, str):
        return as_points(X), y, NO_AXES  # Plain numbers say nothing about the axes.
    names = list(column_names(X))
    if isinstance(y, str):
        if y not in names:
            raise Refusal(f"There is no column {y!r} to take the labels from.")
        names.remove(y)
        X, y = X[names], X[y]
    numbers = as_numbers(X)
    columns = [X[name] for name in names] if names else [X]
    if machine != "svr" or y is None:
        return as_points(numbers), y, Axes.of(columns)
    if numbers.shape[1:] in ((), (1,)):
        heights = as_numbers(y)
        if heights.shape not in ((numbers.size,), (numbers.size, 1)):
            raise Refusal(f"There are {numbers.size} points, but the heights have the shape {heights.shape}.")
        height_column = y[found[0]] if (found := column_names(y)) else y
        return (
            as_points(np.column_stack((numbers.ravel(), heights.ravel()))),
            None,
            Axes.of([*columns, height_column]),
        )
    points = as_points(numbers)
    # Class labels are of no use here, but harmless. Targets would be ignored in silence.
    if len(set(np.ravel(y).tolist())) > MAX_CLASSES and not np.array_equal(np.ravel(y), points[:, 1]):
        raise Refusal("A regression predicts from one coordinate. Give X one column, with its heights in y.")
    return points, y, Axes.of(columns)
