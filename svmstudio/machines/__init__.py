"""The kinds of SVM. Each folder holds one machine's dual and leave-one-out, its result and its words.

The files beside the folders hold what all the machines share. Other packages use the names below.
"""

from svmstudio.machines.c_svm.solution import Solution
from svmstudio.machines.catalogue import MACHINES, describe, description_kind, machine_of, needs_labels
from svmstudio.machines.columns import ABSENT, PointColumn
from svmstudio.machines.description import ClassPair, Description
from svmstudio.machines.inputs import MAX_CLASSES, MAX_POINTS, as_labels, as_points, check_count, classes_of
from svmstudio.machines.machine import OPTIONAL_SETTINGS, ErrorMeasure, Machine, Start
from svmstudio.machines.model import (
    COST,
    EPSILON,
    LOSSES,
    NEGATIVE,
    NU,
    POSITIVE,
    UNSCALED,
    WEIGHT,
    ClassWeights,
    Loss,
    MachineName,
    Model,
    Scaling,
)
from svmstudio.machines.quantities import NO_VALUE, QUANTITIES, Quantity
from svmstudio.machines.refusals import (
    Advice,
    BeyondPrecision,
    NoPoints,
    NotSeparable,
    OneClass,
    UnsuitableSettings,
    UnworkableNu,
    ValuesTooLarge,
    ValuesTooSmall,
)
from svmstudio.machines.settings import Settings, label_named, read_kernel
from svmstudio.machines.single_machine import Role, SingleMachine
from svmstudio.machines.trained import LeaveOneOut, Trained
from svmstudio.machines.training import (
    clearances_left_out,
    fit,
    leave_one_out,
    left_out,
    train,
    train_unadvised,
)
from svmstudio.machines.vote.solution import Vote

__all__ = [
    "ABSENT",
    "COST",
    "EPSILON",
    "LOSSES",
    "MACHINES",
    "MAX_CLASSES",
    "MAX_POINTS",
    "NEGATIVE",
    "NO_VALUE",
    "NU",
    "OPTIONAL_SETTINGS",
    "POSITIVE",
    "QUANTITIES",
    "UNSCALED",
    "WEIGHT",
    "Advice",
    "BeyondPrecision",
    "ClassPair",
    "ClassWeights",
    "Description",
    "ErrorMeasure",
    "LeaveOneOut",
    "Loss",
    "Machine",
    "MachineName",
    "Model",
    "NoPoints",
    "NotSeparable",
    "OneClass",
    "PointColumn",
    "Quantity",
    "Role",
    "Scaling",
    "Settings",
    "SingleMachine",
    "Solution",
    "Start",
    "Trained",
    "UnsuitableSettings",
    "UnworkableNu",
    "ValuesTooLarge",
    "ValuesTooSmall",
    "Vote",
    "as_labels",
    "as_points",
    "check_count",
    "classes_of",
    "clearances_left_out",
    "describe",
    "description_kind",
    "fit",
    "label_named",
    "leave_one_out",
    "left_out",
    "machine_of",
    "needs_labels",
    "read_kernel",
    "train",
    "train_unadvised",
]
