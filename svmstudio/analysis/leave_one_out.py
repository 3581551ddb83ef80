"""The exact leave-one-out error, point by point."""

from dataclasses import dataclass

import numpy as np

from svmstudio.arrays import Mask, frozen
from svmstudio.solver import Progress, Solution, one_blas_thread, unwatched
from svmstudio.solver.removal import wrong_when_left_out


@dataclass(frozen=True, eq=False)
class LeaveOneOut:
    errors: Mask
    """For each point, whether the machine trained without it gets it wrong."""
    bound: float | None
    """N_SV/m, or None where w = 0 and the bound does not hold."""
    majority_flips: bool
    """Whether the error is high only because leaving a point out hands the other class the majority."""

    @property
    def count(self) -> int:
        return int(self.errors.sum())

    @property
    def rate(self) -> float:
        return self.count / len(self.errors)


def leave_one_out(solution: Solution, progress: Progress = unwatched) -> LeaveOneOut:
    """Which points the machine trained without them, with the same kernel, C and scaling, gets wrong."""
    labels, optimum = solution.labels, solution.optimum
    positives = np.count_nonzero(labels > 0)
    class_sizes = np.where(labels > 0, positives, len(labels) - positives)
    # Leaving a support vector out can only lower its own yf, so a training error stays one.
    # A point alone in its class leaves a fold that predicts the other class.
    errors = solution.misclassified | (class_sizes == 1)
    # Without a point of α = 0, w stays and b moves only within its interval: enough to matter only where w = 0.
    loose = not solution.w_norm and not optimum.interior().any()
    doubtful = np.flatnonzero(~errors & ((solution.alpha > 0) | loose))
    if len(doubtful):
        with one_blas_thread():
            errors[doubtful] = wrong_when_left_out(optimum, doubtful, progress)
    bound = solution.n_support / len(labels) if solution.w_norm else None
    # With equal classes, the class of the point left out is always the minority of its fold.
    majority_flips = solution.model.offset and 2 * positives == len(labels) and errors.mean() > 0.5
    return LeaveOneOut(frozen(errors), bound, bool(majority_flips))
