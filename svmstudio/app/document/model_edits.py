"""The model's settings as edits, shared by the Model panel and the Model menu."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from svmstudio.analysis.parameters import price_of, scene_with
from svmstudio.app.document.document import Document
from svmstudio.common.errors import Refusal
from svmstudio.common.wording import sentence_case
from svmstudio.kernels import KERNELS, Kernel, Parameter
from svmstudio.kernels.algebra.composite import Composite
from svmstudio.machines import (
    COST,
    MACHINES,
    NU,
    OPTIONAL_SETTINGS,
    ClassWeights,
    Loss,
    MachineName,
    Model,
    machine_of,
    read_kernel,
)
from svmstudio.scene import Scene
from svmstudio.scene.class_edits import balanced, with_class_weight
from svmstudio.scene.edits import standardized, with_model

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


CUSTOM = Composite.name
KERNEL_TITLES = {name: kind.title for name, kind in KERNELS.items()} | {CUSTOM: "Custom…"}
LOSS_TITLES: dict[Loss, str] = {"hinge": "Hinge", "squared-hinge": "Quadratic hinge"}
LOSS_TIP = (
    "How slack is paid for. The hinge costs C·ξ and caps each α at C. "
    "The quadratic hinge costs C·ξ², so points far on the wrong side pull much harder."
)


@dataclass(frozen=True)
class Switch:
    name: str
    title: str
    tip: str
    is_on: Callable[[Model], bool]
    turn: Callable[[Scene, bool], Scene]


SWITCHES = (
    Switch(
        "hard_margin",
        "Hard margin",
        "C = ∞: no point may lie inside the margin. It has a solution only if the classes can be separated.",
        lambda model: model.hard_margin,
        lambda scene, on: with_model(scene, hard_margin=on),
    ),
    Switch(
        "offset",
        "Offset b",
        "Lets f(x) have a constant term b. Without it, a linear boundary must pass through the origin.",
        lambda model: model.offset,
        lambda scene, on: with_model(scene, offset=on),
    ),
    Switch(
        "standardize",
        "Standardize",
        "The kernel sees each coordinate with mean 0 and standard deviation 1, as measured when you switch "
        "this on. The axes keep the data's units.",
        lambda model: model.scaling is not None,
        standardized,
    ),
)
BALANCED = Switch(
    "balanced",
    "Balanced",
    "Each class's C is C·m/(k·its size), for m points in k classes, so that all classes weigh the same. "
    "It follows the classes as they grow. Moving a class's own slider switches it off.",
    lambda model: model.class_weights == "balanced",
    balanced,
)


class ModelEdits(QObject):
    kind_chosen = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._composing: str | None = None
        """The name of a standard kernel that is listed as custom because the user is about to edit it."""
        self._document = document
        self._last_used: dict[str, Kernel] = {}
        document.reframed.connect(self._stop_composing)

    @property
    def model(self) -> Model:
        return self._document.scene.model

    @property
    def kind(self) -> str:
        """The selected entry of the kernel list."""
        name = self.model.kernel.name
        return CUSTOM if name == self._composing or name not in KERNELS else name

    def reads(self, setting: str) -> bool:
        """Whether the current machine uses this setting."""
        return setting not in OPTIONAL_SETTINGS or setting in machine_of(self.model).settings

    def choose_machine(self, name: str) -> None:
        """The other machines' settings are kept, so that going back finds them as they were."""
        weights: ClassWeights = self.model.class_weights
        weights = (weights or "balanced") if name == WEIGHTED else () if name == "c" else weights
        change = partial(with_model, machine=MACHINE_CHOICES[name].machine, class_weights=weights)
        self._document.edit("Change Machine", change)

    def choose_kernel(self, name: str) -> None:
        """Going back to a kernel brings back its parameters, so that two can be compared."""
        self._last_used[self.kind] = self.model.kernel
        kernel = self._last_used.get(name) or (self.model.kernel if name == CUSTOM else KERNELS[name]())
        self._composing = kernel.name if name == CUSTOM else None
        self.write_kernel(kernel)
        self.kind_chosen.emit()

    def read_kernel(self, text: str) -> Kernel:
        return read_kernel(text, self._document.scene.points, self.model)

    def write_kernel(self, kernel: Kernel) -> None:
        if kernel.name not in KERNELS:
            self._stop_composing()
        self._document.edit("Change Kernel", partial(with_model, kernel=kernel))

    def set_parameter(self, name: str, value: float) -> None:
        self._document.edit(
            f"Change {name}",
            lambda scene: with_model(scene, kernel=scene.model.kernel.with_value(name, value)),
        )

    def set_number(self, parameter: Parameter, value: float) -> None:
        self._document.edit(
            f"Change {parameter.symbol}", lambda scene: with_model(scene, **{parameter.name: value})
        )

    def set_cost(self, cost: float) -> None:
        if self.reads("hard_margin"):
            self._document.edit("Change C", lambda scene: replace(scene, model=scene.model.with_cost(cost)))
        else:
            self.set_number(COST, cost)

    def set_class_cost(self, class_index: int, cost: float) -> None:
        def change(scene: Scene) -> Scene:
            if fault := COST.fault(cost):
                raise Refusal(fault)
            return with_class_weight(scene, class_index, cost / scene.model.C)

        self._document.edit("Change Class Weight", change)

    @property
    def price(self) -> Parameter:
        """The setting that trades slack against the margin."""
        return price_of(self.model)

    def scale_price(self, factor: float) -> None:
        value = min(float(f"{getattr(self.model, self.price.name) * factor:.12g}"), self.price.most)
        (self.set_cost if self.price is COST else partial(self.set_number, NU))(value)

    def choose_loss(self, loss: Loss) -> None:
        self._document.edit("Change Loss", partial(with_model, loss=loss))

    def toggle(self, switch: Switch) -> None:
        self._document.edit(switch.title, lambda scene: switch.turn(scene, not switch.is_on(scene.model)))

    def _stop_composing(self) -> None:
        self._composing = None


def set_value(document: Document, parameter: Parameter, value: float) -> bool:
    return document.edit(f"Change {parameter.name}", lambda scene: scene_with(scene, parameter, value))
