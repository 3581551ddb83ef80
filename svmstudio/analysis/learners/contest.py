"""The SVM and three other learners on the same points, with their errors."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from svmstudio.analysis.kernel_lab.rkhs import KernelSum, values_together
from svmstudio.analysis.learners.logistic import LogisticFit, fit_logistic
from svmstudio.analysis.learners.neighbours import NearestNeighbours, neighbour_counts, vote_margins
from svmstudio.analysis.learners.perceptron import Perceptron, PerceptronRun
from svmstudio.common.arrays import Floats
from svmstudio.common.progress import Progress
from svmstudio.machines import Solution
from svmstudio.scene import TestSet

Value = TypeVar("Value")


@dataclass(frozen=True, eq=False)
class Entrant:
    f: KernelSum | NearestNeighbours | None
    """Its sign is the predicted class. The SVM has its own."""
    training_error: float
    test_error: float | None
    points_used: int
    """How many training points a prediction depends on."""


class Contest:
    """Each learner is trained when it is first asked for, and then kept."""

    def __init__(self, solution: Solution, test: TestSet | None) -> None:
        self.solution, self.test = solution, test
        self._perceptron = Perceptron(solution)
        self._points = np.concatenate((solution.points, test.points)) if test else solution.points
        self._kept: dict[object, Any] = {}

    def svm(self, progress: Progress) -> Entrant:
        def enter() -> Entrant:
            solution, test = self.solution, self.test
            progress(None)
            error = float(solution.errors_at(test.points, test.classes).mean()) if test else None
            return Entrant(None, solution.mean_training_error, error, solution.n_support)

        return self._once("svm", enter)

    def perceptron_run(self, order: int, progress: Progress) -> PerceptronRun:
        return self._once(("run", order), lambda: self._perceptron.run(order, progress))

    def perceptrons(self, orders: range, progress: Progress) -> dict[int, Entrant]:
        def enter() -> dict[int, Entrant]:
            finals = [self.perceptron_run(order, progress).final for order in orders]
            rows = zip(orders, finals, values_together(finals, self._points, progress), strict=True)
            return {order: self._entrant(f, values, len(f)) for order, f, values in rows}

        return self._once(orders, enter)

    def logistic_fit(self, progress: Progress) -> LogisticFit:
        return self._once("fit", lambda: fit_logistic(self.solution, progress))

    def logistic(self, progress: Progress) -> Entrant:
        f, size = self.logistic_fit(progress).f, len(self.solution.points)
        return self._once(
            "logistic", lambda: self._entrant(f, values_together([f], self._points, progress)[0], size)
        )

    def neighbours(self, progress: Progress) -> dict[int, Entrant]:
        """For each k."""
        solution, size = self.solution, len(self.solution.points)

        def enter() -> dict[int, Entrant]:
            rows = zip(neighbour_counts(size), vote_margins(solution, self._points, progress), strict=True)
            return {k: self._entrant(NearestNeighbours(solution, k), values, size) for k, values in rows}

        return self._once("neighbours", enter)

    def _once(self, key: object, make: Callable[[], Value]) -> Value:
        if key not in self._kept:
            self._kept[key] = make()
        return self._kept[key]

    def _entrant(self, f: KernelSum | NearestNeighbours, values: Floats, used: int) -> Entrant:
        """`values` are those of f at the training points, and then at the test points.

        As for the SVM, a point on the boundary is an error, and so is a point of any third class.
        """
        solution, size, test_error = self.solution, len(self.solution.points), None
        if test := self.test:
            negative, positive = solution.classes
            labels = 1.0 * (test.classes == positive) - (test.classes == negative)
            test_error = float(np.mean(~(labels * values[size:] > 0)))
        return Entrant(f, float(np.mean(~(solution.labels * values[:size] > 0))), test_error, used)
