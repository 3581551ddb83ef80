"""Sequential minimal optimisation (Platt, 1998), one pair at a time. It is shown, and never used to train."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmstudio.analysis.classroom.limits import check_size
from svmstudio.common.arrays import Floats, Mask
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress, unwatched
from svmstudio.dual.problem import Dual
from svmstudio.machines import Solution

MOST_STEPS = 2000
TOLERANCE = 1e-3
"""SMO stops when no pair violates the KKT conditions by more than this, as LIBSVM does."""
ROUNDING = 1e-12

Pair = tuple[int, int]


@dataclass(frozen=True)
class PairMove:
    """One step. While only this pair moves, the dual objective is a parabola in the second point's α."""

    pair: Pair
    start: float
    end: float
    allowed: tuple[float, float]
    """The values of the second α that keep both within their bounds."""
    slope: float
    curvature: float
    """The squared distance between the two points in feature space, plus the quadratic hinge's ridge."""

    @property
    def peak(self) -> float | None:
        """Where the parabola is highest. Two points at the same place give a straight line."""
        return self.start + self.slope / self.curvature if self.curvature else None

    @property
    def clipped(self) -> bool:
        return self.end != self.peak and self.end in self.allowed and self.slope != 0

    def gain(self, alpha: Floats) -> Floats:
        """How much the dual objective has risen when the second α has these values."""
        moved = alpha - self.start
        return moved * (self.slope - self.curvature * moved / 2)


@dataclass(frozen=True, eq=False)
class SmoIterate:
    alpha: Floats
    b: float
    dual: float
    violation: float
    """By how much the worst pair violates the KKT conditions. It is 0 at the optimum."""
    worst: Pair
    move: PairMove | None
    """The step that led here."""


@dataclass(frozen=True, eq=False)
class SmoRun:
    solution: Solution
    steps: list[SmoIterate]

    @property
    def converged(self) -> bool:
        return self.steps[-1].violation <= TOLERANCE

    @cached_property
    def pairs(self) -> tuple[Pair, ...]:
        return tuple(step.move.pair for step in self.steps if step.move)


def pairs_in(text: str) -> tuple[Pair, ...]:
    """Read pairs that are written as "1-4 2-3", with the points counted from 1."""
    found = [re.fullmatch(r"(\d{1,6})-(\d{1,6})", word) for word in text.split()]
    if not all(found) or len(found) > MOST_STEPS:
        raise Refusal(f"Write up to {MOST_STEPS:,} pairs of points in the form “1-4 2-3”.")
    return tuple((int(pair[1]) - 1, int(pair[2]) - 1) for pair in found if pair)


def pairs_text(pairs: Sequence[Pair]) -> str:
    return " ".join(f"{i + 1}-{j + 1}" for i, j in pairs)


def run_smo(solution: Solution, chosen: Sequence[Pair] = (), progress: Progress = unwatched) -> SmoRun:
    """Start at α = 0, take the `chosen` pairs, and then always the pair that violates KKT most."""
    check_size(solution)
    if not solution.model.offset:
        raise Refusal(
            "SMO moves two α at a time to keep Σαy = 0, which only an offset requires. Tick Offset."
        )
    if not all(0 <= min(pair) < max(pair) < len(solution.points) for pair in chosen):
        raise Refusal("Each pair must be two different points of the scene. Press Start again.")
    state = _State(solution.optimum.dual)
    steps = [state.iterate(None)]
    for pair in chosen:
        progress(None)
        steps.append(state.iterate(state.move(pair)))
    while steps[-1].violation > TOLERANCE and len(steps) <= MOST_STEPS:
        progress(None)
        steps.append(state.iterate(state.move(steps[-1].worst)))
    return SmoRun(solution, steps)


class _State:
    def __init__(self, dual: Dual) -> None:
        self._y, self._caps = dual.y, dual.C
        self._gram = dual.kernel.matrix(dual.points, dual.points) + np.diag(dual.ridge)
        self._alpha = np.zeros(len(dual))
        self._residual = dual.y.astype(float)
        """y − f, without b."""

    def move(self, pair: Pair) -> PairMove:
        (i, j), alpha, y, caps, gram = pair, self._alpha, self._y, self._caps, self._gram
        start, alike = float(alpha[j]), y[i] == y[j]
        # Σαy stays 0 if two α of one class move in opposite directions, and any other two together.
        at_zero = start + alpha[i] if alike else start - alpha[i]
        at_cap = start - (caps[i] - alpha[i]) if alike else start + (caps[i] - alpha[i])
        low, high = float(max(0, min(at_zero, at_cap))), float(min(caps[j], max(at_zero, at_cap)))
        slope = float(y[j] * (self._residual[j] - self._residual[i]))
        curvature = float(gram[i, i] + gram[j, j] - 2 * gram[i, j])
        if curvature <= ROUNDING * (gram[i, i] + gram[j, j]) / 1000:
            curvature = 0.0
        if abs(slope) <= ROUNDING:
            slope, end = 0.0, start
        else:
            end = min(max(start + slope / curvature if curvature else slope * np.inf, low), high)
        if not np.isfinite(end):
            end = start
        if end != start:
            followed = alpha[i] - y[i] * y[j] * (end - start)
            # An α that has reached a bound must be exactly on it.
            followed = 0.0 if end == at_zero else caps[i] if end == at_cap else np.clip(followed, 0, caps[i])
            self._residual -= gram[i] * (y[i] * (followed - alpha[i])) + gram[j] * (y[j] * (end - start))
            alpha[[i, j]] = followed, end
        return PairMove(pair, start, end, (low, high), slope, curvature)

    def iterate(self, move: PairMove | None) -> SmoIterate:
        alpha, residual, positive = self._alpha, self._residual, self._y > 0
        can_grow, can_shrink = self._with_room()
        rising = np.where(np.where(positive, can_grow, can_shrink), residual, -np.inf)
        falling = np.where(np.where(positive, can_shrink, can_grow), residual, np.inf)
        i, j = int(rising.argmax()), int(falling.argmin())
        free = can_grow & can_shrink
        b = residual[free].mean() if free.any() else (rising[i] + falling[j]) / 2
        dual = alpha @ (1 + self._y * residual) / 2
        violation = max(0.0, float(rising[i] - falling[j]))
        return SmoIterate(alpha.copy(), float(b), float(dual), violation, (i, j), move)

    def _with_room(self) -> tuple[Mask, Mask]:
        """Which α can grow, and which can shrink. Room that is only rounding does not count."""
        least = ROUNDING * self._alpha.max()
        return self._caps - self._alpha > np.minimum(least, self._caps / 2), self._alpha > least
