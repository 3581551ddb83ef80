"""The eigenpairs of a Gram matrix, and the one cut-off that decides which of them count."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmstudio.common.arrays import Floats, Indices, Mask, frozen
from svmstudio.kernels.base import Kernel, KernelError

CUTOFF = 1e-12
"""An eigenvalue counts as 0 where its size is at most this share of the largest."""
MOST_POINTS = 1000


class Overflow(KernelError):
    """The kernel's values do not fit in floating point."""

    def __str__(self) -> str:
        return "This kernel's values are too large on these points. Standardize the data."


@dataclass(frozen=True, eq=False)
class Spectrum:
    """K = vectors · diag(values) · vectorsᵀ, on `points`."""

    kernel: Kernel
    points: Floats
    """The points as the kernel sees them, after any scaling."""
    sample: Indices
    """The indices of `points` among all the points, in ascending order."""
    total: int
    gram: Floats
    values: Floats
    """The eigenvalues, in descending order."""
    vectors: Floats
    """One unit column for each value, with its largest entry positive."""
    cutoff: float

    @property
    def complete(self) -> bool:
        return len(self.sample) == self.total

    @property
    def kept(self) -> Mask:
        """The eigenvalues that count as positive."""
        return self.values > self.cutoff

    @property
    def nonzero(self) -> Mask:
        return np.abs(self.values) > self.cutoff

    @property
    def rank(self) -> int:
        return int(np.count_nonzero(self.nonzero))

    @property
    def positive_semidefinite(self) -> bool:
        """This holds for the sample only. `definiteness.counterexample` decides it for all the points."""
        return not (self.values < -self.cutoff).any()

    @cached_property
    def whitening(self) -> Floats:
        """W with WWᵀ = (K₊)†, so that E(x)W is Mercer's feature map, one column for each kept value."""
        return frozen(self.vectors[:, self.kept] / np.sqrt(self.values[self.kept]))

    @cached_property
    def features(self) -> Floats:
        """Mercer's feature map at `points`, a row each. Their dot products are K₊."""
        return frozen(self.vectors[:, self.kept] * np.sqrt(self.values[self.kept]))


def subsample(total: int, most: int) -> Indices:
    """Chooses up to `most` indices, in order. The choice is random, but the same for the same counts."""
    if total <= most:
        return np.arange(total)
    return np.sort(np.random.default_rng(0).choice(total, most, replace=False))


def finite_matrix(kernel: Kernel, left: Floats, right: Floats) -> Floats:
    with np.errstate(all="ignore"):
        values = kernel.matrix(left, right)
    if not np.abs(values).max(initial=0.0) < 1e140:
        raise Overflow
    return values


def cutoff_for(kernel: Kernel, points: Floats, largest: float) -> float:
    """The size below which an eigenvalue is rounding error. Terms of K that cancel can raise it."""
    with np.errstate(all="ignore"):
        return CUTOFF * float(kernel.magnitude(points).max(initial=largest))


def decompose(kernel: Kernel, points: Floats, most: int = MOST_POINTS) -> Spectrum:
    """The spectrum on `points`, or on a subsample of `most` of them."""
    sample = subsample(len(points), most)
    chosen = points[sample]
    gram = finite_matrix(kernel, chosen, chosen)
    values, vectors = np.linalg.eigh(gram)
    values, vectors = values[::-1].copy(), vectors[:, ::-1].copy()
    if len(sample):  # A fixed sign keeps pictures of eigenvectors from flipping during a drag.
        vectors *= np.sign(vectors[np.abs(vectors).argmax(axis=0), np.arange(len(sample))])
    cutoff = cutoff_for(kernel, chosen, np.abs(values).max(initial=0.0))
    return Spectrum(
        kernel, chosen, sample, len(points), frozen(gram), frozen(values), frozen(vectors), cutoff
    )
