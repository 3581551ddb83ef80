"""The machines. Each is a way to build the one dual, and to read its optimum."""

from svmstudio.solver.machines.base import LeaveOneOut, Machine
from svmstudio.solver.machines.c_svm import CSVM
from svmstudio.solver.machines.nu_svc import NuSolution, NuSVC
from svmstudio.solver.machines.one_class import OneClassSolution, OneClassSVM
from svmstudio.solver.machines.regression import SVR, RegressionSolution
from svmstudio.solver.machines.vote import Pair, Vote
from svmstudio.solver.model import MachineName

MACHINES: dict[MachineName, Machine] = {"c": CSVM(), "nu": NuSVC(), "one-class": OneClassSVM(), "svr": SVR()}

__all__ = [
    "MACHINES",
    "LeaveOneOut",
    "Machine",
    "NuSolution",
    "OneClassSolution",
    "Pair",
    "RegressionSolution",
    "Vote",
]
