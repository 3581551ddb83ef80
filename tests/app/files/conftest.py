import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox


class User:
    """Answers modal dialogs as they appear: a path is typed, and a standard button is clicked."""

    def __init__(self):
        self.answers, self.questions, self.proposals, self.surprises = [], [], [], []
        self._accepting = None
        self.timer = QTimer(interval=5)
        self.timer.timeout.connect(self._answer)
        self.timer.start()

    def will(self, *answers):
        self.answers += answers

    def _answer(self):
        dialog = QApplication.activeModalWidget()
        if not isinstance(dialog, QMessageBox | QFileDialog) or dialog is self._accepting:
            return
        if not self.answers:
            self.surprises.append(dialog.windowTitle())
            dialog.reject()
        elif isinstance(dialog, QMessageBox):
            self.questions.append(dialog.text())
            QTest.mouseClick(dialog.button(self.answers.pop(0)), Qt.MouseButton.LeftButton)
        else:
            field = dialog.findChild(QLineEdit, "fileNameEdit")
            self.proposals.append(field.text())
            field.setText(str(self.answers.pop(0)))
            # From a timer of its own, so that this one can answer a question about replacing the file.
            self._accepting = dialog
            QTimer.singleShot(0, self._accept)

    def _accept(self):
        self._accepting.accept()
        self._accepting = None


@pytest.fixture
def user(qapp):
    user = User()
    yield user
    user.timer.stop()
    assert not user.surprises
    assert not user.answers


@pytest.fixture
def file(tmp_path):
    def file(text, name="data.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return file
