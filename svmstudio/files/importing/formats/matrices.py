"""Makes tables from named arrays, and reads NumPy's files of them. Nothing is ever unpickled."""

import io
import re
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmstudio.common.errors import Refusal
from svmstudio.files.importing.column_reader import read_rows
from svmstudio.files.importing.column_roles import LABEL
from svmstudio.files.importing.spelling import listed
from svmstudio.files.importing.table import Column, Table, check_shape, is_on_its_side

Arrays = dict[str, NDArray[Any]]

FOR_TESTING = re.compile(r"test|val(id|idation|idate)?(?![a-z])|(?<![a-z])x?te$", re.IGNORECASE)
MOST_TABLES = 50


def read_numpy(data: bytes) -> Table:
    try:
        loaded = np.load(io.BytesIO(data), allow_pickle=False)
        arrays = {"": loaded} if isinstance(loaded, np.ndarray) else _plain_arrays(loaded)
    except Exception as error:  # A damaged header can raise nearly anything.
        if "pickle" in str(error):
            raise Refusal(
                "It holds pickled Python objects, which could run code. Save plain arrays."
            ) from None
        raise Refusal(f"It is not a NumPy file that can be read ({error}).") from None
    return table_of_arrays(arrays)


def table_of_arrays(arrays: Arrays) -> Table:
    """A table for each matrix with its labels, X first. Without a matrix, vectors of one length make one."""
    usable = {name: a.squeeze() for name, a in arrays.items() if a.size > 1 and a.dtype.kind in "biufSU"}
    vectors = {name: array for name, array in usable.items() if array.ndim == 1}
    matrices = [name for name, array in usable.items() if array.ndim == 2 and array.dtype.kind in "biuf"]
    points = [name for name in usable if name in matrices or (name in vectors and _partner(name, vectors))]
    points = [name for name in points if not any(_partner(other, usable) == name for other in matrices)]
    points.sort(key=lambda name: (bool(FOR_TESTING.search(name)), "x" not in name.lower(), name != "X"))
    partners = {_partner(name, usable) for name in points}
    spare = {name: vector for name, vector in vectors.items() if name not in partners}
    tables = [] if spare or any(partners) else _of_classes({name: usable[name] for name in matrices})
    for name in points[:MOST_TABLES]:
        try:
            table = _of_matrix(usable, name, spare) if name in matrices else _of_vectors(vectors, name)
        except Refusal:
            if not tables:
                raise
            continue
        tables.append(replace(table, sheet=name, for_testing=bool(tables and FOR_TESTING.search(name))))
    if not tables and vectors:
        return _of_vectors(vectors, max(vectors, key=lambda name: len(vectors[name])))
    if not tables:
        held = f"none of its arrays ({listed(list(arrays))}) is one" if any(arrays) else "it holds none"
        raise Refusal(
            f"It needs a matrix of real numbers with a row for each point, and {held}. "
            "Save a table or a data frame as CSV."
        )
    return replace(tables[0], other_sheets=tuple(tables[1:]))


def _plain_arrays(archive: Any) -> Arrays:
    """An archive's arrays. One that would need unpickling is skipped, unless it is X or y."""
    arrays = {}
    for name in archive.files:
        try:
            arrays[name] = np.asarray(archive[name])
        except ValueError as error:
            if "pickle" not in str(error) or name.lower()[:1] in ("x", "y") or LABEL.fullmatch(name.lower()):
                raise
    return arrays


def _partner(name: str, arrays: Arrays) -> str | None:
    """The labels that go with a matrix by their name, as yval does with Xval."""
    lower = name.lower()
    words = [
        (found, word) for found in re.finditer("x|data|features", lower) for word in ("y", "labels", "t")
    ]
    wanted = [lower[: found.start()] + word + lower[found.end() :] for found, word in words]
    return next((other for each in wanted for other in arrays if other.lower() == each), None)


def _of_matrix(arrays: Arrays, name: str, spare: Arrays) -> Table:
    """The matrix `name` with its partner, or else with the `spare` vectors that have a value for each row."""
    X, partner = arrays[name], _partner(name, arrays)
    length = X.shape[is_on_its_side(*X.shape)]
    if partner:
        y = arrays[partner]
        if y.ndim != 1 or len(y) not in X.shape:
            raise Refusal(
                f"{name} has the shape {X.shape}, but {partner} has {y.shape}: one label to a point."
            )
        length, spare = len(y), {partner: y}
    turned = length != len(X)
    X = X.T if turned else X
    check_shape(*X.shape)
    columns = [Column("", column) for column in np.array(X.T, float, order="C")]
    added = [_column(key, vector) for key, vector in spare.items() if len(vector) == length]
    table = _table(columns + added, label=len(columns) if len(added) == 1 else None)
    return replace(
        table, remarks=("Read each column of the matrix as one point.",) * (turned and not partner)
    )


def _of_classes(matrices: Arrays) -> list[Table]:
    """One table from matrices such as classA and classB, if that is what these are."""
    points = [matrix.T if is_on_its_side(*matrix.shape) else matrix for matrix in matrices.values()]
    if len(points) < 2 or len({name[:-1] for name in matrices}) > 1 or any(X.shape[1] != 2 for X in points):
        return []
    labels = np.repeat(list(matrices), [*map(len, points)])
    table = _of_matrix({"X": np.concatenate(points), "y": labels}, "X", {})
    return [replace(table, sheet=" and ".join(matrices))]


def _of_vectors(vectors: Arrays, name: str) -> Table:
    """The vector `name`, then the others of its length that are for the same use."""
    uses = {key: found[0].lower() if (found := FOR_TESTING.search(key)) else "" for key in vectors}
    alike = [key for key in vectors if len(vectors[key]) == len(vectors[name]) and uses[key] == uses[name]]
    check_shape(len(vectors[name]), len(alike))
    return _table([_column(key, vectors[key]) for key in sorted(alike, key=lambda key: key != name)])


def _table(columns: list[Column], label: int | None = None) -> Table:
    return Table(tuple(columns), np.arange(1, len(columns[0].numbers) + 1, dtype=np.int32), "row", label)


def _column(name: str, vector: NDArray[Any]) -> Column:
    if vector.dtype.kind in "iuf":
        return Column(name, vector.astype(float))
    texts = np.char.decode(vector, errors="replace") if vector.dtype.kind == "S" else vector
    return read_rows(((0, [str(text)]) for text in texts), [name]).columns[0]
