"""The files and the folder that were used last. All windows share them."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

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
    """Where a file dialog starts: in the folder that was used last, or else in Documents."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    choices = str(QSettings().value(FOLDER, "")), documents
    return next((Path(choice) for choice in choices if os.path.isdir(choice)), Path.home())


def set_folder(path: Path) -> None:
    QSettings().setValue(FOLDER, str(path.absolute()))
