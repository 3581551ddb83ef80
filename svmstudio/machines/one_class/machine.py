"""The one-class SVM's dual and its leave-one-out."""

import time
from collections.abc import Sequence

import numpy as np

from svmstudio.common.arrays import Floats, Indices, frozen
from svmstudio.common.progress import Progress
from svmstudio.dual.leave_out.folds import folds_without
from svmstudio.dual.problem import Dual
from svmstudio.dual.solve import Solved, solve
from svmstudio.kernels import Kernel
from svmstudio.machines.machine import (
    ErrorMeasure,
    Start,
    Unlabelled,
    check_cost,
    checked_norm,
    smallest_values,
    solve_for,
    too_small,
    unit_near,
)
from svmstudio.machines.model import Model
from svmstudio.machines.one_class.solution import OneClassSolution
from svmstudio.machines.trained import LeaveOneOut

SAMPLE = 8
"""About so many points are read to tell by how much the kernel's values differ."""
ALIKE = 1e-9
"""Kernel values that differ by less than this share of their size leave f too few digits."""


def one_class_dual(points: Floats, kernel: Kernel, total: float, unit: float) -> Dual:
    """Minimise ½‖Σ αᵢΦ(xᵢ)‖², with 0 ≤ α ≤ 1 and Σα = `total`, which is νm. α is divided by `unit`."""
    zeros, ones = np.zeros(len(points)), np.ones(len(points))
    return Dual(kernel, points, ones, ones / unit, zeros, zeros, ones[None], np.array([total / unit]))


class OneClassSVM(Unlabelled):
    title = "one-class SVM"
    summary = "Encloses all but a share ν of the points, whatever their classes."
    settings = ("nu",)
    scikit_learn = "OneClassSVM"
    measure = ErrorMeasure(
        "share outside",
        "points outside",
        "outside",
        "f",
        "it is outside the region",
        "it is still inside",
        False,
    )

    def train(self, points: Floats, model: Model, start: Start, progress: Progress) -> OneClassSolution:
        began, seen, total = time.perf_counter(), self.seen(points, model), model.nu * len(points)
        check_cost(total, "ν")
        unit, earlier = _unit(model.kernel, seen, total), start.of_kind(OneClassSolution)
        dual = one_class_dual(seen, model.kernel, total, unit)
        solved = solve_for(dual, len(seen), start, earlier.solved if earlier else None, progress)
        norm = checked_norm(solved.optimum)
        return OneClassSolution(
            points, model, solved.method, time.perf_counter() - began, solved, norm, unit=unit
        )

    def leave_one_out(self, trained: OneClassSolution, progress: Progress) -> LeaveOneOut:
        if len(trained.points) == 1:
            return LeaveOneOut(frozen(np.ones(1, bool)))
        # With the folds' total of α, a point outside stays outside when it is left out.
        solved = _with_total_of_a_fold(trained, progress)
        outside = (solved.optimum.residual > solved.optimum.rounding) & (solved.optimum.beta > 0)
        doubtful = np.flatnonzero(~outside)
        outside[doubtful] = folds_without(solved, doubtful[:, None], progress).f < 0
        return LeaveOneOut(frozen(outside))

    def clearances_left_out(
        self, trained: OneClassSolution, indices: Indices, other_sizes: Sequence[int], progress: Progress
    ) -> Floats:
        if len(trained.points) == 1:
            return np.full(len(indices), -np.inf)
        solved = _with_total_of_a_fold(trained, progress)
        return trained.unit * folds_without(solved, indices[:, None], progress).f


def _with_total_of_a_fold(trained: OneClassSolution, progress: Progress) -> Solved:
    """The optimum on all the points, with the smaller total of α that every fold has."""
    model, points = trained.model, trained.optimum.dual.points
    dual = one_class_dual(points, model.kernel, model.nu * (len(points) - 1), trained.unit)
    return solve(dual, progress, trained.solved)


def _unit(kernel: Kernel, points: Floats, total: float) -> float:
    """The problem has no scale of its own, so f is measured by how much the kernel's values differ."""
    diagonal = kernel.diagonal(points)
    size = smallest_values(diagonal, total)
    rows = kernel.matrix(points[:: 1 + len(points) // SAMPLE], points)
    spread = float(max(np.ptp(rows), np.ptp(diagonal)))
    if spread < ALIKE * size and np.ptp(kernel.places(points), axis=0).any():
        raise too_small()
    return unit_near(min(size, spread or size) * min(1.0, total))
