"""Chooses the way to an optimum, and says which way it was.

Every way ends in the exact finish and the certificate. Overflow is expected on the way, so callers silence
it.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from svmstudio.common.arrays import Floats
from svmstudio.common.progress import Progress
from svmstudio.common.wording import counted
from svmstudio.dual.certificate import Optimum, certify
from svmstudio.dual.fast.first_guess import first_guess
from svmstudio.dual.fast.narrow_kernels import spread_start
from svmstudio.dual.fast.warm_start import Basis, carry_over
from svmstudio.dual.fast.working_sets import FIRST_SET, is_near_optimum, working_set_rounds
from svmstudio.dual.finish.finish import Finish
from svmstudio.dual.finish.iterate import Iterate
from svmstudio.dual.kernel_sums import Earlier
from svmstudio.dual.problem import Dual, PrecisionLost
from svmstudio.dual.qp import solve_qp
from svmstudio.dual.rows import Rows, Shelf

TEXTBOOK_POINTS = 100
"""Up to this many points, a fit from nothing is one call to cvxopt on the whole dual."""
LAST_RESORT_SIZE = 500
FEW_UNDECIDED = 36
"""A first guess that leaves at most so many variables undecided is finished without cvxopt."""
PATIENT = 50
"""The finish's effort where no further round of cvxopt will follow."""
SPREAD_EFFORT = 4
LARGEST_KERNEL_VALUE = 1e80
KEPT_VALUES = 2_000_000
"""How many values of a factor an answer may keep for the next warm start."""


@dataclass(frozen=True, eq=False)
class Solved:
    """An optimum, how it was reached, and what a warm start from it needs."""

    optimum: Optimum
    route: str
    """What produced the α that the finish began with, such as "warm start"."""
    pivots: int
    basis: Basis

    @property
    def method(self) -> str:
        return f"{self.route}, {counted(self.pivots, 'pivot')}"


class _Reached(NamedTuple):
    optimum: Optimum
    route: str
    iterate: Iterate


def solve(
    dual: Dual,
    progress: Progress,
    start: Solved | None = None,
    *,
    textbook: bool = False,
    full_test: bool = False,
) -> Solved:
    """The certified optimum. It raises `PrecisionLost` where rounding rules one out.

    A `start` is tried first. Without one, `textbook` asks for cvxopt on the whole dual in place of working
    sets. `full_test` keeps the certificate from updating the start's f.
    """
    if start:
        dual.take_scales(start.optimum.dual)
    if not dual.largest_value < LARGEST_KERNEL_VALUE:
        raise PrecisionLost
    warm = carry_over(start.optimum, start.basis, dual) if start else None
    iterate, rows, sums, shelf = warm or (None, Rows(dual), None, Shelf())
    finish = Finish(rows, progress, None if full_test else sums)
    optimum, route, iterate = _reached(dual, iterate, finish, textbook)
    shelf.put(rows)
    factor = iterate.factor if iterate.factor and iterate.factor.values <= KEPT_VALUES else None
    return Solved(optimum, route, finish.pivots, Basis(iterate.basis, shelf, factor))


def solve_from(start: Iterate, finish: Finish) -> Optimum:
    """The optimum alone, for a start that has been prepared already."""
    return _reached(start.dual, start, finish, False).optimum


def _reached(dual: Dual, start: Iterate | None, finish: Finish, textbook: bool) -> _Reached:
    if start is not None:
        try:
            if optimum := finish(start, effort=1):
                return _Reached(optimum, "warm start", start)
        except PrecisionLost:
            start = None
    return _by_textbook(dual, finish) if textbook else _by_working_sets(dual, start, finish)


def restated(
    solved: Solved, dual: Dual, beta: Floats, offsets: Floats, progress: Progress, divisor: float = 1.0
) -> Solved:
    """`solved` as the answer to an equivalent dual, with its own certificate.

    `beta` is about the old β over `divisor`. The finish mends any rounding.
    """
    sums = solved.optimum.sums
    earlier = Earlier(sums.divided(divisor), Rows(dual)) if sums.updates else None
    if optimum := certify(dual, beta, offsets, earlier):
        return Solved(optimum, solved.route, solved.pivots, Basis(np.flatnonzero(optimum.free)))
    finish = Finish(Rows(dual), progress)
    optimum, _, iterate = _reached(dual, Iterate.at(dual, beta, offsets), finish, False)
    return Solved(optimum, solved.route, solved.pivots + finish.pivots, Basis(iterate.basis))


def _by_textbook(dual: Dual, finish: Finish) -> _Reached:
    finish.progress(None)
    if answer := solve_qp(dual):
        alpha, offsets = answer
        iterate = Iterate.at(dual, alpha * dual.y + 0.0, offsets)
        with suppress(PrecisionLost):
            if optimum := finish(iterate, PATIENT):
                return _Reached(optimum, "cvxopt on the whole dual", iterate)
    iterate, finish.pivots = Iterate.smallest(dual), 0
    if optimum := finish(iterate, PATIENT):
        return _Reached(optimum, "active-set method alone", iterate)
    raise PrecisionLost


def _by_working_sets(dual: Dual, start: Iterate | None, finish: Finish) -> _Reached:
    for route, iterate, first_effort in _beginnings(dual, start, finish.progress):
        try:
            if first_effort and (optimum := finish(iterate, first_effort)):
                return _Reached(optimum, route, iterate)
            for effort, size in working_set_rounds(iterate, finish.progress):
                route = f"cvxopt on a working set of {size:,}" if size else route
                if optimum := finish(iterate, effort):
                    return _Reached(optimum, route, iterate)
        except PrecisionLost:
            if iterate.bounds_the_optimum():
                raise
    # On a degenerate problem the working sets can stall, though nothing is too large.
    if len(dual) <= LAST_RESORT_SIZE:
        return _by_textbook(dual, finish)
    raise PrecisionLost


def _beginnings(dual: Dual, start: Iterate | None, progress: Progress) -> Iterator[tuple[str, Iterate, int]]:
    """Where working sets can begin, the quickest first. The last one keeps α near its final size.

    Each comes with the effort that the finish is worth before any round of cvxopt.
    """
    if start is not None and is_near_optimum(start):
        yield "warm start", start, 0
    if len(dual) > FIRST_SET:
        if spread := spread_start(dual):
            yield "active-set method alone", spread, SPREAD_EFFORT
        guess = first_guess(dual, progress)
        if (
            near := dual.has_ridge or len(guess.basis) <= FEW_UNDECIDED
        ):  # A ridge smooths the hinge itself, so the guess is nearly right.
            guess.refresh()
        yield "first guess", guess, int(near)
    yield "active-set method alone", Iterate.smallest(dual), 0
