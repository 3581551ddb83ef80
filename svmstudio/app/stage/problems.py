"""Explains why there is no boundary to show, and offers a remedy."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from svmstudio.app.document.document import Document
from svmstudio.app.document.notices import Notice, Remedy, describe_error
from svmstudio.app.document.shown import Shown
from svmstudio.dual.finish.factorisations import TooMuchMemory
from svmstudio.kernels import RBF
from svmstudio.kernels.gram.definiteness import Indefinite, Untestable
from svmstudio.machines import (
    Advice,
    Model,
    NoPoints,
    OneClass,
    UnsuitableSettings,
)
from svmstudio.scene import Recipe, Scene
from svmstudio.scene.edits import standardized, with_model, with_settings
from svmstudio.scene.generators import generated
from svmstudio.scene.starting_model import reason_to_standardize


def explain(shown: Shown, document: Document, choose_class: Callable[[int], None]) -> Notice | None:
    scene, error = shown.scene, shown.error
    model = scene.machine.as_read(scene.model)

    def offer(text: str, change: Callable[[Scene], Scene], reframe: bool = False) -> tuple[Remedy, ...]:
        """A remedy that a lesson's step would refuse is left out."""
        remedy = Remedy(text, partial(document.edit, text, change, reframe=reframe))
        return (remedy,) if document.allows(change) else ()

    gaussian = partial(offer, "Use the Gaussian kernel", partial(with_model, kernel=RBF()))
    clip = partial(offer, "Train with clip", _clipped)
    refused_advice = ""
    match error:
        case None:
            flaw = shown.description and shown.description.flaw()
            return Notice(flaw, () if model.kernel.universal else gaussian()) if flaw else None
        case NoPoints():
            sample = offer(
                "Generate points", partial(generated, recipe=Recipe(scene.kind.shape)), reframe=True
            )
            other = ", and right-click for another class" if scene.kind.labelled else ""
            return Notice(f"No points yet. Click to add one{other}.", sample)
        case OneClass():
            missing = scene.class_sizes.index(0)
            text = f"Every point is in one class. Add a point of class {scene.class_names[missing]} too."
            return Notice(text, (Remedy("Switch to that class", partial(choose_class, missing)),))
        case UnsuitableSettings(advice=Advice() as advice):
            remedies = offer(advice.label, partial(_with_whole_model, advice.model))
            refused_advice = "" if remedies else advice.sentence
        case Indefinite():
            text = f"{error.counterexample}. Its eigenvector c has cᵀKc < 0: discs mark cᵢ > 0, rings cᵢ < 0."
            return Notice(text, clip(), problem=True)
        case Untestable():
            remedies = clip()
        case TooMuchMemory():
            remedies = offer("Keep every other point", _thinned)
        case _:
            remedies = ()
    if not remedies and document.undo_label:
        remedies = (Remedy("Undo", document.undo),)
    return Notice(describe_error(error).removesuffix(refused_advice), remedies, problem=True)


def offer_standardizing(document: Document) -> Notice | None:
    if not (text := reason_to_standardize(document.scene)):
        return None
    change = partial(standardized, on=True)
    run = partial(document.edit, "Standardize", change)
    return Notice(text, (Remedy("Standardize", run),)) if document.allows(change) else None


def _with_whole_model(model: Model, scene: Scene) -> Scene:
    return replace(scene, model=model)


def _clipped(scene: Scene) -> Scene:
    return with_settings(scene, kernel=f"clip({scene.model.kernel})")


def _thinned(scene: Scene) -> Scene:
    return replace(scene, points=scene.points[::2], classes=scene.classes[::2])
