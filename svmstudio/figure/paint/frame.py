"""Which part of the plane is on show, and how it maps to pixels."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.common.arrays import Floats, Mask
from svmstudio.machines import Scaling
from svmstudio.scene import Bounds
from svmstudio.scene.style import FARTHEST, NARROWEST, NARROWEST_SHARE, Limits

MAX_ASPECT = 10
"""If the ranges of the axes differ by more than this factor, each axis gets its own scale."""
MAX_EXACT_ASPECT = 4
"""The same for exact limits, which at one scale would leave only a strip."""
MOST_WIDENING, WIDENING = 1.45, 1.12
"""An export that would have to widen the view by more than the first factor widens it by the second."""
PADDING = 0.09
OFF_SCREEN = 1e7
"""Pixel coordinates are clipped to this, because Qt's painter needs them to fit an integer."""


def _bounds_around(centre: Floats, extent: Floats) -> Bounds:
    centre = np.clip(centre, -FARTHEST, FARTHEST)
    half = np.clip(extent, _narrowest(centre), FARTHEST) / 2
    (left, bottom), (right, top) = (centre - half).tolist(), (centre + half).tolist()
    return Bounds(left, right, bottom, top)


def _narrowest(centre: Floats) -> Floats:
    return np.maximum(NARROWEST, NARROWEST_SHARE * np.abs(centre))


def _units(scaling: Scaling | None) -> Floats:
    return np.array(scaling.deviation if scaling else (1.0, 1.0))


@np.errstate(over="ignore")
def bounds_of(points: Floats, scaling: Scaling | None = None) -> Bounds:
    """A view of all `points`, with some room around them."""
    if not len(points):
        return Bounds(-3, 3, -3, 3)
    points, units = np.clip(points, -FARTHEST, FARTHEST), _units(scaling)
    low, high = points.min(axis=0), points.max(axis=0)
    extent = (high - low) / units
    # A few clicks that happen to line up say nothing about the axes' ranges.
    if len(points) < 4 or not extent.all():
        extent = np.maximum(extent, extent.max() / 2 or 5.0)
    return _bounds_around((low + high) / 2, extent * units * (1 + 2 * PADDING))


def within_limits(bounds: Bounds, limits: tuple[Limits | None, Limits | None]) -> Bounds:
    """`bounds` with the exact `limits` of the axes that have them."""
    return Bounds(*limits[0] or (bounds.left, bounds.right), *limits[1] or (bounds.bottom, bounds.top))


@np.errstate(all="ignore")
def spare_room(wanted: Bounds, size: tuple[float, float], scaling: Scaling | None, exact: bool) -> Floats:
    """How much of `size` to leave blank, so that a plot with axes at one scale keeps close to `wanted`."""
    extent = Frame(wanted, *size).extent / _units(scaling)
    if not extent.max() <= (MAX_EXACT_ASPECT if exact else MAX_ASPECT) * extent.min():
        return np.zeros(2)
    used = extent / (extent / size).max()
    if not exact:
        used = np.where(size <= MOST_WIDENING * used, size, np.maximum(WIDENING * used, np.divide(size, 2)))
    return np.maximum(0, size - used)


@dataclass(frozen=True)
class Frame:
    """`bounds` shown on `width` × `height` pixels. Pixels count from the top left corner."""

    bounds: Bounds
    width: float
    height: float

    @classmethod
    def showing(cls, wanted: Bounds, width: float, height: float, scaling: Scaling | None = None) -> Self:
        """Return the smallest view that holds `wanted`, with both axes at one scale in the model's units."""
        frame, units = cls(wanted, width, height), _units(scaling)
        with np.errstate(all="ignore"):
            extent, pixel = frame.extent / units, frame.pixel_size / units
            if not extent.max() <= MAX_ASPECT * extent.min():
                needed = frame.extent
            elif pixel.max() > pixel.min() * (1 + 1e-9):
                needed = pixel.max() * units * frame.size
            else:
                needed = frame.extent
        if (needed == frame.extent).all() and (needed >= _narrowest(frame.centre) / 2).all():
            return frame
        return cls(_bounds_around(frame.centre, needed), width, height)

    @property
    def size(self) -> tuple[float, float]:
        return self.width, self.height

    @cached_property
    def extent(self) -> Floats:
        return np.array([self.bounds.right - self.bounds.left, self.bounds.top - self.bounds.bottom], float)

    @property
    def centre(self) -> Floats:
        return np.array([self.bounds.left, self.bounds.bottom]) + self.extent / 2

    @cached_property
    def pixel_size(self) -> Floats:
        """A pixel's width and height in the data's units."""
        return self.extent / self.size

    @np.errstate(over="ignore")
    def to_pixels(self, points: Floats) -> Floats:
        corner, step = self._corner_and_step
        pixels = np.subtract(points.T, corner, order="C")
        pixels /= step
        return np.maximum(np.minimum(pixels, OFF_SCREEN, out=pixels), -OFF_SCREEN, out=pixels).T

    @cached_property
    def _corner_and_step(self) -> tuple[Floats, Floats]:
        across, up = self.pixel_size
        return np.array([[self.bounds.left], [self.bounds.top]], float), np.array([[across], [-up]])

    def to_data(self, pixels: ArrayLike) -> Floats:
        return np.multiply(pixels, self.pixel_size * (1, -1)) + np.array([self.bounds.left, self.bounds.top])

    def holds(self, pixels: Floats, inset: float = 0) -> Mask:
        x, y = pixels.T
        return (x >= inset) & (x <= self.width - inset) & (y >= inset) & (y <= self.height - inset)

    def panned(self, right: float, down: float) -> Bounds:
        """The bounds after the content has moved by so many pixels."""
        return _bounds_around(self.centre + self.pixel_size * (-right, down), self.extent)

    @np.errstate(over="ignore")
    def zoomed(self, factor: float, anchor: Floats) -> Bounds:
        """Return the bounds after zooming by `factor` about `anchor`, as far as precision allows."""
        most = max(1.0, (self.extent / _narrowest(self.centre)).min())
        factor = min(max(factor, self.extent.max() / FARTHEST), most)
        return _bounds_around(anchor + (self.centre - anchor) / factor, self.extent / factor)
