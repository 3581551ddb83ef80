"""The dual as in the lecture, solved by one call to cvxopt.

The soft-margin SVM maximises Σᵢ αᵢ − ½ Σᵢⱼ αᵢαⱼyᵢyⱼK(xᵢ, xⱼ), subject to 0 ≤ αᵢ ≤ C and Σᵢ αᵢyᵢ = 0.
cvxopt minimises, so the sign is turned round:

    minimise    ½ αᵀPα + qᵀα
    subject to  Gα ≤ h  and  Aα = b

The other machines are the same problem with another q, C, A and b.
"""

from typing import NamedTuple

import numpy as np
from cvxopt import matrix, solvers, sparse

from svmstudio.common.arrays import Floats
from svmstudio.dual.problem import Dual

# The gap is judged relative to the objective, because α can be of any size.
OPTIONS = {"abstol": 1e-14, "reltol": 1e-6, "maxiters": 50, "show_progress": False}
SMALLEST_PLAIN_C = 1e-6


class QuadraticProgram(NamedTuple):
    P: Floats
    q: Floats
    G: Floats
    h: Floats
    A: Floats
    b: Floats


def quadratic_program(dual: Dual) -> QuadraticProgram:
    m, y, C = len(dual), dual.y, dual.C
    K = dual.kernel.matrix(dual.points, dual.points)
    capped = np.inf > C  # A hard margin and the quadratic hinge have no upper bound.

    P = np.outer(y, y) * K + np.diag(dual.ridge)  # Pᵢⱼ = yᵢyⱼK(xᵢ, xⱼ); the quadratic hinge adds I/2C.
    q = -y * dual.target  # For the C-SVM, every qᵢ = −1.
    G = np.vstack([-np.eye(m), np.eye(m)[capped]])  # −αᵢ ≤ 0, and then αᵢ ≤ C.
    h = np.concatenate([np.zeros(m), C[capped]])
    A = dual.groups * y  # For the C-SVM, the one row yᵀ, and no row without an offset.
    b = dual.totals  # For the C-SVM, 0.
    return QuadraticProgram(P, q, G, h, A, b)


def unit_of_alpha(dual: Dual) -> float:
    """It is 1, unless C is so small that cvxopt could not start. α is then measured in units of C."""
    return float(dual.C.max()) if dual.C.max() < SMALLEST_PLAIN_C else 1.0


def solve_qp(dual: Dual) -> tuple[Floats, Floats] | None:
    """cvxopt's α and the multipliers of Aα = b, or None where it breaks down.

    The multiplier of the C-SVM's one equality is the offset of f. cvxopt's status is not read, because it
    proves nothing either way: the certificate decides.
    """
    P, q, G, h, A, b = map(matrix, quadratic_program(dual))
    unit = unit_of_alpha(dual)
    try:
        answer = solvers.qp(unit * P, q, sparse(G), h / unit, A, b / unit, options=OPTIONS)
    except (ValueError, ArithmeticError):  # It could not factorise its first linear system.
        return None
    alpha, offsets, slack, multipliers = (np.array(answer[name]).ravel() for name in "xysz")
    if not np.isfinite([*alpha, *offsets]).all():
        return None

    # An interior-point method only approaches a bound. Where the bound's multiplier is larger than
    # the distance that is left, α belongs on the bound.
    active = slack < multipliers * alpha.max()
    alpha *= unit
    at_zero, at_C = active[: len(alpha)], np.flatnonzero(np.inf > dual.C)[active[len(alpha) :]]
    alpha[at_C] = dual.C[at_C]
    alpha[at_zero] = 0.0
    return alpha.clip(0, dual.C), offsets
