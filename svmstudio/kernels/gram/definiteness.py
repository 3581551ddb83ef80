"""Whether a Gram matrix is positive semidefinite, decided on all the points at any size."""

from dataclasses import dataclass

import numpy as np

from svmstudio.common.arrays import Floats, Indices
from svmstudio.common.blas_threads import one_blas_thread
from svmstudio.common.errors import NoSolution
from svmstudio.common.progress import Progress, unwatched
from svmstudio.common.wording import styled
from svmstudio.kernels.base import Kernel
from svmstudio.kernels.gram.low_rank import LowRankFactor
from svmstudio.kernels.gram.spectrum import Overflow, cutoff_for, decompose, finite_matrix, subsample

WHOLE = 2000
"""Up to this many points, the whole Gram matrix may be made."""
FIRST_SAMPLE = 400
MOST_RANK = 600
STRIP = 64


@dataclass(frozen=True, eq=False)
class Counterexample:
    """A unit vector c with cᵀKc < 0: the eigenvector of the lowest eigenvalue on `tested` of the points."""

    weights: Floats
    """There is one weight for each point. It is 0 for the points that were not tested."""
    eigenvalue: float
    tested: int

    def __str__(self) -> str:
        some = "" if self.tested == len(self.weights) else f" on {self.tested:,} of them"
        value = styled(self.eigenvalue, ".4g")
        return f"Not a kernel on these points: the Gram matrix{some} has the negative eigenvalue {value}"


class Indefinite(NoSolution):
    """The Gram matrix has a negative eigenvalue, so the dual is not convex. The remedy is `clip`."""

    counterexample: Counterexample


class Untestable(NoSolution):
    """The Gram matrix is too large to prove positive semidefinite. The remedy is `clip`."""


def counterexample(kernel: Kernel, points: Floats, progress: Progress = unwatched) -> Counterexample | None:
    """Finds weights c with cᵀKc < 0, or None if there are none. It raises `Untestable` if it cannot tell."""
    if kernel.positive:
        return None
    with one_blas_thread(), np.errstate(all="ignore"):
        sample = subsample(len(points), FIRST_SAMPLE)
        if len(points) <= FIRST_SAMPLE:
            return _among(kernel, points, sample, 0.0)
        # The largest eigenvalue grows with the number of points, and the cut-off with it.
        spectrum = decompose(kernel, points[sample])
        leading = spectrum.vectors[:, np.abs(spectrum.values).argmax()]
        reached = kernel.expand(spectrum.points, leading, points)
        largest = float(np.linalg.norm(reached)) * (len(points) / len(sample)) ** 0.5
        cutoff = cutoff_for(kernel, points, largest)
        if not cutoff < np.inf:
            raise Overflow
        if found := _among(kernel, points, sample, cutoff):
            return found
        progress(None)
        if len(points) <= WHOLE:
            return _on_whole(kernel, points, cutoff)
        worst_fitted = _worst_fitted(kernel, points, cutoff, progress)
        if worst_fitted is None:
            return None
        if found := _among(kernel, points, np.union1d(sample, worst_fitted), cutoff):
            return found
    raise Untestable(
        f"This may not be a kernel, and its Gram matrix on {len(points):,} points is too large to test. "
        f"Use at most {WHOLE:,} points, or train with clip({kernel})."
    )


def _among(kernel: Kernel, points: Floats, chosen: Indices, cutoff: float) -> Counterexample | None:
    """Tests the `chosen` points. A counterexample on them holds for all, with weight 0 for the rest."""
    spectrum = decompose(kernel, points[chosen], len(chosen))
    if not spectrum.values[-1] < -max(cutoff, spectrum.cutoff):
        return None
    weights = np.zeros(len(points))
    weights[chosen] = spectrum.vectors[:, -1]
    return Counterexample(weights, float(spectrum.values[-1]), len(chosen))


def _on_whole(kernel: Kernel, points: Floats, cutoff: float) -> Counterexample | None:
    gram = finite_matrix(kernel, points, points)
    gram[np.diag_indices(len(points))] += cutoff / 2
    try:
        np.linalg.cholesky(gram)  # This is twenty times quicker than finding the eigenvalues.
    except np.linalg.LinAlgError:
        return _among(kernel, points, np.arange(len(points)), 0.0)
    return None


def _worst_fitted(kernel: Kernel, points: Floats, cutoff: float, progress: Progress) -> Indices | None:
    """Returns the points that add most to R = K − FᵀF, or None if ‖R‖ is small enough to prove K ⪰ 0."""
    factor = LowRankFactor(kernel, points, MOST_RANK)
    factor.grow(cutoff / len(points) / 2, progress)
    rows, total = factor.rows, 0.0
    pivots = np.abs(rows).argmax(axis=1)
    if factor.leftover.min() < -cutoff:
        return np.append(pivots, np.argsort(factor.leftover)[:STRIP])
    for first in range(0, len(points), STRIP):
        progress(1 - (1 - first / len(points)) ** 2)
        strip = slice(first, first + STRIP)
        rest = finite_matrix(kernel, points[strip], points[first:]) - rows[:, strip].T @ rows[:, first:]
        total += 2 * np.vdot(rest, rest)
        if not total <= cutoff**2:
            worst = first + np.argsort(np.abs(rest).max(axis=0))[-STRIP:]
            return np.concatenate((pivots, worst, first + np.arange(len(rest))))
    return None
