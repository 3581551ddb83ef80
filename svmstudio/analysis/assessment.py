"""How a machine does on test data."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmstudio.analysis.refits import margins_on
from svmstudio.arrays import Floats, Indices
from svmstudio.scene import TestSet
from svmstudio.solver import Progress, Solution, unwatched

POINTS_PER_STEP = 1000


@dataclass(frozen=True, eq=False)
class Assessment:
    test: TestSet
    margins: Floats
    """yf at each test point."""

    @property
    def errors(self) -> int:
        return int(np.count_nonzero(self.margins <= 0))

    @property
    def rate(self) -> float:
        return self.errors / len(self.test)

    @property
    def standard_error(self) -> float:
        return float(np.sqrt(self.rate * (1 - self.rate) / len(self.test)))

    @cached_property
    def confusion(self) -> Indices:
        """Counts, indexed [true class, predicted class]. A point on the boundary counts as a mistake."""
        classes = self.test.classes
        return np.bincount(
            2 * classes + np.where(self.margins > 0, classes, 1 - classes), minlength=4
        ).reshape(2, 2)

    @cached_property
    def roc(self) -> Floats | None:
        """The false and the true positive rates as a threshold on f falls. It takes both classes."""
        _, rank = np.unique(-self.margins * self.test.labels, return_inverse=True)
        passed = np.array([np.cumsum(np.bincount(rank + 1, self.test.classes == side)) for side in (0, 1)])
        return passed / passed[:, -1:] if passed[:, -1].all() else None

    @property
    def auc(self) -> float | None:
        return (
            None
            if self.roc is None
            else float(np.diff(self.roc[0]) @ (self.roc[1, 1:] + self.roc[1, :-1]) / 2)
        )


def assess(solution: Solution, test: TestSet, progress: Progress = unwatched) -> Assessment:
    margins = np.empty(len(test))
    for first in range(0, len(test), POINTS_PER_STEP):
        progress(None)
        part = slice(first, first + POINTS_PER_STEP)
        margins[part] = margins_on(solution, test.points[part], test.labels[part])
    return Assessment(test, margins)
