"""Finds settings that work where the user's do not. Each piece of advice is tried before it is given."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from svmstudio.common.arrays import Floats
from svmstudio.common.wording import sentence_case
from svmstudio.kernels import RBF
from svmstudio.machines.catalogue import machine_of
from svmstudio.machines.model import Model, Scaling
from svmstudio.machines.refusals import Advice, UnsuitableSettings


class Change(NamedTuple):
    label: str
    phrase: str
    fields: dict[str, Any]
    """The fields of the model that it sets."""


def advised(
    refusal: UnsuitableSettings, points: Floats, labels: Any, model: Model, works: Callable[[Model], bool]
) -> UnsuitableSettings:
    """`refusal` with the least change of settings that works, in its message and in its `advice`."""
    refusal = machine_of(model).advised(refusal, labels, model, works)
    if refusal.advice:
        return refusal
    changes = list(_changes(refusal, points, model))

    def together(some: list[Change]) -> Model:
        return replace(model, **{name: value for change in some for name, value in change.fields.items()})

    if changes and works(together(changes[:1])):
        changes = changes[:1]
    elif len(changes) > 1 and works(together(changes)):
        for change in changes[::-1]:  # Those that are not needed are dropped, the most drastic first.
            rest = [other for other in changes if other is not change]
            changes = rest if rest and works(together(rest)) else changes
    else:
        return refusal
    *first, last = (change.phrase for change in changes)
    sentence = f" {sentence_case(' and '.join(filter(None, [', '.join(first), last])))}."
    refusal.args = (f"{refusal}{sentence}",)
    refusal.advice = Advice("Make these changes" if first else changes[0].label, together(changes), sentence)
    return refusal


def _changes(refusal: UnsuitableSettings, points: Floats, model: Model) -> Iterator[Change]:
    """What might help, from the mildest change to the most drastic."""
    machine = machine_of(model)
    read = machine.as_read(model)
    if read.hard_margin:
        yield Change("Use a soft margin", f"use a finite C, such as {model.C:g}", {"hard_margin": False})
    if model.scaling != (scaling := Scaling.standardizing(points)):
        yield Change(
            "Standardize", "standardize the data" + " again" * bool(model.scaling), {"scaling": scaling}
        )
    if read.C != 1:
        yield Change("Use C = 1", "use C = 1", {"C": 1.0})
    if read.class_weights and read.class_weights != "balanced":
        yield Change("Use equal weights", "use equal class weights", {"class_weights": ()})
    if model.kernel != RBF():
        yield Change("Use the Gaussian kernel", "use the Gaussian kernel with γ = 1", {"kernel": RBF()})
    if machine.needs_labels and "C" not in machine.settings:
        yield Change("Use the C-SVM", "use the C-SVM", {"machine": "c", "hard_margin": False})
