"""The problems that the benchmarks run, and the peer's name for each."""

import time
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from sklearn.svm import SVC, SVR, NuSVC, OneClassSVM

import svmstudio
from svmstudio.kernels import parse_kernel
from svmstudio.machines import Model
from svmstudio.scene import Recipe, Scene
from svmstudio.scene.generators import generate

C = 10.0
SIZES = (200, 1000, 5000)
KERNELS = {
    "linear": ("linear", {"kernel": "linear"}),
    "cubic": ("poly(degree=3, gamma={})", {"kernel": "poly", "degree": 3, "coef0": 1}),
    "rbf": ("rbf(gamma={})", {"kernel": "rbf"}),
}
NOISE = {"moons": 0.4, "overlapping": 0.3, "circles": 0.45}
WIDE_DATA = {"noisy": ("moons", 0.4), "separable": ("moons", 0.1)}
WIDE_GAMMAS, WIDE_COSTS = (1, 10, 100), (1, 100)


# Our options and the peer, for the machines beyond the two-class C-SVM.
MACHINES = {
    "four classes": ({"C": C}, partial(SVC, C=C)),
    "balanced": ({"C": C, "class_weight": "balanced"}, partial(SVC, C=C, class_weight="balanced")),
    "nu": ({"machine": "nu", "nu": 0.45}, partial(NuSVC, nu=0.45)),
    "one-class": ({"machine": "one-class", "nu": 0.3}, partial(OneClassSVM, nu=0.3)),
    "svr": ({"machine": "svr", "C": C, "epsilon": 0.3}, partial(SVR, C=C, epsilon=0.3)),
}


@dataclass(frozen=True)
class Problem:
    data: str
    kernel: str
    X: np.ndarray
    y: np.ndarray
    machine: str = "c"
    gamma: float = 1
    C: float = C

    @property
    def expression(self):
        return KERNELS[self.kernel][0].format(self.gamma)

    def fit(self, X=None, y=None, C=None, start=None):
        X, y = self.X if X is None else X, self.y if y is None else y
        options = {"C": C or self.C} if self.machine == "c" else MACHINES[self.machine][0]
        return svmstudio.fit(X, y, kernel=self.expression, start=start, **options)

    def peer(self, X=None, y=None, C=None):
        X, y = self.X if X is None else X, self.y if y is None else y
        estimator = partial(SVC, C=C or self.C) if self.machine == "c" else MACHINES[self.machine][1]
        data = (X[:, :1], X[:, 1]) if self.machine == "svr" else (X, y)
        return estimator(gamma=self.gamma, **KERNELS[self.kernel][1]).fit(*data)

    def scene(self):
        return Scene(self.X, (self.y > 0).astype(int), Model(parse_kernel(self.expression), self.C))


def generated_problems(sizes=SIZES, seed=0):
    for size in sizes:
        for shape, noise in NOISE.items():
            yield from problems_on(shape, *_shuffled(shape, size, noise, seed))


def wide_problems(sizes=SIZES, seed=0):
    for size in sizes:
        for name, (shape, noise) in WIDE_DATA.items():
            yield from widened(problems_on(name, *_shuffled(shape, size, noise, seed)))


def widened(problems):
    """Those with the Gaussian kernel, from a broad kernel to a narrow one and at a small and a large C."""
    return [
        replace(problem, gamma=gamma, C=cost)
        for problem in problems
        if problem.kernel == "rbf"
        for gamma in WIDE_GAMMAS
        for cost in WIDE_COSTS
    ]


def _shuffled(shape, size, noise, seed):
    points, classes = generate(Recipe(shape, size, noise, seed=seed))
    order = np.random.default_rng(seed).permutation(size)
    return points[order], 2 * classes[order] - 1


def machine_problems(size, seed=0):
    """Two moons: cut across for four classes, and uneven for the weights."""
    for machine in MACHINES:
        points, classes = generate(Recipe("moons", size, 0.4, 0.3 if machine == "balanced" else 0.5, seed))
        labels = classes + 2 * (points[:, 0] > 0) * (machine == "four classes")
        for problem in problems_on("moons", points, labels):
            yield replace(problem, machine=machine)


def problems_on(name, X, y):
    """Standardized for both sides, so that γ = 1 suits any data."""
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    return [Problem(name, kernel, X, y) for kernel in KERNELS]


def timed(function, *arguments, **options):
    """The seconds that the call took, and its result."""
    began = time.perf_counter()
    result = function(*arguments, **options)
    return time.perf_counter() - began, result
