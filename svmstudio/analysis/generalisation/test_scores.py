"""How a machine does on test data."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from svmstudio.common.arrays import Floats, Indices
from svmstudio.common.progress import Progress, unwatched
from svmstudio.machines import ErrorMeasure, Trained, machine_of
from svmstudio.scene import TestSet

POINTS_PER_STEP = 1000


@dataclass(frozen=True, eq=False)
class TestScores:
    test: TestSet
    measure: ErrorMeasure
    losses: Floats
    values: Floats | None
    """f at each test point, where there is a single f."""
    predicted: Indices | None
    """The predicted class of each test point, if the machine is a classifier."""

    @property
    def errors(self) -> int | None:
        return int(self.losses.sum()) if self.measure.is_share else None

    @property
    def rate(self) -> float:
        """The mean loss."""
        return float(self.losses.mean())

    @property
    def standard_error(self) -> float:
        return float(self.losses.std() / np.sqrt(len(self.test)))

    def confusion(self, count: int) -> Indices | None:
        """Counts among `count` classes, indexed [true class, predicted class]."""
        if self.predicted is None:
            return None
        cells = count * self.test.classes.astype(np.intp) + self.predicted
        return np.bincount(cells, minlength=count**2).reshape(count, count)

    @cached_property
    def roc(self) -> Floats | None:
        """The false and true positive rates as a threshold on f falls. It needs points of both classes."""
        if self.values is None or self.predicted is None or (self.predicted | self.test.classes).max() > 1:
            return None
        _, rank = np.unique(-self.values, return_inverse=True)
        passed = np.array([np.cumsum(np.bincount(rank + 1, self.test.classes == side)) for side in (0, 1)])
        return passed / passed[:, -1:] if passed[:, -1].all() else None

    @property
    def auc(self) -> float | None:
        roc = self.roc
        return None if roc is None else float(np.diff(roc[0]) @ (roc[1, 1:] + roc[1, :-1]) / 2)


def score_test_data(trained: Trained, test: TestSet, progress: Progress = unwatched) -> TestScores:
    """Score a machine from `Scene.solve` on the test data."""
    steps = []
    for first in range(0, len(test), POINTS_PER_STEP):
        progress(None)
        rows = slice(first, first + POINTS_PER_STEP)
        points, classes = test.points[rows], test.classes[rows]
        predicted = trained.predicted_classes(points, classes)
        errors = trained.errors_at(points, classes) if predicted is None else 1.0 * (predicted != classes)
        steps.append((errors, trained.scores(points), predicted))
    whole: list[Any] = [
        None if parts[0] is None else np.concatenate(parts) for parts in zip(*steps, strict=True)
    ]
    return TestScores(test, machine_of(trained.model).measure, *whole)
