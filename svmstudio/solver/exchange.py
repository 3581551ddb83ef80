"""The exact finish for many free variables: every violator changes sides at once."""

import numpy as np

from svmstudio.solver.blocks import block_of, bordered
from svmstudio.solver.iterate import Iterate, pull
from svmstudio.solver.progress import Progress
from svmstudio.solver.rows import Rows

HELD = 1e50
"""A diagonal entry that keeps a variable still, so that one block serves every partition."""
MOST_STEPS = 12


def exchange(iterate: Iterate, rows: Rows, progress: Progress) -> bool:
    """Solve exactly over the free variables and the violators, with the rest held.

    It is quick where the block is well conditioned but can wander where it is not.
    It then returns False and leaves the iterate as it was.
    """
    dual, aim = iterate.dual, iterate.aim
    chosen = iterate.interior() | (iterate.violations() > aim)
    if not (dual.groups @ chosen).all():
        return False
    block, members = block_of(dual, np.flatnonzero(chosen))
    lower, upper, groups = dual.lower[members], dual.upper[members], dual.groups[:, members]
    beta, residual, imbalance = iterate.beta[members], iterate.residual[members], iterate.imbalance()
    diagonal = dual.ridge + 10 * dual.jitter[members]
    offset_step = np.zeros(len(groups))
    free = np.ones(len(members), bool)
    fewest = switches = len(members)
    for _ in range(MOST_STEPS):
        progress(None)
        try:
            if switches:
                solve = bordered(block.factorise(np.where(free, diagonal, HELD)), groups)
        except ArithmeticError:
            return False
        step, shift = solve(residual, imbalance)
        wanted = beta + step * free
        allowed = np.clip(wanted, lower, upper)
        step, beta = allowed - beta, allowed
        residual -= block.times(step) + dual.ridge * step + shift @ groups
        imbalance -= groups @ step
        offset_step += shift
        violating = pull(beta, residual, lower, upper) > aim
        switching = np.where(free, wanted != allowed, violating)
        switches = int(switching.sum())
        if not switches and not violating.any():
            break
        free ^= switching
        if switches > 4 * fewest + 16 or not (groups @ free).all():
            return False
        fewest = min(fewest, switches)
    if switches or not np.isfinite(residual).all():
        return False
    iterate.move(members, beta, rows)
    iterate.move_offsets(offset_step)
    iterate.basis = members[free]
    return True
