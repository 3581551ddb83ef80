"""The spectrum of a model's Gram matrix on a set of points."""

from svmstudio.arrays import Floats
from svmstudio.kernels.spectrum import CUTOFF, MOST_POINTS, Spectrum, decompose, subsample
from svmstudio.solver import Model, one_blas_thread

__all__ = ["CUTOFF", "MOST_POINTS", "Spectrum", "spectrum_of", "subsample"]


def spectrum_of(model: Model, points: Floats, most: int = MOST_POINTS) -> Spectrum:
    """On `points`, in the data's units, or on a subsample of `most`. The kernel may be indefinite."""
    seen = model.scaled(points)
    with one_blas_thread():
        return decompose(model.kernel.bound_to(seen), seen, most)
