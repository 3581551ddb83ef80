"""cvxopt's interior-point method on a working set, with the other variables held.

It is the problem of `qp`, written for the change in β. P is given as a function, so that cvxopt can use
whichever form of the block is cheapest.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from cvxopt import matrix, solvers, spmatrix

from svmstudio.common.arrays import Floats, Indices
from svmstudio.common.progress import Progress
from svmstudio.dual.finish.factorisations import Block, bordered
from svmstudio.dual.finish.iterate import Iterate

SMALL_SET = 400
# Pivots are cheap after a small set, so cvxopt may stop early there.
SMALL_SET_OPTIONS = {"abstol": 1e-6, "feastol": 1e-4, "maxiters": 30}
LARGE_SET_OPTIONS = {"abstol": 1e-12, "feastol": 1e-7, "maxiters": 80}
INSET = 0.1
"""How far inside the bounds cvxopt starts, as a share of the largest α."""


def solve_subproblem(iterate: Iterate, block: Block, members: Indices, progress: Progress) -> bool:
    """Move `iterate` to cvxopt's optimum over `members`, and say whether that was of any use.

    The iterate's residual may be a mere estimate, and the caller must refresh it afterwards.
    """
    dual = iterate.dual
    problem = _Step(iterate, members, block, progress)
    try:
        answer = problem.solve()
    except (ValueError, ArithmeticError):  # It could not factorise its first linear system.
        return False
    step, slack, multipliers, shift = (_view(answer[key]) for key in "xszy")
    if not (problem.improves(step) and np.isfinite(shift).all()):
        return False
    beta = np.clip(iterate.beta[members] + problem.unit * step, dual.lower[members], dual.upper[members])
    active = slack * problem.unit < multipliers * np.abs(beta).max()
    beta[problem.bounded[active]] = problem.bounds[active]
    iterate.beta[members] = beta
    iterate.offsets += shift
    return True


def _view(vector: matrix) -> Floats:
    return np.frombuffer(vector) if len(vector) else np.empty(0)


class _Step:
    """The QP for the change in β, in a `unit` that lets cvxopt's tolerances suit any scale."""

    def __init__(self, iterate: Iterate, members: Indices, block: Block, progress: Progress) -> None:
        dual, beta = iterate.dual, iterate.beta[members]
        self._block, self._progress = block, progress
        self._estimate = iterate.residual[members]
        self._ridge, self._jitter = dual.ridge[members], 10 * dual.jitter[members]
        self._groups, self._residual = dual.groups[:, members], iterate.residual_at(members)
        bounds = np.concatenate((dual.lower[members], dual.upper[members]))
        finite = np.flatnonzero(np.isfinite(bounds))
        self.bounded, self.bounds = finite % len(members), bounds[finite]
        self._signs = np.where(finite < len(members), -1.0, 1.0)
        natural = 1 / ((dual.diagonal[members] + self._ridge).mean() + 1e-100)
        self.unit = np.abs(beta).max() or min(natural, dual.C[members].max())
        self._room = self._signs * (self.bounds - beta[self.bounded]) / self.unit
        self._imbalance = iterate.imbalance() / self.unit

    def solve(self) -> dict[str, Any]:
        size, count = len(self._residual), len(self._room)
        G = spmatrix(matrix(self._signs), matrix(np.arange(count)), matrix(self.bounded), (count, size))
        A, b = (matrix(self._groups), matrix(self._imbalance)) if len(self._groups) else (None, None)
        # Start near the iterate, pushed just inside the cone.
        gradient = self._signs * self._estimate[self.bounded]
        slack = np.maximum(self._room, INSET)
        multipliers = np.maximum(gradient, 0) + (INSET * np.abs(gradient).mean() + 1e-6) / slack
        options = SMALL_SET_OPTIONS if size <= SMALL_SET else LARGE_SET_OPTIONS
        return solvers.coneqp(
            self._multiply,
            matrix(-self._residual),
            G,
            matrix(self._room),
            A=A,
            b=b,
            initvals={"s": matrix(slack), "z": matrix(multipliers)},
            kktsolver=self._factorise,
            options={**options, "abstol": options["abstol"] * size, "reltol": 0.0, "show_progress": False},
        )

    def improves(self, step: Floats) -> bool:
        if not np.isfinite(step).all():
            return False
        rise = step @ (self._times(step) / 2 - self._residual)
        return bool(rise < 1e-5 * len(step) or np.abs(self._imbalance).sum() > 1e-6)

    def _times(self, vector: Floats) -> Floats:
        return self.unit * (self._block.times(vector) + self._ridge * vector)

    def _multiply(self, x: matrix, y: matrix, alpha: float = 1.0, beta: float = 0.0) -> None:
        result = _view(y)
        result[:] = alpha * self._times(_view(x)) + beta * result

    def _factorise(self, scaling: dict[str, Any]) -> Callable[[matrix, matrix, matrix], None]:
        """cvxopt's KKT system. G only selects variables, so it adds a diagonal to the block."""
        self._progress(None)
        size, unit, bounded = len(self._residual), self.unit, self.bounded
        inverse = _view(scaling["di"]).copy()
        signed = self._signs * inverse
        pulling = signed * inverse
        barrier = np.bincount(bounded, inverse * inverse, size) / unit
        solve = bordered(self._block.factorise(barrier + self._jitter + self._ridge), self._groups)

        def solve_in_place(x: matrix, y: matrix, z: matrix) -> None:
            step, shift, dual_step = _view(x), _view(y), _view(z)
            step += np.bincount(bounded, pulling * dual_step, size)
            scaled, shift[:] = solve(step, shift * unit)
            np.divide(scaled, unit, out=step)
            dual_step[:] = signed * step[bounded] - inverse * dual_step

        return solve_in_place
