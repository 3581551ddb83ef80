"""ν-SVC's dual, its leave-one-out, and the range of ν that works.

Dividing its optimum by ρ, the level of its margins, gives the optimum of the C-SVM with C = 1/ρ.
"""

import math
import time
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.common.arrays import Floats, Indices
from svmstudio.common.progress import Progress, within
from svmstudio.dual.certificate import Optimum
from svmstudio.dual.finish.finish import middle
from svmstudio.dual.leave_out.folds import CLEAR, folds_without
from svmstudio.dual.problem import Dual, PrecisionLost
from svmstudio.dual.solve import Solved, restated, solve
from svmstudio.kernels import Kernel
from svmstudio.machines.c_svm.classifier import Classifier, TwoClasses
from svmstudio.machines.c_svm.machine import c_svm_dual
from svmstudio.machines.c_svm.solution import Solution
from svmstudio.machines.machine import Start, checked_norm, origin_for, smallest_values, solve_for, unit_near
from svmstudio.machines.model import Model
from svmstudio.machines.nu_svc.solution import NuSolution
from svmstudio.machines.refusals import Advice, UnsuitableSettings, UnworkableNu

STEPS = 1000
"""The range of ν is given in steps of one in so many."""
CLEAR_OF_ROUNDING = 100
"""ρ must be this many times the rounding in f, or else w counts as 0."""


def nu_svc_dual(points: Floats, y: Floats, kernel: Kernel, total: float) -> Dual:
    """Minimise ½‖Σ αᵢyᵢΦ(xᵢ)‖², with 0 ≤ α ≤ 1 and each class's α adding up to `total`/2, which is νm/2.

    The problem has no scale of its own, so α is divided by a unit that brings f near 1.
    """
    sides, zeros, diagonal = np.array([y > 0, y < 0]), np.zeros(len(y)), kernel.diagonal(points)
    half = min(total / 2, *(int(np.count_nonzero(side)) for side in sides))
    cap = 1 / unit_near(max(smallest_values(diagonal[side], half) for side in sides))
    return Dual(
        kernel, points, y, zeros + cap, zeros, zeros, sides.astype(float), cap * np.array([half, -half])
    )


def largest_nu(sizes: ArrayLike) -> float:
    """Each class must supply half of Σα = νm, and no α exceeds 1. Of several classes, every pair must."""
    ordered = sorted(np.ravel(sizes).tolist())
    return 2 * ordered[0] / (ordered[0] + ordered[-1])


class NuSVC(Classifier):
    title = "ν-SVC"
    summary = "Tells classes apart, with slack for at most a share ν of the points."
    settings = ("nu",)
    scikit_learn = "NuSVC"

    def train_pair(self, data: TwoClasses, model: Model, start: Start, progress: Progress) -> Solution:
        began, seen = time.perf_counter(), self.seen(data.points, model)
        if model.nu > largest_nu(np.bincount(data.y > 0)):
            cause = "the smaller class cannot supply half of the support vectors"
            raise UnworkableNu(f"ν = {model.nu:g} is too large: {cause}.")
        origin, earlier = origin_for(seen, model), start.of_kind(NuSolution)
        dual = nu_svc_dual(seen - origin, data.y, model.kernel, model.nu * len(seen))
        unscaled = solve_for(dual, len(seen), start, earlier.unscaled if earlier else None, progress)
        try:
            solved = _as_c_svm(unscaled, model, progress)
            norm = checked_norm(solved.optimum)
        except PrecisionLost:
            cause = "with this kernel w is 0, or too near 0 to compute"
            raise UnworkableNu(f"ν = {model.nu:g} is too small: {cause}.") from None
        known = data.points, model, solved.method, time.perf_counter() - began, solved, norm, data.y, unscaled
        return NuSolution(*known, classes=data.classes, origin=origin)

    def margins_left_out(self, solution: NuSolution, indices: Indices, progress: Progress) -> Floats:
        # All the folds that lack a point of one class have the same total of α. Where ν is infeasible in
        # them, that is the largest feasible total.
        y, margins = solution.labels, np.empty(len(indices))
        for sign in np.unique(y[indices]).tolist():
            own, report = y[indices] == sign, within(progress, (sign + 1) / 4, (sign + 3) / 4)
            total = min(solution.model.nu * (len(y) - 1), 2 * (int((y == sign).sum()) - 1))
            dual = nu_svc_dual(solution.optimum.dual.points, y, solution.model.kernel, total)
            solved = solve(dual, report, solution.unscaled)
            f, offsets = folds_without(solved, indices[own, None], report, lambda fold: _rho_and_b(fold)[1])
            rho = (offsets[:, 1] - offsets[:, 0]) / 2
            margins[own] = np.where((rho > 0) & ((f != 0) | (rho > CLEAR)), sign * f / rho, -np.inf)
        return margins

    def train_fold(self, data: TwoClasses, whole: Solution, progress: Progress) -> Solution | None:
        nu = min(whole.model.nu, largest_nu(np.bincount(data.y > 0)))
        try:
            return self.train_pair(data, replace(whole.model, nu=nu), Start(whole), progress)
        except UnworkableNu:
            return None

    def advised(
        self, refusal: UnsuitableSettings, labels: Any, model: Model, works: Callable[[Model], bool]
    ) -> UnsuitableSettings:
        """It finds the range of ν by bisection, since ρ grows with ν."""
        if not isinstance(refusal, UnworkableNu):
            return refusal

        def works_at(step: int) -> bool:
            return works(replace(model, nu=step / STEPS))

        largest = largest_nu(np.unique(labels, return_counts=True)[1])
        steps = range(1, math.floor(STEPS * largest + 1e-9) + 1)
        steps = steps[math.floor(STEPS * model.nu) :] if model.nu <= largest else steps
        if not (steps and works_at(steps[-1])):
            return UnworkableNu(f"{refusal} No ν works with these settings.")
        least, most = steps[bisect_left(steps[:-1], True, key=works_at)] / STEPS, steps[-1] / STEPS
        explained = UnworkableNu(f"{refusal} ν from {least:g} to {most:g} works on these points.")
        nu = _round_and_inside(model.nu, least, most)
        nu = nu if works(replace(model, nu=nu)) else most
        explained.workable = least, most
        explained.advice = Advice(f"Use ν = {nu:g}", replace(model, nu=nu))
        return explained


def _rho_and_b(optimum: Optimum) -> tuple[float, float]:
    """The level of the margins, and the offset. Where b has an interval at that level, b is its middle."""
    positive, negative = optimum.offsets
    lows, highs = zip(
        *(optimum.dual.offset_interval(g, optimum.beta, optimum.residual) for g in (0, 1)), strict=True
    )
    return (negative - positive) / 2, (negative + positive) / 2 + middle(max(lows), min(highs))


def _as_c_svm(unscaled: Solved, model: Model, progress: Progress) -> Solved:
    optimum, dual = unscaled.optimum, unscaled.optimum.dual
    rho, b = _rho_and_b(optimum)
    if not rho > CLEAR_OF_ROUNDING * optimum.rounding:
        raise PrecisionLost
    scaled = c_svm_dual(dual.points, dual.y, dual.C / rho, model)
    return restated(unscaled, scaled, optimum.beta / rho, np.array([b / rho]), progress, rho)


def _round_and_inside(nu: float, least: float, most: float) -> float:
    """A round value near `nu` that lies a little inside the range, so that the next edit stays in it."""
    inset = (most - least) / 10
    nearest = min(max(nu, least + inset), most - inset)
    return next(
        (short for digits in (1, 2, 3) if abs((short := round(nearest, digits)) - nearest) <= inset / 2),
        least,
    )
