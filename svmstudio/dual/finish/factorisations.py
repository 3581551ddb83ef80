"""A block of K in whichever form is cheapest to factorise: dense, banded or of low rank."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

import numpy as np
from cvxopt import blas, lapack, matrix

from svmstudio.common.arrays import Floats, Indices, picked
from svmstudio.common.errors import NoSolution
from svmstudio.dual.problem import Dual
from svmstudio.kernels import Kernel
from svmstudio.kernels.gram.low_rank import LowRankFactor

MOST_VALUES = 32_000_000
"""The most values in a block. With its factor that is 512 MB, which keeps the whole program under 1 GB."""
STRIP = 64
LEAST_FOR_FEATURES, LEAST_FOR_BAND, LEAST_FOR_FACTOR = 64, 200, 1100
"""The sizes from which each form can be cheaper than the dense one."""
MOST_RANK = 600
FEW_COLUMNS = 3
"""Up to this many right-hand sides are solved more quickly one by one."""

Solve = Callable[[Floats], Floats]


class TooMuchMemory(NoSolution):
    """The solve would pass the memory limit."""


class Block(Protocol):
    values: int
    """How many numbers it holds."""

    def times(self, vectors: Floats) -> Floats:
        """Kv."""

    def factorise(self, diagonal: Floats) -> Solve:
        """Solves (K + diag(diagonal))x = v, for one v or for each row. Raises ArithmeticError on failure."""


def _solved(routine: Callable[[matrix, matrix], None], factor: matrix, vectors: Floats) -> Floats:
    columns = matrix(vectors.T)
    routine(factor, columns)
    return np.asarray(columns).T.reshape(vectors.shape)


def _substitute(factor: matrix, columns: matrix) -> None:
    size, count = columns.size
    if count > FEW_COLUMNS:
        lapack.potrs(factor, columns)
        return
    for first in range(0, size * count, size):
        blas.trsv(factor, columns, offsetx=first)
        blas.trsv(factor, columns, trans="T", offsetx=first)


def solve_definite(values: Floats, vector: Floats) -> Floats:
    """Solves a symmetric positive definite system, or raises ArithmeticError."""
    return _solved(lapack.posv, matrix(values.T), vector)


def solve_square(values: Floats, vector: Floats) -> Floats:
    """np.linalg.solve with a third of its overhead. Raises ArithmeticError where `values` is singular."""
    solution = matrix(vector)
    lapack.gesv(matrix(values), solution)
    return np.frombuffer(solution)


def factorise_square(values: Floats) -> Solve:
    """`solve_square` for each row of any later vectors."""
    factor, pivots = matrix(values), matrix(0, (len(values), 1))
    lapack.getrf(factor, pivots)
    return partial(_solved, lambda factor, columns: lapack.getrs(factor, pivots, columns), factor)


class Dense:
    def __init__(self, values: Floats) -> None:
        self._values, self.values = values, values.size
        self._factor: matrix | None = None

    @classmethod
    def on(cls, kernel: Kernel, points: Floats) -> "Dense":
        values = np.empty((len(points), len(points)))
        for first in range(0, len(points), STRIP):
            strip = kernel.truncated_matrix(points[first : first + STRIP], points[first:])
            values[first : first + STRIP, first:] = strip
            values[first:, first : first + STRIP] = strip.T
        return cls(values)

    def times(self, vectors: Floats) -> Floats:
        return vectors @ self._values

    def factorise(self, diagonal: Floats) -> Solve:
        if self._factor is None:
            self._factor = matrix(self._values.T)
        else:
            np.asarray(self._factor).T[:] = self._values
        np.asarray(self._factor).T.ravel()[:: len(diagonal) + 1] += diagonal
        lapack.potrf(self._factor)
        return partial(_solved, _substitute, self._factor)


class Banded:
    """For a narrow kernel on points sorted along an axis: only near neighbours in the order interact."""

    def __init__(self, kernel: Kernel, points: Floats, band: int) -> None:
        self._values, self._factor = matrix(0.0, (band, len(points))), matrix(0.0, (band, len(points)))
        columns = np.asarray(self._values).T
        for first in range(0, len(points), STRIP):
            values = kernel.truncated_matrix(
                points[first : first + STRIP], points[first : first + STRIP + band]
            )
            count, width = values.shape
            # Read with rows that are one longer, each row starts at its diagonal.
            padded = np.zeros(count * (STRIP + band + 1))
            padded[:-count].reshape(count, -1)[:, :width] = values
            columns[first : first + count] = padded.reshape(count, -1)[:, :band]
        self.values = columns.size

    def times(self, vectors: Floats) -> Floats:
        product = matrix(0.0, (len(vectors), 1))
        blas.sbmv(self._values, matrix(vectors), product)
        return np.asarray(product).ravel()

    def factorise(self, diagonal: Floats) -> Solve:
        factor = np.asarray(self._factor)
        factor[:] = np.asarray(self._values)
        factor[0] += diagonal
        lapack.pbtrf(self._factor)
        return partial(_solved, lapack.pbtrs, self._factor)


class Thin:
    """K = FᵀF with few rows in F, solved by Woodbury's identity."""

    def __init__(self, rows: Floats) -> None:
        self._rows, self.values = rows, rows.size

    def times(self, vectors: Floats) -> Floats:
        return (vectors @ self._rows.T) @ self._rows

    def factorise(self, diagonal: Floats) -> Solve:
        root = diagonal**-0.5
        scaled = self._rows * root
        core = matrix(scaled @ scaled.T + np.eye(len(scaled)))
        lapack.potrf(core)

        def solve(vectors: Floats) -> Floats:
            vectors = vectors * root
            return (vectors - _solved(lapack.potrs, core, vectors @ scaled.T) @ scaled) * root

        return solve


def block_of(dual: Dual, members: Indices) -> tuple[Block, Indices]:
    """The block for `members`, and `members` in the block's order."""
    kernel, points, size = dual.kernel, picked(dual.points, members), len(members)
    if (
        size > LEAST_FOR_FEATURES
        and (features := kernel.features(points)) is not None
        and features.shape[1] < size / 2
    ):
        return Thin(np.ascontiguousarray(features.T)), members
    band = size
    if size > LEAST_FOR_BAND:
        axis = np.ptp(points, axis=0).argmax()
        order = np.argsort(points[:, axis])
        members, points = members[order], points[order]
        along = points[:, axis]
        band = int((np.searchsorted(along, along + kernel.reach, "right") - np.arange(size)).max())
    points = np.asfortranarray(points)
    if dual.has_ridge and band > LEAST_FOR_FACTOR:
        factor = LowRankFactor(kernel, points, min(band // 6, MOST_RANK))
        if factor.grow(1e-13 * factor.leftover.max()):
            return Thin(factor.rows), members
    banded = band < size / 2
    needed = size * (band if banded else size)
    if needed > MOST_VALUES:
        raise TooMuchMemory(
            f"About {size:,} points would be free support vectors at once, which needs "
            f"{needed * 16 / 1e6:,.0f} MB; a solve may use {MOST_VALUES * 16 / 1e6:,.0f} MB. "
            "Use fewer points, a smoother kernel, or the hinge loss with a smaller C."
        )
    return (Banded(kernel, points, band) if banded else Dense.on(kernel, points)), members


def bordered(solve: Solve, groups: Floats) -> Callable[[Floats, Floats], tuple[Floats, Floats]]:
    """Given a solver for H, a solver for Hx + groupsᵀy = v and groups·x = totals, by the Schur complement."""
    if not len(groups):
        return lambda vectors, totals: (solve(vectors), totals)
    border = solve(groups)
    schur = groups @ border.T
    if not np.isfinite(schur).all():
        raise ArithmeticError
    inverse = 1 / schur if len(groups) == 1 else np.linalg.pinv(schur)

    def solve_both(vectors: Floats, totals: Floats) -> tuple[Floats, Floats]:
        multipliers = (vectors @ border.T - totals) @ inverse
        return solve(vectors) - multipliers @ border, multipliers

    return solve_both
