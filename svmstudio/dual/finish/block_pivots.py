"""Block principal pivoting, which changes many variables' sides at once.

It is also known as the primal-dual active-set method.
It suits problems with many free variables, and it needs only their block of K.
"""

import numpy as np

from svmstudio.common.arrays import Floats, Indices, Mask
from svmstudio.common.progress import Progress
from svmstudio.dual.finish.factorisations import HELD, block_of, bordered
from svmstudio.dual.finish.iterate import Iterate
from svmstudio.dual.finish.rows import Rows
from svmstudio.dual.problem import kkt_violations

FULL_STEPS = 10


class BlockPivots:
    """Solves exactly over `members`, with the other variables held."""

    def __init__(self, iterate: Iterate, members: Indices, progress: Progress) -> None:
        dual = iterate.dual
        self._iterate, self._progress = iterate, progress
        self._block, members = block_of(dual, members)
        self._members = members
        self._lower, self._upper, self._groups = (
            dual.lower[members],
            dual.upper[members],
            dual.groups[:, members],
        )
        self._ridge = dual.ridge[members]
        self._diagonal = self._ridge + 10 * dual.jitter[members]

    def run(self, damped_steps: int, rows: Rows) -> bool:
        """Move the iterate, and say whether it reached the optimum over the members.

        Full steps are clipped to the box. They are quick where the block is well conditioned, but can cycle
        where it is not. Damped steps, which stop at the first bound, then start afresh.
        It raises ArithmeticError where the block cannot be factorised.
        """
        settled = self._walk(FULL_STEPS, damped=False) or self._walk(damped_steps, damped=True)
        self._iterate.move(self._members, self._beta, rows)
        self._iterate.move_offsets(self._offset_step)
        self._iterate.basis = self._members[self._free]
        return settled

    def _walk(self, steps: int, damped: bool) -> bool:
        iterate, groups = self._iterate, self._groups
        self._beta, self._free = iterate.beta[self._members], iterate.interior()[self._members]
        self._offset_step = np.zeros(len(groups))
        residual, imbalance = iterate.residual[self._members], iterate.imbalance()
        fewest = switches = len(residual)
        if np.abs(residual[self._free]).max(initial=0.0) <= iterate.aim:
            self._free |= kkt_violations(self._beta, residual, self._lower, self._upper) > iterate.aim
        for count in range(steps):
            self._progress(None)
            if not (groups @ self._free).all():
                return False
            if switches:
                solve = bordered(self._block.factorise(np.where(self._free, self._diagonal, HELD)), groups)
            step, shift = solve(residual, imbalance)
            share, stopped, moved = self._advance(step * self._free, damped)
            step, self._beta = moved - self._beta, moved
            residual -= self._block.times(step) + self._ridge * step + share * shift @ groups
            imbalance -= groups @ step
            self._offset_step += share * shift
            violating = kkt_violations(moved, residual, self._lower, self._upper) > iterate.aim
            switching = stopped if share < 1 else np.where(self._free, stopped, violating)
            self._free ^= switching
            switches = int(switching.sum())
            if not switches and (not violating.any() or count == steps - 1):
                return bool(np.isfinite(residual).all())
            # More and more variables change sides, so the full steps are cycling.
            if not damped and switches > 1.5 * fewest + 8 and count > 1:
                return False
            fewest = min(fewest, switches) if count else len(residual)
        return False

    def _advance(self, step: Floats, damped: bool) -> tuple[float, Mask, Floats]:
        """The share of `step` to take, the variables that a bound stops, and the new β."""
        wanted = self._beta + step
        allowed = np.clip(wanted, self._lower, self._upper)
        if not damped or (wanted == allowed).all():
            return 1.0, wanted != allowed, allowed
        reached = np.where(wanted == allowed, np.inf, (allowed - self._beta) / step)
        share = float(reached.min())
        stopped = reached == share
        return (
            share,
            stopped,
            np.where(stopped, allowed, np.clip(self._beta + share * step, self._lower, self._upper)),
        )
