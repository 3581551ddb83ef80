"""The modal dialogs that ask for a file name or a confirmation."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from svmstudio.app.files import recent
from svmstudio.files.scene_file import SUFFIX

Button = QMessageBox.StandardButton

# All files first: data files often have no extension, or a wrong one.
OPEN_FILTERS = [
    "All files (*)",
    f"Scenes, lessons and exported images (*{SUFFIX} *.svmlesson *.png *.svg)",
    "Data (*.csv *.tsv *.txt *.dat *.data *.tab *.arff *.libsvm *.xlsx *.xls *.ods *.mat *.npz *.npy)",
]


def path_to_open(parent: QWidget, filters: Sequence[str] = OPEN_FILTERS) -> Path | None:
    dialog = QFileDialog(parent, "Open", str(recent.folder()))
    dialog.setNameFilters(filters)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _chosen(dialog)


def path_to_write(
    parent: QWidget, title: str, kind: str, proposal: Path, suffixes: Sequence[str] = ()
) -> Path | None:
    """Ask where to save, and confirm replacing a file. A name with none of `suffixes` gets the first."""
    path = _chosen(_save_dialog(parent, title, kind, proposal))
    if path and suffixes and path.suffix.lower() not in suffixes:
        # Adding the suffix keeps a typed name from overwriting a data file or an image.
        path = path.with_name(path.name + suffixes[0])
        question = f"{path.name} already exists. Replace it?"
        if os.path.exists(path) and ask(parent, question, Button.No, Button.Yes) != Button.Yes:
            return None
    return path


def offer_to_write(
    parent: QWidget, title: str, kind: str, proposal: Path, write: Callable[[Path], object]
) -> None:
    """Ask where to save without blocking, and call `write` with the chosen path. Dialogs use this."""
    dialog = _save_dialog(parent, title, kind, proposal)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(lambda name: write(Path(name)))
    dialog.open()


def proposal_for(name: str, ending: str) -> Path:
    """Suggest a path, not yet in use, for a file made from the document called `name`."""
    stem = re.sub(r'[\\/:*?"<>|\s]+', " ", re.sub(r"\.\w{1,9}$", "", name)).strip(" .")[:80] or "scene"
    return unused_path(recent.folder(), stem, ending)


def unused_path(folder: Path, stem: str, ending: str) -> Path:
    path, number = folder / f"{stem}{ending}", 1
    while os.path.exists(path):
        number += 1
        path = path.with_name(f"{stem} {number}{ending}")
    return path


def ask(
    parent: QWidget, question: str, *buttons: Button, labels: Mapping[Button, str] | None = None
) -> Button:
    """The first button is the default, and Escape gives Cancel."""
    box = QMessageBox(QMessageBox.Icon.Warning, "svmstudio", question, Button.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    for button in buttons:
        box.addButton(button)
    for button, label in (labels or {}).items():
        box.button(button).setText(label)
        box.button(button).setIcon(QIcon())
    box.setDefaultButton(buttons[0])
    answer = Button(box.exec())
    box.deleteLater()
    return answer


def _save_dialog(parent: QWidget, title: str, kind: str, proposal: Path) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(proposal.parent), f"{kind} (*{proposal.suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(proposal.suffix)
    dialog.selectFile(proposal.name)
    return dialog


def _chosen(dialog: QFileDialog) -> Path | None:
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path
