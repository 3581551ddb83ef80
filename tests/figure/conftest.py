import numpy as np
import pytest
from PySide6.QtGui import QImage

from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.kernels import Linear
from svmstudio.machines import Model
from svmstudio.scene import Scene


@pytest.fixture
def scene():
    """The boundary is x = 0 and the margins are x = ±1. The last point is an outlier."""
    points = [(-1, 1), (-1, -1), (-2.5, 0.5), (1, 1), (1, -1), (2.5, -0.5), (0.5, 0)]
    return Scene(points, [0, 0, 0, 1, 1, 1, 0], Model(Linear(), 1))


@pytest.fixture
def show(qtbot):
    def show(scene, layers=None, solve=True):
        canvas = Canvas()
        qtbot.addWidget(canvas)
        canvas.resize(640, 480)
        canvas.show()
        canvas.show_scene(scene)
        canvas.fit()
        canvas.set_layers(layers)
        if solve:
            solution = scene.describe(scene.solve())
            canvas.show_solution(solution, canvas.field_request().render(solution))
        return canvas

    return show


@pytest.fixture
def pixels():
    """The RGBA values of a widget or an image, indexed [row, column]."""

    def pixels(source):
        image = source if isinstance(source, QImage) else source.grab().toImage()
        image = image.convertToFormat(QImage.Format.Format_RGBA8888)
        return np.array(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4).astype(int)

    return pixels
