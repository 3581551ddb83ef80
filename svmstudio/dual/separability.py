"""Whether a hard margin exists, decided apart from how well it can be computed."""

import numpy as np

from svmstudio.common.arrays import Floats
from svmstudio.common.progress import Progress, unwatched
from svmstudio.dual.problem import Dual, PrecisionLost
from svmstudio.dual.solve import solve
from svmstudio.kernels import Linear


def clashing_pair(points: Floats, labels: Floats) -> tuple[int, int] | None:
    """Two points at one place with opposite labels, which no kernel separates."""
    order = np.lexsort(points.T)
    clashes = (np.diff(points[order], axis=0) == 0).all(axis=1) & (np.diff(labels[order]) != 0)
    if not clashes.any():
        return None
    first = int(clashes.argmax())
    return int(order[first]), int(order[first + 1])


def column_space(vectors: Floats) -> Floats:
    """Orthonormal columns that span those of `vectors`, whatever their scales."""
    sizes = np.abs(vectors).max(axis=0, initial=0.0)
    if not sizes.any():
        return vectors[:, :0]
    left, values, _ = np.linalg.svd(vectors[:, sizes > 0] / sizes[sizes > 0], full_matrices=False)
    return left[:, values > 1e-13 * values[0]]


def in_open_half_space(vectors: Floats, progress: Progress = unwatched) -> bool:
    """Whether some w has w·v > 0 for every row v: a hard margin with no offset, on whitened rows."""
    whitened = column_space(vectors)
    if not whitened.size:
        return False
    ones, none = np.ones(len(vectors)), np.empty((0, len(vectors)))
    try:
        dual = Dual(Linear(), whitened, ones, np.inf * ones, ones, 0 * ones, none, np.empty(0))
        solve(dual, progress)
    except PrecisionLost:
        return False
    return True
