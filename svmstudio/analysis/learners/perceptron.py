"""The kernel perceptron, update by update, and Novikoff's bound on the number of updates."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from svmstudio.analysis.classroom.limits import check_size
from svmstudio.analysis.kernel_lab.rkhs import KernelSum, kernel_values
from svmstudio.analysis.kernel_lab.spectrum import as_seen
from svmstudio.common.arrays import Floats, Indices
from svmstudio.common.errors import NoSolution
from svmstudio.common.progress import Progress, unwatched
from svmstudio.dual.separability import in_open_half_space
from svmstudio.kernels.algebra.sums import Constant, Sum
from svmstudio.machines import Model, NotSeparable, Solution, Start, train_unadvised

MOST_UPDATES = 1000
ORDERS = 12


def visiting_order(size: int, order: int) -> Indices:
    """Order 1 takes the points as they are numbered. Each later order is a fixed shuffle."""
    return np.arange(size) if order == 1 else np.random.default_rng(order).permutation(size)


@dataclass(frozen=True, eq=False)
class PerceptronRun:
    solution: Solution
    """The SVM, for its points, labels and kernel."""
    updated: Indices
    """The point that caused each update."""
    passes: Indices
    """The pass through the points in which each update was made, counted from 1."""
    margins: Floats
    """That point's yf just before its update."""
    errors: Indices
    """The number of points with yf ≤ 0, before the first update and after each one."""

    def __len__(self) -> int:
        return len(self.updated)

    @property
    def converged(self) -> bool:
        return not self.errors[-1]

    def after(self, updates: int) -> KernelSum:
        """The decision function after so many updates."""
        solution = self.solution
        weights = np.bincount(self.updated[:updates], minlength=len(solution.points)) * solution.labels
        used = np.flatnonzero(weights) if weights.any() else np.arange(1)
        b = float(weights.sum()) if solution.model.offset else 0.0
        return KernelSum(solution.model, solution.points[used], weights[used], b)

    @cached_property
    def final(self) -> KernelSum:
        return self.after(len(self))


@dataclass(frozen=True)
class Novikoff:
    """The offset counts as one more weight, so lengths are those of the kernel K + 1."""

    radius: float
    widest: Solution | None
    """The hard-margin machine. It is None if there is none, or if it cannot be computed."""
    separable: bool | None
    """None where the solver cannot tell."""

    @property
    def margin(self) -> float | None:
        """The largest margin of a unit vector."""
        return self.widest.margin if self.widest else None

    @property
    def bound(self) -> float | None:
        return (self.radius / self.margin) ** 2 if self.margin else None


class Perceptron:
    """It uses the points and the kernel of `solution`, but neither C nor the class weights."""

    def __init__(self, solution: Solution) -> None:
        check_size(solution)
        self._solution, model = solution, solution.model
        gram = kernel_values(model, solution.points, solution.points) + model.offset
        self._signed_gram = gram * np.outer(solution.labels, solution.labels)

    def run(self, order: int = 1, progress: Progress = unwatched) -> PerceptronRun:
        """Pass through the points again and again, and add 1 to the α of each one that has yf ≤ 0."""
        size = len(self._signed_gram)
        visits = visiting_order(size, order)
        rows = self._signed_gram[np.ix_(visits, visits)]
        margins, place, places = np.zeros((MOST_UPDATES + 1, size)), -1, list[int]()
        progress(None)
        for before, after in pairwise(margins):
            # Searching bytes for the next mistake is several times quicker than any call to numpy.
            correct = (before > 0).tobytes()
            if (place := correct.find(0, place + 1)) < 0 and (place := correct.find(0)) < 0:
                break
            np.add(before, rows[place], after)
            places.append(place)
        passes = 1 + np.cumsum(np.diff(places, prepend=-1) <= 0)
        errors = size - np.count_nonzero(margins[: len(places) + 1] > 0, axis=1)
        return PerceptronRun(
            self._solution, visits[places], passes, margins[range(len(places)), places], errors
        )

    def novikoff(self, progress: Progress = unwatched, earlier: Novikoff | None = None) -> Novikoff:
        """An `earlier` result for similar points makes it quicker."""
        solution, model = self._solution, self._solution.model
        radius = math.sqrt(max(0.0, self._signed_gram.diagonal().max()))
        kernel = Sum((model.kernel, Constant((), 1.0)), (1, 1)) if model.offset else model.kernel
        hard = Model(kernel, hard_margin=True, offset=False, scaling=model.scaling)
        # Where the features are finite, this is quicker than waiting for the solver to fail.
        features = kernel.features(as_seen(model, solution.points))
        if features is not None and not in_open_half_space(features * solution.labels[:, None], progress):
            return Novikoff(radius, None, False)
        try:
            widest = train_unadvised(
                solution.points, solution.labels, hard, Start(earlier.widest if earlier else None), progress
            )
        except NoSolution as refusal:
            return Novikoff(radius, None, False if isinstance(refusal, NotSeparable) else None)
        assert isinstance(widest, Solution)
        return Novikoff(radius, widest, True)
