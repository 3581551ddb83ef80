"""MATLAB's files up to version 7, and Octave's text files.

SciPy's reader of versions 5 to 7 is compiled code that a damaged file can crash, and it stops at a MATLAB
string or table. So those versions are read here, as "MAT-File Format" by MathWorks describes them.
"""

import io
import math
import re
import struct
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmstudio.common.errors import Refusal
from svmstudio.files.importing.formats.matrices import Arrays, table_of_arrays
from svmstudio.files.importing.table import MAX_BYTES, MAX_CELLS, Table, check_bytes

HEADER = 128
# The types of data elements.
NUMBER_TYPES = {1: "i1", 2: "u1", 3: "i2", 4: "u2", 5: "i4", 6: "u4", 7: "f4", 9: "f8", 12: "i8", 13: "u8"}
MATRIX, COMPRESSED, UTF8, UTF16, UTF32 = 14, 15, 16, 17, 18
# The classes of arrays.
CELL, STRUCT, CHAR, SPARSE, NUMERIC = 1, 2, 4, 5, range(6, 16)
COMPLEX_FLAG = 0x800
OCTAVE_NAME = re.compile(r"^# name: (\w+)\s*^# type: ", re.MULTILINE)
DAMAGE = (
    ValueError,
    KeyError,
    IndexError,
    TypeError,
    OverflowError,
    RecursionError,
    struct.error,
    zlib.error,
)

Element = tuple[int, memoryview]
"""A data element's type and its bytes."""


def recognises(data: bytes) -> bool:
    return (data.startswith(b"MATLAB") and data[126:128] in (b"IM", b"MI")) or _is_version_4(data)


def read(data: bytes) -> Table:
    if data.startswith(b"MATLAB 7.3"):
        raise Refusal("It is a MATLAB 7.3 file. Save it with: save('data.mat', 'X', 'y', '-v7').")
    try:
        arrays = _version_4(data) if _is_version_4(data) else _Version5(data).arrays()
    except Refusal:
        raise
    except DAMAGE:
        raise Refusal("It is damaged, or is not a MATLAB file that can be read.") from None
    return table_of_arrays(arrays)


def is_octave_text(text: str) -> bool:
    return bool(OCTAVE_NAME.search(text[:1000].replace("\r", "\n")))


def read_octave_text(text: str) -> Table:
    arrays: Arrays = {}
    parts = OCTAVE_NAME.split("\n".join(text.splitlines()))
    for name, block in zip(parts[1::2], parts[2::2], strict=True):
        kind, *lines = block.splitlines() or [""]
        if not kind.strip().endswith("matrix") or re.search("complex|sparse|diagonal|permutation|null", kind):
            continue
        sizes = dict(re.findall(r"^# (rows|columns|ndims): (\d+)", block, re.MULTILINE))
        words = " ".join(line for line in lines if not line.startswith("#")).replace("NA", "nan").split()
        try:
            values = np.array(words, float)
            if "ndims" in sizes:  # The shape comes first, and then the values, a column at a time.
                count = int(sizes["ndims"])
                arrays[name] = values[count:].reshape([*map(int, words[:count])], order="F")
            else:
                arrays[name] = values.reshape(int(sizes["rows"]), int(sizes["columns"]))
        except DAMAGE:
            raise Refusal(f"It is an Octave file whose matrix {name} is damaged.") from None
    return table_of_arrays(arrays)


def _is_version_4(data: bytes) -> bool:
    """That version has no signature, so test the five numbers and the name that head its first matrix."""
    for order, machine in ("<", 0), (">", 1):
        kind, rows, columns, imaginary, length = struct.unpack(f"{order}5I", data[:20].ljust(20, b"\xff"))
        plausible = kind // 1000 == machine and kind % 1000 < 53 and imaginary < 2 and 1 < length < 100
        if plausible and rows * columns < len(data) and re.fullmatch(rb"\w+\0", data[20 : 20 + length]):
            return True
    return False


def _version_4(data: bytes) -> Arrays:
    from scipy.io import loadmat  # Its reader of this version is plain Python.

    return {name: array for name, array in loadmat(io.BytesIO(data)).items() if isinstance(array, np.ndarray)}


class _Version5:
    def __init__(self, data: bytes) -> None:
        self._data = memoryview(data)[HEADER:]
        self._order = "<" if data[HEADER - 2 : HEADER] == b"IM" else ">"
        self._sparse_cells = 0

    def arrays(self) -> Arrays:
        """The arrays of numbers or of text, including a structure's fields. Others are skipped."""
        arrays: Arrays = {}
        unpacked = 0
        for kind, content in self._elements(self._data):
            if kind == COMPRESSED:
                inflated = zlib.decompressobj().decompress(content, MAX_BYTES + 1)
                check_bytes(unpacked := unpacked + len(inflated), " when unpacked")
                [(kind, content)] = self._elements(memoryview(inflated))
            if kind != MATRIX:
                raise ValueError(kind)
            arrays.update((name, array) for name, array in self._variables(content) if name)
        return arrays

    def _elements(self, data: memoryview) -> Iterator[Element]:
        position = 0
        while position + 8 <= len(data):
            kind, size = struct.unpack_from(f"{self._order}II", data, position)
            if kind >> 16:  # A small element shares eight bytes with its tag.
                yield kind & 0xFFFF, data[position + 4 : position + 8][: kind >> 16]
                position += 8
            else:
                yield kind, data[position + 8 : position + 8 + size]
                position += 8 + size + (0 if kind == COMPRESSED else -size % 8)

    def _numbers(self, element: Element) -> NDArray[Any]:
        return np.frombuffer(element[1], self._order + NUMBER_TYPES[element[0]])

    def _variables(self, content: memoryview, name: str = "") -> Iterator[tuple[str, NDArray[Any]]]:
        parts = list(self._elements(content))
        flags = int(self._numbers(parts[0])[0]) if parts else 0
        kind = flags & 0xFF
        if flags & COMPLEX_FLAG or kind not in (CELL, STRUCT, CHAR, SPARSE, *NUMERIC):
            return
        shape, name, body = self._numbers(parts[1]).tolist(), name or _name(parts[2][1]), parts[3:]
        if len(shape) != 2 or min(shape) < 1:
            return
        if kind in NUMERIC:
            yield name, self._numbers(body[0]).reshape(shape, order="F")
        elif kind == CHAR:
            yield name, self._texts(body[0], shape[0])
        elif kind == SPARSE:
            self._sparse_cells += math.prod(shape)
            if self._sparse_cells <= MAX_CELLS:
                yield name, self._dense(body, shape)
        elif kind == CELL and 1 in shape:
            cells = [[*self._variables(cell, name)] for _, cell in body]
            if all(array.size == 1 for cell in cells for _, array in cell):
                yield name, _texts([str(cell[0][1].item()) if cell else "" for cell in cells])
        elif kind == STRUCT and shape == [1, 1]:
            length, names = int(self._numbers(body[0])[0]), body[1][1]
            for index, (_, field) in enumerate(body[2:]):
                yield from self._variables(field, f"{name}.{_name(names[index * length :][:length])}")

    def _texts(self, element: Element, rows: int) -> NDArray[np.str_]:
        """The rows of a matrix of characters."""
        kind, content = element
        ending = "le" if self._order == "<" else "be"
        encodings = {
            UTF8: "utf-8",
            UTF16: f"utf-16-{ending}",
            UTF32: f"utf-32-{ending}",
            4: f"utf-16-{ending}",
        }
        text = str(content, encodings.get(kind, "latin-1"), "replace")
        return _texts([text[row::rows].strip() for row in range(min(rows, len(text)))])

    def _dense(self, body: list[Element], shape: list[int]) -> NDArray[Any]:
        rows, starts = self._numbers(body[0]), self._numbers(body[1])
        count = int(starts[-1])
        if len(starts) != shape[1] + 1 or starts[0] or count > len(rows) or (starts[1:] < starts[:-1]).any():
            raise ValueError(starts)
        is_logical = len(body[2][1]) == count  # MATLAB gives these single bytes the type of a double.
        dense = np.zeros(shape)
        columns = np.repeat(np.arange(shape[1]), np.diff(starts))
        dense[rows[:count], columns] = 1 if is_logical and body[2][0] == 9 else self._numbers(body[2])[:count]
        return dense


def _name(content: memoryview) -> str:
    return bytes(content).partition(b"\0")[0].decode(errors="replace")


def _texts(texts: list[str]) -> NDArray[np.str_]:
    check_bytes(len(texts) * max(map(len, texts), default=0), " when unpacked")
    return np.array(texts, str)
