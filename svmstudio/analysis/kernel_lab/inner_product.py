"""Inner products in a kernel's Hilbert space, worked out for g = f − b, whose norm is ‖w‖."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from svmstudio.analysis.kernel_lab.rkhs import KernelSum, kernel_distances, terms_by_size
from svmstudio.common.arrays import Floats, Indices
from svmstudio.common.progress import Progress, unwatched
from svmstudio.machines import Solution

MOST_TERMS = 60
"""The most terms of g whose products with each other are listed."""


@dataclass(frozen=True, eq=False)
class Weight:
    """g = ΣcᵢK(xᵢ, ·) with cᵢ = αᵢyᵢ, which is the vector w seen as a function."""

    g: KernelSum
    support: Indices
    """The point that each term belongs to."""
    products: Floats
    """cᵢcⱼK(xᵢ, xⱼ) for the longest terms."""
    squared_norm: float
    """⟨g, g⟩, summed over all the terms."""

    @classmethod
    def of(cls, solution: Solution, progress: Progress = unwatched) -> Self:
        g = replace(KernelSum.of_solution(solution), b=0.0)
        listed = g[:MOST_TERMS]
        products = listed.terms_at(listed.centres) * listed.weights
        return cls(g, terms_by_size(solution), products, float(g.weights @ g.at(g.centres, progress)))

    def with_point(self, z: Floats) -> Floats:
        """The terms cᵢK(xᵢ, z) of ⟨g, K(z, ·)⟩."""
        return self.g.terms_at(z[None])[:, 0]


def largest_change(solution: Solution, origin: Floats, points: Floats) -> Floats:
    """‖w‖·d(origin, z) for each z of `points`, which |f(origin) − f(z)| cannot exceed."""
    return solution.w_norm * kernel_distances(solution.model, np.asarray(origin), points)
