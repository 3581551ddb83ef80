"""Limits BLAS to one thread. numpy and cvxopt each bundle a copy, and competing threads are 3–12× slower."""

import threading
from functools import cache
from typing import Any

import cvxopt.lapack  # noqa: F401  The controller finds only libraries that are loaded.
import numpy  # noqa: F401
from threadpoolctl import OpenBLASController, ThreadpoolController, register


class _NumpyOnWindows(OpenBLASController):
    """numpy 2.6 for Windows gives its OpenBLAS a file name that threadpoolctl 3.8 does not look for."""

    filename_prefixes = ("scipy_openblas",)


register(_NumpyOnWindows)


@cache
def blas_libraries() -> list[Any]:
    return ThreadpoolController().select(user_api="blas").lib_controllers


def _set_threads(counts: list[int]) -> None:
    for library, count in zip(blas_libraries(), counts, strict=True):
        library.set_num_threads(count)
        if library.internal_api == "openblas":  # Else threadpoolctl would ignore every other thread's call.
            library.clear_controlling_thread()


class _Limit:
    """The limit is global, so the first thread to enter sets it and the last to leave restores it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._holders = 0
        self._before: list[int] = []

    def __enter__(self) -> None:
        with self._lock:
            if not self._holders:
                self._before = [library.get_num_threads() for library in blas_libraries()]
                _set_threads([1] * len(self._before))
            self._holders += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._holders -= 1
            if not self._holders:
                _set_threads(self._before)


_LIMIT = _Limit()


def one_blas_thread() -> _Limit:
    """A re-entrant context in which matrix work stays on the calling thread."""
    return _LIMIT
