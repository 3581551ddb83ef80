"""The explorers of learning theory, whose numbers are recomputed from what they show."""

import math
import re

import numpy as np
import pytest
from PySide6.QtTest import QTest

from svmstudio.figure.export.figure import Figure, screen_options
from tests.app.explorers.test_kernel_lab_views import moons, opened, press_keys, ready
from tests.app.hand import LEFT, PLAIN, drag, type_into
from tests.app.scenes import gap


def value(text):
    return float(text.replace("−", "-"))


def calculated(text):
    """Work out a line as a student with a calculator would."""
    text = re.sub(r"ln (log₂\([^)]*\))", r"ln(\1)", text.rpartition("=")[2]).replace(" ln", " * ln")
    text = re.sub(r"√([\d.]+)", r"√(\1)", text).replace("√", "sqrt").replace("×", "*").replace("₂", "2")
    return eval(text.strip(), {"sqrt": math.sqrt, "ln": math.log, "log2": math.log2, "e": math.e})


def gaussian(left, right):
    return np.exp(-((np.atleast_2d(left)[:, None] - right) ** 2).sum(axis=2))


def test_every_line_of_every_bound_can_be_recomputed_from_its_own_text(open_window):
    view = opened(open_window(moons(60, "poly(degree=2)")), "bounds")
    type_into(view.margin.field, "0.7")
    for bound in range(view.bound.count()):
        for loss in range(view.loss.count()):
            view.bound.setCurrentIndex(bound)
            view.loss.setCurrentIndex(loss)
            view.against.setCurrentIndex(loss)
            *terms, total = [line for line in view.working.lines if line[1]]
            assert len(terms) >= 3
            for text, shown in terms:
                assert calculated(text) == pytest.approx(value(shown), rel=1e-3, abs=2e-4), text
            assert sum(value(shown) for _, shown in terms) == pytest.approx(value(total[1]), abs=1e-3)


def test_only_a_bound_for_any_rho_can_be_minimized(open_window):
    window = open_window(moons(60))
    view = opened(window, "bounds")
    best = view.value
    type_into(view.margin.field, "0.1")
    assert view.rho == 0.1 and view.value > best
    view.bound.setCurrentIndex(view.bound.findData("fixed"))
    assert not view.best.isEnabled() and "ρ chosen after" in view.summary.text()
    view.bound.setCurrentIndex(0)
    QTest.mouseClick(view.best, LEFT)
    assert view.value == best
    type_into(view.margin.field, "-1")
    assert "greater than 0" in window.document.notice.text
    type_into(view.margin.field, "50")
    assert view.rho == pytest.approx(math.sqrt(2))


def test_a_click_in_a_loss_selects_a_point_and_gives_its_losses(open_window):
    window = open_window(moons(30, "linear"))
    view, margins = opened(window, "losses"), window.document.results.solution.functional_margins
    chart, worst = view.charts["hinge"], margins.min()
    QTest.mouseClick(chart.viewport(), LEFT, PLAIN, chart.to_pixels(max(worst, -3), 1).toPoint())
    assert window.document.selection.tolist() == [margins.argmin()]
    text = ready(window, view).summary.text()
    assert f"zero-one 1, ramp 1, hinge {1 - worst:.3g}, quadratic hinge {(1 - worst) ** 2:.3g}." in text
    assert f"hinge {np.mean([max(0, 1 - each) for each in margins]):.3g}," in text


def test_drawing_signs_ends_at_the_exact_complexity(open_window):
    window = open_window(gap())
    view = opened(window, "rademacher")
    first = press_keys(window, view, view.count.slider, "Home")
    QTest.mouseClick(view.draw_button, LEFT)
    assert ready(window, view).result.signs.tolist() != first.signs.tolist()
    for text, shown in view.working.lines[:2]:
        assert calculated(text) == pytest.approx(value(shown), rel=5e-3)
    press_keys(window, view, view.count.slider, "End")
    lengths = [np.hypot(*((2 * np.array(bits) - 1) @ gap().points)) for bits in np.ndindex(2, 2, 2, 2)]
    assert view.working.lines[-1] == ("Complexity ℜ = mean of 16 scores", f"{np.mean(lengths) / 4:.3g}")
    assert not view.draw_button.isEnabled()
    press_keys(window, view, view.mode, "Down")
    type_into(view.ramp_end.field, "0.5")
    assert ready(window, view).working.lines[-1][1] == f"{np.mean(lengths) / 2:.3g}"
    window.document.open(moons(kernel="sigmoid(gamma=2)"))
    assert "negative eigenvalue" in ready(window, view).message.text()


def test_the_inner_products_follow_the_dragged_point(open_window):
    window = open_window(moons())
    view, solution = opened(window, "inner-product"), window.document.results.solution
    points, weights = solution.points, solution.alpha * solution.labels
    drag(window, view.line.b, (0.3, 0.4))
    x, z = ready(window, view).line.a, view.line.b
    g_x, g_z = gaussian([x, z], points) @ weights
    assert z == pytest.approx((0.3, 0.4), abs=0.05)
    assert value(view.working.lines[-1][1]) == pytest.approx(g_z, rel=1e-3)
    press_keys(window, view, view.mode, "Down")
    square = weights @ gaussian(points, points) @ weights
    assert value(view.working.lines[-1][1]) == pytest.approx(square, rel=1e-3)
    press_keys(window, view, view.mode, "Down")
    distance = math.sqrt(2 - 2 * gaussian(x, np.array([z]))[0, 0])
    expected = [distance, abs(g_x - g_z), math.sqrt(square) * distance]
    assert [value(shown) for _, shown in view.working.lines] == pytest.approx(expected, rel=1e-3)


def test_an_invertible_gram_matrix_has_only_a_numerical_rank_and_exports_its_colour_bar(open_window):
    window = open_window(moons(60, "rbf(gamma=0.05)"))
    view = opened(window, "gram")
    assert "invertible, but its numerical rank" in view.summary.text()
    assert view.heat.colour_bar.labels(3) == ["0", "0.5", "1"]
    assert view.heat.viewport().rect().contains(view.heat.colour_bar.sceneBoundingRect().toRect())
    assert b"Entry of K" in Figure(view.heat, screen_options(view.heat)).encode("svg")
    assert "Σ λⱼ = 1, and the mean of K(xᵢ, xᵢ) is 1." in opened(window, "mercer").summary.text()
