"""What the canvas and its exports show of each machine."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QColor

from svmstudio.figure.canvas.layers import LAYERS, switchable_layers
from svmstudio.figure.export.figure import Figure
from svmstudio.figure.export.options import ExportOptions
from svmstudio.figure.paint.theme import LIGHT
from svmstudio.kernels import Linear
from svmstudio.machines import MAX_CLASSES, Model
from svmstudio.scene import Scene
from svmstudio.scene.style import CLASS_SHAPES
from tests.scene.samples import ring

KINDS = {
    "vote": ring(3, 24, spread=1.2),
    "pair": ring(3, 24, spread=1.2, pair=(0, 2), machine="nu", kernel=Linear()),
    "one-class": ring(3, 24, machine="one-class", nu=0.7),
    "regression": ring(3, 24, machine="svr", epsilon=0.3),
}


def colour_at(image, canvas, place):
    column, row = canvas.to_pixels([place])[0].astype(int)
    return image[row, column, :3]


def test_eight_classes_differ_in_shape_and_each_region_has_its_classs_tint(show, pixels):
    assert len(set(CLASS_SHAPES)) == len(set(LIGHT.classes)) == MAX_CLASSES
    scene = ring(8, 32, spread=0.05)
    canvas = show(scene, ["regions"])
    image = pixels(canvas)
    for index, colour in enumerate(LIGHT.classes):
        expected = 255 + LIGHT.region_opacities[index] * (np.array(QColor(colour).getRgb()[:3]) - 255)
        assert np.allclose(colour_at(image, canvas, 0.85 * scene.points[index]), expected, atol=2)


def test_the_one_class_region_is_tinted_and_the_rest_is_not(show, pixels):
    canvas = show(ring(2, 30, spread=0.4, machine="one-class", nu=0.1))
    canvas.show_scene(Scene(model=Model(machine="one-class")))
    image = pixels(canvas)
    assert colour_at(image, canvas, (0, 0)).min() == 255 > colour_at(image, canvas, (2, 0))[0] + 20


def test_the_curve_the_tube_and_the_slack_are_where_the_regression_puts_them(show, pixels):
    """The curve is y = 0 and the tube ±0.5; one point sticks out on each side."""
    points = [(x, y) for x in (-3, 3) for y in (-0.5, 0.5)] * 2 + [(-1, 2), (1, -2)]
    canvas = show(Scene(points, [1] * 10, Model(Linear(), machine="svr", epsilon=0.5)))
    image = pixels(canvas)
    assert colour_at(image, canvas, (0, 0)).max() < 90
    assert (
        colour_at(image, canvas, (0, 0.25)).max() < 250 and colour_at(image, canvas, (0, 0.75)).min() == 255
    )
    above, below = colour_at(image, canvas, (-1, 1.2)), colour_at(image, canvas, (1, -1.2))
    assert above[2] > above[0] + 20 and below[0] > below[2] + 20


@pytest.mark.parametrize("kind", KINDS)
def test_a_layer_is_offered_just_when_it_changes_the_picture(show, pixels, kind):
    scene, names = KINDS[kind], {layer.name for layer in LAYERS} - {"loo", "test"}
    plain = pixels(show(scene, []))
    changing = {name for name in names if (pixels(show(scene, [name])) != plain).any()}
    assert changing == names & {layer.name for layer in switchable_layers(scene)}


@pytest.mark.parametrize(
    ("kind", "words"),
    [("vote", "3 classes"), ("pair", "against c (+1)"), ("one-class", "outside"), ("regression", "ε = 0.3")],
)
def test_an_export_has_the_machines_curves_and_caption(show, kind, words):
    options = replace(ExportOptions(800, 600), caption=True)
    drawn, bare = (
        Figure(show(KINDS[kind], layers), options).encode("svg").decode() for layers in (["boundary"], [])
    )
    assert words in drawn and drawn.count(" L") > bare.count(" L") + 10
