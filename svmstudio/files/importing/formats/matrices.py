"""NumPy files that hold X and y. Nothing is ever unpickled."""

import io
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmstudio.common.errors import Refusal
from svmstudio.files.importing.column_reader import read_rows
from svmstudio.files.importing.table import Column, Table, check_shape, listed


def read_numpy(data: bytes) -> Table:
    try:
        loaded = np.load(io.BytesIO(data), allow_pickle=False)
        single = isinstance(loaded, np.ndarray)
        arrays = [loaded] if single else [loaded[key] for key in names_of_x_and_y(loaded.files)]
    except Refusal:
        raise
    except Exception as error:  # A damaged header can raise nearly anything.
        if "pickle" in str(error):
            raise Refusal(
                "It holds pickled Python objects, which could run code. Save plain arrays."
            ) from None
        raise Refusal(f"It is not a NumPy file that can be read ({error}).") from None
    return _table(*arrays)


def names_of_x_and_y(available: Iterable[str]) -> list[str]:
    """The names of X and y, in either letter case; or of the only array."""
    names = list(available)
    found = [next((name for name in spellings if name in names), "") for spellings in ("Xx", "yY")]
    if all(found):
        return found
    if len(names) == 1:
        return names
    raise Refusal(f"It needs arrays named X and y, but holds {listed(names) or 'none'}.")


def _table(X: NDArray[Any], y: NDArray[Any] | None = None) -> Table:
    if not isinstance(X, np.ndarray) or X.ndim != 2 or X.dtype.kind not in "biuf" or not X.size:
        raise Refusal("X must be a matrix of real numbers with one row for each point.")
    if y is not None:
        y = np.atleast_1d(np.squeeze(y))
        if len(y) != len(X) and len(y) == X.shape[1]:
            X = X.T
        if y.shape != (len(X),):
            raise Refusal(f"X has the shape {X.shape}, but y has the shape {y.shape}: one label to a point.")
    check_shape(*X.shape)
    columns = [Column("", column) for column in np.array(X.T, float, order="C")]
    lines = np.arange(1, len(X) + 1, dtype=np.int32)
    if y is None:
        return Table(tuple(columns), lines, "row")
    return Table((*columns, _labels(y)), lines, "row", label=len(columns))


def _labels(y: NDArray[Any]) -> Column:
    if y.dtype.kind in "iuf":
        return Column("y", y.astype(float))
    texts = np.char.decode(y, errors="replace") if y.dtype.kind == "S" else y
    return read_rows(((0, [str(text)]) for text in texts), ["y"]).columns[0]
