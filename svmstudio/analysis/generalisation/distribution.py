"""A generator as a probability distribution: i.i.d. samples from it, and its Bayes classifier."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from svmstudio.common.arrays import Floats
from svmstudio.machines import NEGATIVE, POSITIVE
from svmstudio.scene import Recipe, Scene, TestSet
from svmstudio.scene.generators import BLOB_AXIS, SHAPES

TEST_SIZE = 5000
NODES = 512
"""The number of nodes along a shape's skeleton. They are at most a hundredth of the data's width apart."""
LEAST_BLUR = 0.025
"""A curve's density is a sum over its nodes, so the blur must be wide enough to bridge the gaps."""


def draw_sample(recipe: Recipe, size: int, random: np.random.Generator) -> tuple[Floats, NDArray[np.int8]]:
    """Independent points with independent classes, so the class sizes vary as they would in life."""
    classes, points = (random.random(size) < recipe.balance).astype(np.int8), np.empty((size, 2))
    for index in (NEGATIVE, POSITIVE):
        chosen = classes == index
        points[chosen] = SHAPES[recipe.shape].draw(index, int(chosen.sum()), recipe.noise, random)
    return points, classes


def data_to_test_on(scene: Scene) -> TestSet | None:
    """The test data that the user chose, or else fresh points from the scene's generator."""
    recipe = scene.recipe if len(scene.class_names) == 2 else None
    return scene.test or (_generated_test(recipe) if recipe else None)


def known_distribution(scene: Scene) -> Recipe | None:
    """The generator, where its Bayes error is one to compare with. A test file may come from elsewhere."""
    two_classes = scene.kind.labelled and scene.present_classes == (NEGATIVE, POSITIVE)
    return scene.recipe if two_classes and (not scene.test or scene.test.held_out) else None


@lru_cache(maxsize=1)
def _generated_test(recipe: Recipe) -> TestSet:
    # The generator's own streams are [seed, 0] and [seed, 1].
    return TestSet(*draw_sample(recipe, TEST_SIZE, np.random.default_rng([recipe.seed, 2])), "the generator")


def bayes_rule(recipe: Recipe, xs: Floats, ys: Floats) -> Floats:
    """Return the log odds of the positive class on a grid. The Bayes boundary is where they are 0."""
    if SHAPES[recipe.shape].gap is not None:  # Any line in the gap is as good as its middle.
        return BLOB_AXIS[0] * xs + BLOB_AXIS[1] * ys[:, None]
    negative, positive = (_joint_density(recipe, index, xs, ys) for index in (NEGATIVE, POSITIVE))
    with np.errstate(divide="ignore", invalid="ignore"):
        return (np.log(positive) - np.log(negative)).clip(-50, 50)


@lru_cache(maxsize=1)
def bayes_error(recipe: Recipe) -> float:
    """Return the Bayes error, which is the integral of the smaller of the two joint densities."""
    shape = SHAPES[recipe.shape]
    if shape.gap is not None:
        return 0.0
    reach, count = 3.2 + 5 * shape.spread(recipe.noise), 1500 if _skeleton(recipe, POSITIVE)[1] else 500
    ticks, step = np.linspace(-reach, reach, count, retstep=True)
    densities = (_joint_density(recipe, index, ticks, ticks) for index in (NEGATIVE, POSITIVE))
    return float(np.minimum(*densities).sum() * step**2)


def _skeleton(recipe: Recipe, class_index: int) -> tuple[Floats, float]:
    """Return equally likely centres, and the side of the square that each covers before blurring."""
    skeleton, sign = SHAPES[recipe.shape].skeleton, 2 * class_index - 1
    middles = np.column_stack([(np.arange(NODES) + 0.5) / NODES, np.full((NODES, 2), 0.5)])
    corners = skeleton(sign, np.array([[0.0, 0, 0], [0, 1, 1]]))
    return np.unique(skeleton(sign, middles), axis=0), float(np.ptp(corners, axis=0).max())


def _joint_density(recipe: Recipe, class_index: int, xs: Floats, ys: Floats) -> Floats:
    """Return p(class, x, y), indexed [y, x]. The blur is separable, so this is one matrix product."""
    from scipy.special import ndtr

    (places, side), blur = _skeleton(recipe, class_index), SHAPES[recipe.shape].spread(recipe.noise)

    def along(ticks: Floats, centres: Floats) -> Floats:
        away = np.abs(ticks - centres[:, None])
        if side:
            return (
                ndtr((side / 2 - away) / (blur or 1e-12)) - ndtr((-side / 2 - away) / (blur or 1e-12))
            ) / side
        width = max(blur, LEAST_BLUR)
        return np.exp(-0.5 * (away / width) ** 2) / (width * math.sqrt(math.tau))

    share = recipe.balance if class_index == POSITIVE else 1 - recipe.balance
    return along(ys, places[:, 1]).T @ along(xs, places[:, 0]) * (share / len(places))
