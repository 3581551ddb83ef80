"""Turns whatever scikit-learn takes as data into numbers, without importing pandas or scipy.sparse."""

import math
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np

from svmstudio.common.arrays import Floats
from svmstudio.common.dates import days_of
from svmstudio.common.errors import Refusal

EPOCH, DAY = np.datetime64("1970-01-01"), np.timedelta64(1, "D")


class Axes(NamedTuple):
    """What a caller's data says about the two coordinates."""

    names: tuple[str, ...] = ()
    """The names of the columns, up to the first that has none."""
    dates: tuple[bool, ...] = (False, False)

    @classmethod
    def of(cls, parts: Sequence[Any]) -> "Axes":
        """`parts` are the two columns, or one table that holds both."""
        names = takewhile(lambda name: isinstance(name, str), (getattr(part, "name", None) for part in parts))
        first_row = [cell for part in parts for cell in np.atleast_1d(part)[:1].flat]
        dates = tuple(isinstance(cell, date | np.datetime64) for cell in first_row)
        return cls(tuple(map(str, names)), dates if len(dates) == 2 else (False, False))


NO_AXES = Axes()


def column_names(values: Any) -> tuple[str, ...]:
    """A data frame's column names. As in scikit-learn, they count only if they are all text."""
    names = tuple(getattr(values, "columns", ()))
    return (
        names
        if names and all(isinstance(name, str) for name in names) and len(set(names)) == len(names)
        else ()
    )


def as_numbers(values: Any, names: Sequence[str] = ()) -> Floats:
    """`values` as floats, with dates as days from 1970 and NaN for whatever is missing.

    Where `values` has column names, `names` chooses among them and gives their order.
    """
    try:
        if own := column_names(values):
            if absent := [name for name in names if name not in own]:
                raise Refusal(
                    f"There is no column {absent[0]!r}. The machine was trained on "
                    f"{' and '.join(map(repr, names))}, and columns are matched by name."
                )
            return np.column_stack([_floats(values[name]) for name in names or own])
        return _floats(values)
    except Refusal:
        raise
    except (TypeError, ValueError, OverflowError) as error:
        raise Refusal(f"Coordinates must be real numbers or dates, two to a point ({error}).") from None


def _floats(values: Any) -> Floats:
    if hasattr(values, "toarray"):
        if math.prod(values.shape[1:]) > 2:  # A wide sparse matrix may not fit in memory once it is dense.
            raise TypeError(f"these have the shape {values.shape}")
        values = values.toarray()
    given = np.asarray(values)
    match given.dtype.kind:
        case "c":
            raise TypeError("they are complex")
        case "M":
            numbers = (given - EPOCH) / DAY
        case "m":
            numbers = given / DAY
        case "O":
            numbers = np.array([*map(_number, given.flat)], float).reshape(given.shape)
        case _:
            numbers = given.astype(float, copy=False)
    return np.where(values.mask, np.nan, numbers) if hasattr(values, "filled") else numbers


def _number(value: Any) -> float:
    if value is None or type(value).__name__ in ("NAType", "NaTType"):  # These are pandas' missing values.
        return math.nan
    if isinstance(value, datetime):
        return days_of(value)
    if isinstance(value, date | np.datetime64):
        return float((np.datetime64(value) - EPOCH) / DAY)
    return float(np.timedelta64(value) / DAY if isinstance(value, timedelta | np.timedelta64) else value)
