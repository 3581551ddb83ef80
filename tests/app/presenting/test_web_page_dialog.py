from PySide6.QtWidgets import QFileDialog

from svmstudio.app.presenting.sweep_dialog import SweepDialog
from tests.app.hand import keys, wait_until


def open_dialog(window):
    window.commands["export_page"].trigger()
    return window.findChild(SweepDialog)


def test_the_file_menu_writes_a_page_that_opens_at_the_scenes_own_value(window, tmp_path):
    dialog = open_dialog(window)
    dialog.form.frames.setValue(4)
    dialog.form.title.setText("Week 3")
    dialog.save_button.click()
    dialog.findChild(QFileDialog).fileSelected.emit(str(tmp_path / "c.html"))
    assert dialog.progress.isVisible()
    wait_until(lambda: window.document.notice)
    assert window.document.notice.text == "Exported c.html."
    page = (tmp_path / "c.html").read_text("utf-8")
    assert "<title>Week 3</title>" in page and f">C = {window.document.scene.model.C:g}</label>" in page


def test_no_sweep_carries_out_a_hidden_answer(window, tmp_path):
    window.document.results.hide_answer(True)
    window.commands.menus["File"].aboutToShow.emit()
    assert not window.commands["export_page"].isEnabled()
    assert not window.commands["export_sweep"].isEnabled()
    keys(window, "Shift+A")
    dialog = window.findChild(SweepDialog)
    dialog.save(tmp_path / "c.gif")
    assert "answer is hidden" in dialog.message.text() and not (tmp_path / "c.gif").exists()
