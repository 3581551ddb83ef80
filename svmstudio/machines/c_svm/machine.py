"""The C-SVM's dual, its leave-one-out, and why a hard margin can fail."""

import math
import time

import numpy as np

from svmstudio.common.arrays import Floats, Indices, Mask
from svmstudio.common.errors import NoSolution
from svmstudio.common.progress import Progress
from svmstudio.dual.leave_out.errors import wrong_when_left_out
from svmstudio.dual.leave_out.folds import folds_without
from svmstudio.dual.leave_out.refit import Refits
from svmstudio.dual.problem import Dual, PrecisionLost
from svmstudio.dual.separability import clashing_pair, in_open_half_space
from svmstudio.dual.solve import LARGEST_KERNEL_VALUE
from svmstudio.machines.c_svm.classifier import Classifier, TwoClasses
from svmstudio.machines.c_svm.solution import Solution
from svmstudio.machines.machine import Start, check_cost, checked_norm, origin_for, solve_for
from svmstudio.machines.model import Model
from svmstudio.machines.refusals import BeyondPrecision, NotSeparable
from svmstudio.machines.trained import LeaveOneOut


def c_svm_dual(points: Floats, y: Floats, costs: Floats, model: Model) -> Dual:
    """Maximise Σα − ½‖Σ αᵢyᵢΦ(xᵢ)‖², with 0 ≤ αᵢ ≤ Cᵢ and, where there is an offset, Σ αᵢyᵢ = 0.

    The quadratic hinge has no upper bound, and adds 1/2Cᵢ to K's diagonal instead.
    """
    size, equalities = len(y), int(model.offset)
    return Dual(
        model.kernel,
        points,
        y,
        C=np.full(size, math.inf) if model.quadratic else costs,
        target=y,
        ridge=1 / (2 * costs) if model.quadratic else np.zeros(size),
        groups=np.ones((equalities, size)),
        totals=np.zeros(equalities),
    )


class CSVM(Classifier):
    title = "C-SVM"
    summary = "Tells classes apart, at a price C for each unit of slack."
    settings = ("C", "hard_margin", "loss", "offset", "class_weights")
    scikit_learn = "SVC"

    def train_pair(self, data: TwoClasses, model: Model, start: Start, progress: Progress) -> Solution:
        began, seen = time.perf_counter(), self.seen(data.points, model)
        negative, positive = (factor * model.cost for factor in data.factors)
        check_cost(min(negative, positive))
        origin = origin_for(seen, model)
        costs = (
            np.full(len(seen), positive) if negative == positive else np.where(data.y > 0, positive, negative)
        )
        dual = c_svm_dual(seen - origin, data.y, costs, model)
        earlier = start.of_kind(Solution)
        try:
            solved = solve_for(dual, len(seen), start, earlier.solved if earlier else None, progress)
            norm = checked_norm(solved.optimum)
        except PrecisionLost:
            if model.hard_margin and dual.largest_value < LARGEST_KERNEL_VALUE:
                raise _no_hard_margin(dual, data, model, progress) from None
            raise
        seconds = time.perf_counter() - began
        return Solution(
            data.points,
            model,
            solved.method,
            seconds,
            solved,
            norm,
            data.y,
            classes=data.classes,
            origin=origin,
        )

    def leave_one_out(self, trained: Solution, progress: Progress) -> LeaveOneOut:
        errors = super().leave_one_out(trained, progress).errors
        if trained.model.rebalances:
            return LeaveOneOut(errors)
        # With equal classes, the class of the point left out is always the minority of its fold.
        flips = trained.model.offset and not trained.labels.sum() and errors.mean() > 0.5
        return LeaveOneOut(errors, trained.n_support / len(errors) if trained.w_norm else None, bool(flips))

    def margins_left_out(self, solution: Solution, indices: Indices, progress: Progress) -> Floats:
        return solution.labels[indices] * folds_without(solution.solved, indices[:, None], progress).f

    def wrong_when_left_out(self, solution: Solution, asked: Mask, progress: Progress) -> Mask:
        # Leaving a support vector out can only lower its own yf, so a training error stays one. Without a
        # point of α = 0, w stays and b moves only within its interval, which matters only where w = 0.
        wrong = solution.misclassified.copy()
        matters = solution.alpha > 0 if solution.w_norm else Refits(solution.solved).matters()
        if len(doubtful := np.flatnonzero(asked & matters & ~wrong)):
            wrong[doubtful] = wrong_when_left_out(solution.solved, doubtful, progress)
        return wrong


def _no_hard_margin(dual: Dual, data: TwoClasses, model: Model, progress: Progress) -> NoSolution:
    """It says "not separable" only where that is established."""
    for places, where in (dual.points, "are at"), (dual.kernel.places(dual.points), "are mapped to"):
        if pair := clashing_pair(places, dual.y):
            first, second = pair if data.members is None else data.members[list(pair)]
            return NotSeparable(
                f"No hard margin exists: points {first + 1} and {second + 1} {where} one place with "
                "opposite labels, so the classes are not separable."
            )
    features = dual.kernel.features(dual.points)
    if features is not None and not in_open_half_space(
        np.hstack((features, dual.groups.T)) * dual.y[:, None], progress
    ):
        how = "this kernel" if model.offset else "this kernel and no offset"
        which = "the" if data.members is None else "two of the"
        return NotSeparable(f"No hard margin exists: {which} classes are not separable with {how}.")
    if features is None and not dual.kernel.independent:
        return BeyondPrecision(
            "No hard margin was found: with this kernel the classes are either not separable, or so close "
            "that the margin is beyond numerical precision."
        )
    wider = " It widens with a larger γ." * math.isfinite(dual.kernel.reach)
    return BeyondPrecision(f"This hard margin is beyond numerical precision.{wider}")
