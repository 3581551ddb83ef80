"""The exact leave-one-out error, point by point."""

import numpy as np

from svmstudio.errors import Refusal
from svmstudio.solver import MACHINES, LeaveOneOut, Progress, Trained, one_blas_thread, unwatched

__all__ = ["LeaveOneOut", "leave_one_out"]


def leave_one_out(solution: Trained, progress: Progress = unwatched) -> LeaveOneOut:
    """Which points the machine trained without them, with the same kernel, C and scaling, gets wrong."""
    if not isinstance(solution, Trained):
        raise Refusal(f"leave_one_out needs a solution from fit, not a {type(solution).__name__}.")
    with one_blas_thread(), np.errstate(all="ignore"):
        return MACHINES[solution.model.machine].leave_one_out(solution, progress)
