"""svmstudio's API against LIBSVM. Each benchmark returns the seconds of (svmstudio, peer)."""

from dataclasses import replace
from statistics import median

import numpy as np

import svmstudio
from tests.benchmarks.problems import timed

DRAG_STEP = 0.02
"""In standard deviations: about three pixels in the window."""
GAMMA_STEP = 1.03
ENOUGH_SECONDS = 1.0
"""A slow measurement is not repeated once it has taken this long."""


def _peer_repeats(problem):
    return 9 if len(problem.y) <= 1000 else 3


def _repeated(most, function, *arguments):
    seconds = []
    while len(seconds) < most and sum(seconds) < ENOUGH_SECONDS:
        seconds.append(timed(function, *arguments)[0])
    return median(seconds)


def _peer_fit(problem):
    return _repeated(_peer_repeats(problem), problem.peer)


def drag(problem):
    """Warm fits along the drags, with the peer refitting an even spread of the same problems."""
    random, solution, ours, theirs = np.random.default_rng(0), problem.fit(), [], []
    for count, index in enumerate(random.choice(solution.support, 12)):
        angle = random.uniform(0, 2 * np.pi)
        for _ in range(8):
            X = np.array(solution.points, order="C")
            X[index] += DRAG_STEP * np.array([np.cos(angle), np.sin(angle)])
            seconds, solution = timed(problem.fit, X, start=solution)
            ours.append(seconds)
        if count % (12 // _peer_repeats(problem)) == 0:
            theirs.append(timed(problem.peer, X)[0])
    return median(ours), median(theirs)


def gamma(problem):
    """Warm fits along a pull on the slider for γ."""
    solution, ours, theirs = problem.fit(), [], []
    for _ in range(_peer_repeats(problem)):
        problem = replace(problem, gamma=GAMMA_STEP * problem.gamma)
        seconds, solution = timed(problem.fit, start=solution)
        ours.append(seconds)
        theirs.append(timed(problem.peer)[0])
    return median(ours), median(theirs)


def edit(problem):
    """The slowest of the four kinds of edit, each by its median."""
    random, start, X, y = np.random.default_rng(0), problem.fit(), problem.X, problem.y
    C, picks = problem.C, random.integers(len(y), size=25)
    kinds = [
        [(np.vstack([X, random.normal(X[i], 0.3)]), np.append(y, random.choice([-1, 1])), C) for i in picks],
        [(np.delete(X, i, axis=0), np.delete(y, i), C) for i in random.choice(start.support, 25)],
        [(X, np.where(np.arange(len(y)) == i, -y, y), C) for i in picks],
        [(X, y, 1.1 * C)] * 9,
    ]
    ours = max(median(timed(problem.fit, *change, start)[0] for change in kind) for kind in kinds)
    changes = [change for group in zip(*kinds, strict=False) for change in group][
        : 1 + _peer_repeats(problem)
    ]
    return ours, median(timed(problem.peer, *change)[0] for change in changes)


def cold(problem):
    return _repeated(9, problem.fit), _peer_fit(problem)


def loo(problem):
    return _repeated(3, svmstudio.leave_one_out, problem.fit()), len(problem.y) * _peer_fit(problem)
