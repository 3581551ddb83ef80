"""Checks that a window can be opened. Where it cannot, Qt would abort the whole process."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QLibraryInfo

from svmstudio.common.errors import Refusal
from svmstudio.common.system_libraries import missing_library

NO_DISPLAY = (
    "There is no display for the window, so start svmstudio from a desktop or over ssh -X, "
    "or draw into a file with svmstudio render."
)


@contextmanager
def display_checked() -> Iterator[None]:
    """Create the application in this context. It refuses if Qt needs X11 and cannot use it."""
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if "WAYLAND_DISPLAY" in os.environ else "xcb")
    if sys.platform != "linux" or platform != "xcb":
        yield
        return
    if not os.environ.get("DISPLAY"):
        raise Refusal(NO_DISPLAY)
    _load_x11_plugin()
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    try:
        if xcb.xcb_connection_has_error(connection):
            raise Refusal(NO_DISPLAY)
        yield  # Stay connected meanwhile, because a server may restart when its last client leaves.
    finally:
        xcb.xcb_disconnect(connection)


def _load_x11_plugin() -> None:
    plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
    try:
        ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
    except OSError as error:
        if refusal := missing_library(error):
            raise refusal from error
