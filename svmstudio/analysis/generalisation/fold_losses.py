"""One fold's losses along a rising C. Small C-SVMs are guessed and certified; the solver does the rest."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, repeat
from typing import Any

import numpy as np

from svmstudio.analysis.generalisation.dense_guess import DenseGuess
from svmstudio.analysis.generalisation.refits import refits
from svmstudio.analysis.generalisation.scores import Score
from svmstudio.common.arrays import Floats, frozen
from svmstudio.common.errors import NoSolution
from svmstudio.common.progress import Progress
from svmstudio.dual.certificate import TOLERANCE, certify, certify_many
from svmstudio.dual.fast.warm_start import Basis
from svmstudio.dual.problem import PrecisionLost
from svmstudio.dual.solve import LARGEST_KERNEL_VALUE, Solved
from svmstudio.kernels.algebra.clip import has_clip
from svmstudio.machines import Model, Solution, Trained, Vote
from svmstudio.machines.c_svm.machine import c_svm_dual
from svmstudio.machines.machine import FAINT, checked_norm, origin_for
from svmstudio.machines.vote.solution import Pair, tally
from svmstudio.scene import Scene

MOST_GRAM_VALUES = 1_000_000
"""The most values that the Gram matrices of one fold's pairs may hold together."""
ROUTE = "first guess"


def fold_losses(
    scene: Scene, models: Sequence[Model], held_out: Scene, score: Score, progress: Progress
) -> Iterator[float]:
    """For models that differ only in a rising C or ν, the loss on `held_out` after training on `scene`.

    It is NaN where there is no solution. Once no α is at its bound, a larger C changes nothing.
    """
    done, start = 0, None
    if _can_guess(scene, models[0]):
        with suppress(ArithmeticError, NoSolution):
            sides = combinations(range(len(scene.present_classes)), 2)
            pairs = [_GuessedPair(scene, *side, models, held_out.points, progress) for side in sides]
            for row in range(min(pair.known for pair in pairs)):
                loss, done = _loss_of(pairs, row, held_out, score), row + 1
                yield loss
            start = _trained(scene, models[done - 1], pairs, done - 1) if done < len(models) else None
    for solved in refits(scene, models[done:], progress, start):
        loss = score.on_fold(solved, held_out.points, held_out.classes) if solved else math.nan
        if solved and "C" in scene.machine.settings and not solved.n_outliers:
            yield from repeat(loss, len(models) - done)
            return
        done += 1
        yield loss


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


class _GuessedPair:
    """The machines between the classes at two places, with a row for each of the first `known` models.

    They are certified and evaluated together, which saves a kernel matrix for each.
    """

    @np.errstate(all="ignore")
    def __init__(
        self, scene: Scene, low: int, high: int, models: Sequence[Model], tested: Floats, progress: Progress
    ) -> None:
        self.negative, self.positive, self._models, self._tested = low, high, models, tested
        first, self.classes = models[0], (scene.present_classes[low], scene.present_classes[high])
        self._members = np.flatnonzero(np.isin(scene.classes, self.classes))
        self._points, own = frozen(scene.points[self._members]), scene.classes[self._members]
        self._y = y = frozen(np.where(own == self.classes[1], 1.0, -1.0))
        factors = np.array(first.class_factors(range(len(scene.class_names)), scene.class_sizes))[own]
        seen = scene.machine.seen(self._points, first)
        self._origin = origin_for(seen, first)
        self._seen = seen = seen - self._origin
        if not first.kernel.diagonal(seen).max() < LARGEST_KERNEL_VALUE:
            raise PrecisionLost
        self._caps = np.outer([model.C for model in models], factors)
        self._betas, self._offsets, self.known = self._guess(factors, progress)

        caps, dual = self._caps[: len(self._betas)], c_svm_dual(seen, y, factors, first)
        expansions = certify_many(dual, caps, self._betas, self._offsets)
        across = first.kernel.truncated_matrix(seen, scene.machine.seen(tested, first) - self._origin)
        self._values = self._betas @ across + self._offsets
        # Where rounding could matter, the machine is certified alone, which measures that rounding.
        clear = (np.abs(self._values) > TOLERANCE) & np.isfinite(self._values)
        self._clear = clear.all(axis=1) & (np.abs(expansions).max(axis=1) > FAINT)

    def _guess(self, factors: Floats, progress: Progress) -> tuple[Floats, Floats, int]:
        """Rows of β and of b, and the number of models that they serve. The last row may serve many."""
        gram = self._models[0].kernel.truncated_matrix(self._seen, self._seen)
        guess, betas, offsets, capped = DenseGuess(gram, self._y, factors), [], [], True
        for model, caps in zip(self._models, self._caps, strict=True):
            progress(None)
            if not (found := capped and guess.at(model.C)):
                break
            betas.append(found[0])
            offsets.append(found[1:])
            capped = bool((found[0] * self._y == caps).any())
        if not betas:
            raise PrecisionLost
        return np.array(betas), np.array(offsets), len(betas) if capped else len(self._models)

    def values(self, row: int) -> Floats:
        """f at the tested points, which is 0 within its rounding. It raises where the guess is wrong."""
        row = min(row, len(self._betas) - 1)
        if not self._clear[row]:
            self._values[row], self._clear[row] = self.certified(row).solution.scores(self._tested), True
        return self._values[row]

    @np.errstate(all="ignore")
    def certified(self, row: int) -> Pair:
        row = min(row, len(self._betas) - 1)
        dual = c_svm_dual(self._seen, self._y, self._caps[row], self._models[row])
        if not (optimum := certify(dual, self._betas[row], self._offsets[row])):
            raise PrecisionLost
        solved = Solved(optimum, ROUTE, 0, Basis(np.flatnonzero(optimum.free)))
        known = self._points, self._models[row], ROUTE, 0.0, solved, checked_norm(optimum), self._y
        solution = Solution(*known, classes=self.classes, origin=self._origin)
        return Pair(self.negative, self.positive, self._members, solution)


def _loss_of(pairs: list[Any], row: int, held_out: Scene, score: Score) -> float:
    """As `Score.on_fold`: f = 0 is an error with two classes, and in a vote it goes to the later class."""
    values, classes = {pair.classes: pair.values(row) for pair in pairs}, held_out.classes
    if score.kind == "auc":
        return score.of_values(values, classes)
    if len(pairs) == 1:
        (((_, positive), f),) = values.items()
        return score.of_errors(1.0 * (np.where(classes == positive, f, -f) <= 0), classes)
    known = np.array(held_out.present_classes)
    winners = tally(pairs, (f >= 0 for f in values.values()), len(known)).argmax(axis=0)
    return score.of_errors(1.0 * (known[winners] != classes), classes)


def _trained(scene: Scene, model: Model, guessed: list[_GuessedPair], row: int) -> Trained:
    classes, pairs = scene.present_classes, tuple(pair.certified(row) for pair in guessed)
    places = frozen(np.searchsorted(classes, scene.classes))
    vote = Vote(scene.points, model, ROUTE, 0.0, places, pairs, classes=classes)
    return vote if len(pairs) > 1 else pairs[0].solution
