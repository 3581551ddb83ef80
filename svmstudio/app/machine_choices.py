"""The machines as the window offers them. Class weights have their own entry, so the C-SVM stays plain."""

from typing import NamedTuple

from svmstudio.solver import MachineName, Model

WEIGHTED = "weighted"


class MachineChoice(NamedTuple):
    machine: MachineName
    title: str
    tip: str


MACHINE_CHOICES = {
    "c": MachineChoice("c", "C-SVM", "Tells classes apart, at a price C for each unit of slack."),
    WEIGHTED: MachineChoice("c", "Weighted C-SVM", "A C for each class, so that a rare class still counts."),
    "nu": MachineChoice(
        "nu", "ν-SVC", "Tells classes apart, with slack for at most a share ν of the points."
    ),
    "one-class": MachineChoice(
        "one-class", "One-class SVM", "Encloses all but a share ν of the points, whatever their classes."
    ),
    "svr": MachineChoice(
        "svr", "ε-regression", "Predicts the second coordinate from the first, to within ε."
    ),
}
MACHINE_TIP = "\n".join(f"{each.title}: {each.tip}" for each in MACHINE_CHOICES.values())


def choice_of(model: Model) -> str:
    return WEIGHTED if model.machine == "c" and model.class_weights else model.machine
