"""ν-SVC. Its dual has 0 ≤ α ≤ 1 and νm/2 as each class's total; dividing by its ρ gives a C-SVM's optimum."""

import math
import time
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.arrays import Floats, Mask
from svmstudio.solver.certificate import Optimum, Swamped, certify
from svmstudio.solver.dual import Dual
from svmstudio.solver.errors import NoSolution, UnworkableNu
from svmstudio.solver.inputs import as_labels, classes_of
from svmstudio.solver.iterate import Iterate
from svmstudio.solver.machines.base import solved
from svmstudio.solver.machines.c_svm import c_dual
from svmstudio.solver.machines.classifier import Classifier, Duel
from svmstudio.solver.model import Model
from svmstudio.solver.progress import Progress, each_with_progress
from svmstudio.solver.refit import matters_when_left_out, refit_without
from svmstudio.solver.rows import Rows
from svmstudio.solver.solution import Solution
from svmstudio.solver.solve import solve
from svmstudio.solver.trained import Trained


@dataclass(frozen=True, eq=False, repr=False)
class NuSolution(Solution):
    """`optimum` is that of the equivalent C-SVM, certified as such, so the margins are at ±1."""

    unscaled: Optimum

    @property
    def _settings(self) -> str:
        return f"nu={self.model.nu:g}"

    @property
    def equivalent_C(self) -> float:
        return float(self.optimum.dual.upper.max())

    @property
    def margin_errors(self) -> int:
        """How many points have slack. Their share is at most ν, and the support vectors' at least ν."""
        return int(np.count_nonzero(self.slack))


class NuSVC(Classifier):
    title = "ν-SVC"
    settings = ("nu",)

    def train(
        self,
        points: Floats,
        labels: ArrayLike | None,
        model: Model,
        start: Trained | None,
        progress: Progress,
    ) -> Trained:
        try:
            return super().train(points, labels, model, start, progress)
        except UnworkableNu as cause:
            raise self._explained(str(cause), points, labels, model, progress) from None

    def train_pair(self, duel: Duel, model: Model, start: Trained | None, progress: Progress) -> Solution:
        began, seen = time.perf_counter(), self.seen(duel.points, model)
        if model.nu > _largest_nu(duel.signs):
            raise UnworkableNu("is too large: the smaller class cannot supply half of the support vectors")
        dual = _nu_dual(seen, duel.signs, model, model.nu * len(seen))
        method, _, unscaled = solved(dual, model, getattr(start, "unscaled", None), progress)
        try:
            optimum = _as_c_svm(unscaled, duel.signs, model, progress)
        except Swamped:
            raise UnworkableNu("is too small: the classes overlap more than that, so w = 0") from None
        seconds = time.perf_counter() - began
        return NuSolution(duel.points, model, method, seconds, optimum, duel.signs, duel.classes, unscaled)

    def wrong_when_left_out(self, solution: Any, asked: Mask, progress: Progress) -> Mask:
        signs, model, wrong = solution.labels, solution.model, np.ones(len(asked), bool)
        # Every fold has the same smaller total. A fold in which ν is infeasible has no machine, and errs.
        total = model.nu * (len(signs) - 1)
        feasible = np.where(signs > 0, (signs > 0).sum(), (signs < 0).sum()) - 1 >= total / 2 * (1 - 1e-15)
        dual = _nu_dual(solution.unscaled.dual.points, signs, model, total)
        base, rows = solved(dual, model, solution.unscaled, progress).optimum, Rows(dual)
        wrong[feasible] = _wrong(base, signs)[feasible]
        doubtful = np.flatnonzero(asked & feasible & matters_when_left_out(base))
        for index, report in each_with_progress(doubtful, progress):
            wrong[index] = _wrong(refit_without(base, np.array([index]), rows, report), signs)[index]
        return wrong

    def _explained(
        self, cause: str, points: Floats, labels: Any, model: Model, progress: Progress
    ) -> UnworkableNu:
        places, classes = classes_of(as_labels(labels, len(points)))
        least, most = 0.0, 1.0
        for low, high in combinations(range(len(classes)), 2):
            members = (places == low) | (places == high)
            signs = np.where(places[members] == high, 1.0, -1.0)
            least = max(least, _smallest_nu(self.seen(points[members], model), signs, model, progress))
            most = min(most, _largest_nu(signs))
        # Rounded inward, so that the very numbers shown do work.
        least, most = (math.floor(1000 * least + 1e-6) + 1) / 1000, math.floor(1000 * most + 1e-9) / 1000
        advice = f"ν from {least:g} to {most:g} works" if least <= most else "No ν works with this kernel"
        refusal = UnworkableNu(f"ν = {model.nu:g} {cause}. {advice} on these points.")
        refusal.workable = (least, most) if least <= most else None
        return refusal


def _nu_dual(points: Floats, signs: Floats, model: Model, total: float) -> Dual:
    groups = np.array([signs > 0, signs < 0], float)
    half, zeros = min(total / 2, groups.sum(axis=1).min()), np.zeros(len(signs))
    return Dual(model.kernel, points, zeros, -groups[1], groups[0], zeros, groups, np.array([half, -half]))


def _as_c_svm(unscaled: Optimum, signs: Floats, model: Model, progress: Progress) -> Optimum:
    positive, negative = unscaled.offsets
    rho, b = (negative - positive) / 2, (negative + positive) / 2
    if not rho > 100 * unscaled.rounding:
        raise Swamped
    cost = 1 / rho
    dual = c_dual(unscaled.dual.points, signs, np.full(len(signs), cost), model)
    residual = cost * unscaled.residual
    start = Iterate(
        dual, cost * unscaled.beta, np.array([cost * b]), residual, cost * unscaled.noise, unscaled.basis
    )
    return certify(start) or solve(dual, start, progress)[0]


def _wrong(optimum: Optimum, signs: Floats) -> Mask:
    return signs * (optimum.expansion + optimum.offsets.mean()) <= optimum.rounding


def _largest_nu(signs: Floats) -> float:
    return 2 * min((signs > 0).sum(), (signs < 0).sum()) / len(signs)


def _smallest_nu(points: Floats, signs: Floats, model: Model, progress: Progress) -> float:
    """The ν of a C-SVM is Σα/Cm, which falls as C grows. So take the largest C that is safely computed."""
    cost = 1e9 / len(signs) / max(float(model.kernel.diagonal(points).max()), 1e-100)
    try:
        optimum = solved(
            c_dual(points, signs, np.full(len(signs), cost), model), model, None, progress
        ).optimum
    except NoSolution:
        return 1.0
    return float(np.abs(optimum.beta).mean() / cost) if optimum.norm() else 1.0
