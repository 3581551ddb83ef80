"""Block principal pivoting, which changes many variables' sides at once.

It is also known as the primal-dual active-set method, and it suits problems with many free variables. Left to
itself it cycles, because alike points break their conditions together and each then overshoots to mend the
same fault. So of any alike points, only the most urgent changes sides in one step.
"""

import numpy as np

from svmstudio.common.arrays import Floats, Indices, Mask
from svmstudio.common.progress import Progress
from svmstudio.dual.finish.basis_factor import BasisFactor
from svmstudio.dual.finish.iterate import Iterate
from svmstudio.dual.finish.rows import Rows
from svmstudio.dual.problem import WORST_FLOOR, Dual, kkt_violations

ALIKE = 0.8
"""Points are alike where the cosine of the angle between them in feature space is above this."""
PLAIN_STEPS = 8
"""A ridge keeps alike points from overshooting, so with one the first steps switch every violator."""
BLOCK_STEPS = 100
"""After so many steps, or once a partition comes back, only one variable changes sides in each step."""
FEWEST_COMPARED, MOST_COMPARED = 100, 1000
"""How many of the most urgent variables are compared in one step. It grows with the number of free ones."""
INACCURATE = 1e-8
"""A bordered solve that leaves this share of the residual calls for a new factor."""


def block_pivots(iterate: Iterate, rows: Rows, steps: int, progress: Progress) -> bool:
    """Move the iterate for at most `steps` solves, and say whether no violator is left.

    β may leave the box on the way. A second point stays inside it, and decides which bound is met first.
    """
    dual, inside, beta = iterate.dual, iterate.beta, iterate.beta.copy()
    free, settled = np.zeros(len(dual), bool), False
    free[iterate.basis], iterate.beta = True, beta
    met, singly = set[int](), False
    try:
        for count in range(steps):
            progress(None)
            if not (free.any() and (dual.groups @ free).all() and iterate.noise < WORST_FLOOR):
                break
            error = _solve_over(free, iterate, rows)
            allowed = np.minimum(np.maximum(beta, dual.lower), dual.upper)
            violations = kkt_violations(beta, iterate.residual, dual.lower, dual.upper)
            outside, wanted = (allowed != beta).nonzero()[0], ((violations > iterate.aim) > free).nonzero()[0]
            if not (len(outside) or len(wanted)):
                inside = allowed
                if settled := error <= iterate.aim:
                    break
                continue
            shares = (allowed - inside)[outside] / (beta - inside)[outside]
            urgent = np.concatenate((outside[shares.argsort()], wanted[(-violations[wanted]).argsort()]))
            partition = hash((free.tobytes(), (allowed == 0).tobytes()))
            singly = singly or count >= BLOCK_STEPS or partition in met
            met.add(partition)
            if singly:
                switching, share = urgent[:1], shares.min(initial=1.0)
                inside = np.clip(inside + share * (beta - inside), dual.lower, dual.upper)
                inside[switching] = allowed[switching]
            else:
                plain = dual.has_ridge and count < PLAIN_STEPS
                compared = min(max(FEWEST_COMPARED, np.count_nonzero(free) * 2 // 3), MOST_COMPARED)
                switching, inside = urgent if plain else leaders(dual, urgent[:compared]), allowed
            if len(leaving := switching[free[switching]]):
                iterate.move(leaving, allowed[leaving], rows)
            free[switching] ^= True
    except ArithmeticError:
        iterate.factor = None
    if len(astray := (beta != inside).nonzero()[0]):
        iterate.move(astray, inside[astray], rows)
    iterate.basis = free.nonzero()[0]
    return settled


def _solve_over(free: Mask, iterate: Iterate, rows: Rows) -> float:
    """Go to the optimum over the free variables, whatever their bounds. Return the residual that is left."""
    basis = free.nonzero()[0]
    if not (iterate.factor and iterate.factor.serves(free)):
        iterate.factor = None  # The old one must not add to the memory that the new one needs.
        iterate.factor = BasisFactor(iterate.dual, basis)
    step, shifts = iterate.factor.step(iterate.dual, free, iterate.residual, iterate.imbalance())
    if not np.isfinite(step.sum() + shifts.sum()):
        raise ArithmeticError
    iterate.move(basis, iterate.beta[basis] + step[basis], rows)
    iterate.move_offsets(shifts)
    error = float(np.abs(iterate.residual[basis]).max())
    if error > INACCURATE:
        iterate.factor = None
    return error


def leaders(dual: Dual, variables: Indices) -> Indices:
    """Those of `variables` that are not alike to an earlier one."""
    if len(variables) < 2:
        return variables
    points = dual.points[variables]
    alike = are_alike(dual, variables, dual.kernel.truncated_matrix(points, points))
    return variables[alike.argmax(axis=1) == np.arange(len(variables))]


def are_alike(dual: Dual, variables: Indices, block: Floats) -> Mask:
    """For each two of `variables`, given their block of K."""
    lengths = np.sqrt(ALIKE * dual.diagonal[variables])
    return np.abs(block) >= lengths[:, None] * lengths
