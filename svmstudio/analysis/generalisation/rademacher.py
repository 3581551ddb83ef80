"""The empirical Rademacher complexity of the functions of norm at most 1, one draw of signs at a time.

For signs σ, the score (1/m)Σσᵢh(xᵢ) is largest for h = ΣσᵢK(xᵢ, ·)/√(σᵀKσ), where it is √(σᵀKσ)/m.
"""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from svmstudio.analysis.kernel_lab.rkhs import SAMPLE_SIZE, KernelSum, squared_lengths
from svmstudio.analysis.kernel_lab.spectrum import as_seen, spectrum_of
from svmstudio.common.arrays import Floats, frozen
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress, unwatched
from svmstudio.machines import Model

DRAWS = 256
"""The number of random sign vectors that are drawn. For up to 8 points, that is all of them."""
FIRST_DRAWS = 20
"""The number of draws that are shown at first, which is enough for their mean to settle."""
BLOCK_VALUES = 1 << 17


@dataclass(frozen=True, eq=False)
class SignDraws:
    model: Model
    points: Floats
    signs: Floats
    """One seeded draw in each column."""
    squares: Floats
    """σᵀKσ for each draw."""
    trace: float

    @classmethod
    def of(cls, model: Model, points: Floats, progress: Progress = unwatched) -> Self:
        """`model` must be bound to `points`."""
        spectrum = None if model.kernel.positive else spectrum_of(model, points, SAMPLE_SIZE)
        if spectrum and not spectrum.positive_semidefinite:
            raise Refusal("The Gram matrix has a negative eigenvalue, so its functions have no norm.")
        trace = float(squared_lengths(model, points).sum())
        if not trace < 1e140:
            raise Refusal("This kernel's values are too large on these points. Standardize the data.")
        signs = _signs(len(points))
        return cls(model, points, frozen(signs), frozen(_squares(model, points, signs, progress)), trace)

    def __len__(self) -> int:
        return len(self.squares)

    @property
    def exhaustive(self) -> bool:
        """Whether every vector of signs is drawn once, so that the last mean is exact."""
        return 2 ** len(self.points) == len(self)

    @property
    def scores(self) -> Floats:
        return np.sqrt(self.squares) / len(self.points)

    @property
    def running_means(self) -> Floats:
        return np.cumsum(self.scores) / np.arange(1, len(self) + 1)

    @property
    def trace_bound(self) -> float:
        return math.sqrt(self.trace) / len(self.points)

    def best_function(self, draw: int) -> KernelSum:
        """The function of norm 1 with the highest score. It is 0 where no function scores above 0."""
        length = math.sqrt(self.squares[draw]) if self.squares[draw] > 1e-12 * self.trace else math.inf
        return KernelSum(self.model, self.points, self.signs[:, draw] / length)


def rademacher_complexity(points: Floats, model: Model, progress: Progress) -> float:
    """Estimate E√(σᵀKσ)/m with b folded in, so that the kernel is K + 1 where there is an offset."""
    signs = _signs(len(points))
    squares = _squares(model, points, signs, progress) + model.offset * signs.sum(axis=0) ** 2
    return float(np.sqrt(squares).mean() / len(points))


def _signs(size: int) -> Floats:
    random = np.random.default_rng(0)
    if size <= math.log2(DRAWS):
        return 2.0 * (random.permutation(2**size) >> np.arange(size)[:, None] & 1) - 1
    return random.choice([-1.0, 1.0], (size, DRAWS))


def _squares(model: Model, points: Floats, signs: Floats, progress: Progress) -> Floats:
    points, size = as_seen(model, points), len(points)
    if (features := model.kernel.features(points)) is not None:
        return ((features.T @ signs) ** 2).sum(axis=0)
    squares, step = np.zeros(signs.shape[1]), max(64, BLOCK_VALUES // size)
    for first in range(0, size, step):
        progress(1 - (1 - first / size) ** 2)
        # K is symmetric, so what lies right of the diagonal block counts twice.
        block = model.kernel.matrix(points[first : first + step], points[first:])
        block[:, step:] *= 2
        squares += (signs[first : first + step] * (block @ signs[first:])).sum(axis=0)
    return squares.clip(0)
