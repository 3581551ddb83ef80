"""Seeded data sets. Each shape is one distribution per class, about six units across."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from svmstudio.common.arrays import Floats
from svmstudio.common.errors import Refusal
from svmstudio.machines import NEGATIVE, POSITIVE, check_count
from svmstudio.scene.class_edits import with_weights_of
from svmstudio.scene.edits import standardized
from svmstudio.scene.scene import Recipe, Scene

Skeleton = Callable[[int, Floats], Floats]
"""Maps a class's sign (±1) and rows of three uniform numbers in [0, 1) to noise-free positions."""

BLOB_AXIS = np.array([0.8, 0.6])
MIXTURE_MEANS = {
    -1: np.array([[-2.0, 0.9], [-1.5, -0.7], [-0.3, 0.3], [0.1, -1.6], [1.7, -1.3], [1.7, 1.5]]),
    +1: np.array([[-0.9, 1.7], [0.4, 1.5], [0.9, 0.1], [2.2, 0.1], [-1.1, -1.8], [0.7, -0.5]]),
}
"""The means of each class's equally likely Gaussians. They are fixed, so a seed picks only the sample."""


@dataclass(frozen=True)
class Shape:
    """A class's distribution is its skeleton blurred by an isotropic Gaussian."""

    title: str
    skeleton: Skeleton
    least_spread: float = 0.0
    """The Gaussian's standard deviation at noise 0."""
    spread_per_noise: float = 1.0
    gap: float | None = None
    """If given, no point lies nearer than this to the line across `BLOB_AXIS`, or on its wrong side."""

    def spread(self, noise: float) -> float:
        return self.least_spread + self.spread_per_noise * noise

    def draw(self, class_index: int, count: int, noise: float, random: "np.random.Generator") -> Floats:
        """`count` independent points of one class. A larger count keeps the earlier points."""
        sign = 2 * class_index - 1
        for_place, for_blur = random.spawn(2)
        points = self.skeleton(sign, for_place.random((count, 3)))
        points = points + self.spread(noise) * for_blur.standard_normal((count, 2))
        if self.gap is not None:
            # Mirrored, not clipped, so that no points pile up on the edge of the gap.
            overshoot = np.maximum(0, self.gap - sign * (points @ BLOB_AXIS))
            points += 2 * sign * overshoot[:, None] * BLOB_AXIS
        return points


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _blobs(distance: float) -> Skeleton:
    return lambda sign, uniform: np.tile(sign * distance * BLOB_AXIS, (len(uniform), 1))


def _xor(sign: int, uniform: Floats) -> Floats:
    return np.where(uniform[:, :1] < 0.5, -1.2, 1.2) * [1, -sign]


def _circles(sign: int, uniform: Floats) -> Floats:
    return _polar(0.8 if sign > 0 else 2.0, math.tau * uniform[:, 0])


def _moons(sign: int, uniform: Floats) -> Floats:
    return -sign * (_polar(1.6, math.pi * uniform[:, 0]) - [0.8, 0.4])


def _spirals(sign: int, uniform: Floats) -> Floats:
    along = np.sqrt(0.02 + 0.98 * uniform[:, 0])  # The root spreads points evenly along the arm.
    return sign * _polar(3 * along, 1.25 * math.tau * along)


def _wave(sign: int, uniform: Floats) -> Floats:
    """The crests are one class and the troughs the other, so that together they suit a regression."""
    along, period = np.modf(2 * uniform[:, 0])
    phase = math.pi * (2 * period - 2 + (sign < 0) + along)
    return np.column_stack([phase / 2, 1.4 * np.sin(phase)])


def _checkerboard(sign: int, uniform: Floats) -> Floats:
    row, pair = np.divmod((8 * uniform[:, 0]).astype(int), 2)
    column = 2 * pair + (row + (sign > 0)) % 2
    return 1.4 * (np.column_stack([column, row]) + uniform[:, 1:] - 2)


def _mixture(sign: int, uniform: Floats) -> Floats:
    means = MIXTURE_MEANS[sign]
    return means[(len(means) * uniform[:, 0]).astype(int)]


SHAPES: dict[str, Shape] = {
    "separable": Shape("Separable blobs", _blobs(1.5), least_spread=0.4, gap=0.3),
    "overlapping": Shape("Overlapping blobs", _blobs(1.0), least_spread=0.65),
    "mixture": Shape("Gaussian mixture", _mixture, least_spread=0.3),
    "xor": Shape("XOR", _xor, least_spread=0.25),
    "circles": Shape("Circles", _circles),
    "moons": Shape("Moons", _moons, spread_per_noise=1.25),
    "spirals": Shape("Spirals", _spirals, spread_per_noise=0.6),
    "checkerboard": Shape("Checkerboard", _checkerboard, spread_per_noise=0.25),
    "wave": Shape("Wave", _wave, spread_per_noise=0.7),
}


def check_recipe(recipe: Recipe) -> None:
    if recipe.shape not in SHAPES:
        raise Refusal(f"Unknown shape {recipe.shape!r}. The shapes are {', '.join(SHAPES)}.")
    if recipe.size < 2:
        raise Refusal(f"A generated set needs at least 2 points, not {recipe.size}.")
    check_count(recipe.size)
    if not 0 <= recipe.noise < math.inf:
        raise Refusal(f"The noise must be a finite number of at least 0, not {recipe.noise:g}.")
    if not 0 <= recipe.balance <= 1:
        raise Refusal(f"The share of the positive class must be from 0 to 1, not {recipe.balance:g}.")
    if recipe.seed < 0:
        raise Refusal(f"The seed must be at least 0, not {recipe.seed}.")


def generate(recipe: Recipe) -> tuple[Floats, NDArray[np.int8]]:
    """Points and their classes, in the share that the recipe asks for but with one of each at least."""
    check_recipe(recipe)
    positives = min(max(1, round(recipe.size * recipe.balance)), recipe.size - 1)
    counts = {NEGATIVE: recipe.size - positives, POSITIVE: positives}
    parts = [
        SHAPES[recipe.shape].draw(index, count, recipe.noise, np.random.default_rng([recipe.seed, index]))
        for index, count in counts.items()
    ]
    return np.concatenate(parts), np.repeat(list(counts), list(counts.values())).astype(np.int8)


def generated(scene: Scene, recipe: Recipe) -> Scene:
    """Generate new points, keeping the model, layers and panels of `scene` but not its title and notes.

    Another sample of the same shape also keeps the names, the style and the pinned boundaries.
    """
    points, classes = generate(recipe)
    model = with_weights_of(scene.model, (NEGATIVE, POSITIVE))
    fresh = Scene(points, classes, model, replace(scene.view, bounds=None, pair=None), recipe=recipe)
    fresh = replace(fresh, panels=scene.panels)
    if scene.recipe and scene.recipe.shape == recipe.shape and len(scene.class_names) == 2:
        kept = ("class_names", "axis_names", "style", "pins")
        fresh = replace(fresh, **{name: getattr(scene, name) for name in kept})
    return standardized(fresh, scene.model.scaling is not None)
