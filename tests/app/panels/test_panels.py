from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from svmstudio.app.panels.point_rows import columns_for
from svmstudio.common.wording import short
from svmstudio.kernels import RBF
from svmstudio.machines.c_svm.words import TwoClass
from svmstudio.scene import Recipe
from svmstudio.scene.generators import generate, generated
from tests.app.hand import (
    CONTROL,
    LEFT,
    PLAIN,
    SHIFT,
    click,
    click_header,
    keys,
    move,
    press,
    release,
    settle,
    type_into,
    wait_until,
)
from tests.app.scenes import gap, scene_of

COLUMNS = columns_for(TwoClass, (False, False))
TITLES = [column.title for column in COLUMNS]


@pytest.fixture
def window(open_window):
    return open_window(gap())


def numbers(window):
    settle(window)
    return {name: value.text() for name, value in window.workspace.solution.values.items()}


def cells(window, title):
    settle(window)
    rows = window.workspace.points.table.model()
    return [rows.index(row, TITLES.index(title)).data() for row in range(rows.rowCount())]


def cell_place(table, row, column):
    return table.visualRect(table.model().index(row, column)).center()


def slide(slider, *shares):
    places = [QPoint(round(share * slider.width()), slider.height() // 2) for share in shares]
    QTest.mousePress(slider, LEFT, PLAIN, places[0])
    for place in places[1:]:
        QTest.mouseMove(slider, place)
        yield
    QTest.mouseRelease(slider, LEFT, PLAIN, places[-1])


def test_the_panels_show_the_textbook_solution(window):
    shown = numbers(window)
    assert [shown[name] for name in ("margin", "w", "b", "total_slack")] == ["1", "(1, 0)", "0", "0"]
    assert [shown[name] for name in ("n_support", "loo_bound", "primal_objective", "dual_objective")] == [
        "2",
        "50%",
        "0.5",
        "0.5",
    ]
    assert cells(window, "α") == ["0.50", "0", "0.50", "0"]
    assert cells(window, "role") == ["margin", "beyond", "margin", "beyond"]
    assert (
        int(shown["loo_errors"].split()[0])
        == cells(window, "LOO").count("✗")
        == window.document.results.loo.count
    )
    status = window.status.summary.text()
    assert "4 points" in status and "KKT" in status and window.document.results.solution.method in status


def test_sliding_c_retrains_on_the_way_and_is_one_undo_step(window):
    cost = window.workspace.model.cost
    margins = [numbers(window)["margin"] for _ in slide(cost.slider, 0.3, 0.2, 0.1)]
    assert len({"1", *margins}) == 3
    assert float(cost.field.text()) == window.document.scene.model.C
    keys(window, "Ctrl+Z")
    assert (cost.field.text(), window.document.undo_label) == ("10", None)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("0", "greater than 0"), ("nan", "finite"), ("<b>ten", "not “<b>ten”"), ("1,000", "comma")],
)
def test_a_bad_c_is_refused_by_its_cause(window, typed, cause):
    type_into(field := window.workspace.model.cost.field, typed)
    assert cause in window.workspace.stage.message.label.text()
    assert (field.text(), window.document.scene.model.C) == ("10", 10)


def test_typed_values_are_exact_and_infinity_is_a_hard_margin(window):
    panel = window.workspace.model
    type_into(panel.cost.field, "0,0123456789")
    type_into(panel.cost.field, "inf")
    assert panel.switches["hard_margin"].isChecked() and not panel.loss.isEnabled()
    QTest.mouseClick(panel.switches["hard_margin"], LEFT, PLAIN, QPoint(6, 7))
    assert window.document.scene.model.cost == 0.0123456789


def test_each_kernel_brings_its_formula_and_keeps_its_parameters(window):
    panel = window.workspace.model
    for _ in range(2):
        QTest.keyClick(panel.kernel, Qt.Key.Key_Down)
    type_into(panel.parameters["gamma"].field, "2.5")
    assert panel.formula.text() == "K(x, z) = exp(−2.5 ‖x − z‖²)" and "σ = 0.4472" in panel.formula.toolTip()
    keys(window, "Ctrl+2")
    assert list(panel.parameters) == ["degree", "gamma", "coef0"]
    keys(window, "Ctrl+3")
    settle(window)
    assert window.document.results.solution.model.kernel == RBF(2.5)


def test_a_layer_box_switches_the_canvas_and_is_no_edit(window):
    QTest.mouseClick(window.workspace.layers.boxes["slack"], LEFT, PLAIN, QPoint(6, 7))
    assert "slack" in window.canvas.layers & window.document.scene.view.layers
    assert not window.isWindowModified()


def test_the_generator_previews_live_in_one_undo_step_and_a_steady_view(window):
    home = window.canvas.bounds
    window.commands["generate_circles"].trigger()
    settle(window)
    first, view = window.document.scene.points, window.canvas.bounds
    for _ in slide(window.workspace.generator.controls["noise"].slider, 0.5, 0.6, 0.8):
        settle(window)
        assert np.array_equal(
            window.canvas.drawing.solution.points, generate(window.document.scene.recipe)[0]
        )
    assert window.document.scene.recipe.noise > 0.7 and window.canvas.bounds == view
    keys(window, "Ctrl+Z")
    assert window.document.scene.points is first
    type_into(window.workspace.generator.controls["size"].field, "20001")
    assert "at most 20,000" in window.document.notice.text
    keys(window, "Ctrl+Z")
    assert len(window.document.scene) == 4
    assert window.canvas.bounds.top == pytest.approx(home.top)


def test_the_sorted_table_the_bars_and_the_canvas_share_one_selection(window):
    table, bars = window.workspace.points.table, window.workspace.bars.bars
    for _ in range(2):
        click_header(table, TITLES.index("yf"))
    assert cells(window, "#")[:2] == ["4", "2"]
    QTest.mouseClick(table.viewport(), LEFT, PLAIN, cell_place(table, 0, 0))
    QTest.keyClick(table, Qt.Key.Key_Down, SHIFT)
    assert window.document.selection.tolist() == [1, 3]
    QTest.mouseClick(table.viewport(), LEFT, CONTROL, cell_place(table, 1, 0))
    settle(window)
    assert "Point 4 lies beyond its margin (yf = 3 > 1)" in window.workspace.points.sentence.text()
    place = bars.to_pixels(3, 0.5).toPoint()
    QTest.mouseClick(bars.viewport(), LEFT, PLAIN, place)
    settle(window)
    assert "Point 3 is a support vector" in window.workspace.points.sentence.text()
    click(window, (-1, 0))
    settle(window)
    assert table.rows.selected.tolist() == [True, False, False, False]


@pytest.mark.parametrize(("typed", "x"), [("-1.2345678901234", -1.2345678901234), ("nan", -1), ("left", -1)])
def test_typing_a_coordinate_in_the_table(window, typed, x):
    table = window.workspace.points.table
    table.setFocus()
    QTest.mouseClick(table.viewport(), LEFT, PLAIN, cell_place(table, 0, 1))
    QTest.keyClick(table, Qt.Key.Key_Return)
    type_into(table.findChild(QLineEdit), typed)
    settle(window)
    assert window.document.scene.points[0, 0] == x
    assert (window.document.notice is None) == (x != -1)


def test_copied_rows_have_every_digit_and_no_formula(open_window):
    scene = scene_of([(-1, 1 / 3)], [(1, 1 / 3), (3, 0)])
    window = open_window(replace(scene, class_names=("=1+1", "b")))
    QApplication.clipboard().clear()
    window.document.select([0, 2])
    keys(window, "Ctrl+C")
    wait_until(QApplication.clipboard().text)
    header, *rows = (line.split("\t") for line in QApplication.clipboard().text().splitlines())
    assert len(header) == len(COLUMNS) and [row[0] for row in rows] == ["1", "3"]
    assert (float(rows[0][2]), rows[0][3]) == (1 / 3, "'=1+1")


def test_each_role_has_its_sentence(open_window):
    window = open_window(
        scene_of([(-1, 0), (-1, 1), (-1, -1), (-3, 0), (2, 0)], [(1, 1), (1, -1), (0.5, 0), (3, 0)], C=1)
    )
    solution, said = window.document.results.solution, []
    for index in range(len(solution.points)):
        window.document.select([index])
        settle(window)
        said.append(window.workspace.points.sentence.text())
    for index, sentence in enumerate(said):
        assert ("α = 0 " in sentence or sentence.endswith("α = 0.")) == (solution.alpha[index] == 0)
        assert ("α = C" in sentence) == solution.outliers[index]
    assert "misclassified" in said[4] and "inside the margin" in said[7]


def test_a_table_cell_is_short_and_reads_0_only_for_0():
    values = np.random.default_rng(0).normal(size=2000) * 10.0 ** np.linspace(-9, 9, 2000)
    for value in values.tolist():
        assert len(short(value)) <= 6 or abs(value) < 1e-9
        assert float(short(value).replace("−", "-")) == pytest.approx(value, rel=0.5, abs=0)
    assert [short(value) for value in (19_000, 150_000)] == ["19000", "1.5e5"]


def test_a_half_typed_value_does_not_reach_the_next_kernel(window):
    keys(window, "Ctrl+2")
    field = window.workspace.model.parameters["gamma"].field
    wait_until(field.isVisible)
    field.setFocus()
    QTest.keyClicks(field, "7")
    window.commands["kernel_rbf"].trigger()
    assert window.document.scene.model.kernel == RBF()


def test_sorted_rows_stay_put_during_a_drag_and_are_sorted_after_it(window):
    click_header(window.workspace.points.table, TITLES.index("x₁"))
    press(window, (1, 0))
    move(window, (3.5, 0))
    assert cells(window, "#") == ["2", "1", "3", "4"]
    release(window, (3.5, 0))
    assert cells(window, "#") == ["2", "1", "4", "3"]


def test_in_a_large_scene_the_first_bar_is_the_worst_point_of_the_negative_class(open_window):
    window = open_window(generated(gap(), Recipe("overlapping", 600)))
    bars, solution = window.workspace.bars.bars, window.document.results.solution
    place = bars.to_pixels(2, -0.5).toPoint()
    QTest.mouseClick(bars.viewport(), LEFT, PLAIN, place)
    assert window.document.selection.tolist() == [np.where(solution.labels < 0, solution.slack, 0).argmax()]


def test_another_scene_shows_the_table_from_its_first_row(window):
    document, bar = window.document, window.workspace.points.table.verticalScrollBar()
    document.visit("Open Example", generated(document.scene, Recipe("moons", 200)))
    settle(window)
    bar.setValue(bar.maximum())
    assert bar.value() > 0
    document.visit("Open Example", document.scene)
    settle(window)
    assert bar.value() == 0
