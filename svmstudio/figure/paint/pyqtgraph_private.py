"""Every use of pyqtgraph's private names. Check this module first when pyqtgraph is upgraded."""

from typing import Any

import pyqtgraph as pg
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtGui import QPolygonF

from svmstudio.common.arrays import Floats
from svmstudio.figure.paint.recording import Recorder


def draw_all(draw: Any, shape: type, rows: Floats, *more: object) -> None:
    """Call a painter's method, such as `drawLines`, with one Qt `shape` for each row of numbers."""
    shapes = PrimitiveArray(shape, rows.shape[1])
    shapes.resize(len(rows))
    shapes.ndarray()[:] = rows
    draw(*shapes.drawargs(), *more)


def polygon_through(points: Floats) -> QPolygonF:
    polygon = create_qpolygonf(len(points))
    ndarray_from_qpolygonf(polygon)[:] = points
    return polygon


def export_recorder(item: pg.GraphicsObject) -> Recorder | None:
    """Return the recorder of the export that is painting `item`, or None if it is painted on screen."""
    return item._exportOpts["recorder"] if item._exportOpts else None
