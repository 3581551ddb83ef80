"""The one problem type that every loss and machine is written as."""

import copy
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmstudio.arrays import Floats, Indices
from svmstudio.kernels import Kernel


@dataclass(frozen=True, eq=False)
class Dual:
    """Minimise ½βᵀ(K + diag(ridge))β − targetᵀβ, with lower ≤ β ≤ upper and groups·β = totals.

    β is signed: for a classifier it is α∘y. Each equality has a multiplier, its offset, so that
    f = Kβ + offsets·groups. The residual, target − f − ridge·β, is the direction in which β wants to move.
    """

    kernel: Kernel
    points: Floats
    target: Floats
    lower: Floats
    upper: Floats
    ridge: Floats
    """All 0, or all above 0."""
    groups: Floats
    """One row of 0s and 1s for each equality. No variable is in two."""
    totals: Floats

    def __len__(self) -> int:
        return len(self.points)

    @property
    def has_ridge(self) -> bool:
        return bool(self.ridge[0])

    @property
    def kinds(self) -> Floats:
        """With its point, what tells one variable from another across an edit."""
        return self.groups[0] if len(self.groups) > 1 else self.target

    def holding_at_zero(self, variables: Indices) -> "Dual":
        """This problem without `variables`, which keep their places so that rows of K can be shared."""
        held = copy.copy(self)  # Keeps the cached properties.
        for name in "lower", "upper":
            bounds = getattr(self, name).copy()
            bounds[variables] = 0.0
            object.__setattr__(held, name, bounds)
        return held

    @cached_property
    def diagonal(self) -> Floats:
        return self.kernel.diagonal(self.points)

    @cached_property
    def typical(self) -> float:
        """A middling K(x, x), above 0."""
        sample = sorted(self.diagonal[:: 1 + len(self) // 16].tolist())
        return sample[len(sample) // 2] or float(self.diagonal.max()) or 1.0

    @cached_property
    def row_bounds(self) -> Floats:
        """A bound on |K| in each row, by Cauchy–Schwarz."""
        roots = np.sqrt(self.diagonal)
        return roots * roots.max()

    @cached_property
    def jitter(self) -> Floats:
        """Added to a block's diagonal when it is factorised, never to the problem.

        Where the block is singular, the step then runs along the flat direction until a bound stops it.
        """
        return 1e-14 * np.maximum(self.diagonal, self.typical / 100)
