"""The iterates of cvxopt on the whole dual: its own start and tolerances, no working set, no finish."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from cvxopt import blas, matrix, misc, solvers, spmatrix

from svmstudio.analysis.primal import Primal
from svmstudio.arrays import Floats, Mask
from svmstudio.errors import Refusal
from svmstudio.solver import Progress, Solution, unwatched

MOST_POINTS = 1000
"""The solve is dense, so its time grows as m³."""
ROUNDING = 1e-9
"""As a share of the largest α: a constraint that is missed by less counts as met."""


@dataclass(frozen=True, eq=False)
class Step:
    alpha: Floats
    b: float
    """The multiplier of Σαy = 0."""
    primal: float
    """Of this w and b. For a hard margin they are scaled to min yf = 1: infinite unless they separate."""
    dual: float
    own_gap: float
    """sᵀz, which cvxopt drives to 0. It is defined at infeasible iterates too."""
    outside: Mask
    """The α that break their bounds."""
    balanced: bool
    """Whether Σαy = 0, where that is required."""

    @property
    def feasible(self) -> bool:
        return self.balanced and not self.outside.any()

    @property
    def gap(self) -> float:
        """It bounds the distance to the optimum only where the iterate is feasible."""
        return self.primal - self.dual


@dataclass(frozen=True, eq=False)
class Replay:
    solution: Solution
    primal: Primal
    steps: list[Step]
    converged: bool
    """By cvxopt's own test."""

    def on_grid(self, step: Step, xs: Floats, ys: Floats) -> Floats:
        """The f of `step`, like `Solution.decision_on_grid`."""
        model, weights = self.solution.model, step.alpha * self.primal.labels
        if scaling := model.scaling:
            xs, ys = (
                (ticks - scaling.mean[axis]) / scaling.deviation[axis] for axis, ticks in enumerate((xs, ys))
            )
        return model.kernel.expand_on_grid(self.primal.points, weights, xs, ys) + step.b


def replay(solution: Solution, progress: Progress = unwatched) -> Replay:
    primal = Primal.of(solution)
    if (size := len(primal.labels)) > MOST_POINTS:
        raise Refusal(f"The replay takes up to {MOST_POINTS:,} points, and this scene has {size:,}.")
    gram, offset = primal.signed_gram(solution), solution.model.offset
    ridge = solution.optimum.dual.ridge
    caps = np.full(size, math.inf) if primal.quadratic else primal.costs
    watched = _WatchedSolve(gram + np.diag(ridge), caps, primal.labels if offset else None, progress)
    converged = watched.run()

    def step(alpha: Floats, b: float, own_gap: float) -> Step:
        pull, rounding = gram @ alpha, ROUNDING * np.abs(alpha).max()
        half_norm, margins = max(0.0, float(alpha @ pull)) / 2, pull + primal.labels * b
        if primal.hard:
            value = half_norm / margins.min() ** 2 if margins.min() > 0 else math.inf
        else:
            value = half_norm + primal.slack_cost(margins)
        dual = float(alpha.sum() - half_norm - ridge @ alpha**2 / 2)
        outside = (alpha < -rounding) | (alpha > caps + rounding)
        balanced = not offset or bool(abs(alpha @ primal.labels) <= size * rounding)
        return Step(alpha, b, float(value), dual, own_gap, outside, balanced)

    steps = [step(*iterate) for iterate in watched.iterates if np.isfinite(iterate[0]).all()]
    if not steps:
        raise Refusal("Plain cvxopt cannot start on numbers of this size. Standardize the data.")
    return Replay(solution, primal, steps, converged)


class _WatchedSolve:
    """cvxopt has no callback, but it takes P, G and A as functions, and applies them to each iterate."""

    def __init__(self, hessian: Floats, caps: Floats, labels: Floats | None, progress: Progress) -> None:
        size, capped = len(caps), np.flatnonzero(np.isfinite(caps)).tolist()
        signs, columns = [-1.0] * size + [1.0] * len(capped), [*range(size), *capped]
        self.iterates: list[tuple[Floats, float, float]] = []
        self._progress, self._size = progress, size
        self._P, self._G = matrix(hessian), spmatrix(signs, range(len(signs)), columns)
        self._h = matrix(np.concatenate([np.zeros(size), caps[capped]]))
        self._A = matrix(0.0, (0, size)) if labels is None else matrix(np.array([labels], float))
        self._dims = {"l": len(signs), "q": [], "s": []}
        self._factor = misc.kkt_chol2(self._G, self._dims, self._A)  # What solvers.qp would use.
        self._seen: dict[str, Floats] = {}

    def run(self) -> bool:
        try:
            answer = solvers.coneqp(
                self._times_p,
                matrix(-1.0, (self._size, 1)),
                self._watching("z", self._G),
                self._h,
                self._dims,
                self._watching("y", self._A),
                matrix(0.0, (self._A.size[0], 1)),
                kktsolver=self._factorise,
                options={"show_progress": False, "refinement": 0},
            )
        except (ValueError, ArithmeticError):  # It broke down. The iterates so far are real all the same.
            return False
        if answer["iterations"] == len(self.iterates):
            self._record(answer["gap"])
        return answer["status"] == "optimal"

    def _times_p(self, x: matrix, y: matrix, alpha: float = 1.0, beta: float = 0.0) -> None:
        self._seen["x"] = np.array(x).ravel()
        blas.symv(self._P, x, y, alpha=alpha, beta=beta)

    def _watching(self, multiplier: str, constraints: Any) -> Any:
        def times(x: matrix, y: matrix, alpha: float = 1.0, beta: float = 0.0, trans: str = "N") -> None:
            if trans == "T":
                self._seen[multiplier] = np.array(list(x))
            y[:] = alpha * ((constraints.T if trans == "T" else constraints) * x) + beta * y

        return times

    def _factorise(self, scaling: dict[str, Any]) -> Any:
        self._progress(None)
        if "x" in self._seen:  # The first call only finds the starting point.
            # The scaling d is √(s/z).
            self._record(float(np.sum((np.array(scaling["d"]).ravel() * self._seen["z"]) ** 2)))
        return self._factor(scaling, self._P)

    def _record(self, own_gap: float) -> None:
        self.iterates.append((self._seen["x"], float(self._seen["y"].sum()), own_gap))
