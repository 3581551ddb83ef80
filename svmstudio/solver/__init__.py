"""The cvxopt dual with its exact finish and certificate."""

from svmstudio.solver.errors import (
    BeyondPrecision,
    Indefinite,
    NoPoints,
    NoSolution,
    NotSeparable,
    OneClass,
    TooMuchMemory,
    Untestable,
    ValuesTooLarge,
)
from svmstudio.solver.inputs import MAX_POINTS, as_labels, as_points, check_count, two_classes
from svmstudio.solver.machine import fit, train
from svmstudio.solver.model import COST, LOSSES, Loss, Model, Scaling
from svmstudio.solver.progress import Cancelled, Progress, unwatched
from svmstudio.solver.solution import Role, Solution
from svmstudio.solver.threads import one_blas_thread

__all__ = [
    "COST",
    "LOSSES",
    "MAX_POINTS",
    "BeyondPrecision",
    "Cancelled",
    "Indefinite",
    "Loss",
    "Model",
    "NoPoints",
    "NoSolution",
    "NotSeparable",
    "OneClass",
    "Progress",
    "Role",
    "Scaling",
    "Solution",
    "TooMuchMemory",
    "Untestable",
    "ValuesTooLarge",
    "as_labels",
    "as_points",
    "check_count",
    "fit",
    "one_blas_thread",
    "train",
    "two_classes",
    "unwatched",
]
