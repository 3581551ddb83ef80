"""What it means for each machine to be wrong on a point, and how its error is worded."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.arrays import Floats, Indices, Mask
from svmstudio.solver import (
    LeaveOneOut,
    MachineName,
    RegressionSolution,
    SingleMachine,
    Solution,
    Trained,
    Vote,
)


@dataclass(frozen=True)
class Measure:
    name: str
    """Of the mean loss."""
    total: str
    """Heads the losses of a set of points."""
    adjective: str | None
    """Of a point with loss 1; None where the losses are not 0 or 1."""
    clearance: str
    """What `clearances` gives."""
    missed: str
    kept: str
    minimised: bool = True
    """Whether less is better, so that settings can be tuned by it."""

    @property
    def is_share(self) -> bool:
        return self.adjective is not None

    def worded(self, mean: float) -> str:
        return f"{mean:.1%}" if self.is_share else f"{mean:.4g}"

    def summed(self, total: float, size: int) -> str:
        if self.is_share:
            return f"{total:,.0f} of {size:,} {self.adjective} ({total / size:.1%})"
        return f"{self.total} {self.worded(total / size)}"


_ERROR = Measure(
    "error", "errors", "wrong", "yf", "it is missed: a LOO error", "it is still classified correctly"
)
MEASURES: dict[MachineName, Measure] = {
    "c": _ERROR,
    "nu": _ERROR,
    "one-class": Measure(
        "share outside",
        "points outside",
        "outside",
        "f",
        "it is outside the region",
        "it is still inside",
        minimised=False,
    ),
    "svr": Measure(
        "squared error",
        "mean squared error",
        None,
        "ε − |y − f|",
        "it is outside the tube",
        "it is still in the tube",
    ),
}


def clearances(machine: SingleMachine, points: Floats, labels: ArrayLike = 1) -> Floats:
    """How far each point is on its right side: of the boundary (by its label ±1), the edge or the tube.

    A value within rounding of 0, or overflowing, is 0.
    """
    with np.errstate(all="ignore"):
        f, rounding = machine.decision_function(points), machine.optimum.rounding
        if isinstance(machine, RegressionSolution):
            deviation = machine.model.scaling.deviation[1] if machine.model.scaling else 1.0
            f = machine.tube - np.abs(points[:, 1] - f)
            rounding = machine.optimum.tolerance * machine.unit * deviation
        values = np.multiply(labels, f)
    return np.where(np.abs(values) > rounding, values, 0.0)


def is_missed(machine: SingleMachine, clearance: Floats) -> Mask:
    """A boundary belongs to neither class, but a region and a tube hold their edges."""
    return clearance <= 0 if isinstance(machine, Solution) else clearance < 0


def predicted_classes(classifier: Solution | Vote, points: Floats, classes: ArrayLike) -> Indices:
    """For a machine from `Scene.solve`. A point on a two-class boundary counts against its own class."""
    if isinstance(classifier, Solution):
        known, f = np.array(classifier.classes, np.intp), clearances(classifier, points)
        return known[np.where(f == 0, np.equal(classes, known[0]), f > 0).astype(np.intp)]
    with np.errstate(all="ignore"):
        return classifier.predict(points).astype(np.intp)


def losses(trained: Trained, points: Floats, classes: ArrayLike) -> Floats:
    """1 for a mistake or a point outside the region, else 0; for a regression, the squared residual."""
    if isinstance(trained, Solution | Vote):
        return 1.0 * (predicted_classes(trained, points, classes) != classes)
    if isinstance(trained, RegressionSolution):
        with np.errstate(all="ignore"):
            return (points[:, 1] - trained.predict(points)) ** 2
    return (trained.predict(points) < 0).astype(float)


def single_machines(trained: Trained) -> list[tuple[SingleMachine, Indices]]:
    """A vote's pairs, or else the machine itself, each with the points that it was trained on."""
    if isinstance(trained, Vote):
        return [(pair.solution, pair.members) for pair in trained.pairs]
    assert isinstance(trained, SingleMachine)
    return [(trained, np.arange(len(trained.points)))]


def training_loss(trained: Trained) -> float:
    """The mean of the losses on the machine's own points."""
    if isinstance(trained, Solution | Vote):
        return trained.training_errors / len(trained.points)
    if isinstance(trained, RegressionSolution):
        return trained.squared_error
    return float(np.mean(trained.predictions < 0))


def loo_loss(loo: LeaveOneOut) -> float:
    return loo.rate if loo.squared_error is None else loo.squared_error
