"""The list of machines, and of the descriptions that go with each."""

from svmstudio.machines.c_svm.machine import CSVM
from svmstudio.machines.c_svm.words import TwoClass
from svmstudio.machines.description import ClassPair, Description
from svmstudio.machines.machine import Machine
from svmstudio.machines.model import MachineName, Model
from svmstudio.machines.nu_svc.machine import NuSVC
from svmstudio.machines.nu_svc.words import NuPairOfVote, NuTwoClass
from svmstudio.machines.one_class.machine import OneClassSVM
from svmstudio.machines.one_class.words import OneClassRegion
from svmstudio.machines.regression.machine import SVR
from svmstudio.machines.regression.words import Regression
from svmstudio.machines.trained import Trained
from svmstudio.machines.vote.words import PairOfVote, WholeVote

MACHINES: dict[MachineName, Machine] = {"c": CSVM(), "nu": NuSVC(), "one-class": OneClassSVM(), "svr": SVR()}

# For two classes or none, for the vote of more, and for a chosen pair of those.
DESCRIPTIONS: dict[MachineName, tuple[type[Description], ...]] = {
    "c": (TwoClass, WholeVote, PairOfVote),
    "nu": (NuTwoClass, WholeVote, NuPairOfVote),
    "one-class": (OneClassRegion,) * 3,
    "svr": (Regression,) * 3,
}


def machine_of(model: Model) -> Machine:
    return MACHINES[model.machine]


def needs_labels(machine: MachineName | None) -> bool:
    return machine is None or machine_of(Model(machine=machine)).needs_labels


def describe(trained: Trained, class_names: tuple[str, ...], pair: ClassPair | None = None) -> Description:
    """`trained` in words and numbers. A `pair` that it has no machine for is ignored.

    Where it was trained on only some of `class_names`, its labels must be their indices.
    """
    classes = trained.classes
    present = tuple(range(len(classes)) if len(classes) >= len(class_names) else map(int, classes))
    kind = description_kind(trained.model.machine, present, pair)
    return kind(machine_of(trained.model), trained, class_names, present, pair)


def description_kind(
    machine: MachineName, present: tuple[int, ...], pair: ClassPair | None
) -> type[Description]:
    """The class of description for a machine on the `present` classes. It is known before any training."""
    single, vote, chosen = DESCRIPTIONS[machine]
    if len(present) <= 2:
        return single
    return chosen if pair and pair[0] < pair[1] and set(pair) <= set(present) else vote
