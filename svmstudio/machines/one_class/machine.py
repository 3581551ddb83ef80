"""The one-class SVM's dual and its leave-one-out."""

import time

import numpy as np

from svmstudio.common.arrays import Floats, frozen
from svmstudio.common.progress import Progress, each_with_progress
from svmstudio.dual.leave_out.refit import Refits
from svmstudio.dual.problem import Dual
from svmstudio.dual.solve import solve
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
        model, points = trained.model, trained.optimum.dual.points
        if len(points) == 1:
            return LeaveOneOut(frozen(np.ones(1, bool)))
        # Every fold has the same smaller total. With it, a point outside stays outside when it is left out.
        dual = one_class_dual(points, model.kernel, model.nu * (len(points) - 1), trained.unit)
        refits = Refits(solve(dual, progress, trained.solved))
        outside = (refits.optimum.residual > refits.optimum.rounding) & (refits.optimum.beta > 0)
        for index, report in each_with_progress(np.flatnonzero(refits.matters() & ~outside), progress):
            fold = refits.without(np.array([index]), report)
            outside[index] = fold.residual[index] > fold.rounding
        return LeaveOneOut(frozen(outside))


def _unit(kernel: Kernel, points: Floats, total: float) -> float:
    """The problem has no scale of its own, so f is measured by how much the kernel's values differ."""
    size = smallest_values(kernel, points, total)
    rows = kernel.matrix(points[:: 1 + len(points) // SAMPLE], points)
    spread = float(max(np.ptp(rows), np.ptp(kernel.diagonal(points))))
    if spread < ALIKE * size and np.ptp(kernel.places(points), axis=0).any():
        raise too_small()
    return unit_near(min(size, spread or size) * min(1.0, total))
