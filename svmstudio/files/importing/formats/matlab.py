"""MATLAB files that hold X and y.

SciPy's reader can crash on a damaged file, so it runs in a process of its own and hands back plain arrays.
"""

import io
import math
import os
import struct
import subprocess
import sys
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmstudio.common.errors import Refusal
from svmstudio.files.importing.formats.matrices import names_of_x_and_y, read_numpy
from svmstudio.files.importing.table import MAX_BYTES, Table, check_bytes, check_shape

HEADER = 128
COMPRESSED = 15
REFUSED = 7
DAMAGED = "It is not a MATLAB file that can be read"


def read(data: bytes) -> Table:
    if data.startswith(b"MATLAB 7.3"):
        raise Refusal("It is a MATLAB 7.3 file. Save it with: save('data.mat', 'X', 'y', '-v7').")
    done = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=data,
        capture_output=True,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )
    if done.returncode:
        raise Refusal(done.stdout.decode() if done.returncode == REFUSED else f"{DAMAGED}.")
    return read_numpy(done.stdout)


def _as_npz(data: bytes) -> bytes:
    from scipy.io import loadmat, whosmat

    _check_unpacked_size(data)
    shapes = {name: shape for name, shape, _ in whosmat(io.BytesIO(data))}
    names = names_of_x_and_y(shapes)
    for name in names:
        check_shape(math.prod(shapes[name]), 1)
    loaded = loadmat(io.BytesIO(data), variable_names=names)
    arrays: dict[str, Any] = {key: _plain(loaded[name]) for key, name in zip("Xy", names, strict=False)}
    file = io.BytesIO()
    np.savez(file, **arrays)
    return file.getvalue()


def _plain(value: Any) -> NDArray[Any]:
    if hasattr(value, "toarray"):
        return value.toarray()
    if value.dtype.hasobject:  # A cell array: each cell is an array of its own.
        return np.array(["".join(map(str, np.ravel(cell))) for cell in value.ravel()])
    return value


def _check_unpacked_size(data: bytes) -> None:
    tag = struct.Struct("<II" if data[HEADER - 2 : HEADER] == b"IM" else ">II")
    position, total = HEADER, 0
    while position + tag.size <= len(data):
        kind, size = tag.unpack_from(data, position)
        position += tag.size + size
        if kind == COMPRESSED:
            total += len(zlib.decompressobj().decompress(data[position - size : position], MAX_BYTES + 1))
            check_bytes(total, " when unpacked")


if __name__ == "__main__":
    try:
        sys.stdout.buffer.write(_as_npz(sys.stdin.buffer.read()))
    except Exception as error:  # SciPy has no one error for a damaged file.
        reason = str(error) if isinstance(error, Refusal) else f"{DAMAGED} ({error})."
        sys.stdout.buffer.write(reason.encode(errors="replace"))
        sys.exit(REFUSED)
