"""The iterates of cvxopt on the lecture's dual, with the matrices and options that training uses."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from cvxopt import blas, matrix, misc, solvers, sparse

from svmstudio.analysis.classroom.limits import check_size
from svmstudio.analysis.classroom.primal import Primal
from svmstudio.common.arrays import Floats, Mask
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress, unwatched
from svmstudio.dual.qp import OPTIONS, QuadraticProgram, quadratic_program
from svmstudio.machines import Solution

ROUNDING = 1e-9
"""A constraint counts as met if it is missed by less than this share of the largest α."""


@dataclass(frozen=True, eq=False)
class CvxoptIterate:
    alpha: Floats
    b: float
    """The multiplier of Σαy = 0."""
    primal: float
    """The primal objective. A hard margin scales w and b to min yf = 1; it is infinite if they cannot be."""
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
    steps: list[CvxoptIterate]
    converged: bool
    """Whether cvxopt's own stopping test was met."""


def replay(solution: Solution, progress: Progress = unwatched) -> Replay:
    check_size(solution)
    primal, size = Primal.of(solution), len(solution.points)
    dual, offset = solution.optimum.dual, solution.model.offset
    program, ridge, caps = quadratic_program(dual), dual.ridge, dual.C
    gram, watched = program.P - np.diag(ridge), _WatchedSolve(program, progress)
    converged = watched.run()

    def step(alpha: Floats, b: float, own_gap: float) -> CvxoptIterate:
        unshifted, rounding = gram @ alpha, ROUNDING * np.abs(alpha).max()
        half_norm, margins = max(0.0, float(alpha @ unshifted)) / 2, unshifted + primal.labels * b
        if primal.hard:
            value = half_norm / margins.min() ** 2 if margins.min() > 0 else math.inf
        else:
            value = half_norm + primal.slack_cost(margins)
        bound = float(alpha.sum() - half_norm - ridge @ alpha**2 / 2)
        outside = (alpha < -rounding) | (alpha > caps + rounding)
        balanced = not offset or bool(abs(alpha @ primal.labels) <= size * rounding)
        return CvxoptIterate(alpha, b, float(value), bound, own_gap, outside, balanced)

    steps = [step(*iterate) for iterate in watched.iterates if np.isfinite(iterate[0]).all()]
    if not steps:
        raise Refusal("Plain cvxopt cannot start on numbers of this size. Standardize the data.")
    return Replay(solution, primal, steps, converged)


class _WatchedSolve:
    """cvxopt has no callback, but it takes P, G and A as functions, and applies them to each iterate."""

    def __init__(self, program: QuadraticProgram, progress: Progress) -> None:
        self.iterates: list[tuple[Floats, float, float]] = []
        self._progress = progress
        self._P, self._q, G, self._h, self._A, self._b = map(matrix, program)
        self._G, self._dims = sparse(G), {"l": len(program.h), "q": [], "s": []}
        self._factor = misc.kkt_chol2(self._G, self._dims, self._A)  # This is what solvers.qp uses.
        self._seen: dict[str, Floats] = {}

    def run(self) -> bool:
        try:
            answer = solvers.coneqp(
                self._times_p,
                self._q,
                self._watching("z", self._G),
                self._h,
                self._dims,
                self._watching("y", self._A),
                self._b,
                kktsolver=self._factorise,
                options={**OPTIONS, "refinement": 0},
            )
        except (ValueError, ArithmeticError):  # cvxopt broke down, but its iterates so far are valid.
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
