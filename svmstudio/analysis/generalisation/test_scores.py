"""How a machine does on test data."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from svmstudio.common.arrays import Floats, Indices, Mask
from svmstudio.common.progress import Progress, unwatched
from svmstudio.machines import MACHINES, POSITIVE, ErrorMeasure, Trained, machine_of
from svmstudio.scene import Scene, TestSet

POINTS_PER_STEP = 1000
RARE = 0.25
"""A class is rare if it has at most this many points for each one of the largest class."""


@dataclass(frozen=True, eq=False)
class TestScores:
    test: TestSet
    measure: ErrorMeasure
    losses: Floats
    values: Floats | None
    """f at each test point, where there is a single f."""
    predicted: Indices | None
    """The predicted class of each test point, if the machine is a classifier."""
    outliers: Mask | None = None
    """Which test points are labelled as outliers, if any are and the machine is a one-class SVM."""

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

    def outlier_report(self, class_names: Sequence[str]) -> str | None:
        """A sentence on how the labelled outliers and the other points fare."""
        if self.outliers is None:
            return None
        names = " or ".join(class_names[index] for index in np.unique(self.test.classes[self.outliers]))
        named = "" if class_names == Scene.class_names else f" (class {names})"
        outliers, others = self.losses[self.outliers], self.losses[~self.outliers]
        return (
            f"It catches {np.sum(outliers == 0):,} of the {len(outliers):,} outliers{named}, "
            f"and rejects {others.sum():,.0f} of the {len(others):,} other points."
        )

    def confusion(self, count: int) -> Indices | None:
        """Counts among `count` classes, indexed [true class, predicted class]."""
        if self.predicted is None:
            return None
        cells = count * self.test.classes.astype(np.intp) + self.predicted
        return np.bincount(cells, minlength=count**2).reshape(count, count)

    @cached_property
    def roc(self) -> Floats | None:
        """The false and true positive rates as a threshold on f falls. It needs points of both classes."""
        if self.values is not None and self.outliers is not None:
            return roc_curve(self.values, ~self.outliers)
        if self.values is None or self.predicted is None or (self.predicted | self.test.classes).max() > 1:
            return None
        return roc_curve(self.values, self.test.classes == POSITIVE)

    @property
    def auc(self) -> float | None:
        return None if self.roc is None else area_under(self.roc)


def roc_curve(values: Floats, positive: Mask) -> Floats | None:
    _, rank = np.unique(-values, return_inverse=True)
    passed = np.array([np.cumsum(np.bincount(rank + 1, side)) for side in (~positive, positive)])
    return passed / passed[:, -1:] if passed[:, -1].all() else None


def area_under(roc: Floats) -> float:
    return float(np.diff(roc[0]) @ (roc[1, 1:] + roc[1, :-1]) / 2)


def outlier_classes(scene: Scene) -> tuple[int, ...]:
    """The classes that a one-class SVM should reject: those that are rare or absent among its points."""
    if scene.kind.labelled or scene.machine.predicts_heights:
        return ()
    return tuple(
        index for index, size in enumerate(scene.class_sizes) if size <= RARE * max(scene.class_sizes)
    )


def score_test_data(
    trained: Trained, test: TestSet, progress: Progress = unwatched, to_reject: Sequence[int] = ()
) -> TestScores:
    """Score a machine from `Scene.solve` on the test data. `to_reject` are the scene's `outlier_classes`."""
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
    scores = TestScores(test, machine_of(trained.model).measure, *whole)
    if not (outliers := np.isin(test.classes, to_reject)).any():
        return scores
    # An outlier is an error when it is inside the region, and any other point when it is outside.
    losses = np.where(outliers, 1 - scores.losses, scores.losses)
    return replace(scores, measure=MACHINES["c"].measure, losses=losses, outliers=outliers)
