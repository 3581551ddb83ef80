"""Block principal pivoting, which changes many variables' sides at once.

It is also known as the primal-dual active-set method, and it suits problems with many free variables. Left to
itself it cycles, because alike points break their conditions together and each then overshoots to mend the
same fault. So of any alike points, only the most urgent one enters in a step, and only one leaves.
"""

import math

import numpy as np

from svmstudio.common.arrays import Floats, Indices, Mask, greatest, picked
from svmstudio.common.progress import Progress
from svmstudio.dual.finish.basis_factor import BasisFactor
from svmstudio.dual.finish.iterate import Iterate
from svmstudio.dual.problem import WORST_FLOOR, Dual
from svmstudio.dual.rows import Rows

ALIKE = 0.75
"""Points are alike where the cosine of the angle between them in feature space is above this."""
UNPRICED_STEPS = 3
"""Most warm starts end within so many steps, which are not worth the cost of `_apart`."""
PLAIN_STEPS = 8
"""A ridge keeps alike points from overshooting, so with one the first steps switch every violator."""
BLOCK_STEPS = 300
"""After so many steps, or once a partition comes back, only one variable changes sides in each step."""
FEWEST_COMPARED, MOST_COMPARED = 100, 1000
"""How many of the most urgent variables are compared in one step. It grows with the size of the problem."""
INACCURATE = 1e-8
"""A bordered solve that leaves a larger residual calls for a new factor."""
WILD = 1e6
"""A step that is so many times larger than α shows that the block is nearly singular."""
FEW_FREE, UNRULY = 128, 300
"""Up to this many free variables, single pivots take over from a step that is so many times larger than α.

On the way from β = 0 such steps are usual, so only a wild one counts there.
"""


def block_pivots(iterate: Iterate, rows: Rows, steps: int, progress: Progress) -> bool:
    """Move the iterate for at most `steps` solves, and say whether no violator is left.

    β may leave the box on the way. A second point stays inside it, and decides which bound is met first.
    """
    dual, inside, beta = iterate.dual, iterate.beta, iterate.beta.copy()
    free, settled, singly, met = np.zeros(len(dual), bool), False, False, set[int]()
    free[iterate.basis], iterate.beta, warm = True, beta, np.count_nonzero(beta)
    for count in range(steps):
        progress(None)
        basis = free.nonzero()[0]
        pinned = len(basis) and (len(dual.groups) < 2 or dual.groups.dot(free).all())
        if not (pinned and iterate.noise < WORST_FLOOR):
            break
        try:
            step, shifts = _step_over(free, basis, iterate, rows)
        except ArithmeticError:
            iterate.factor = None
            break
        wanted = beta.take(basis) + step
        allowed = np.minimum(np.maximum(wanted, dual.lower.take(basis)), dual.upper.take(basis))
        if len(outside := (allowed != wanted).nonzero()[0]):
            before = inside.take(basis)
            overshoot = greatest(np.abs(step)) / (greatest(np.abs(before)) or math.inf)
            wild = overshoot > WILD
            if len(basis) <= FEW_FREE and overshoot > (UNRULY if warm else WILD):
                break
            if wild or singly:  # Stop at the first bound.
                shares = (allowed - before)[outside] / (wanted - before)[outside]
                share = shares.min()
                first = outside[shares == share][: None if wild else 1]
                stop = np.clip(before + share * (wanted - before), dual.lower[basis], dual.upper[basis])
                stop[first], free[basis[first]] = allowed[first], False
                iterate.move(basis, stop, rows, share * shifts)
                inside[basis] = stop
                continue
        iterate.move(basis, wanted, rows, shifts)
        inside[basis], error = allowed, greatest(np.abs(iterate.residual.take(basis)))
        if error > INACCURATE:
            iterate.factor = None

        violations = iterate.violations()
        leaving, entering = basis.take(outside), ((violations > iterate.aim) > free).nonzero()[0]
        if not len(leaving) + len(entering):
            if settled := bool(error <= iterate.aim):
                break
            continue
        partition = hash((free.tobytes(), (inside == 0).tobytes()))
        singly = singly or count >= BLOCK_STEPS or partition in met
        met.add(partition)
        if singly:
            entering = _most_urgent(entering, violations.take(entering), 1)
        elif not (dual.has_ridge and count < PLAIN_STEPS):
            most = min(max(FEWEST_COMPARED, len(basis) * 2 // 3, len(dual) // 8), MOST_COMPARED)
            entering = _most_urgent(entering, violations.take(entering), most)
            if count >= UNPRICED_STEPS and len(entering) > 1 and rows.suits(basis):
                entering = _most_urgent(
                    entering, violations.take(entering) / _apart(rows, basis, entering), most
                )
            leaving = leaders(dual, _most_urgent(leaving, np.abs(wanted - allowed).take(outside), most))
            entering = leaders(dual, entering)
        if len(leaving):
            iterate.move(leaving, inside.take(leaving), rows)
        free[leaving], free[entering] = False, True
    if len(astray := (beta != inside).nonzero()[0]):
        iterate.move(astray, inside[astray], rows)
    iterate.basis = free.nonzero()[0]
    return settled


def _step_over(free: Mask, basis: Indices, iterate: Iterate, rows: Rows) -> tuple[Floats, Floats]:
    """The changes of the free β and of the offsets that reach their optimum, whatever their bounds."""
    if not (iterate.factor and iterate.factor.serves(free)):
        iterate.factor = None  # The old one must not add to the memory that the new one needs.
        iterate.factor = BasisFactor(rows, basis)
    step, shifts = iterate.factor.step(rows, free, iterate.residual, iterate.imbalance())
    if not math.isfinite(step.dot(step) + shifts.dot(shifts)):
        raise ArithmeticError
    return step.take(basis), shifts


def _most_urgent(variables: Indices, urgency: Floats, most: int) -> Indices:
    return variables.take((-urgency).argsort()[:most]) if len(variables) > 1 else variables


def _apart(rows: Rows, basis: Indices, variables: Indices) -> Floats:
    """Roughly how far each of `variables` is from the span of the basis in feature space.

    A violation over this distance measures what freeing the variable gains, as in steepest-edge pricing.
    """
    diagonal = rows.dual.diagonal + rows.dual.jitter
    cosines = (np.abs(rows.columns(basis, variables)) * diagonal[basis, None] ** -0.5).max(axis=0)
    return np.maximum(1 - cosines / np.sqrt(diagonal[variables]), 1e-4) ** 0.5


def leaders(dual: Dual, variables: Indices) -> Indices:
    """Those of `variables` that are not alike to an earlier one."""
    if len(variables) < 2:
        return variables
    alike = dual.kernel.alike(picked(dual.points, variables), ALIKE)
    return variables[alike.argmax(axis=1) == np.arange(len(variables))]
