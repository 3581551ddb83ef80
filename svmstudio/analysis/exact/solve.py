"""From the certified partition of the points to the optimum in fractions.

Usually one linear system, that of the free support vectors, gives the answer. Where that system is singular,
or where a tie is closer than floating point can tell, exact active-set steps go on from there. No fraction is
ever guessed from a decimal: the solver's α serves only to choose the first step.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import cast

import numpy as np

from svmstudio.analysis.exact.arithmetic import (
    Fractions,
    NoExactAnswer,
    Scaled,
    check_digits,
    fractions,
    solve_or_null,
)
from svmstudio.analysis.exact.problem import ExactProblem, ExactSolution, checked_terms
from svmstudio.common.progress import Progress, unwatched
from svmstudio.machines import Solution, Trained
from svmstudio.scene import Scene

STEPS_PER_POINT = 4


def solve_exactly(scene: Scene) -> tuple[Trained, ExactSolution]:
    """Both forms of the solution. A scene that can have no exact one is refused before it is trained."""
    if not scene.kind.labelled or scene.kind.votes or "C" not in scene.machine.settings:
        raise NoExactAnswer("they are worked out only for a C-SVM with two classes")
    checked_terms(scene.model, len(scene))
    trained = scene.solve()
    return trained, exact_solution(cast(Solution, trained))


def exact_solution(solution: Solution, progress: Progress = unwatched) -> ExactSolution:
    """The verified optimum of a two-class C-SVM. If there is none, `NoExactAnswer` says why."""
    problem = ExactProblem.of(solution.points, solution.labels, solution.model, solution.classes)
    alpha = np.minimum(fractions(map(Fraction, solution.alpha)), problem.caps)
    capped = (solution.alpha > 0) & ~solution.optimum.free
    alpha[capped] = problem.caps[capped]
    free, block = np.flatnonzero(solution.optimum.free).tolist(), FreeBlock(problem)
    for _ in range(STEPS_PER_POINT * len(problem)):
        if free:
            step, solved = block.step(alpha, free, progress)
            room = [*map(_room, alpha[free], step, problem.caps[free])]
            if (length := min(room)) == math.inf and not solved:
                raise NoExactAnswer("in exact arithmetic, the classes are not separable")
            if length < 1 or not solved:
                alpha[free] += length * step
                del free[room.index(length)]
                continue
            alpha[free] += step
        found = ExactSolution(problem, alpha.copy())
        if found.is_optimal:
            return found
        free.append(_worst_violator(found, free))
    raise NoExactAnswer("too many points are within rounding of the margins. Round their coordinates")


class FreeBlock:
    """The equations yᵢf(xᵢ) = 1 of the free support vectors, with Σ αᵢyᵢ = 0 where there is an offset."""

    def __init__(self, problem: ExactProblem) -> None:
        self._problem, self._matrix = problem, problem.gram
        if problem.model.quadratic:
            self._matrix = Scaled.of(problem.kernel_values + np.diag(problem.ridge))

    def step(
        self, alpha: Fractions, free: Sequence[int], progress: Progress = unwatched
    ) -> tuple[Fractions, bool]:
        """The change in the `free` α that solves the equations, and True.

        If they are singular: a direction that keeps w and does not lower the dual objective, and False.
        """
        labels, (numerators, denominator) = self._problem.labels, self._matrix
        rows, offsets = list(free), int(self._problem.model.offset)
        held = alpha * labels
        held[rows] = 0
        # The unknowns are b, scaled by the denominator, and then the free αᵢyᵢ.
        matrix = np.ones((offsets + len(rows),) * 2, object)
        matrix[:offsets, :offsets], matrix[offsets:, offsets:] = 0, numerators[np.ix_(rows, rows)]
        # Without a ridge, the kernel's number of features limits the rank, and so the size of a determinant.
        rank = len(rows) if self._problem.model.quadratic else min(len(rows), len(self._problem.terms))
        check_digits(rank * math.log10(np.abs(matrix).max() + 1))
        right = denominator * labels[rows] - Scaled(numerators[rows], 1).times(held)
        unknowns, solved = solve_or_null(matrix, fractions([*[-held.sum()] * offsets, *right]), progress)
        found = unknowns[offsets:] * labels[rows]
        return (found - alpha[rows], True) if solved else (-found if found.sum() < 0 else found, False)


def _room(alpha: Fraction, change: Fraction, cap: Fraction) -> Fraction | float:
    """How many times `change` can be added to `alpha` before it meets a bound."""
    if change < 0:
        return alpha / -change
    return (cap - alpha) / change if change and cap < math.inf else math.inf


def _worst_violator(found: ExactSolution, free: list[int]) -> int:
    """The point whose α most needs to leave its bound."""
    problem, wanted = found.problem, found.wanted_offsets
    # The way in which each αᵢyᵢ can move from its bound.
    way = np.where(found.alpha > 0, -problem.labels, problem.labels)
    bound = [i for i in range(len(problem)) if i not in free]
    if problem.model.offset and (excess := found.beta.sum()):
        bound = [i for i in bound if way[i] * excess < 0]
    b = wanted[free[0]] if free and problem.model.offset else found.b
    return max(bound, key=lambda i: way[i] * (wanted[i] - b))
