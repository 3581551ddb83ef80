"""The C-SVM: hard margin, hinge or quadratic hinge, with or without an offset."""

import math

import numpy as np

from svmstudio.arrays import Floats, Mask
from svmstudio.solver.certificate import Swamped
from svmstudio.solver.dual import Dual
from svmstudio.solver.errors import BeyondPrecision, NoSolution, NotSeparable, ValuesTooLarge
from svmstudio.solver.machines.base import solved
from svmstudio.solver.machines.classifier import Classifier, Duel
from svmstudio.solver.model import Model
from svmstudio.solver.progress import Progress
from svmstudio.solver.refit import matters_when_left_out
from svmstudio.solver.removal import wrong_when_left_out
from svmstudio.solver.separability import clashing_pair, in_open_half_space
from svmstudio.solver.solution import Solution
from svmstudio.solver.trained import Trained


class CSVM(Classifier):
    title = "C-SVM"
    settings = ("C", "hard_margin", "loss", "offset", "class_weights")

    def train_pair(self, duel: Duel, model: Model, start: Trained | None, progress: Progress) -> Solution:
        negative, positive = duel.weights
        costs = np.where(duel.signs > 0, positive * model.cost, negative * model.cost)
        dual = c_dual(self.seen(duel.points, model), duel.signs, costs, model)
        try:
            answer = solved(dual, model, start.optimum if isinstance(start, Solution) else None, progress)
        except ValuesTooLarge as refusal:
            if model.hard_margin and isinstance(refusal.__cause__, Swamped):
                raise _no_hard_margin(dual, duel, model, progress) from None
            raise
        return Solution(duel.points, model, *answer, duel.signs, duel.classes)

    def wrong_when_left_out(self, solution: Solution, asked: Mask, progress: Progress) -> Mask:
        # Leaving a support vector out can only lower its own yf, so a training error stays one. Without a
        # point of α = 0, w stays and b moves only within its interval: enough to matter only where w = 0.
        wrong = solution.misclassified.copy()
        matters = solution.alpha > 0 if solution.w_norm else matters_when_left_out(solution.optimum)
        if len(doubtful := np.flatnonzero(asked & matters & ~wrong)):
            wrong[doubtful] = wrong_when_left_out(solution.optimum, doubtful, progress)
        return wrong


def c_dual(points: Floats, signs: Floats, costs: Floats, model: Model) -> Dual:
    cap, equalities = signs * (math.inf if model.quadratic else costs), int(model.offset)
    return Dual(
        model.kernel,
        points,
        target=signs,
        lower=np.minimum(cap, 0.0),
        upper=np.maximum(cap, 0.0),
        ridge=1 / (2 * costs) if model.quadratic else np.zeros(len(signs)),
        groups=np.ones((equalities, len(signs))),
        totals=np.zeros(equalities),
    )


def _no_hard_margin(dual: Dual, duel: Duel, model: Model, progress: Progress) -> NoSolution:
    for places, where in (dual.points, "are at"), (dual.kernel.places(dual.points), "are mapped to"):
        if pair := clashing_pair(places, dual.target):
            first, second = pair if duel.members is None else duel.members[list(pair)]
            return NotSeparable(
                f"No hard margin exists: points {first + 1} and {second + 1} {where} one place with "
                "opposite labels, so the classes are not separable. Use a finite C."
            )
    features = dual.kernel.features(dual.points)
    if features is not None:
        signed = np.hstack((features, dual.groups.T)) * dual.target[:, None]
        if not in_open_half_space(signed, progress):
            how = "this kernel" if model.offset else "this kernel and no offset"
            which = "the" if duel.members is None else "two of the"
            return NotSeparable(
                f"No hard margin exists: {which} classes are not separable with {how}. "
                "Use a finite C or a richer kernel."
            )
    elif not dual.kernel.independent:
        return BeyondPrecision(
            "No hard margin was found: with this kernel the classes are either not separable, or so close "
            "that the margin is beyond numerical precision. Use a finite C."
        )
    remedy = "a larger γ" if math.isfinite(dual.kernel.reach) else "standardize the data"
    return BeyondPrecision(f"This hard margin is beyond numerical precision: use a finite C or {remedy}.")
