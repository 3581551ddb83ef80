"""Sweeps against scikit-learn, on one core. Each benchmark returns the seconds of (svmstudio, peer)."""

import numpy as np
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.svm import SVC

from svmstudio.analysis.generalisation.cross_validation import ErrorMap, main_parameter
from svmstudio.analysis.generalisation.path import Path
from svmstudio.common.blas_threads import one_blas_thread
from svmstudio.common.progress import unwatched
from svmstudio.machines import COST
from svmstudio.scene import Scene
from tests.benchmarks.problems import KERNELS, timed

PATH_COSTS = np.geomspace(1e-2, 1e3, 100)


def grid(problem, most_cost=np.inf):
    """The 5-fold map, with the same values and folds for both. It is 15×15 for the Gaussian kernel."""
    names, classes = np.unique(problem.y, return_inverse=True)
    scene = Scene(problem.X, classes, problem.scene().model, class_names=tuple(map(str, names)))
    errors = ErrorMap(scene, main_parameter(scene.model.kernel))
    kept = errors.costs <= most_cost
    errors.costs, errors.errors = errors.costs[kept], errors.errors[kept]
    values = {"C": errors.costs} | ({"gamma": errors.values} if errors.parameter else {})
    search = GridSearchCV(
        SVC(gamma=problem.gamma, **KERNELS[problem.kernel][1]),
        values,
        cv=PredefinedSplit(errors.folds),
        refit=False,
    )
    with one_blas_thread():
        return timed(list, errors.fill(unwatched))[0], timed(search.fit, problem.X, problem.y)[0]


def modest_grid(problem):
    """The map without its rows of C above 1,000, in which the peer is at its slowest."""
    return grid(problem, 1000)


def path(problem):
    """100 values of C, with α, the margin, the support vectors and the training error at each."""
    with one_blas_thread():
        ours = timed(list, Path(problem.scene(), COST, PATH_COSTS).fit(unwatched))[0]
        return ours, sum(timed(problem.peer, C=cost)[0] for cost in PATH_COSTS)
