"""The rules for what goes into the bundle. They read the source, so a new feature needs no entry here."""

import ast
import pkgutil
import re
import sys
import tomllib
from importlib import import_module
from importlib.metadata import Distribution, distribution, packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files
from PySide6.QtCore import Qt
from PySide6.QtGui import QImageReader

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
SOURCES = sorted((ROOT / "svmstudio").rglob("*.py"))
PACKAGES_WITH_DATA = ("chardet", "latex2mathml", "ziafont", "ziamath")
# Other packages can do without these, or import them in functions that svmstudio never calls.
DISPENSABLE = (
    *("cvxopt.dsdp", "cvxopt.fftw", "cvxopt.glpk", "cvxopt.gsl", "PIL._avif"),
    *("scipy.io._fast_matrix_market._fmm_core", "_hashlib", "readline", "ssl", "tkinter"),
)
UNUSED_QT = re.compile(
    r"PySide6/(Qt/)?(translations/|opengl32sw|plugins/("
    r"egldeviceintegrations|generic|networkinformation|tls|xcbglintegrations|wayland-graphics"
    r"|platformthemes/libqgtk|platforms/(lib)?q(direct2d|eglfs|linuxfb|minimal|vkkhr|vnc)"
    r"|imageformats/(lib)?q(pdf|tiff)|platforminputcontexts/(lib)?qtvirtualkeyboard))"
)

Entry = tuple[str, str, str]
"""PyInstaller's record of a file: its place in the bundle, its source and its kind."""


def own_modules() -> list[str]:
    """Every module, because explorers and commands are loaded by name."""
    names = (".".join(path.relative_to(ROOT).with_suffix("").parts) for path in SOURCES)
    return [name.removesuffix(".__init__") for name in names if not name.endswith("__main__")]


def data_files() -> list[tuple[str, str]]:
    """The data that the wheel holds, in the same places, and that of the dependencies."""
    included = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"].items()
    own = [
        (str(ROOT / source), target if (ROOT / source).is_dir() else str(Path(target).parent))
        for source, target in included
    ]
    return own + [file for name in ("svmstudio", *PACKAGES_WITH_DATA) for file in collect_data_files(name)]


def dependencies() -> dict[str, Distribution]:
    """The installed distributions that svmstudio needs, directly or not."""
    found, wanted = {}, list(PROJECT["project"]["dependencies"])
    while wanted:
        requirement = Requirement(wanted.pop())
        name = canonicalize_name(requirement.name)
        if name not in found and (not requirement.marker or requirement.marker.evaluate({"extra": ""})):
            found[name] = distribution(name)
            wanted += found[name].requires or []
    return found


def unused_modules() -> list[str]:
    """Whatever else is installed, and the parts of scipy and Qt that no import in the source loads."""
    needed = {"svmstudio", "pyinstaller", *dependencies()}
    strangers = [
        module
        for module, owners in packages_distributions().items()
        if module.isidentifier() and not needed & set(map(canonicalize_name, owners))
    ]
    for path in SOURCES:
        _run_imports(path, ("scipy", "PySide6", "pyqtgraph"))
    parts = [
        part.name
        for package in ("scipy", "PySide6")
        for part in pkgutil.iter_modules(import_module(package).__path__, f"{package}.")
        if re.match(r"scipy\.[a-z]|PySide6\.Qt", part.name) and part.name not in sys.modules
    ]
    return [*strangers, *parts, *DISPENSABLE]


def _run_imports(path: Path, packages: tuple[str, ...]) -> None:
    """Run the file's imports from `packages`, including those inside functions."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            statement = ast.unparse(node)
            if statement.split()[1].startswith(packages):
                exec(statement, {})


def without_unused_qt(binaries: list[Entry], datas: list[Entry]) -> tuple[list[Entry], list[Entry]]:
    """Drop the unused plugins, and then the libraries that only they were linked to."""

    def linked(entries: list[Entry]) -> set[str]:
        sources = (source for _, source, kind in entries if kind != "SYMLINK")
        return {Path(name).name.lower() for source in sources for name, _ in get_imports(source)}

    dropped = [entry for entry in binaries + datas if UNUSED_QT.match(Path(entry[0]).as_posix())]
    kept = [entry for entry in binaries if entry not in dropped]
    links = {entry: linked([entry]) for entry in binaries}
    while True:
        orphans = {name for entry in dropped for name in links.get(entry, ())}
        orphans -= {name for entry in kept for name in links[entry]}
        newly = [entry for entry in kept if Path(entry[0]).name.lower() in orphans]
        if not newly:
            break
        dropped += newly
        kept = [entry for entry in kept if entry not in newly]
    gone = {Path(entry[0]) for entry in dropped}
    return kept, [
        (place, source, kind)
        for place, source, kind in datas
        if Path(place) not in gone and not (kind == "SYMLINK" and Path(place).parent / source in gone)
    ]


def draw_icon(path: str) -> None:
    reader = QImageReader(str(ROOT / "resources" / "icon.svg"))
    reader.setScaledSize(reader.size().scaled(512, 512, Qt.AspectRatioMode.KeepAspectRatio))
    if not reader.read().save(path):
        raise OSError(f"Cannot draw the icon: {reader.errorString()}")
