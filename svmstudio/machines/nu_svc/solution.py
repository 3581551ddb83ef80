"""A trained ν-SVC."""

from dataclasses import dataclass

import numpy as np

from svmstudio.dual.solve import Solved
from svmstudio.machines.c_svm.solution import Solution


@dataclass(frozen=True, eq=False, repr=False)
class NuSolution(Solution):
    """Its `optimum` is that of the equivalent C-SVM, and is certified as such, so the margins are at ±1."""

    unscaled: Solved
    """The optimum of ν-SVC's own dual, before it was divided by ρ."""

    @property
    def _settings(self) -> str:
        return f"nu={self.model.nu:g}"

    @property
    def equivalent_C(self) -> float:
        """The C at which the C-SVM has this solution."""
        return float(self.optimum.dual.C[0])

    @property
    def alpha_scale(self) -> float:
        return self.equivalent_C

    @property
    def margin_errors(self) -> int:
        """How many points have slack. Their share is at most ν, and the support vectors' is at least ν."""
        return int(np.count_nonzero(self.slack))
