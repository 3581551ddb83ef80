"""The one-class SVM, scaled as in LIBSVM: 0 ≤ α ≤ 1, Σα = νm, and f ≥ 0 inside the region."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmstudio.arrays import Floats, frozen
from svmstudio.solver.dual import Dual
from svmstudio.solver.machines.base import LeaveOneOut, Machine, solved
from svmstudio.solver.model import Model
from svmstudio.solver.progress import Progress, each_with_progress
from svmstudio.solver.refit import matters_when_left_out, refit_without
from svmstudio.solver.rows import Rows
from svmstudio.solver.single_machine import SingleMachine
from svmstudio.solver.trained import Trained


@dataclass(frozen=True, eq=False, repr=False)
class OneClassSolution(SingleMachine):
    """b is −ρ."""

    @property
    def _settings(self) -> str:
        return f"one-class, nu={self.model.nu:g}"

    @property
    def _findings(self) -> str:
        return f"{self.n_outside} outside the region"

    @property
    def n_outside(self) -> int:
        """Their share is at most ν, and the support vectors' at least ν."""
        return int(np.count_nonzero(self.slack))

    @property
    def predictions(self) -> NDArray[Any]:
        return np.where(self.slack > 0, -1, 1)

    def predict(self, points: ArrayLike) -> NDArray[Any]:
        """+1 inside the region or on its edge, −1 outside."""
        return np.where(self.decision_function(points) < -self.optimum.rounding, -1, 1)


class OneClassSVM(Machine):
    title = "one-class SVM"
    settings = ("nu",)

    def train(
        self,
        points: Floats,
        labels: ArrayLike | None,
        model: Model,
        start: Trained | None,
        progress: Progress,
    ) -> Trained:
        dual = _dual(self.seen(points, model), model, len(points))
        warm = start.optimum if isinstance(start, OneClassSolution) else None
        return OneClassSolution(points, model, *solved(dual, model, warm, progress))

    def leave_one_out(self, trained: OneClassSolution, progress: Progress) -> LeaveOneOut:
        if len(trained.points) == 1:
            return LeaveOneOut(frozen(np.ones(1, bool)))
        # Every fold has the same smaller total. With it, a point outside stays outside when left out.
        dual = _dual(trained.optimum.dual.points, trained.model, len(trained.points) - 1)
        base, rows = solved(dual, trained.model, trained.optimum, progress).optimum, Rows(dual)
        outside = (base.residual > base.rounding) & (base.beta > 0)
        for index, report in each_with_progress(
            np.flatnonzero(matters_when_left_out(base) & ~outside), progress
        ):
            fold = refit_without(base, np.array([index]), rows, report)
            outside[index] = fold.residual[index] > fold.rounding
        return LeaveOneOut(frozen(outside))


def _dual(points: Floats, model: Model, size: int) -> Dual:
    zeros, ones = np.zeros(len(points)), np.ones(len(points))
    return Dual(model.kernel, points, zeros, zeros, ones, zeros, ones[None], np.array([model.nu * size]))
