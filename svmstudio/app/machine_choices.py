"""The machines as the window offers them. Class weights have their own entry, so the C-SVM stays plain."""

from typing import NamedTuple

from svmstudio.common.wording import sentence_case
from svmstudio.machines import MACHINES, MachineName, Model, machine_of

WEIGHTED = "weighted"


class MachineChoice(NamedTuple):
    machine: MachineName
    title: str
    tip: str


_OWN: dict[str, MachineChoice] = {
    name: MachineChoice(name, sentence_case(each.title), each.summary) for name, each in MACHINES.items()
}
MACHINE_CHOICES: dict[str, MachineChoice] = {
    "c": _OWN["c"],
    WEIGHTED: MachineChoice("c", "Weighted C-SVM", "A C for each class, so that a rare class still counts."),
    **_OWN,
}
MACHINE_TIP = "\n".join(f"{each.title}: {each.tip}" for each in MACHINE_CHOICES.values())


def choice_of(model: Model) -> str:
    return WEIGHTED if machine_of(model).as_read(model).class_weights else model.machine
