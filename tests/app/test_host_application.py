import os
import subprocess
import sys
from pathlib import Path

import pytest

import svmstudio

# It runs in a process of its own, because the tests' shared application already has svmstudio's look.
HOST = """
import gc, sys
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtGui import QColor, QFont, QIcon, QPalette, QPixmap
from PySide6.QtWidgets import QApplication, QLabel, QProxyStyle
import svmstudio

class HostStyle(QProxyStyle):
    def pixelMetric(self, *arguments):
        return 17

app = QApplication(["host"])
if sys.argv[1] == "styled":
    app.setStyle(HostStyle("Windows"))
    app.setPalette(QPalette(QColor("khaki")))
    app.setFont(QFont("Serif", 15))
    app.setStyleSheet("QLabel { color: red }")
    app.setWindowIcon(QIcon(QPixmap(8, 8)))
    app.setOrganizationName("Host")
label = QLabel("host")
label.show()

def state():
    app.processEvents()
    gc.collect()
    return (
        app.style().name(), app.style().pixelMetric(QProxyStyle.PixelMetric.PM_SmallIconSize),
        app.palette(), app.styleSheet(), app.font(), app.windowIcon().cacheKey(),
        app.organizationName(), app.applicationName(), app.styleHints().colorScheme(),
        QSettings.defaultFormat(), QSettings().fileName(), label.grab().toImage(),
    )

def change_theme_and_close():
    [window] = [each for each in app.topLevelWidgets() if hasattr(each, "document")]
    names.append(app.applicationName())
    window.appearance.choose("dark")
    window.close()

before, names = state(), []
solution = svmstudio.fit([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
assert solution._repr_png_().startswith(b"\\x89PNG")
assert state() == before
for _ in range(2):
    QTimer.singleShot(0, change_theme_and_close)
    assert len(svmstudio.show(solution)) == 3
    assert state() == before, [pair for pair in zip(state(), before) if pair[0] != pair[1]]
assert names == ["svmstudio"] * 2
"""


@pytest.mark.parametrize("host", ["plain", "styled"])
def test_the_window_and_the_notebook_picture_leave_a_host_application_as_it_was(host):
    done = subprocess.run(
        [sys.executable, "-c", HOST, host],
        cwd=Path(svmstudio.__file__).parents[1],
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen"},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.returncode == 0, done.stderr
