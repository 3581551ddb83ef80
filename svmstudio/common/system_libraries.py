"""Explains a Linux system library that could not be loaded."""

import re

from svmstudio.common.errors import Refusal

MISSING = re.compile(r"(lib[\w.+-]+)\.so\.(\d+): cannot open shared object file")
# Debian names a library's package after its file, with few exceptions.
IRREGULAR_PACKAGES = {"libglib-2.0": "libglib2.0-0", "libgthread-2.0": "libglib2.0-0"}


def missing_library(error: ImportError | OSError) -> Refusal | None:
    """Return a refusal that gives the remedy, if a missing library is the cause of `error`."""
    if not (match := MISSING.search(str(error))):
        return None
    name, version = match.groups()
    package = IRREGULAR_PACKAGES.get(name, f"{name.lower()}{'-' * name[-1].isdigit()}{version}")
    return Refusal(
        f"The system library {name}.so.{version} is missing, "
        f"so install it (on Debian or Ubuntu: sudo apt install {package})."
    )
