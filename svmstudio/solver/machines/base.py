"""What a machine must say for itself, and the steps that all of them share."""

import time
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.arrays import Floats, Mask
from svmstudio.errors import Refusal
from svmstudio.solver.certificate import Optimum, Swamped
from svmstudio.solver.dual import Dual
from svmstudio.solver.errors import ValuesTooLarge
from svmstudio.solver.model import Model
from svmstudio.solver.progress import Progress
from svmstudio.solver.solve import solve
from svmstudio.solver.trained import Trained
from svmstudio.solver.warm_start import carry_over

LARGEST_KERNEL_VALUE = 1e80
# The fields of a Model that only some machines read, as users know them.
OPTIONAL_SETTINGS = {
    "C": "C",
    "hard_margin": "hard margin",
    "loss": "choice of loss",
    "offset": "form without an offset",
    "nu": "nu",
    "epsilon": "epsilon",
    "class_weights": "class weights",
}


@dataclass(frozen=True, eq=False)
class LeaveOneOut:
    errors: Mask
    """For each point, whether the machine trained without it has it on the wrong side: in another class,
    outside the one-class region, or outside the regression's tube."""
    bound: float | None = None
    """N_SV/m, where it bounds the share of errors."""
    majority_flips: bool = False
    """Whether the error is high only because leaving a point out hands the other class the majority."""
    residuals: Floats | None = None
    """For a regression, each point's second coordinate less its prediction, in the data's units."""

    @property
    def count(self) -> int:
        return int(self.errors.sum())

    @property
    def rate(self) -> float:
        return self.count / len(self.errors)

    @property
    def squared_error(self) -> float | None:
        """The mean of the squared `residuals`."""
        return None if self.residuals is None else float(np.mean(self.residuals**2))


class Machine(ABC):
    title: ClassVar[str]
    settings: ClassVar[tuple[str, ...]]
    """Which of `OPTIONAL_SETTINGS` it reads."""
    needs_labels: ClassVar[bool] = False
    predicts_heights: ClassVar[bool] = False
    """Whether the second coordinate is its target, and so hidden from the kernel."""

    @abstractmethod
    def train(
        self,
        points: Floats,
        labels: ArrayLike | None,
        model: Model,
        start: Trained | None,
        progress: Progress,
    ) -> Trained: ...

    @abstractmethod
    def leave_one_out(self, trained: Any, progress: Progress) -> LeaveOneOut:
        """For what `train` returned."""

    def seen(self, points: Floats, model: Model) -> Floats:
        """`points` as the kernel sees them."""
        return np.asfortranarray(model.scaled(points))

    def as_read(self, model: Model) -> Model:
        """`model` with the settings that this machine lacks at their defaults."""
        unread = self._unread(model)
        return replace(model, **unread) if unread else model

    def refuse_unread(self, model: Model) -> None:
        for name in self._unread(model):
            raise Refusal(f"The {self.title} (machine {model.machine!r}) has no {OPTIONAL_SETTINGS[name]}.")

    def _unread(self, model: Model) -> dict[str, Any]:
        return {name: default for name, default in self._lacking.items() if getattr(model, name) != default}

    @cached_property
    def _lacking(self) -> dict[str, Any]:
        return {name: getattr(Model, name) for name in OPTIONAL_SETTINGS if name not in self.settings}


class Solved(NamedTuple):
    """The last fields of every `SingleMachine`."""

    method: str
    seconds: float
    optimum: Optimum


def solved(dual: Dual, model: Model, start: Optimum | None, progress: Progress) -> Solved:
    began = time.perf_counter()
    if not dual.diagonal.max() < LARGEST_KERNEL_VALUE:
        raise too_large(model)
    try:
        optimum, method = solve(dual, start and carry_over(start, dual), progress)
    except Swamped as swamped:
        raise too_large(model) from swamped
    return Solved(method, time.perf_counter() - began, optimum)


def too_large(model: Model) -> ValuesTooLarge:
    remedies = ["standardize the data"] if model.scaling is None else []
    remedies += ["use a smaller C"] if model.machine in ("c", "svr") and not model.hard_margin else []
    remedies += ["use a kernel with smaller values"] if model.scaling else []
    advice = " or ".join(remedies)
    return ValuesTooLarge(
        "The values are too large for this kernel: rounding would swamp the margins. "
        f"{advice[0].upper()}{advice[1:]}."
    )
