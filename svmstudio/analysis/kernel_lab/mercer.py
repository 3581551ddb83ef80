"""Mercer's expansion of a kernel on a sample, and of a trained machine within it."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from svmstudio.analysis.kernel_lab.rkhs import SAMPLE_SIZE, KernelSum
from svmstudio.analysis.kernel_lab.spectrum import spectrum_of
from svmstudio.common.arrays import Floats
from svmstudio.common.errors import Refusal
from svmstudio.kernels.gram.spectrum import Spectrum
from svmstudio.machines import Model, Solution


@dataclass(frozen=True, eq=False)
class Mercer:
    """K(x, z) = Σⱼ λⱼeⱼ(x)eⱼ(z) on the sample, with the eⱼ orthonormal under its mean."""

    model: Model
    centres: Floats
    """The sample, in the data's units."""
    spectrum: Spectrum

    @classmethod
    def of(cls, model: Model, points: Floats, most: int = SAMPLE_SIZE) -> Self:
        """`model` must be bound to `points`."""
        spectrum = spectrum_of(model, points, most)
        if not spectrum.positive_semidefinite:
            raise Refusal("The Gram matrix has a negative eigenvalue, so Mercer's theorem does not apply.")
        if not spectrum.rank:
            raise Refusal("The kernel is 0 on all these points, so it has no eigenfunctions.")
        return cls(model, points[spectrum.sample], spectrum)

    @property
    def eigenvalues(self) -> Floats:
        """The λⱼ above the cut-off, descending."""
        return self.spectrum.values[self.spectrum.kept] / len(self.centres)

    def eigenfunction(self, index: int) -> KernelSum:
        weights = self.spectrum.vectors[:, index] / (self.eigenvalues[index] * math.sqrt(len(self.centres)))
        return KernelSum(self.model, self.centres, weights)

    def coordinates(self, solution: Solution) -> Floats:
        """The component of w along each feature √λⱼeⱼ."""
        return (self._f(solution) - solution.b) @ self.spectrum.whitening

    def truncated(self, solution: Solution, count: int) -> KernelSum:
        """f with w cut down to its first `count` features, and b as it is."""
        weights = self.spectrum.whitening[:, :count] @ self.coordinates(solution)[:count]
        return KernelSum(self.model, self.centres, weights, solution.b)

    def shares_of_norm(self, solution: Solution) -> Floats:
        """How much of ‖w‖² the first 1, 2, … features hold."""
        return np.cumsum(self.coordinates(solution) ** 2) / solution.w_norm**2

    def agreements(self, solution: Solution) -> Floats:
        """The share of the sample that the first 1, 2, … features put on the same side as f does."""
        partial = np.cumsum(self.spectrum.features * self.coordinates(solution), axis=1) + solution.b
        return ((partial > 0) == (self._f(solution)[:, None] > 0)).mean(axis=0)

    def _f(self, solution: Solution) -> Floats:
        """f on the sample. With several classes, the sample has points that `solution` was not trained on."""
        if len(solution.points) == self.spectrum.total:
            return solution.decision[self.spectrum.sample]
        return solution.decision_function(self.centres)
