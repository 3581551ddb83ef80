"""A low-rank approximation of the Gram matrix: K ≈ FᵀF, where F has few rows."""

import math

import numpy as np

from svmstudio.common.arrays import Floats, Indices
from svmstudio.common.progress import Progress, unwatched
from svmstudio.kernels.base import Kernel

ONE_BY_ONE = 1_000_000
"""Up to this many values the factor stays in cache, and single rows are quicker than batches."""
CANDIDATES = 128
STALL_ROWS = 256
"""A large factor stops growing once this many rows have failed to cut the trace of K − FᵀF by 60%."""


class LowRankFactor:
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
        """Adds rows until `leftover` is within `tolerance`. Returns False if that would take too many."""
        self._add_single_rows(tolerance, min(STALL_ROWS, ONE_BY_ONE // len(self._points)))
        while len(unfitted := np.flatnonzero(self.leftover > tolerance)):
            progress(None)
            if self.rank == len(self._store) or self._stalled():
                return False
            # The worst points tend to be neighbours that one row would serve, so candidates are spread out.
            ranked = unfitted[np.argsort(-self.leftover[unfitted])]
            self._add_batch(ranked[:: 1 + len(ranked) // CANDIDATES], tolerance)
        return True

    def _stalled(self) -> bool:
        recent = self.rows[-STALL_ROWS:].ravel()
        return self.rank >= 1.5 * STALL_ROWS and recent @ recent < 1.5 * self.leftover.sum()

    def _add_single_rows(self, tolerance: float, most: int) -> list[int]:
        pivots, most = [], min(most, len(self._store))
        while self.rank < most and self.leftover[pivot := int(self.leftover.argmax())] > tolerance:
            row = self._kernel.matrix(self._points[pivot : pivot + 1], self._points)[0]
            row -= self._store[: self.rank, pivot] @ self._store[: self.rank]
            row[pivot] = self.leftover[pivot]
            row = np.multiply(row, 1 / math.sqrt(row[pivot]), out=self._store[self.rank])
            self.leftover -= row * row
            self.leftover[pivot] = 0.0
            self.rank += 1
            pivots.append(pivot)
        return pivots

    def _add_batch(self, candidates: Indices, tolerance: float) -> None:
        """Pivot among `candidates` alone, then extend those rows to all points with matrix products."""
        known, few = self.rank, LowRankFactor(self._kernel, self._points[candidates], len(self._store))
        few.rank, few.leftover = known, self.leftover[candidates]
        few.rows[:] = self.rows[:, candidates]
        # A pivot far below the largest leftover would magnify rounding.
        pivots = few._add_single_rows(max(tolerance, few.leftover.max() / 100), len(self._store))
        missing = self._kernel.matrix(few._points[pivots], self._points)
        missing -= few.rows[:known, pivots].T @ self.rows
        self.rank = few.rank
        added = self.rows[known:]
        np.matmul(np.linalg.inv(np.tril(few.rows[known:, pivots].T)), missing, out=added)
        self.leftover -= np.einsum("ij,ij->j", added, added)
        self.leftover[candidates[pivots]] = 0.0
