"""Trains a classifier for each pair of classes, and finds the leave-one-out error of their vote."""

import time
from collections import Counter
from itertools import combinations
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from svmstudio.common.arrays import Floats, Indices, Mask, differing_rows, frozen, picked
from svmstudio.common.progress import Progress, within
from svmstudio.common.wording import counted
from svmstudio.machines.c_svm.classifier import Classifier, TwoClasses
from svmstudio.machines.c_svm.solution import Solution
from svmstudio.machines.machine import Start
from svmstudio.machines.model import Model
from svmstudio.machines.trained import LeaveOneOut
from svmstudio.machines.vote.solution import Pair, Vote, tally

HISTORY_FREE_POINTS = 150
"""In a larger scene even small pairs start warm, because one edit retrains up to seven of them."""
_WRONG_WHEN_LEFT_OUT: WeakKeyDictionary[Solution, Mask] = WeakKeyDictionary()
"""A drag keeps the machines of most pairs, and so their leave-one-out errors too."""


def train_classifier(
    classifier: Classifier,
    points: Floats,
    labels: tuple[Indices, tuple[Any, ...]],
    model: Model,
    start: Start,
    progress: Progress,
) -> Solution | Vote:
    """`labels` are each point's place among the classes, and the classes. Just two of them need no vote."""
    began, (places, classes) = time.perf_counter(), labels
    factors = model.class_factors(classes, np.bincount(places).tolist() if model.class_weights else ())
    if len(classes) == 2:
        return classifier.train_pair(
            TwoClasses(points, frozen(2.0 * places - 1), classes, factors), model, start, progress
        )
    if len(points) > HISTORY_FREE_POINTS:
        start = start._replace(only_if_large=False)
    earlier = {part.classes: part for part, _ in (start.trained.parts if start.trained else [])}
    pairs, routes = _untouched_pairs(start, points, places, classes, model), Counter[str]()
    kept = len(pairs)
    for low, high in sorted(set(combinations(range(len(classes)), 2)) - set(pairs)):
        members, names = np.flatnonzero((places == low) | (places == high)), (classes[low], classes[high])
        own, y = frozen(picked(points, members)), frozen(2.0 * (places[members] == high) - 1)
        data = TwoClasses(own, y, names, (factors[low], factors[high]), members)
        solution = classifier.train_pair(data, model, start._replace(trained=earlier.get(names)), progress)
        pairs[low, high] = Pair(low, high, members, solution)
        routes[solution.solved.route.partition(" of ")[0]] += 1
    told = [f"{route} for {counted(count, 'pair')}" for route, count in routes.most_common()]
    method = ", ".join(told + [f"{counted(kept, 'pair')} unchanged"] * bool(kept))
    in_order = tuple(pairs[key] for key in sorted(pairs))
    return Vote(points, model, method, time.perf_counter() - began, frozen(places), in_order, classes=classes)


def vote_leave_one_out(classifier: Classifier, vote: Vote, progress: Progress) -> LeaveOneOut:
    places, sides = vote.places, vote.sides(vote.pair_decisions)
    for done, (pair, side) in enumerate(zip(vote.pairs, sides, strict=True)):
        report = within(progress, done / len(sides), (done + 1) / len(sides))
        for left_out, solution in classifier.folds(pair.solution, pair[:2], places, report):
            if solution is not pair.solution:  # Leaving out a point of any class changes balanced weights.
                side[left_out] = solution.clearances(vote.points[left_out]) >= 0
            if (asked := left_out[pair.members]).any():
                if (wrong := _WRONG_WHEN_LEFT_OUT.get(solution)) is None:
                    wrong = classifier.wrong_when_left_out(solution, asked, report)
                    _WRONG_WHEN_LEFT_OUT[solution] = wrong
                side[pair.members[asked]] = ((solution.labels > 0) ^ wrong)[asked]
    # A point that is alone in its class leaves a fold that cannot predict that class.
    alone = np.bincount(places)[places] == 1
    return LeaveOneOut(frozen(alone | (tally(vote.pairs, sides, len(vote.classes)).argmax(axis=0) != places)))


def _untouched_pairs(
    start: Start, points: Floats, places: Indices, classes: tuple[Any, ...], model: Model
) -> dict[tuple[int, int], Pair]:
    """Where points have only moved, the earlier pairs that hold none of them."""
    vote = start.of_kind(Vote)
    if not (vote and vote.model == model and vote.classes == classes and np.array_equal(vote.places, places)):
        return {}
    moved = set(places[differing_rows(points, vote.points)].tolist())
    return {
        pair[:2]: pair
        for pair in vote.pairs
        if moved.isdisjoint(pair[:2]) and (not start.full_test or pair.solution.fully_tested)
    }
