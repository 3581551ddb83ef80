"""Point numbers, equations, values and probes: what they say, and that they hide nothing."""

import re
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from svmstudio.analysis.classroom.probe import read_probe
from svmstudio.figure.canvas.backdrop import sampled
from svmstudio.figure.canvas.equations import boundary_equations
from svmstudio.figure.canvas.label import Label
from svmstudio.figure.canvas.labelling import lay_out
from svmstudio.figure.canvas.layers import DEFAULT_LAYERS, legend_keys
from svmstudio.figure.canvas.pointer import readout
from svmstudio.figure.export.figure import Figure
from svmstudio.figure.export.options import ExportOptions
from svmstudio.figure.paint.frame import Frame, bounds_of
from svmstudio.kernels import RBF, Linear
from svmstudio.machines import Model
from svmstudio.scene import Scene
from svmstudio.scene.annotations import Note
from svmstudio.scene.edits import annotated, standardized, with_model
from tests.scene.samples import ring

LINES = {"boundary", "margins", "support", "outliers", "slack"}


def clouds(seed, count=20, scale=(1, 1), shift=(0, 0), **model):
    random = np.random.default_rng(seed)
    classes = np.arange(count) % 2
    points = random.normal(size=(count, 2)) + np.outer(classes, random.choice([-2, 2], 2))
    return Scene(points * scale + shift, classes, Model(**{"kernel": Linear(), "C": 1.0} | model))


def labels(canvas):
    marks = lay_out(sampled(canvas.drawing, 1))
    found = (mark for mark in marks.of_scene + marks.of_solution if isinstance(mark, Label))
    return [("; ".join(text for text, _ in label.words.lines), label.box) for label in found]


def texts(canvas):
    return [text for text, _ in labels(canvas)]


@pytest.mark.parametrize("seed", range(4))
def test_point_labels_touch_no_marker_curve_or_other_label(show, pixels, seed):
    scene = clouds(seed, 16 + 40 * seed, kernel=RBF() if seed % 2 else Linear())
    layers = LINES | {"equations"}
    before = pixels(show(scene, layers))
    for name in ("numbers", "values"):
        canvas = show(scene, layers := layers | {name})
        after, leaders = pixels(canvas), np.zeros(before.shape[:2], bool)
        for _, box in labels(canvas):
            if box.leader is not None:  # These may cross a curve.
                ends = box.leader + canvas.plot_rect.topLeft().toTuple()
                (left, top), (right, bottom) = ends.min(0).astype(int) - 2, ends.max(0).astype(int) + 3
                leaders[top:bottom, left:right] = True
        written = (after.min(axis=2) < before.min(axis=2) - 15) & ~leaders
        assert written.any() and not (written & (before.min(axis=2) < 200)).any()
        before = after


def test_every_point_of_a_small_scene_has_its_number_beside_it_even_with_no_solution(show, scene):
    canvas = show(scene, ["numbers"], solve=False)
    found = dict(labels(canvas))
    assert sorted(found) == list("1234567")
    for text, box in found.items():
        assert np.hypot(*(canvas.drawing.pixels - box.centre).T).argmin() == int(text) - 1


def test_a_crowd_gets_only_the_labels_that_have_room(show):
    assert 0 < len(texts(show(clouds(0, 3000), ["numbers"], solve=False))) <= 150


def test_each_margin_is_labelled_on_its_own_outer_side(show):
    canvas = show(Scene([(-1, 0), (1, 0), (-2, 2), (2, -2)], [0, 1, 0, 1], Model(Linear(), 10)), LINES)
    across = {text: canvas.drawing.frame.to_data(box.centre)[0] for text, box in labels(canvas)}
    assert -1.3 < across["−1"] < -1 and 1 < across["+1"] < 1.3


def test_the_equations_and_values_of_a_scene_that_can_be_solved_by_hand(show):
    scene = Scene([(0, 0), (2, 2), (-2, -1), (4, 3)], [0, 1, 0, 1], Model(Linear(), 10))
    expected = ["0.5 x₁ + 0.5 x₂ − 1 = 0", "w·x + b = −1", "w·x + b = +1", "α = 0.25", "α = 0.25"]
    assert texts(show(scene, LINES | {"equations", "values"})) == expected
    curved = texts(show(with_model(scene, kernel=RBF(gamma=0.1)), LINES | {"equations"}))
    assert curved[0] == "f(x) = 0"


def test_a_regression_names_its_line_its_tube_and_the_side_of_each_slack(show):
    points = [(x, x / 2 + 1 + y) for x in (-3, 3) for y in (-0.5, 0.5)] * 2 + [(-1, 2.5), (-1, -1)]
    scene = Scene(points, [1] * 10, Model(Linear(), machine="svr", epsilon=0.5))
    found = texts(show(scene, LINES | {"equations", "values"}))
    assert found[:3] == ["f(x) = 0.5 x + 1", "f(x) − ε", "f(x) + ε"]
    assert {"α = 1; ξ = 1.5", "α* = 1; ξ* = 1"} <= set(found)


@pytest.mark.parametrize("seed", range(8))
def test_the_written_equation_is_the_drawn_line_in_the_datas_units(seed):
    scene = clouds(seed, scale=(300, 0.02), shift=(10.0**seed, -5), machine=("c", "nu")[seed % 2])
    scene = standardized(scene, True)
    solution = scene.solve()
    frame = Frame(bounds_of(scene.points), 600, 500)
    equation = boundary_equations(scene.describe(solution), frame, ("mass", "length"))[0]
    terms = re.findall(r"(-?[\d.]+(?:e-?\d+)?)(x₁|x₂|)", equation.replace("−", "-").replace(" ", "")[:-2])
    w1, w2, b = ({symbol: float(value) for value, symbol in terms}[symbol] for symbol in ("x₁", "x₂", ""))
    error = scene.points @ (w1, w2) + b - solution.decision_function(scene.points)
    assert np.abs(error).max() <= 3 * np.hypot(*frame.pixel_size * (w1, w2))


@pytest.mark.parametrize("machine", ["c", "nu", "one-class", "svr"])
@pytest.mark.parametrize("kernel", [Linear(), RBF()], ids=str)
@pytest.mark.parametrize("scaled", [False, True])
def test_a_probes_pulls_and_offset_add_up_to_f(machine, kernel, scaled):
    scene = standardized(clouds(1, scale=(2, 0.5), shift=(500, 9), machine=machine, kernel=kernel), scaled)
    solution, place = scene.solve(), np.array([500.5, 9.2])
    reading = read_probe(scene.describe(solution), place)
    assert reading.pulls.sum() + reading.offset == pytest.approx(
        solution.decision_function([place])[0], abs=1e-5
    )
    assert np.array_equal(reading.sources, scene.points[solution.support])


def test_a_probe_under_a_vote_shows_the_winners_closest_contest():
    scene = ring(3, 24, spread=0.1)
    middles = [scene.points[scene.classes == index].mean(axis=0) for index in range(3)]
    reading = read_probe(scene.describe(scene.solve()), 0.7 * middles[2] + 0.3 * middles[0])
    assert reading.sides == (0, 2) and reading.verdict.startswith(f"{scene.class_names[2]} wins")
    assert reading.pulls.sum() + reading.offset > 0


def test_nothing_is_read_out_while_the_answer_is_hidden(show, scene):
    scene = annotated(scene, probes=((2.0, 1.0),))
    assert any(text.startswith("f(x) = +2.000, class +1") for text in texts(show(scene)))
    for canvas in (show(scene, solve=False), show(scene, ["grid"])):
        assert not texts(canvas) and not lay_out(canvas.drawing).pulls
        assert "f(x)" not in readout(canvas.drawing, QPointF(50, 50))


def test_the_legend_lists_only_what_is_drawn_and_keeps_its_room(show, scene):
    soft = show(scene)
    hard = show(
        replace(
            scene, points=scene.points[:6], classes=scene.classes[:6], model=Model(Linear(), hard_margin=True)
        )
    )
    listed = [[key.text for key in legend_keys(each.drawing) if key.drawn] for each in (soft, hard)]
    assert listed[0] == [*listed[1], "outlier"] and soft.plot_rect == hard.plot_rect


def test_an_svg_holds_labels_and_notes_as_plain_text(show, scene):
    scene = annotated(scene, notes=(Note((-2.0, -1.5), "<b>a&b</b>"), Note((90.0, 0.0), "unseen")))
    svg = Figure(show(scene, DEFAULT_LAYERS | {"numbers"}), ExportOptions()).encode("svg").decode()
    assert "&lt;b&gt;a&amp;b" in svg and ">7<" in svg and "<image" not in svg and "unseen" not in svg


@pytest.mark.parametrize("size", [(1, 1), (40, 9), (500, 400)])
@pytest.mark.parametrize("zoom", [1e-200, 1e-6, 1, 1e9])
def test_any_view_can_be_labelled_even_while_the_field_is_an_older_views(show, scene, size, zoom):
    far = (1e308, -1e308)
    notes = (Note((0.0, 0.0), "a", far, arrow=True), Note(far, "", (0.0, 0.0), arrow=True))
    scene = annotated(scene, probes=((0.0, 0.0), far), notes=notes, strokes=(((0.0, 0.0), far),))
    drawing = sampled(show(scene, LINES | {"w", "numbers", "equations", "values"}).drawing, 1)
    frame = Frame(drawing.frame.zoomed(zoom, np.zeros(2)), *size)
    marks = lay_out(replace(drawing, frame=frame))
    centres = [mark.box.centre for mark in marks.of_scene + marks.of_solution if isinstance(mark, Label)]
    assert frame.holds(np.reshape(centres, (-1, 2))).all()
