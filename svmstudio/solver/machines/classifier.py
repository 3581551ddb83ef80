"""What the C and ν machines share: two classes give one solution, and more give a vote among pairs."""

import time
from abc import abstractmethod
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.arrays import Floats, Indices, Mask, frozen
from svmstudio.errors import Refusal
from svmstudio.solver.inputs import as_labels, classes_of
from svmstudio.solver.machines.base import LeaveOneOut, Machine
from svmstudio.solver.machines.vote import Pair, Vote, tally
from svmstudio.solver.model import Model
from svmstudio.solver.progress import Progress, within
from svmstudio.solver.solution import Solution
from svmstudio.solver.trained import Trained


class Duel(NamedTuple):
    """Two classes' points, to be told apart."""

    points: Floats
    signs: Floats
    classes: tuple[Any, Any]
    weights: tuple[float, float]
    """The factors on the negative and the positive class's C."""
    members: Indices | None = None
    """The points' indices among all, where there are more classes."""


class Classifier(Machine):
    needs_labels = True

    @abstractmethod
    def train_pair(self, duel: Duel, model: Model, start: Trained | None, progress: Progress) -> Solution: ...

    @abstractmethod
    def wrong_when_left_out(self, solution: Solution, asked: Mask, progress: Progress) -> Mask:
        """For those points that are `asked`, whether yf ≤ 0 without them."""

    def reweighted(self, solution: Solution, weights: tuple[float, float], progress: Progress) -> Solution:
        duel = Duel(solution.points, solution.labels, solution.classes, weights)
        return self.train_pair(duel, solution.model, solution, progress)

    def train(
        self,
        points: Floats,
        labels: ArrayLike | None,
        model: Model,
        start: Trained | None,
        progress: Progress,
    ) -> Trained:
        if labels is None:
            raise Refusal(f"The {self.title} needs a label for each point.")
        places, classes = classes_of(as_labels(labels, len(points)))
        weights = _class_weights(model, classes, np.bincount(places))
        if len(classes) == 2:
            duel = Duel(points, frozen(2.0 * places - 1), (classes[0], classes[1]), (weights[0], weights[1]))
            return self.train_pair(duel, model, start, progress)
        began = time.perf_counter()
        before = [pair.solution for pair in start.pairs] if isinstance(start, Vote) else [start]
        starts = {solution.classes: solution for solution in before if isinstance(solution, Solution)}
        pairs, cold = _untouched_pairs(start, points, places, classes, model), False
        for low, high in sorted(set(combinations(range(len(classes)), 2)) - set(pairs)):
            members, names = (
                np.flatnonzero((places == low) | (places == high)),
                (classes[low], classes[high]),
            )
            own = frozen(points.T.take(members, axis=1).T), frozen(2.0 * (places[members] == high) - 1)
            duel = Duel(*own, names, (weights[low], weights[high]), members)
            solution = self.train_pair(duel, model, starts.get(names), progress)
            pairs[low, high] = Pair(low, high, members, solution)
            cold |= solution.method.startswith("cvxopt")
        method = f"{'cvxopt' if cold else 'warm start'}, {len(pairs)} pairs"
        in_order = tuple(pairs[key] for key in sorted(pairs))
        return Vote(points, model, method, time.perf_counter() - began, classes, frozen(places), in_order)

    def leave_one_out(self, trained: Solution | Vote, progress: Progress) -> LeaveOneOut:
        if isinstance(trained, Vote):
            pairs, places, sides = trained.pairs, trained.places, trained.sides(trained.pair_decisions)
        else:
            pairs = (Pair(0, 1, np.arange(len(trained.points)), trained),)
            places, sides = (trained.labels > 0).astype(np.intp), np.empty((1, len(trained.points)), bool)
        sizes = np.bincount(places)
        # A point alone in its class leaves a fold that cannot predict that class.
        alone = sizes[places] == 1
        for number, (pair, side) in enumerate(zip(pairs, sides, strict=True)):
            report = within(progress, number / len(pairs), (number + 1) / len(pairs))

            for left_out, solution in self._folds(pair, places, ~alone, report):
                if isinstance(trained, Vote) and solution is not pair.solution:
                    side[left_out] = solution.decision_function(trained.points[left_out]) >= 0
                if (asked := left_out[pair.members]).any():
                    wrong = self.wrong_when_left_out(solution, asked, report)
                    side[pair.members[asked]] = ((solution.labels > 0) ^ wrong)[asked]
        errors = frozen(alone | (tally(pairs, sides, len(sizes)).argmax(axis=0) != places))
        if isinstance(trained, Vote) or not self._has_fixed_costs(trained.model):
            return LeaveOneOut(errors)
        # With equal classes, the class of the point left out is always the minority of its fold.
        flips = trained.model.offset and sizes[0] == sizes[1] and errors.mean() > 0.5
        return LeaveOneOut(errors, trained.n_support / len(errors) if trained.w_norm else None, bool(flips))

    def _has_fixed_costs(self, model: Model) -> bool:
        return "C" in self.settings and not model.rebalances

    def _folds(
        self, pair: Pair, places: Indices, wanted: Mask, progress: Progress
    ) -> list[tuple[Mask, Solution]]:
        """Sets of points, each with the pair's machine on all its points under the weights of their folds."""
        if pair.solution.model.class_weights != "balanced":
            return [(wanted, pair.solution)]
        folds, sizes = [], np.bincount(places)
        for place in np.flatnonzero(sizes > 1):
            weights = _balanced(sizes - (np.arange(len(sizes)) == place))
            refitted = self.reweighted(
                pair.solution, (weights[pair.negative], weights[pair.positive]), progress
            )
            folds.append((places == place, refitted))
        return folds


def _untouched_pairs(
    start: Trained | None, points: Floats, places: Indices, classes: tuple[Any, ...], model: Model
) -> dict[tuple[int, int], Pair]:
    """After points have only moved, the pairs that have none of them."""
    if not (isinstance(start, Vote) and start.model == model and start.classes == classes):
        return {}
    if not np.array_equal(start.places, places):
        return {}
    differs = points != start.points
    moved = set(places[differs[:, 0] | differs[:, 1]].tolist())
    return {pair[:2]: pair for pair in start.pairs if moved.isdisjoint(pair[:2])}


def _class_weights(model: Model, classes: tuple[Any, ...], sizes: Indices) -> list[float]:
    if model.class_weights == "balanced":
        return _balanced(sizes)
    given = dict(model.class_weights)
    return [given.get(label, 1.0) for label in classes]


def _balanced(sizes: Indices) -> list[float]:
    return (sizes.sum() / (len(sizes) * sizes)).tolist()
