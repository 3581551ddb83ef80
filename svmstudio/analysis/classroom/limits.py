"""How many points the replayed solvers and the other learners take."""

from svmstudio.common.errors import Refusal
from svmstudio.machines import Solution

MOST_POINTS = 1000
"""They hold the whole Gram matrix, and cvxopt and logistic regression take cubic time."""


def check_size(solution: Solution) -> None:
    if (size := len(solution.points)) > MOST_POINTS:
        raise Refusal(f"This view takes up to {MOST_POINTS:,} points, and this scene has {size:,}.")
