"""What each kind of machine must define, and the steps that they all share."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, TypeVar

import numpy as np

from svmstudio.common.arrays import Floats, Indices, frozen
from svmstudio.common.progress import Progress
from svmstudio.dual.certificate import Optimum
from svmstudio.dual.norm import Norm, weight_norm
from svmstudio.dual.problem import Dual, PrecisionLost
from svmstudio.dual.solve import TEXTBOOK_POINTS, Solved, solve
from svmstudio.machines.model import Model
from svmstudio.machines.refusals import UnsuitableSettings, ValuesTooSmall
from svmstudio.machines.single_machine import SingleMachine
from svmstudio.machines.trained import LeaveOneOut, Trained

OPTIONAL_SETTINGS = {
    "C": "C",
    "hard_margin": "hard margin",
    "loss": "choice of loss",
    "offset": "form without an offset",
    "nu": "nu",
    "epsilon": "epsilon",
    "class_weights": "class weights",
}
"""The fields of a `Model` that only some machines read, each with its name in a message."""
WORST_NORM_ERROR = 0.1
"""An answer is refused unless at least one digit of ‖w‖ is known."""
SMALLEST_COST = 1e-100
"""The squares of a smaller α would be lost to underflow."""
FAINT, MODEST = 1e-6, 1e3
"""Lost digits are due to values that are too small where f is this faint, unless large values cancelled."""
FAR_COORDINATE, FAR_IN_SPREADS = 100.0, 8.0
"""Points are centred when they lie this far from 0, in their own units or in multiples of their spread."""

AnyTrained = TypeVar("AnyTrained", bound=Trained)


@dataclass(frozen=True)
class ErrorMeasure:
    """What counts as a machine's error, in words. `Trained.errors_at` computes it."""

    name: str
    """The name of its mean."""
    total: str
    """The name of its sum over some points."""
    adjective: str | None
    """What a point with an error of 1 is called. It is None where errors are not just 0 or 1."""
    clearance: str
    """What `SingleMachine.clearances` gives."""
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


class Start(NamedTuple):
    """An earlier result to start from, and how it may be used."""

    trained: Trained | None = None
    only_if_large: bool = False
    """Whether small problems ignore it, so that their α never depends on how they were reached."""
    full_test: bool = False
    """Whether the certificate must compute f in full."""

    def of_kind(self, kind: type[AnyTrained]) -> AnyTrained | None:
        return self.trained if isinstance(self.trained, kind) else None


class Machine(ABC):
    """A kind of SVM. It builds its dual from points and settings, and reads the optimum as its result."""

    title: ClassVar[str]
    summary: ClassVar[str]
    """One sentence that says what it does."""
    settings: ClassVar[tuple[str, ...]]
    """Which of `OPTIONAL_SETTINGS` it reads."""
    measure: ClassVar[ErrorMeasure]
    scikit_learn: ClassVar[str]
    """The name of its counterpart in `sklearn.svm`."""
    needs_labels: ClassVar[bool] = False
    predicts_heights: ClassVar[bool] = False
    """Whether the second coordinate is its target, and so is hidden from the kernel."""

    @abstractmethod
    def leave_one_out(self, trained: Any, progress: Progress) -> LeaveOneOut:
        """The exact leave-one-out result of what `train` returned."""

    @abstractmethod
    def without_point(
        self, trained: Any, index: int, other_sizes: Sequence[int], progress: Progress
    ) -> SingleMachine | None:
        """One fold of leave-one-out, or None where it has no machine.

        For one pair of a vote, `other_sizes` are the sizes of the classes outside the pair.
        """

    @abstractmethod
    def clearances_left_out(
        self, trained: Any, indices: Indices, other_sizes: Sequence[int], progress: Progress
    ) -> Floats:
        """Each of these points' clearance in its own fold, or −∞ where that has no machine."""

    def advised(
        self, refusal: UnsuitableSettings, labels: Any, model: Model, works: Callable[[Model], bool]
    ) -> UnsuitableSettings:
        """`refusal` with any advice that only this machine can give. `works` tries other settings."""
        return refusal

    def seen(self, points: Floats, model: Model) -> Floats:
        """`points` as the kernel sees them."""
        return np.asfortranarray(model.scaled(points))

    def as_read(self, model: Model) -> Model:
        """`model` with the settings that this machine lacks at their defaults."""
        unread = {name: default for name, default in self._lacking.items() if getattr(model, name) != default}
        return replace(model, **unread) if unread else model

    @cached_property
    def _lacking(self) -> dict[str, Any]:
        return {name: getattr(Model, name) for name in OPTIONAL_SETTINGS if name not in self.settings}


class Unlabelled(Machine):
    """A machine that takes no notice of classes. The others are each a `Classifier`."""

    least_points: ClassVar[int] = 1

    @abstractmethod
    def train(self, points: Floats, model: Model, start: Start, progress: Progress) -> SingleMachine: ...

    def without_point(
        self, trained: Any, index: int, other_sizes: Sequence[int], progress: Progress
    ) -> SingleMachine | None:
        points = without_row(trained.points, index)
        return (
            self.train(points, trained.model, Start(trained), progress)
            if len(points) >= self.least_points
            else None
        )


def without_row(points: Floats, index: int) -> Floats:
    return frozen(np.asfortranarray(np.delete(points, index, axis=0)))


def solve_for(dual: Dual, size: int, start: Start, earlier: Solved | None, progress: Progress) -> Solved:
    """Solve the dual of `size` points, from `earlier` where the `start` allows that."""
    small = size <= TEXTBOOK_POINTS
    earlier = None if small and start.only_if_large else earlier
    return solve(dual, progress, earlier, textbook=small, full_test=start.full_test)


def checked_norm(optimum: Optimum) -> Norm:
    """‖w‖, provided that it has digits to show."""
    norm = weight_norm(optimum)
    if norm.relative_error <= WORST_NORM_ERROR:
        return norm
    largest = optimum.dual.largest_value
    cancelled = largest > MODEST and largest * np.abs(optimum.beta).sum() > 1
    if np.abs(optimum.expansion).max() < FAINT and not cancelled:
        raise too_small()
    raise PrecisionLost("the length of w")


def too_small() -> ValuesTooSmall:
    return ValuesTooSmall(
        "With these settings f varies so little between the points that rounding would hide it."
    )


def check_cost(cost: float, name: str = "C") -> None:
    if cost < SMALLEST_COST:
        raise ValuesTooSmall(f"{name} is so small that the square of an α would be lost to underflow.")


def centre_of(values: Floats) -> Floats:
    """For each column, a round number in the midst of it, or 0 where the values lie near 0 anyway.

    It is a multiple of a power of two, so that it seldom changes during a drag and subtracts exactly.
    """
    centre = np.zeros(values.shape[1])
    for axis, column in enumerate(values.T):
        least, most = float(column.min()), float(column.max())
        halfway, spread = least / 2 + most / 2, most - least
        if abs(halfway) > min(FAR_COORDINATE, FAR_IN_SPREADS * spread) and spread < math.inf:
            step = math.ldexp(1.0, math.frexp(spread)[1] - 3) if spread else abs(halfway)
            centre[axis] = halfway - math.remainder(halfway, step or halfway)
    return centre


def origin_for(seen: Floats, model: Model) -> Floats:
    """Where to measure the points from. With an offset, a kernel such as the linear one leaves that free."""
    movable = model.offset and model.kernel.ignores_origin and model.kernel.reach == math.inf
    return centre_of(seen) if movable else np.zeros(2)


def unit_near(size: float) -> float:
    """A power of 16 near `size`. It divides exactly, and it seldom changes during a drag."""
    return 16.0 ** round(math.log(size, 16)) if 1e-100 < size < 1e100 else 1.0


def smallest_values(diagonal: Floats, count: float) -> float:
    """The `count`-th smallest K(x, x), or the next above 0.

    It sets the size of f for a machine that spreads a fixed total of α over that many points.
    """
    rank = min(len(diagonal) - 1, max(math.ceil(count) - 1, int(np.count_nonzero(diagonal <= 0))))
    return float(np.partition(diagonal, rank)[rank])
