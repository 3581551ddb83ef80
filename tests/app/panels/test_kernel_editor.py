import re

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from svmstudio.figure.paint import typesetting
from svmstudio.kernels import parse_kernel
from svmstudio.kernels.latex import latex_pieces
from tests.app.hand import LEFT, keys, settle, type_into, wait_until


def compose(window, text):
    keys(window, "Ctrl+7")
    type_into(window.workspace.model.editor, text)
    settle(window)
    return window.workspace.model


def test_a_typed_kernel_trains_and_each_number_gets_a_slider(window):
    before = window.document.scene.model.kernel
    panel = compose(window, "2*rbf(gamma=3) + rbf")
    assert list(panel.parameters) == ["c", "gamma1", "gamma2"]
    type_into(panel.parameters["gamma2"].field, "0.5")
    settle(window)
    assert panel.editor.toPlainText() == "2*rbf(gamma=3) + rbf(gamma=0.5)"
    assert window.document.results.solution.model.kernel == parse_kernel(panel.editor.toPlainText())
    wait_until(lambda: panel.formula.is_typeset)
    type_into(panel.parameters["gamma2"].field, "0.7")
    wait_until(lambda: panel.formula.is_typeset)
    for _ in range(3):
        window.document.undo()
    assert window.document.scene.model.kernel == before and not panel.editor.isVisible()


def test_a_mistake_is_marked_in_place_and_changes_nothing(window):
    before = window.document.scene.model
    editor = compose(window, "linear + rbf(gama=2)").editor
    assert editor.extraSelections()[0].cursor.selectedText() == "gama"
    assert editor.message.isVisible() and "takes gamma" in editor.message.text()
    assert window.document.scene.model == before
    QTest.keyClick(editor, Qt.Key.Key_Escape)
    assert editor.toPlainText() == str(before.kernel) and not editor.message.isVisible()


def test_sigmoid_shows_its_counterexample_and_trains_after_one_click(window):
    keys(window, "Ctrl+6")
    settle(window)
    banner = window.workspace.stage.problem
    assert window.document.results.solution is None and "negative eigenvalue −" in banner.label.text()
    marked = window.canvas.grab().toImage()
    window.canvas.set_overlay("counterexample", None)
    assert window.canvas.grab().toImage() != marked
    QTest.mouseClick(banner.buttons[0], LEFT)
    settle(window)
    assert str(window.document.results.solution.model.kernel) == "clip(sigmoid(gamma=1, coef0=0))"
    assert window.workspace.model.editor.isVisible()


def test_the_longest_kernel_leaves_the_panel_within_the_window(window):
    window.resize(1280, 720)
    panel = compose(window, " + ".join(["poly(degree=1)"] * 24))
    wait_until(lambda: len(panel.parameters) == 72)
    assert [control.field.text() for control in panel.parameters.values()] == ["1"] * 72
    assert window.minimumSizeHint().height() <= 720 and panel.width() < 260


def test_every_symbol_of_a_formula_is_typeset():
    kernel = parse_kernel(
        "2*rotate(scale(rbf, x=3), angle=-30) - clip(sigmoid(coef0=-1))*polar(linear + 1)**2"
    )
    layouts = [typesetting.typeset_around_numbers(piece) for piece in latex_pieces(kernel)]
    for layout, whole in zip(layouts, map(typesetting.typeset, latex_pieces(kernel)), strict=True):
        assert (layout.width, layout.height) == pytest.approx((whole.width, whole.height), abs=10)
    drawn = sum(layout.svg.count(b"<path") for layout in layouts)
    assert drawn == len(re.sub(r"[] []", "", f"K(x, z) = {kernel.formula()}"))


def test_a_drag_typesets_only_now_and_then_and_ends_on_the_last_value(window, monkeypatch):
    panel = compose(window, "rbf(gamma=3)")
    wait_until(lambda: panel.formula.is_typeset)
    asked, typeset = [], typesetting.typeset
    monkeypatch.setattr(typesetting, "typeset", lambda latex: asked.append(latex) or typeset(latex))
    monkeypatch.setattr("svmstudio.app.widgets.formula.DRAG_INTERVAL_MS", 1_000_000)
    slider = panel.parameters["gamma"].slider
    QTest.mousePress(slider, LEFT, pos=slider.rect().center())
    for step in range(1, 21):
        QTest.mouseMove(slider, slider.rect().center() - QPoint(step, 0))
        QTest.qWait(1)
    QTest.mouseRelease(slider, LEFT, pos=slider.rect().center() - QPoint(20, 0))
    assert panel.formula._delay.isActive()
    panel.formula._delay.start(0)  # The interval passes only now, however slow the computer is.
    wait_until(lambda: panel.formula.is_typeset)
    assert "".join(asked).endswith("".join(latex_pieces(window.document.scene.model.kernel)))
    assert asked.count(asked[0]) < 10
