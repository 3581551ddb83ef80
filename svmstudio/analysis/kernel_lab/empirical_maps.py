"""The three empirical kernel maps, with their Gram matrices and the SVM that each gives."""

from dataclasses import dataclass, replace
from typing import cast

import numpy as np
from numpy.typing import NDArray

from svmstudio.analysis.kernel_lab.rkhs import KernelSum
from svmstudio.common.arrays import Floats
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress, unwatched
from svmstudio.kernels import Kernel
from svmstudio.kernels.gram.spectrum import Spectrum
from svmstudio.kernels.notation import PLAIN, Notation
from svmstudio.machines import Model, Solution, train


@dataclass(frozen=True)
class EmpiricalMap:
    """x ↦ (K†)^(1 − power) E(x), where E(x) lists the K(x, xᵢ). Its Gram matrix is K^(2·power)."""

    symbol: str
    formula: str
    gram_name: str
    power: float

    def eigenvalues(self, spectrum: Spectrum) -> Floats:
        """The nonzero eigenvalues of the map's Gram matrix."""
        return self._lengths(spectrum) ** 2

    def features(self, spectrum: Spectrum) -> Floats:
        """The map at the spectrum's points, a row each, in the basis of K's eigenvectors."""
        return spectrum.vectors[:, spectrum.nonzero] * self._lengths(spectrum)

    def gram(self, spectrum: Spectrum) -> Floats:
        features = self.features(spectrum)
        return features @ features.T

    def machine(
        self,
        spectrum: Spectrum,
        model: Model,
        points: Floats,
        labels: NDArray,
        progress: Progress = unwatched,
    ) -> tuple[KernelSum, Solution]:
        """Trains a linear SVM on the mapped sample, and returns its f and its solution.

        `model`, `points` and `labels` are those of the spectrum. The SVM uses the model's settings.
        """
        features, nonzero = self.features(spectrum), spectrum.nonzero
        rows = np.column_stack([np.arange(len(features), dtype=float), np.zeros(len(features))])
        linear = replace(model, kernel=_Table(features), scaling=None)
        solution = cast(Solution, train(rows, labels[spectrum.sample], linear, progress=progress))
        w = solution.optimum.beta @ features * bool(solution.w_norm)
        weights = spectrum.vectors[:, nonzero] @ (w * self._lengths(spectrum) / spectrum.values[nonzero])
        return KernelSum(model, points[spectrum.sample], weights, solution.b), solution

    def _lengths(self, spectrum: Spectrum) -> Floats:
        if self.power % 1 and not spectrum.positive_semidefinite:
            raise Refusal(f"K has a negative eigenvalue, so it has no square root, and no map {self.symbol}.")
        return spectrum.values[spectrum.nonzero] ** self.power


MAPS = {
    "E": EmpiricalMap("E", "E(x) = (K(x, xᵢ))ᵢ", "K²", 1),
    "Psi": EmpiricalMap("Ψ", "Ψ(x) = √K† E(x)", "K", 0.5),
    "Omega": EmpiricalMap("Ω", "Ω(x) = K†E(x)", "KK†", 0),
}


@dataclass(frozen=True, eq=False)
class _Table(Kernel):
    """The dot product of rows of `table`. The solver wants points, so (i, 0) stands for row i."""

    table: Floats

    name = "table"
    title = "Table"
    __eq__ = object.__eq__
    __hash__ = object.__hash__

    def formula(self, write: Notation = PLAIN) -> str:
        return f"Φ({write.x})·Φ({write.z})"

    def explanation(self) -> str:
        return "The dot product of features that are listed point by point."

    def features(self, points: Floats) -> Floats:
        return self.table[points[:, 0].astype(int)]

    def matrix(self, left: Floats, right: Floats) -> Floats:
        return (self.features(left) @ self.table.T)[:, right[:, 0].astype(int)]

    def diagonal(self, points: Floats) -> Floats:
        return (self.features(points) ** 2).sum(axis=1)
