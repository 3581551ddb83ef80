"""Where the user's settings and drafts are kept: in the system's usual places, or in SVMSTUDIO_HOME."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

HOME_VARIABLE = "SVMSTUDIO_HOME"


def locate_settings() -> None:
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    if home := os.environ.get(HOME_VARIABLE):
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, os.path.abspath(home))


def data_folder() -> Path:
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    return Path(os.environ.get(HOME_VARIABLE) or usual).absolute()
