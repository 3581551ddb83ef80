"""svmstudio's API against LIBSVM. Each benchmark returns the seconds of (svmstudio, peer)."""

from statistics import median

import numpy as np

import svmstudio
from tests.benchmarks.problems import C, timed

DRAG_STEP = 0.02
"""In standard deviations: about three pixels in the window."""


def _peer_repeats(problem):
    return 9 if len(problem.y) <= 1000 else 3


def _peer_fit(problem):
    return median(timed(problem.peer)[0] for _ in range(_peer_repeats(problem)))


def _side_by_side(problem, edits):
    """Warm fits through `edits`, with the peer refitting an even spread of the same problems."""
    ours, theirs = [], []
    for count, (start, X, y, cost) in enumerate(edits):
        ours.append(timed(problem.fit, X, y, cost, start)[0])
        if count % (len(edits) // _peer_repeats(problem) + 1) == 0:
            theirs.append(timed(problem.peer, X, y, cost)[0])
    return median(ours), median(theirs)


def drag(problem):
    random, solution, edits = np.random.default_rng(0), problem.fit(), []
    for index in random.choice(solution.support, 12):
        angle = random.uniform(0, 2 * np.pi)
        for _ in range(8):
            X = np.array(solution.points, order="C")
            X[index] += DRAG_STEP * np.array([np.cos(angle), np.sin(angle)])
            edits.append((solution, X, problem.y, C))
            solution = problem.fit(X, start=solution)
    return _side_by_side(problem, edits)


def edit(problem):
    """The slowest of the four kinds of edit, each by its median."""
    random, start, X, y = np.random.default_rng(0), problem.fit(), problem.X, problem.y
    picks = random.integers(len(y), size=25)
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
    return median(timed(problem.fit)[0] for _ in range(9)), _peer_fit(problem)


def loo(problem):
    solution = problem.fit()
    ours = median(timed(svmstudio.leave_one_out, solution)[0] for _ in range(3))
    return ours, len(problem.y) * _peer_fit(problem)
