"""Kernel logistic regression: minimise ½‖w‖² + Σ Cᵢ log(1 + exp(−yᵢf(xᵢ)))."""

from dataclasses import dataclass

import numpy as np

from svmstudio.analysis.classroom.dual_sum import dual_sum
from svmstudio.analysis.classroom.limits import check_size
from svmstudio.analysis.classroom.primal import Primal
from svmstudio.analysis.kernel_lab.rkhs import KernelSum
from svmstudio.common.arrays import Floats
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress, unwatched
from svmstudio.machines import Solution

CUTOFF = 1e-14
"""An eigenvalue of the Gram matrix below this share of the largest is only rounding."""
TOLERANCE = 1e-6
"""The duality gap that is accepted, as a share of the objective."""
MOST_ITERATIONS = 300


@dataclass(frozen=True, eq=False)
class LogisticFit:
    f: KernelSum
    margins: Floats
    """yf at each training point."""
    alpha: Floats
    """Cᵢ/(1 + exp(yᵢf(xᵢ))), which gives f the same form as the SVM's."""


def fit_logistic(solution: Solution, progress: Progress = unwatched) -> LogisticFit:
    """Fit the points of `solution` with its kernel and C. Under a hard margin, C is the last finite one."""
    from scipy.special import expit  # scipy loads slowly, which should happen on the worker.

    check_size(solution)
    primal, dual, y = Primal.of(solution), solution.optimum.dual, solution.labels
    costs = np.full(len(y), solution.model.C) if primal.hard else primal.costs
    values, vectors = np.linalg.eigh(dual.kernel.matrix(dual.points, dual.points))
    kept = values > CUTOFF * max(values[-1], 0)
    roots = np.sqrt(values[kept])
    features = vectors[:, kept] * roots
    w, b = _minimise(features, y, costs, solution.model.offset, progress)
    margins = y * (features @ w + b)
    alpha = costs * expit(-margins)
    # The duality gap is ½‖w − Σ αᵢyᵢΦ(xᵢ)‖² + bΣ αᵢyᵢ. It also counts the directions that were left out.
    missed = np.sqrt(values.clip(0)) * (vectors.T @ (alpha * y))
    missed[kept] -= w
    gap = missed @ missed / 2 + abs(b * (alpha @ y))
    if not gap <= TOLERANCE * (w @ w / 2 + costs @ np.logaddexp(0, -margins)):
        raise Refusal(
            "Logistic regression cannot be solved accurately with numbers of this size. "
            "Lower C, or standardize the data."
        )
    return LogisticFit(dual_sum(solution, vectors[:, kept] @ (w / roots), b), margins, alpha)


def _minimise(
    features: Floats, y: Floats, costs: Floats, offset: bool, progress: Progress
) -> tuple[Floats, float]:
    """Find w and b by Newton's method within a trust region."""
    from scipy.optimize import minimize
    from scipy.special import expit

    count = features.shape[1]
    columns = np.column_stack([features, np.ones(len(y))]) if offset or not count else features
    # Each variable is scaled to unit curvature at 0, so that one trust region suits them all.
    penalties = 1.0 * (np.arange(columns.shape[1]) < count)
    scales = 1 / np.sqrt(penalties + costs @ columns**2 / 4)
    signed, penalties = y[:, None] * columns * scales, penalties * scales**2

    def objective(variables: Floats) -> tuple[float, Floats]:
        progress(None)
        margins, pull = signed @ variables, penalties * variables
        value = pull @ variables / 2 + costs @ np.logaddexp(0, -margins)
        return value, pull - (costs * expit(-margins)) @ signed

    def hessian(variables: Floats) -> Floats:
        margins = signed @ variables
        weighted = signed * np.sqrt(costs * expit(margins) * expit(-margins))[:, None]
        return weighted.T @ weighted + np.diag(penalties)

    reach = np.sqrt(costs.sum())
    options = {"initial_trust_radius": reach, "max_trust_radius": 1e6 * reach, "gtol": 1e-12 * reach}
    found = minimize(
        objective,
        np.zeros(len(scales)),
        jac=True,
        hess=hessian,
        method="trust-exact",
        options={**options, "maxiter": MOST_ITERATIONS},
    )
    variables = found.x * scales
    return variables[:count], float(variables[-1]) if offset else 0.0
