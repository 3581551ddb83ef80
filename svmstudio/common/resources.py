"""Where the shipped files are."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel holds both folders inside the package; a checkout holds them one level up.
_SHIPPED = (_PACKAGE / "resources").is_dir()
RESOURCES = (_PACKAGE if _SHIPPED else _PACKAGE.parent) / "resources"
MANUAL = (_PACKAGE if _SHIPPED else _PACKAGE.parent / "docs") / "manual"
