"""Gathers the licences of everything in the bundle."""

import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import Distribution, distribution
from pathlib import Path

from contents import ROOT, dependencies

LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|\bofl\b", re.IGNORECASE)
PREFACE = """svmstudio is free software under the GNU GPL, version 3 or later, whose text is in svmstudio.txt.
Qt and PySide are used under version 3 of the same licence.
Whoever passes the program on must also offer its source.
It holds these packages. The licence files that they come with are in the folders of the same names.

"""


def write(folder: Path, libraries: list[Path]) -> None:
    """`libraries` are the bundled shared libraries, of which some come from the system."""
    _copy(ROOT / "LICENSE", folder / "svmstudio.txt")
    homes = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    _copy(next(path for home in homes for path in home.glob("LICENSE*.txt")), folder / "python.txt")
    # PyInstaller's loader is part of the program.
    packages = dependencies() | {"pyinstaller": distribution("pyinstaller")}
    for name, package in packages.items():
        for file in package.files or []:
            if LICENCE_FILE.search(file.as_posix()) and not file.suffix.startswith(".py"):
                _copy(Path(file.locate()), folder / name / "-".join(file.parts[1:] or file.parts))
    for name in _debian_packages(libraries):
        _copy(Path("/usr/share/doc", name, "copyright"), folder / "system" / f"{name}.txt")
    lines = (f"{name} {package.version}: {_terms(package)}\n" for name, package in sorted(packages.items()))
    (folder / "README.txt").write_text(PREFACE + "".join(lines), "utf-8")


def _terms(package: Distribution) -> str:
    metadata = package.metadata
    classified = [each.split(" :: ")[-1] for each in metadata.get_all("Classifier", []) if "License" in each]
    stated = metadata.get("License-Expression") or ", ".join(classified) or metadata.get("License")
    return (stated or "see its folder").splitlines()[0]


def _debian_packages(libraries: list[Path]) -> set[str]:
    patterns = [f"*/{path.name}" for path in libraries if path.as_posix().startswith(("/lib", "/usr/lib"))]
    if not patterns or not shutil.which("dpkg"):
        return set()
    owners = subprocess.run(["dpkg", "--search", *patterns], capture_output=True, text=True).stdout
    return set(re.findall(r"^([\w.+-]+):", owners, re.MULTILINE))


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
