"""The machines of every pair of classes, and their vote, which is counted as in LIBSVM."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmstudio.common.arrays import Floats, Indices, Mask, differing_rows, frozen, picked
from svmstudio.machines.array_likes import Axes
from svmstudio.machines.c_svm.solution import Solution
from svmstudio.machines.inputs import as_coordinates
from svmstudio.machines.trained import Trained

_KNOWN_VALUES: WeakKeyDictionary[Solution, tuple[Floats, Floats]] = WeakKeyDictionary()
"""All the points of a vote, and one pair's f at them or NaN. A drag keeps most pairs and moves few points."""


class Pair(NamedTuple):
    """The machine between two classes, given by their places in `Vote.classes`."""

    negative: int
    positive: int
    members: Indices
    """Which of all the points it was trained on."""
    solution: Solution


def tally(pairs: Iterable[Pair], for_positive: Iterable[Mask], classes: int) -> NDArray[np.int8]:
    """Each class's votes, along the first axis. `argmax` then gives a tie to the first, as LIBSVM does."""
    votes = None
    for pair, positive in zip(pairs, for_positive, strict=True):
        votes = np.zeros((classes, *positive.shape), np.int8) if votes is None else votes
        votes[pair.positive] += positive
        votes[pair.negative] += ~positive
    assert votes is not None
    return votes


@dataclass(frozen=True, eq=False, repr=False)
class Vote(Trained):
    """A trained classifier of three classes or more."""

    class_places: Indices
    pairs: tuple[Pair, ...]
    """In scikit-learn's order: (0, 1), (0, 2), …, (1, 2), …"""

    def with_axes(self, axes: Axes) -> Self:
        pairs = tuple(pair._replace(solution=pair.solution.with_axes(axes)) for pair in self.pairs)
        return replace(self, axes=axes, pairs=pairs)

    @property
    def _settings(self) -> str:
        return f"{len(self.classes)} classes, {self.pairs[0].solution._settings}"

    @property
    def _findings(self) -> str:
        return f"{self.training_errors} training errors"

    @cached_property
    def support(self) -> Indices:
        """The support vectors of any pair."""
        return frozen(np.unique(np.concatenate([p.members[p.solution.support] for p in self.pairs])))

    @cached_property
    def outliers(self) -> Mask:
        outliers = np.zeros(len(self.points), bool)
        for pair in self.pairs:
            outliers[pair.members] |= pair.solution.outliers
        return frozen(outliers)

    @property
    def places(self) -> Indices:
        return self.class_places

    @property
    def parts(self) -> list[tuple[Any, Indices]]:
        return [(pair.solution, pair.members) for pair in self.pairs]

    @cached_property
    def pair_decisions(self) -> Floats:
        """Each pair's f (a row) at every training point."""
        return frozen(self._training_values(np.ones(len(self.points), bool)))

    @cached_property
    def decision(self) -> Floats:
        return frozen(self._scores(self.pair_decisions))

    @cached_property
    def predictions(self) -> NDArray[Any]:
        return np.array(self.classes)[self.predicted_places]

    @cached_property
    def predicted_places(self) -> Indices:
        return frozen(tally(self.pairs, self._deciding_sides, len(self.classes)).argmax(axis=0))

    @cached_property
    def _deciding_sides(self) -> Mask:
        """Each pair's vote at every training point, wherever it can change the winner.

        A point that wins all the pairs of its own class wins the vote, so the other pairs are not asked.
        """
        sides = np.zeros((len(self.pairs), len(self.points)), bool)
        doubtful = np.zeros(len(self.points), bool)
        for side, pair in zip(sides, self.pairs, strict=True):
            side[pair.members] = pair.solution.labels > 0
            doubtful[pair.members] |= pair.solution.misclassified
        if doubtful.any():
            sides[:, doubtful] = self.sides(self._training_values(doubtful))
        return frozen(sides)

    def _training_values(self, wanted: Mask) -> Floats:
        """Each pair's f (a row) at the `wanted` training points."""
        seen, values = self.model.scaled(self.points), np.full((len(self.pairs), len(self.points)), np.nan)
        for f, (_, _, members, solution) in zip(values, self.pairs, strict=True):
            if known := _KNOWN_VALUES.get(solution):
                points, f[:] = known
                f[differing_rows(points, self.points)] = np.nan
            else:
                f[members] = solution.decision
            if len(missing := (np.isnan(f) & wanted).nonzero()[0]):
                f[missing] = solution.decision_where_seen(picked(seen, missing))
            _KNOWN_VALUES[solution] = self.points, f.copy()
        return values.compress(wanted, axis=1)

    @cached_property
    def misclassified(self) -> Mask:
        """As with two classes, an f within rounding of 0 counts against the point's own class."""
        sides = self._deciding_sides.copy()
        for side, pair in zip(sides, self.pairs, strict=True):
            side[pair.members] = (pair.solution.labels > 0) ^ pair.solution.misclassified
        return frozen(tally(self.pairs, sides, len(self.classes)).argmax(axis=0) != self.places)

    @property
    def training_errors(self) -> int:
        return int(self.misclassified.sum())

    def sides(self, values: Floats) -> Mask:
        """From each pair's f along the first axis, whether it votes for its later class. At 0 it does."""
        return np.array([f >= -p.solution.optimum.rounding for p, f in zip(self.pairs, values, strict=True)])

    def winners(self, values: Floats) -> Indices:
        """From each pair's f along the first axis, the winning class's place."""
        return tally(self.pairs, self.sides(values), len(self.classes)).argmax(axis=0)

    def decision_function(self, points: ArrayLike) -> Floats:
        """scikit-learn's default, a column for each class: its votes, plus under ⅓ for its summed f."""
        return self._scores(self.pair_values(points))

    def predict(self, points: ArrayLike) -> NDArray[Any]:
        return np.array(self.classes)[self.winners(self.pair_values(points))]

    def scores(self, points: Floats) -> None:
        return None

    def predicted_classes(self, points: Floats, classes: ArrayLike) -> Indices:
        with np.errstate(all="ignore"):
            return self.predict(points).astype(np.intp)

    def errors_at(self, points: Floats, classes: ArrayLike) -> Floats:
        return 1.0 * (self.predicted_classes(points, classes) != classes)

    @property
    def mean_training_error(self) -> float:
        return self.training_errors / len(self.points)

    def pair_values(self, points: ArrayLike) -> Floats:
        """Each pair's f (a row) at each of `points`."""
        seen = self.model.scaled(as_coordinates(points, self.axes.names))
        return np.array([pair.solution.decision_where_seen(seen) for pair in self.pairs])

    def _scores(self, values: Floats) -> Floats:
        confidence = np.zeros((len(self.classes), values.shape[1]))
        for pair, f in zip(self.pairs, values, strict=True):
            confidence[pair.positive] += f
            confidence[pair.negative] -= f
        votes = tally(self.pairs, self.sides(values), len(self.classes))
        return (votes + confidence / (3 * (np.abs(confidence) + 1))).T
