"""Where the +1 and −1 labels go, so that they cover neither points nor the boundary."""

import math

import numpy as np

from svmstudio.analysis.field.contours import Field
from svmstudio.common.arrays import Floats, Indices
from svmstudio.figure.paint.frame import Frame

NEARBY = np.arange(-2, 3)
NEARNESS = np.outer((1, 4, 4, 4, 1), (2, 4, 4, 4, 2)).ravel()
"""How much a point obstructs a label, for each of the 5 × 5 cells around it. A cell is one font size wide."""
# These lengths are multiples of the font size.
INSET, CLEARANCE = 2.6, 1.5
BESIDE = CLEARANCE * np.array([(0, 0), (0, -1), (1, 0), (-1, 0), (0, 1)])


def label_place(frame: Frame, field: Field, level: float, taken: Floats, size: float) -> Floats | None:
    """Return the highest pixel on the curve of `level` that is clear of the `taken` pixels.

    If there is no clear place, the label may stand beside the curve. A curve out of view gives None.
    """
    curve = frame.to_pixels(field.curves(level).points)
    # The slant breaks ties along a horizontal line, where the label would otherwise jump about.
    curve = curve[np.argsort(curve[:, 1] - 0.2 * curve[:, 0])]
    columns, rows = int(frame.width / size) + 1, int(frame.height / size) + 1

    def cells(pixels: Floats) -> Indices:
        column, row = (pixels / size).astype(np.intp).T
        return row * columns + column

    counts = np.bincount(cells(taken)[frame.holds(taken)], minlength=rows * columns)
    around = (NEARBY[:, None] * columns + NEARBY).ravel()
    best, least = None, math.inf
    for shift in BESIDE:
        places = curve[:: 1 + len(curve) // 2000] + size * shift
        places = places[frame.holds(places, INSET * size)]
        if not len(places) or not least:
            break
        crowding = counts[cells(places)[:, None] + around] @ NEARNESS
        if crowding.min() < least:
            best, least = places[crowding.argmin()], crowding.min()
    return None if best is None else best + _outward(frame, field, level, best, CLEARANCE * size)


def _outward(frame: Frame, field: Field, level: float, place: Floats, clearance: float) -> Floats:
    """Return the step that moves a label `clearance` pixels from the boundary if the band is too thin."""
    x, y = frame.to_data(place)
    column, row = field.xs.searchsorted(x), field.ys.searchsorted(y)
    (a, b), (c, d) = field.values[row - 1 : row + 1, column - 1 : column + 1].tolist()
    width, height = ((field.xs[1] - field.xs[0], field.ys[1] - field.ys[0]) / frame.pixel_size).tolist()
    right, down = (b + d - a - c) / (2 * width), (a + b - c - d) / (2 * height)
    slope = math.hypot(right, down)
    if not 0 < slope < math.inf:
        return np.zeros(2)
    return np.array([right / slope, down / slope]) * np.sign(level) * max(0, clearance - abs(level) / slope)
