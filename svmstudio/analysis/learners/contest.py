"""The SVM and three other learners on the same points, with their errors."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from svmstudio.analysis.generalisation.test_scores import score_test_data
from svmstudio.analysis.kernel_lab.rkhs import KernelSum
from svmstudio.analysis.learners.logistic import LogisticFit, fit_logistic
from svmstudio.analysis.learners.neighbours import NearestNeighbours
from svmstudio.analysis.learners.perceptron import Perceptron, PerceptronRun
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
        self._kept: dict[object, Any] = {}

    def svm(self, progress: Progress) -> Entrant:
        def enter() -> Entrant:
            solution = self.solution
            error = score_test_data(solution, self.test, progress).rate if self.test else None
            return Entrant(None, solution.mean_training_error, error, solution.n_support)

        return self._once("svm", enter)

    def perceptron_run(self, order: int, progress: Progress) -> PerceptronRun:
        return self._once(("run", order), lambda: self._perceptron.run(order, progress))

    def perceptron(self, order: int, progress: Progress) -> Entrant:
        f = self.perceptron_run(order, progress).final
        return self._once(("perceptron", order), lambda: self._entrant(f, len(f), progress))

    def logistic_fit(self, progress: Progress) -> LogisticFit:
        return self._once("fit", lambda: fit_logistic(self.solution, progress))

    def logistic(self, progress: Progress) -> Entrant:
        fit = self.logistic_fit(progress)
        return self._once("logistic", lambda: self._entrant(fit.f, len(fit.alpha), progress))

    def neighbours(self, k: int, progress: Progress) -> Entrant:
        solution = self.solution
        return self._once(
            ("neighbours", k),
            lambda: self._entrant(NearestNeighbours(solution, k), len(solution.points), progress),
        )

    def _once(self, key: object, make: Callable[[], Value]) -> Value:
        if key not in self._kept:
            self._kept[key] = make()
        return self._kept[key]

    def _entrant(self, f: KernelSum | NearestNeighbours, used: int, progress: Progress) -> Entrant:
        """As for the SVM, a point on the boundary is an error, and so is a point of any third class."""
        solution, test_error = self.solution, None
        if test := self.test:
            negative, positive = solution.classes
            labels = 1.0 * (test.classes == positive) - (test.classes == negative)
            test_error = float(np.mean(~(labels * f.at(test.points, progress) > 0)))
        training_error = float(np.mean(~(solution.labels * f.at(solution.points, progress) > 0)))
        return Entrant(f, training_error, test_error, used)
