"""Where the shipped icon and scenes are."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel holds the folder inside the package; a checkout holds it one level up.
RESOURCES = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"
