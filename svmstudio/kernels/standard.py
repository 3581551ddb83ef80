"""The kernels that have a name."""

import math
from dataclasses import dataclass, replace

import numpy as np

from svmstudio.common.arrays import Floats, Mask
from svmstudio.kernels.base import Kernel, Parameter
from svmstudio.kernels.notation import PLAIN, Notation
from svmstudio.kernels.quick_sums.gauss_transform import gauss_transform
from svmstudio.kernels.quick_sums.separable import FLAT, Separable

# exp(−40) is 4e-18, which is lost when added to 1.
NEGLIGIBLE_EXPONENT = 40.0
# Products of two smaller factors would be subnormal numbers, which are many times slower. The keys
# are the bytes of single and of double precision.
LEAST_EXPONENTS = {4: -40.0, 8: -300.0}
FEW_VALUES = 1500

NARROWNESS = Parameter(
    "gamma",
    "γ",
    "How fast a point's influence fades with distance. A large γ gives narrow bumps and a wiggly boundary.",
    slider=(1e-3, 1e3),
    logarithmic=True,
)
SCALE = Parameter(
    "gamma",
    "γ",
    "Scales the dot product x·z. A large γ gives the higher powers more weight.",
    slider=(1e-2, 1e1),
    logarithmic=True,
)
SHIFT = Parameter("coef0", "coef0", "Added to γ x·z before the tanh.", slider=(-5, 5), least=-math.inf)


def squared_distances(left: Floats, right: Floats) -> Floats:
    # Differences are taken first, because ‖x‖² − 2x·z + ‖z‖² loses digits far from the origin.
    squares = np.subtract(right.T[:, None], left.T[:, :, None], order="C")
    squares *= squares
    return np.add(squares[0], squares[1])


def squared_norms(points: Floats) -> Floats:
    return np.einsum("ij,ij->i", points, points)


@dataclass(frozen=True)
class Linear(Kernel):
    """x·z"""

    name = "linear"
    title = "Linear"
    numpy_code = "{A} @ {B}.T"
    ignores_origin = True

    def formula(self, write: Notation = PLAIN) -> str:
        return write.dot()

    def explanation(self) -> str:
        return "The ordinary dot product. The boundary is a straight line."

    @property
    def separable(self) -> Separable:
        return Separable({(FLAT, 1, 0): 1.0, (FLAT, 0, 1): 1.0})

    def matrix(self, left: Floats, right: Floats) -> Floats:
        return left @ right.T

    def diagonal(self, points: Floats) -> Floats:
        return squared_norms(points)

    def features(self, points: Floats) -> Floats:
        return points

    def expand(self, centres: Floats, weights: Floats, points: Floats) -> Floats:
        return points @ (weights @ centres)

    def expand_on_grid(self, centres: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        w = weights @ centres
        return w[0] * xs + w[1] * ys[:, None]


@dataclass(frozen=True)
class RBF(Kernel):
    """exp(−γ‖x − z‖²)"""

    gamma: float = 1.0

    name = "rbf"
    title = "Gaussian (RBF)"
    numpy_code = 'np.exp(-{gamma} * cdist({A}, {B}, "sqeuclidean"))'
    distance_power = 2
    parameters = (NARROWNESS,)
    ignores_origin = True
    universal = True

    def formula(self, write: Notation = PLAIN) -> str:
        return write.call("exp", write.negative(write.times(self.gamma, write.power(write.distance(), 2))))

    def explanation(self) -> str:
        root = math.sqrt(self.gamma)
        return (
            "A smooth bump around each point. Courses write the same kernel in other ways:\n"
            f"exp(−‖x − z‖²/2σ²) with σ = {1 / (math.sqrt(2) * root):.4g}\n"
            f"exp(−‖x − z‖²/s²) with s = {1 / root:.4g}\n"
            f"exp(−t²‖x − z‖²) with t = {root:.4g}"
        )

    @property
    def reach(self) -> float:
        return math.sqrt(NEGLIGIBLE_EXPONENT / self.gamma)

    @property
    def separable(self) -> Separable:
        return Separable({((self.gamma, self.gamma, 0.0, 0.0), 0, 0): 1.0})

    def matrix(self, left: Floats, right: Floats) -> Floats:
        exponent = squared_distances(left, right)
        exponent *= -self.gamma
        return np.exp(exponent, out=exponent)

    def truncated_matrix(self, left: Floats, right: Floats) -> Floats:
        exponent = squared_distances(left, right)
        exponent *= -self.gamma
        if (
            exponent.size < FEW_VALUES
            or 2 * np.count_nonzero(near := exponent > -NEGLIGIBLE_EXPONENT) > near.size
        ):
            return np.exp(np.maximum(exponent, -2 * NEGLIGIBLE_EXPONENT, out=exponent), out=exponent)
        # Picking out the few near pairs costs less than an exponential for each pair.
        places, flat = np.flatnonzero(near), exponent.ravel()
        values = np.exp(flat[places])
        flat[:] = 0.0
        flat[places] = values
        return exponent

    def diagonal(self, points: Floats) -> Floats:
        return np.ones(len(points))

    def alike(self, points: Floats, cosine: float, gram: Floats | None = None) -> Mask:
        if gram is not None:
            return gram >= cosine
        return squared_distances(points, points) <= -math.log(cosine) / self.gamma

    def expand(self, centres: Floats, weights: Floats, points: Floats) -> Floats:
        values = gauss_transform(self.gamma, centres, weights, points)
        return super().expand(centres, weights, points) if values is None else values

    def expand_on_grid(self, centres: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        return (self._bumps(centres[:, 1], ys).T * weights) @ self._bumps(centres[:, 0], xs)

    def _bumps(self, places: Floats, ticks: Floats) -> Floats:
        exponent = ticks - places[:, None]
        exponent *= exponent
        exponent *= -self.gamma
        return np.exp(np.maximum(exponent, LEAST_EXPONENTS[exponent.itemsize], out=exponent), out=exponent)


@dataclass(frozen=True)
class Exponential(Kernel):
    """exp(γ x·z)"""

    gamma: float = 1.0

    name = "exp"
    title = "Exponential"
    numpy_code = "np.exp({gamma} * {A} @ {B}.T)"
    parameters = (SCALE,)
    universal = True

    def formula(self, write: Notation = PLAIN) -> str:
        return write.call("exp", write.times(self.gamma, write.dot()))

    def explanation(self) -> str:
        return "A polynomial kernel with every degree at once. It grows very fast away from the origin."

    @property
    def separable(self) -> Separable:
        return Separable({((0.0, 0.0, self.gamma, self.gamma), 0, 0): 1.0})

    def matrix(self, left: Floats, right: Floats) -> Floats:
        return np.exp(self.gamma * (left @ right.T))

    def diagonal(self, points: Floats) -> Floats:
        return np.exp(self.gamma * squared_norms(points))

    def expand_on_grid(self, centres: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        across = np.exp(self.gamma * centres[:, :1] * xs)
        up = np.exp(self.gamma * centres[:, 1:] * ys)
        return (up.T * weights) @ across


@dataclass(frozen=True)
class Laplacian(Kernel):
    """exp(−γ‖x − z‖), with the Euclidean norm"""

    gamma: float = 1.0

    name = "laplacian"
    title = "Laplacian"
    numpy_code = "np.exp(-{gamma} * cdist({A}, {B}))"
    distance_power = 1
    parameters = (NARROWNESS,)
    ignores_origin = True
    universal = True

    def formula(self, write: Notation = PLAIN) -> str:
        return write.call("exp", write.negative(write.times(self.gamma, write.distance())))

    def explanation(self) -> str:
        return "A pointed bump around each point, so the boundary can have corners. The norm is Euclidean."

    @property
    def reach(self) -> float:
        return NEGLIGIBLE_EXPONENT / self.gamma

    def matrix(self, left: Floats, right: Floats) -> Floats:
        exponent = squared_distances(left, right)
        np.sqrt(exponent, out=exponent)
        exponent *= -self.gamma
        return np.exp(exponent, out=exponent)

    def diagonal(self, points: Floats) -> Floats:
        return np.ones(len(points))


@dataclass(frozen=True)
class Sigmoid(Kernel):
    """tanh(γ x·z + coef0)"""

    gamma: float = 1.0
    coef0: float = 0.0

    name = "sigmoid"
    title = "Sigmoid"
    numpy_code = "np.tanh({gamma} * {A} @ {B}.T + {coef0})"
    parameters = (replace(SCALE, help="Scales the dot product x·z. A large γ saturates the tanh."), SHIFT)
    positive = False

    def formula(self, write: Notation = PLAIN) -> str:
        return write.call("tanh", write.plus(write.times(self.gamma, write.dot()), self.coef0))

    def explanation(self) -> str:
        return "Borrowed from neural networks. Not always a kernel: its Gram matrix is tested on the points."

    def matrix(self, left: Floats, right: Floats) -> Floats:
        values = (self.gamma * left) @ right.T
        values += self.coef0
        return np.tanh(values, out=values)

    def diagonal(self, points: Floats) -> Floats:
        return np.tanh(self.gamma * squared_norms(points) + self.coef0)
