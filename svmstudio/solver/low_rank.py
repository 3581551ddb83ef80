"""K ≈ FᵀF with few rows in F."""

import math

import numpy as np

from svmstudio.arrays import Floats
from svmstudio.kernels import Kernel
from svmstudio.solver.progress import Progress, unwatched


class Factor:
    """The kernel's own features where it has them, else a pivoted Cholesky factor that grows on request."""

    def __init__(self, kernel: Kernel, points: Floats, most: int) -> None:
        self._kernel, self._points = kernel, np.asfortranarray(points)
        features = kernel.features(points)
        self._store = np.empty((most, len(points))) if features is None else np.ascontiguousarray(features.T)
        self.rank = 0 if features is None else len(self._store)
        self.leftover = kernel.diagonal(points) if features is None else np.zeros(len(points))
        """The diagonal of K − FᵀF."""

    @property
    def rows(self) -> Floats:
        return self._store[: self.rank]

    def grow(self, tolerance: float, progress: Progress = unwatched) -> bool:
        """Add rows until no leftover passes `tolerance`; False where the store fills up first."""
        while self.leftover[pivot := int(self.leftover.argmax())] > tolerance:
            if self.rank == len(self._store):
                return False
            if self.rank % 16 == 15:
                progress(None)
            row = self._kernel.matrix(self._points[pivot : pivot + 1], self._points)[0]
            row -= self._store[: self.rank, pivot] @ self._store[: self.rank]
            row = np.multiply(row, 1 / math.sqrt(self.leftover[pivot]), out=self._store[self.rank])
            self.leftover -= row * row
            self.leftover[pivot] = 0.0
            self.rank += 1
        return True
