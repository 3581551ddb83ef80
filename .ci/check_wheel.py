"""Checks that the wheel in the given folder has the resources and the manual, and draws a figure."""

import subprocess
import sys
from pathlib import Path

from svmstudio.common.resources import MANUAL, RESOURCES


def files_in(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


site = Path(sys.argv[1]).resolve()
for source, shipped in (("resources", RESOURCES), ("docs/manual", MANUAL)):
    assert shipped.resolve().is_relative_to(site), f"{shipped} is not the wheel's"
    missing = files_in(Path(__file__).parents[1] / source) - files_in(shipped)
    assert not missing, f"The wheel lacks {missing}"
example = min((RESOURCES / "examples").iterdir())
subprocess.run([site / "bin" / "svmstudio", "render", example, "-o", "example.png"], check=True)
assert Path("example.png").read_bytes().startswith(b"\x89PNG")
print("The wheel works outside the checkout.")
