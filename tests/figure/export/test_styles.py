import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QFont

from svmstudio.cli.main import main
from svmstudio.common.errors import Refusal
from svmstudio.figure.export.render import RenderOptions, render
from svmstudio.figure.paint.lettering import lettered, waiting, wrapped
from svmstudio.figure.paint.looks import NAMED_COLOURS, Looks, styled_theme
from svmstudio.figure.paint.plot import ExportLayout
from svmstudio.figure.paint.theme import GREYSCALE, LIGHT, THEMES, contrast
from svmstudio.files.embedding import extract_scene
from svmstudio.files.scene_file import save_scene
from svmstudio.scene import Bounds, Recipe, Scene
from svmstudio.scene.class_edits import add_class, remove_class
from svmstudio.scene.generators import generated
from svmstudio.scene.style import ClassLook, Style
from svmstudio.scene.style_edits import restyled, with_class_look


@pytest.fixture
def svg(qapp, tmp_path):
    def svg(scene, /, **options):
        render(scene, tmp_path / "out.svg", RenderOptions.read(options))
        return (tmp_path / "out.svg").read_text("utf-8")

    return svg


def texts(svg):
    return [each.text for each in ElementTree.fromstring(svg).iter() if each.tag.endswith("}text")]


@pytest.mark.parametrize(
    "text",
    [
        "$",
        "$5 and $6",
        "$5-$6",
        "cost ($) or price ($)",
        r"$\frac{$",
        "$x^$",
        r"$\input{a}$",
        f"${'x' * 401}$",
    ],
)
def test_what_is_no_formula_stays_as_typed(qapp, text):
    with waiting():
        assert "".join(run for _, run in lettered(text, QFont()).runs) == text


def test_a_line_never_breaks_inside_a_formula_or_passes_its_width(qapp):
    with waiting():
        for width in range(20, 400, 13):
            lines = wrapped("one $a + b = c$ two three $d - e$ four", QFont(), width, 3)
            assert all(line.width <= width + 1 for line in lines)
            assert not any("$" in run for line in lines for _, run in line.runs if isinstance(run, str))


def test_formulas_are_outlines_and_the_rest_is_text(svg, scene):
    named = replace(scene, class_names=(r"low $\xi$", "<b>&"))
    written = texts(svg(named, title=r"Wide $2/\|w\|$", xlabel="$x_1$ in $", ylabel="$y$"))
    assert {"Wide", "low", "<b>&", "in $"} <= set(written) and sum(text.count("$") for text in written) == 1


def test_the_command_takes_negative_limits_and_embeds_only_on_request(qapp, scene, tmp_path):
    save_scene(scene, tmp_path / "a.svmscene")
    command = ["render", str(tmp_path / "a.svmscene"), "-o", str(out := tmp_path / "a.svg")]
    assert main([*command, "--xlim", "-3:3", "--ylim", "-.5:2", "--xlabel", "mass", "--scene"]) == 0
    held = extract_scene(out.read_bytes())
    assert (held.style.limits, held.axis_names[0]) == (((-3, 3), (-0.5, 2)), "mass")
    assert main(command) == 0 and b"scene" not in out.read_bytes()
    for bad in (["--xlim", "3:-3"], ["--xlim", "3"], ["--ylim", "0:nan"], ["--scene", "--no-solution"]):
        assert main([*command, *bad]) == 1


def test_a_question_is_the_same_whatever_the_answer_and_whatever_is_out_of_view(svg, scene):
    options = {
        "xlim": (-3, 3),
        "ylim": (-2, 2),
        "no_solution": True,
        "caption": True,
        "layers": "w,slack,alpha,loo",
    }
    other = Scene([*scene.points, (3.04, 0), (50, 1)], [*scene.classes, 0, 1], notes="The answer is 3")
    assert svg(scene, **options) == svg(other, **options) != svg(scene, **options | {"no_solution": False})


def test_a_slide_keeps_close_to_the_data(svg):
    square = Scene([(-4, -4), (-4, 3), (3, -4), (3, 3)], [0, 0, 1, 1])
    ticks = [
        float(text.replace("−", "-"))
        for text in texts(svg(square, preset="slide"))
        if re.fullmatch(r"−?\d+", text)
    ]
    assert min(ticks) >= -5 and max(ticks) <= 4


def test_an_svg_names_generic_fonts_too(svg, scene):
    for serif, generic in ((False, "sans-serif"), (True, "serif")):
        drawn = ElementTree.fromstring(svg(restyled(scene, serif=serif), title="A ‖w‖ x₁"))
        families = {each.get("font-family") for each in drawn.iter() if each.tag.endswith("}text")}
        assert {family.split(", ")[-1] for family in families} == {generic}


def test_every_tick_is_on_a_grid_line(show, scene):
    canvas, random = show(scene, ["grid"], solve=False), np.random.default_rng(0)
    for step in [None] * 20 + [0.25, 0.3, 1, 2, 15] * 4:
        canvas.show_scene(restyled(scene, grid_steps=(step, step)))
        low, size = random.normal(size=2) * 10, 10 ** random.uniform(-1, 3)
        canvas.set_view(Bounds(low[0], low[0] + size, low[1], low[1] + size))
        for side, grid in zip(("bottom", "left"), canvas.grid_step, strict=True):
            axis = canvas.getAxis(side)
            ticks = np.array(axis.tickValues(0, 0, 0)[0][1])
            labels = [float(label.replace("−", "-")) for label in axis.tickStrings([], 1, 1)]
            assert ticks / grid == pytest.approx(np.rint(ticks / grid)) and labels == pytest.approx(ticks)


def test_an_export_leaves_the_canvas_as_it_was(show, scene, pixels):
    canvas = show(restyled(scene, limits=((-3, 3), None), heading="Title"))
    before = pixels(canvas)
    canvas.record(ExportLayout(QSize(900, 300), GREYSCALE, legend=False, answer=False, exact=True))
    assert (pixels(canvas) == before).all()


def test_every_support_vector_has_a_ring(show, scene, pixels):
    canvas = show(scene, ["support", "outliers"])
    image, solution = pixels(canvas)[..., :3].max(axis=2), canvas.drawing.description
    turns = np.exp(1j * np.linspace(0, 6, 12)) * 1.72 * LIGHT.marker_radius
    rims = [(x + 1j * y + turns) for x, y in canvas.to_pixels(scene.points)]
    ringed = [np.median(image[rim.imag.astype(int), rim.real.astype(int)]) < 170 for rim in rims]
    assert solution.outliers.any() and ringed == (solution.alpha > 0).tolist()


def test_a_class_named_for_a_colour_has_it_and_no_other_class_is_like_it(scene):
    def hues(*names):
        theme = styled_theme(LIGHT, Looks.of(replace(scene, class_names=names)))
        return [QColor(colour).hslHue() for colour in theme.marker_fills[: len(names)]]

    blue, red = hues("Blue", "RED")
    assert 200 < blue < 240 and min(red, 360 - red) < 10
    blue, other = hues("blue", "other")
    assert abs(blue - other) >= 30


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_every_colour_stays_legible(theme):
    for colour in [*NAMED_COLOURS.values(), "#ffff00", "#000040", theme.paper]:
        looks = Looks((colour, ""), ("circle", ""))
        styled = styled_theme(theme, looks)
        assert max(contrast(part[0], theme.paper) for part in (styled.marker_fills, styled.marker_edges)) >= 2
        assert contrast(styled.class_inks[0], theme.paper) >= 4.5 and styled.shapes[1] != "circle"
        assert styled_theme(GREYSCALE, looks).marker_fills == GREYSCALE.marker_fills


def test_a_look_stays_with_its_class(scene):
    three = with_class_look(add_class(scene), 2, colour="#123456")
    assert remove_class(three, 0).style.look(1) == ClassLook("#123456")


@pytest.mark.parametrize(
    "fields",
    [
        {"marker_size": np.nan},
        {"grid_steps": (0, 1)},
        {"limits": ((1e15, 1e15 + 1), None)},
        {"errors": ("x",)},
    ],
)
def test_a_style_that_cannot_be_drawn_is_refused(fields):
    with pytest.raises(Refusal):
        Style(**fields)


def test_a_narrow_figure_keeps_the_errors_at_the_end_of_its_caption(svg):
    written = " ".join(
        texts(svg(generated(Scene(), Recipe("moons")), preset="column", errors="loo,test,bayes"))
    )
    assert len(re.findall(r"(LOO|test|Bayes) error [\d.]+%", written)) == 3
