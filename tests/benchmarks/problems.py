"""The problems that the benchmarks run, and the peer's name for each."""

import time
from dataclasses import dataclass

import numpy as np
from sklearn.svm import SVC

import svmstudio
from svmstudio.kernels import parse_kernel
from svmstudio.scene import Recipe, Scene
from svmstudio.scene.generators import generate
from svmstudio.solver import Model

C = 10.0
SIZES = (200, 1000, 5000)
KERNELS = {
    "linear": ("linear", {"kernel": "linear"}),
    "cubic": ("poly(degree=3)", {"kernel": "poly", "degree": 3, "gamma": 1, "coef0": 1}),
    "rbf": ("rbf(gamma=1)", {"kernel": "rbf", "gamma": 1}),
}
NOISE = {"moons": 0.4, "overlapping": 0.3, "circles": 0.45}


@dataclass(frozen=True)
class Problem:
    data: str
    kernel: str
    X: np.ndarray
    y: np.ndarray

    def fit(self, X=None, y=None, C=C, start=None):
        X, y = self.X if X is None else X, self.y if y is None else y
        return svmstudio.fit(X, y, kernel=KERNELS[self.kernel][0], C=C, start=start)

    def peer(self, X=None, y=None, C=C):
        X, y = self.X if X is None else X, self.y if y is None else y
        return SVC(C=C, **KERNELS[self.kernel][1]).fit(X, y)

    def scene(self):
        return Scene(self.X, (self.y > 0).astype(int), Model(parse_kernel(KERNELS[self.kernel][0]), C))


def generated_problems(sizes=SIZES, seed=0):
    for size in sizes:
        for shape, noise in NOISE.items():
            points, classes = generate(Recipe(shape, size, noise, seed=seed))
            order = np.random.default_rng(seed).permutation(size)
            yield from problems_on(shape, points[order], 2 * classes[order] - 1)


def problems_on(name, X, y):
    """Standardized for both sides, so that γ = 1 suits any data."""
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    return [Problem(name, kernel, X, y) for kernel in KERNELS]


def timed(function, *arguments, **options):
    """The seconds that the call took, and its result."""
    began = time.perf_counter()
    result = function(*arguments, **options)
    return time.perf_counter() - began, result
