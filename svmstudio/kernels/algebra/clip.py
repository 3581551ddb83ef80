"""A kernel with the negative part of its spectrum removed."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from svmstudio.common.arrays import Floats, Indices, Mask
from svmstudio.kernels.algebra.composite import walk
from svmstudio.kernels.algebra.maps import Wrapper
from svmstudio.kernels.base import Kernel, KernelError
from svmstudio.kernels.gram.spectrum import CUTOFF, MOST_POINTS, decompose, finite_matrix
from svmstudio.kernels.notation import PLAIN, Notation

STRIP = 256

SAMPLING_REMARK = f"clip uses {MOST_POINTS:,} of the points, chosen at random."


class ClipBasis:
    """The features Φ(x) = E(x)W. Those of the training points are stored, because W can be large."""

    def __init__(self, kernel: Kernel, points: Floats) -> None:
        spectrum = decompose(kernel, points)
        self.kernel, self.landmarks, self.complete = kernel, spectrum.points, spectrum.complete
        self.whitening = spectrum.whitening if spectrum.kept.any() else np.zeros((len(self.landmarks), 1))
        self._keys, first = np.unique(_keys(points), return_index=True)
        self.table = (
            np.zeros((len(first), self.whitening.shape[1]))
            if self.complete
            else self._computed(points[first])
        )
        if spectrum.kept.any():
            self.table[self.find(self.landmarks)[0]] = spectrum.features

    def find(self, points: Floats) -> tuple[Indices, Mask]:
        """Each point's row of `table`, and whether it has one."""
        keys = _keys(points)
        rows = np.minimum(np.searchsorted(self._keys, keys), len(self._keys) - 1)
        return rows, self._keys[rows] == keys

    def features(self, points: Floats) -> Floats:
        rows, known = self.find(points)
        features = self.table[rows]
        if not known.all():
            features[~known] = self._computed(points[~known])
        return features

    def _computed(self, points: Floats) -> Floats:
        strips = np.array_split(points, 1 + len(points) // STRIP)
        return np.vstack([finite_matrix(self.kernel, s, self.landmarks) @ self.whitening for s in strips])


def _keys(points: Floats) -> np.ndarray:
    return np.ascontiguousarray(points, float).view(complex)[:, 0]


@lru_cache(maxsize=2)
def _basis(kernel: Kernel, points: bytes) -> ClipBasis:
    """The cache keeps the kernel equal after a change of C or of a label, which allows a warm start."""
    return ClipBasis(kernel, np.frombuffer(points).reshape(-1, 2))


@dataclass(frozen=True)
class Clip(Wrapper):
    """E(x)ᵀ(K₊)†E(z), where E(x) holds the inner kernel's values between x and the training points"""

    basis: ClipBasis | None = None

    name = "clip"
    note = (
        "clip removes the negative part of the spectrum on the training points "
        f"(on {MOST_POINTS:,} of them, chosen at random, where there are more)."
    )
    numpy_function = f'''def clip(K, points):
    """K without the negative part of its spectrum on the points."""
    values, vectors = np.linalg.eigh(K(points, points))
    kept = values > {CUTOFF} * np.abs(values).max()
    W = vectors[:, kept] / np.sqrt(values[kept])
    return lambda A, B: (K(A, points) @ W) @ (K(B, points) @ W).T\n'''

    def formula(self, write: Notation = PLAIN) -> str:
        return write.call("clip", self.inner.formula(write))

    def bound_to(self, points: Floats) -> "Clip":
        inner = self.inner.bound_to(points)
        return replace(self, parts=(inner,), basis=_basis(inner, points.astype(float).tobytes()))

    @property
    def positive(self) -> bool:
        return True

    @property
    def factors_by_axis(self) -> bool:
        return self.inner.factors_by_axis

    def places(self, points: Floats) -> Floats:
        return self.inner.places(points)

    def features(self, points: Floats) -> Floats:
        return self._bound.features(points)

    def matrix(self, left: Floats, right: Floats) -> Floats:
        rows, known = self._bound.find(right)
        if 2 * len(right) > len(self._bound.table) and known.all():  # This avoids copying the table.
            return (self.features(left) @ self._bound.table.T)[:, rows]
        return self.features(left) @ self.features(right).T

    def diagonal(self, points: Floats) -> Floats:
        features = self.features(points)
        return np.einsum("ij,ij->i", features, features)

    def expand(self, centres: Floats, weights: Floats, points: Floats) -> Floats:
        basis, w = self._bound, weights @ self.features(centres)
        rows, known = basis.find(points)
        values = (basis.table @ w)[rows] if known.any() else np.empty(len(points))
        if not known.all():
            values[~known] = basis.kernel.expand(basis.landmarks, basis.whitening @ w, points[~known])
        return values

    def expand_on_grid(self, centres: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        basis, w = self._bound, weights @ self.features(centres)
        return basis.kernel.expand_on_grid(basis.landmarks, basis.whitening @ w, xs, ys)

    @property
    def _bound(self) -> ClipBasis:
        if self.basis is None:
            raise KernelError("clip has no values before training: use a solution's own model.kernel.")
        return self.basis


def has_clip(kernel: Kernel) -> bool:
    return any(isinstance(part, Clip) for part in walk(kernel))


def sampling_remark(kernel: Kernel) -> str:
    """A remark for the user if a `clip` in this trained kernel used a subsample, and otherwise nothing."""
    sampled = any(isinstance(part, Clip) and part.basis and not part.basis.complete for part in walk(kernel))
    return SAMPLING_REMARK if sampled else ""
