"""Limits BLAS to one thread. numpy and cvxopt each bundle a copy, and competing threads are 3–12× slower."""

import threading
from collections.abc import Callable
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


@cache
def _controls() -> list[tuple[Callable[[], int], Callable[[int], object]]]:
    """The functions that read and set each library's number of threads.

    OpenBLAS's own are ten times quicker than threadpoolctl's, which also obey only one thread at a time.
    """
    controls = []
    for library in blas_libraries():
        if library.internal_api == "openblas" and library.threading_layer != "openmp":
            name = next(name for name in library.check_symbols if hasattr(library.dynlib, name))
            controls.append((library.dynlib[name], library.dynlib[name.replace("_get_", "_set_")]))
        else:
            controls.append((library.get_num_threads, library.set_num_threads))
    return controls


class _Limit:
    """The limit is global, so the first thread to enter sets it and the last to leave restores it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._holders = 0
        self._before: list[tuple[Callable[[int], object], int]] = []

    def __enter__(self) -> None:
        with self._lock:
            if not self._holders:
                self._before = [(set_count, count) for get, set_count in _controls() if (count := get()) != 1]
                for set_count, _ in self._before:
                    set_count(1)
            self._holders += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._holders -= 1
            if not self._holders:
                for set_count, count in self._before:
                    set_count(count)


_LIMIT = _Limit()


def one_blas_thread() -> _Limit:
    """A re-entrant context in which matrix work stays on the calling thread."""
    return _LIMIT
