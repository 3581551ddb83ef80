from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from svmstudio.app.files.images.pictures import copy_to_clipboard
from svmstudio.figure.export import formats
from svmstudio.figure.export.figure import Figure, screen_options
from svmstudio.figure.export.options import PRESETS, ExportOptions
from svmstudio.figure.paint import strokes
from svmstudio.figure.paint.plot import Plot
from svmstudio.files.embedding import extract_scene

SMALL = ExportOptions(640, 480)


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_a_png_has_its_size_and_dpi(show, scene):
    image = QImage.fromData(Figure(show(scene), ExportOptions(801, 333, dpi=254)).encode("png"))
    assert (image.width(), image.height(), image.dotsPerMeterX()) == (801, 333, 10_000)


def test_transparency_is_optional(show, scene, pixels):
    canvas = show(scene)
    corners = [
        pixels(Figure(canvas, replace(SMALL, transparent=on)).image())[0, 0, 3] for on in (False, True)
    ]
    assert corners == [255, 0]


def test_the_copy_is_the_view_on_screen_without_cursor_or_selection(show, scene, pixels, qtbot):
    canvas = show(scene)
    canvas.zoom(1.3)
    screen = pixels(canvas)
    canvas.show_selection(range(len(scene)))
    canvas.show_rubber_band(QRectF(100, 100, 300, 300))
    canvas.show_brush(QPointF(200, 200), 60)
    canvas.set_stale(True)
    with qtbot.waitCallback(timeout=120_000) as copied:
        copy_to_clipboard(canvas, lambda: copied())
    copied = pixels(QGuiApplication.clipboard().image()).reshape(480, 2, 640, 2, 4).mean(axis=(1, 3))
    assert (np.abs(copied - screen).max(axis=2) > 20).mean() < 0.03


def test_exporting_leaves_the_canvas_as_it_was(show, scene, pixels, qtbot):
    canvas = show(scene)
    bounds, before = canvas.bounds, pixels(canvas)
    with qtbot.assertNotEmitted(canvas.view_changed), qtbot.assertNotEmitted(canvas.field_outdated):
        Figure(canvas, replace(PRESETS["print"].options, legend=False, title="A title"))
    assert canvas.bounds == bounds
    assert (pixels(canvas) == before).all()


@pytest.mark.parametrize("graded", [False, True])
def test_only_the_graded_field_is_an_image(show, scene, graded):
    canvas = show(scene)
    canvas.set_layers(canvas.layers | ({"field"} if graded else set()))
    svg, pdf = (Figure(canvas, SMALL).encode(extension) for extension in ("svg", "pdf"))
    assert svg.count(b"<image") == graded
    assert (b"/Subtype /Image" in pdf) == graded
    assert b"/Font" in pdf and "support vector" in texts(svg)


def test_the_svg_looks_like_the_png(show, scene, pixels):
    figure = Figure(show(scene), SMALL)
    drawn = QImage(640, 480, QImage.Format.Format_RGB32)
    with QPainter(drawn) as painter:
        QSvgRenderer(figure.encode("svg")).render(painter)
    within_axes = np.s_[70:420, 80:610]  # Qt's own viewer cannot clip.
    assert (np.abs(pixels(drawn) - pixels(figure.image()))[within_axes].max(axis=2) > 20).mean() < 0.01


def test_names_and_titles_stay_text(show, scene):
    names = ["<b>bold</b>", "a&amp;b", "<img src='x'>", "]]><!--", '"</svg>']
    canvas = show(replace(scene, class_names=tuple(names[:2]), axis_names=tuple(names[2:4])))
    svg = Figure(canvas, replace(SMALL, title=names[4] + "\x00")).encode("svg")
    assert set(names) <= set(texts(svg))


def test_the_caption_names_kernel_cost_and_results(show, scene):
    written = " ".join(texts(Figure(show(scene), replace(SMALL, caption=True)).encode("svg")))
    assert all(
        part in written for part in ("K(x, z) = x·z", "C = 1", "7 points", "margin 1", "1 training error")
    )


@pytest.mark.parametrize("extension", ["png", "svg"])
def test_an_image_carries_its_scene_only_when_asked(show, scene, extension):
    figure = Figure(show(scene), SMALL)
    assert (extract_scene(figure.encode(extension, scene)).points == scene.points).all()
    with pytest.raises(ValueError, match="holds no scene"):
        extract_scene(figure.encode(extension))


def test_the_print_preset_has_no_colour(show, scene, pixels):
    image = pixels(Figure(show(scene), PRESETS["print"].options).image(0.4))
    assert np.ptp(image[..., :3], axis=2).max() == 0


def test_painting_in_bands_and_tiles_leaves_no_seams(show, scene, pixels, monkeypatch):
    figure = Figure(show(scene, ["regions", "band"]), SMALL)
    whole = pixels(figure.image())
    monkeypatch.setattr(formats, "BAND_PIXELS", 640 * 70)
    monkeypatch.setattr(strokes, "VERTICES_PER_FILL", 3)
    monkeypatch.setattr(strokes, "TILE_CELLS", 7)
    assert (np.abs(pixels(figure.image()) - whole).max(axis=2) > 3).mean() < 1e-4


def test_an_ordinary_plots_pens_grow_with_the_image(qtbot, pixels):
    plot = Plot()
    qtbot.addWidget(plot)
    plot.resize(400, 300)
    plot.show()
    plot.plot([0, 1], [1e-5, 1e-5], pen=pg.mkPen("#ff0000", width=3))
    plot.plot([0.1], [1e-5], symbol="o")
    figure = Figure(plot, screen_options(plot))
    thickness = [(255 - pixels(figure.image(k))[10 * k : -70 * k, 501 * k, 1]).sum() / 255 for k in (1, 3)]
    assert thickness == pytest.approx([6, 18], abs=0.5)
    assert b"non-scaling-stroke" not in figure.encode("svg") and b"<image" not in figure.encode("svg")
