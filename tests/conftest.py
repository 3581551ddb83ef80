"""Keeps every test, and every program that a test starts, off the screen and out of the user's profile."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

_home = TemporaryDirectory(prefix="svmstudio-tests-", ignore_cleanup_errors=True)
for name in ("HOME", "USERPROFILE", "SVMSTUDIO_HOME", "MPLCONFIGDIR"):
    os.environ[name] = _home.name
for kind in ("CONFIG", "DATA", "STATE", "CACHE"):
    os.environ[f"XDG_{kind}_HOME"] = _home.name

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":  # Offscreen, Qt does not ask Windows for its fonts.
    os.environ["QT_QPA_FONTDIR"] = str(Path(os.environ["SYSTEMROOT"], "Fonts"))


def pytest_unconfigure():
    _home.cleanup()
