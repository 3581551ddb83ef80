"""The files and the folder that were used last. All windows share them."""

from pathlib import Path

from PySide6.QtCore import QSettings

FILES, FOLDER = "files/recent", "files/folder"
MOST = 10


def files() -> list[Path]:
    stored = QSettings().value(FILES, [], list)
    return [Path(str(name)) for name in stored] if isinstance(stored, list) else []


def add(path: Path) -> None:
    path = path.absolute()
    QSettings().setValue(FILES, [str(each) for each in dict.fromkeys([path, *files()])][:MOST])
    set_folder(path.parent)


def clear() -> None:
    QSettings().remove(FILES)


def folder() -> Path:
    stored = Path(str(QSettings().value(FOLDER, "")))
    return stored if stored.is_dir() else Path()


def set_folder(path: Path) -> None:
    QSettings().setValue(FOLDER, str(path.absolute()))
