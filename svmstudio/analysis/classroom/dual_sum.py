"""A decision function with other coefficients than the machine's own."""

from dataclasses import replace

import numpy as np

from svmstudio.analysis.kernel_lab.rkhs import KernelSum
from svmstudio.common.arrays import Floats
from svmstudio.machines import UNSCALED, Scaling, Solution


def dual_sum(solution: Solution, weights: Floats, b: float) -> KernelSum:
    """Σ weights[i] K(xᵢ, ·) + b, where points are measured from the same origin as in the solution's dual."""
    model, used = solution.model, np.flatnonzero(weights)
    if solution.origin.any():
        scaling = model.scaling or UNSCALED
        across, up = (scaling.mean + solution.origin * scaling.deviation).tolist()
        model = replace(model, scaling=Scaling((across, up), scaling.deviation))
    used = used if len(used) else np.arange(1)  # A sum needs one term, even if its weight is 0.
    return KernelSum(model, solution.points[used], weights[used], b)
