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
    UnworkableNu,
    ValuesTooLarge,
)
from svmstudio.solver.inputs import (
    MAX_CLASSES,
    MAX_POINTS,
    as_labels,
    as_points,
    check_count,
    classes_of,
)
from svmstudio.solver.machines import (
    MACHINES,
    LeaveOneOut,
    Machine,
    NuSolution,
    OneClassSolution,
    Pair,
    RegressionSolution,
    Vote,
)
from svmstudio.solver.model import (
    COST,
    EPSILON,
    LOSSES,
    NU,
    WEIGHT,
    ClassWeights,
    Loss,
    MachineName,
    Model,
    Scaling,
)
from svmstudio.solver.progress import Cancelled, Progress, unwatched
from svmstudio.solver.single_machine import Role, SingleMachine
from svmstudio.solver.solution import Solution
from svmstudio.solver.threads import one_blas_thread
from svmstudio.solver.trained import Trained
from svmstudio.solver.training import fit, train, train_machine

__all__ = [
    "COST",
    "EPSILON",
    "LOSSES",
    "MACHINES",
    "MAX_CLASSES",
    "MAX_POINTS",
    "NU",
    "WEIGHT",
    "BeyondPrecision",
    "Cancelled",
    "ClassWeights",
    "Indefinite",
    "LeaveOneOut",
    "Loss",
    "Machine",
    "MachineName",
    "Model",
    "NoPoints",
    "NoSolution",
    "NotSeparable",
    "NuSolution",
    "OneClass",
    "OneClassSolution",
    "Pair",
    "Progress",
    "RegressionSolution",
    "Role",
    "Scaling",
    "SingleMachine",
    "Solution",
    "TooMuchMemory",
    "Trained",
    "Untestable",
    "UnworkableNu",
    "ValuesTooLarge",
    "Vote",
    "as_labels",
    "as_points",
    "check_count",
    "classes_of",
    "fit",
    "one_blas_thread",
    "train",
    "train_machine",
    "unwatched",
]
