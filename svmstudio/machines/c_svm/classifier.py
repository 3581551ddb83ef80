"""What the C-SVM and ν-SVC share: training on two classes, and leave-one-out."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from svmstudio.common.arrays import Floats, Indices, Mask, frozen
from svmstudio.common.progress import Progress
from svmstudio.machines.c_svm.solution import Solution
from svmstudio.machines.machine import ErrorMeasure, Machine, Start, without_row
from svmstudio.machines.model import NEGATIVE, POSITIVE, Model
from svmstudio.machines.trained import LeaveOneOut


class TwoClasses(NamedTuple):
    """The points of two classes, to be told apart."""

    points: Floats
    y: Floats
    classes: tuple[Any, ...]
    factors: Sequence[float]
    """The factors on the negative and the positive class's C."""
    members: Indices | None = None
    """The points' indices among all the points, where there are more classes."""


class Classifier(Machine):
    needs_labels = True
    measure = ErrorMeasure(
        "error", "errors", "wrong", "yf", "it is missed: a LOO error", "it is still classified correctly"
    )

    @abstractmethod
    def train_pair(self, data: TwoClasses, model: Model, start: Start, progress: Progress) -> Solution: ...

    @abstractmethod
    def margins_left_out(self, solution: Any, indices: Indices, progress: Progress) -> Floats:
        """Each of these points' yf in the machine without it, under the same weights."""

    def wrong_when_left_out(self, solution: Any, asked: Mask, progress: Progress) -> Mask:
        """For the points that are `asked` about, whether yf ≤ 0 in the machine without them."""
        wrong = np.ones(len(asked), bool)
        wrong[asked] = self.margins_left_out(solution, np.flatnonzero(asked), progress) <= 0
        return wrong

    def clearances_left_out(
        self, trained: Solution, indices: Indices, other_sizes: Sequence[int], progress: Progress
    ) -> Floats:
        others = np.repeat(2 + np.arange(len(other_sizes)), np.array(other_sizes, np.intp))
        places, margins = np.concatenate((trained.places, others)), np.full(len(indices), -np.inf)
        for asked, solution in self.folds(trained, (NEGATIVE, POSITIVE), places, progress):
            margins[asked[indices]] = self.margins_left_out(solution, indices[asked[indices]], progress)
        return margins

    def leave_one_out(self, trained: Solution, progress: Progress) -> LeaveOneOut:
        places = trained.places
        # A point that is alone in its class leaves a fold that cannot predict that class.
        errors = np.bincount(places)[places] == 1
        for asked, solution in self.folds(trained, (NEGATIVE, POSITIVE), places, progress):
            errors[asked] = self.wrong_when_left_out(solution, asked, progress)[asked]
        return LeaveOneOut(frozen(errors))

    def folds(
        self, solution: Solution, pair: tuple[int, int], places: Indices, progress: Progress
    ) -> Iterator[tuple[Mask, Solution]]:
        """Sets of points to leave out, each with the machine on all points under the weights of their folds.

        `places` gives the class of every point, and `pair` says which two of them `solution` is for.
        """
        sizes = np.bincount(places)
        if not solution.model.rebalances:
            yield sizes[places] > 1, solution
            return
        for place in np.flatnonzero(sizes > 1):
            factors = solution.model.class_factors((), (sizes - (np.arange(len(sizes)) == place)).tolist())
            data = TwoClasses(
                solution.points, solution.labels, solution.classes, [factors[side] for side in pair]
            )
            yield places == place, self.train_pair(data, solution.model, Start(solution), progress)

    def without_point(
        self, trained: Solution, index: int, other_sizes: Sequence[int], progress: Progress
    ) -> Solution | None:
        y = frozen(np.delete(trained.labels, index))
        sizes = np.bincount(y > 0, minlength=2).tolist()
        if not all(sizes):
            return None
        factors = trained.model.class_factors(trained.classes, [*sizes, *other_sizes])[:2]
        data = TwoClasses(without_row(trained.points, index), y, trained.classes, factors)
        return self.train_fold(data, trained, progress)

    def train_fold(self, data: TwoClasses, whole: Solution, progress: Progress) -> Solution | None:
        return self.train_pair(data, whole.model, Start(whole), progress)
