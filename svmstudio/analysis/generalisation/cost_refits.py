"""Refits along a rising C. A small C-SVM is guessed and certified, and anything else goes to the solver."""

import operator
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, repeat

import numpy as np

from svmstudio.analysis.generalisation.dense_guess import DenseGuess
from svmstudio.analysis.generalisation.refits import refits
from svmstudio.common.arrays import frozen
from svmstudio.common.errors import NoSolution
from svmstudio.common.progress import Progress
from svmstudio.dual.certificate import certify
from svmstudio.dual.fast.warm_start import Basis
from svmstudio.dual.problem import PrecisionLost
from svmstudio.dual.solve import LARGEST_KERNEL_VALUE, Solved
from svmstudio.kernels.algebra.clip import has_clip
from svmstudio.machines import Model, Solution, Trained, Vote
from svmstudio.machines.c_svm.machine import c_svm_dual
from svmstudio.machines.machine import checked_norm, origin_for
from svmstudio.machines.vote.solution import Pair
from svmstudio.scene import Scene

MOST_GRAM_VALUES = 1_000_000
"""The most values that the Gram matrices of one fold's pairs may hold together."""
ROUTE = "first guess"


def cost_refits(scene: Scene, models: Sequence[Model], progress: Progress) -> Iterator[Trained | None]:
    """`refits` for models that differ only in C or ν. They are for scoring, and may carry a smaller C.

    Once no α is at its bound, a larger C changes nothing, and the same machine is given again.
    """
    done, trained = 0, None
    if _can_guess(scene, models[0]):
        with suppress(ArithmeticError, NoSolution):
            for trained in _guessed(scene, models, progress):
                done += 1
                yield trained
    for solved in refits(scene, models[done:], progress, trained):
        if solved and "C" in scene.machine.settings and not solved.n_outliers:
            yield from repeat(solved, len(models) - done)
            return
        done += 1
        yield solved


def _can_guess(scene: Scene, model: Model) -> bool:
    sizes = [size for size in scene.class_sizes if size]
    return (
        model.machine == "c"
        and model.offset
        and not model.quadratic
        and model.kernel.positive
        and not has_clip(model.kernel)
        and 0 < sum((one + other) ** 2 for one, other in combinations(sizes, 2)) <= MOST_GRAM_VALUES
    )


def _guessed(scene: Scene, models: Sequence[Model], progress: Progress) -> Iterator[Trained]:
    classes = scene.present_classes
    places = frozen(np.searchsorted(classes, scene.classes))
    chains = [_pair_refits(scene, low, high, models) for low, high in combinations(range(len(classes)), 2)]
    vote = None
    for model in models:
        progress(None)
        with np.errstate(all="ignore"):
            pairs = tuple(map(next, chains))
        if vote is None or not all(map(operator.is_, pairs, vote.pairs)):
            vote = Vote(scene.points, model, ROUTE, 0.0, places, pairs, classes=classes)
        yield vote if len(pairs) > 1 else pairs[0].solution


def _pair_refits(scene: Scene, low: int, high: int, models: Sequence[Model]) -> Iterator[Pair]:
    """The machines between the classes at two places. It raises where a guess cannot be certified."""
    first, classes = models[0], (scene.present_classes[low], scene.present_classes[high])
    members = np.flatnonzero(np.isin(scene.classes, classes))
    points, own = frozen(scene.points[members]), scene.classes[members]
    y = frozen(np.where(own == classes[1], 1.0, -1.0))
    factors = np.array(first.class_factors(range(len(scene.class_names)), scene.class_sizes))[own]
    seen = scene.machine.seen(points, first)
    origin = origin_for(seen, first)
    seen = seen - origin
    if not first.kernel.diagonal(seen).max() < LARGEST_KERNEL_VALUE:
        raise PrecisionLost
    guess, capped = DenseGuess(first.kernel.truncated_matrix(seen, seen), y, factors), True
    for model in models:
        if capped:
            dual, found = c_svm_dual(seen, y, factors * model.C, model), guess.at(model.C)
            if not (optimum := found and certify(dual, found[0], np.array(found[1:]))):
                raise PrecisionLost
            solved = Solved(optimum, ROUTE, 0, Basis(np.flatnonzero(optimum.free)))
            known = points, model, ROUTE, 0.0, solved, checked_norm(optimum), y
            pair = Pair(low, high, members, Solution(*known, classes=classes, origin=origin))
            capped = bool((optimum.beta * y == dual.C).any())
        yield pair
