"""Explains each state that has no boundary to show, and offers the way out."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from svmstudio.app.answers import Answer
from svmstudio.app.document import Document
from svmstudio.app.notices import Notice, Remedy, describe_error
from svmstudio.kernels import RBF
from svmstudio.scene import Recipe, Scene
from svmstudio.scene.edits import scales_differ_wildly, standardized, with_model, with_settings
from svmstudio.scene.generators import generated
from svmstudio.solver import (
    BeyondPrecision,
    Indefinite,
    NoPoints,
    NotSeparable,
    OneClass,
    TooMuchMemory,
    Untestable,
    ValuesTooLarge,
)


def explain(answer: Answer, document: Document, choose_class: Callable[[int], None]) -> Notice | None:
    scene, model, error = answer.scene, answer.scene.model, answer.error

    def offer(text: str, change: Callable[[Scene], Scene], reframe: bool = False) -> Remedy:
        return Remedy(text, partial(document.edit, text, change, reframe=reframe))

    gaussian = offer("Use the Gaussian kernel", partial(with_model, kernel=RBF()))
    soft = offer("Use a soft margin", partial(with_model, hard_margin=False))
    clip = offer("Train with clip", _clipped)
    match error:
        case None if answer.solution and not answer.solution.w_norm:
            text = (
                "The optimum is w = 0: with this kernel no boundary does better than giving every point "
                "the same answer, so there is no boundary and no margin."
            )
            return Notice(text, () if model.kernel.universal else (gaussian,))
        case None:
            return None
        case NoPoints():
            sample = offer("Generate points", partial(generated, recipe=Recipe("moons")), reframe=True)
            return Notice("No points yet. Click to add one, and right-click for the other class.", (sample,))
        case OneClass():
            missing = 1 - int(scene.classes[0])
            text = f"Every point is in one class. Add a point of class {scene.class_names[missing]} too."
            return Notice(text, (Remedy("Switch to that class", partial(choose_class, missing)),))
        case NotSeparable() | BeyondPrecision():
            remedies = [soft]
        case ValuesTooLarge():
            remedies = [offer("Standardize", partial(standardized, on=True))]
            if standardized(scene, True).model == model:
                remedies = [gaussian] if model.C <= 1 and not isinstance(model.kernel, RBF) else []
            if model.cost > 1:
                remedies.append(offer("Use C = 1", partial(with_model, C=1.0, hard_margin=False)))
        case Indefinite():
            text = f"{error.counterexample}. Its eigenvector c has cᵀKc < 0: discs mark cᵢ > 0, rings cᵢ < 0."
            return Notice(text, (clip,), problem=True)
        case Untestable():
            remedies = [clip]
        case TooMuchMemory():
            remedies = [offer("Keep every other point", _thinned)]
        case _:
            remedies = []
    if not remedies and document.undo_label:
        remedies = [Remedy("Undo", document.undo)]
    return Notice(describe_error(error), tuple(remedies), problem=True)


def offer_standardizing(document: Document) -> Notice | None:
    if not scales_differ_wildly(document.scene):
        return None
    text = "The two axes have very different scales, so the kernel all but ignores one of them."
    run = partial(document.edit, "Standardize", partial(standardized, on=True))
    return Notice(text, (Remedy("Standardize", run),))


def _clipped(scene: Scene) -> Scene:
    return with_settings(scene, kernel=f"clip({scene.model.kernel})")


def _thinned(scene: Scene) -> Scene:
    return replace(scene, points=scene.points[::2], classes=scene.classes[::2])
