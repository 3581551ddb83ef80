"""Explains each state that has no boundary to show, and offers the way out."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from svmstudio.analysis.description import describe, kind_of
from svmstudio.app.answers import Answer
from svmstudio.app.document import Document
from svmstudio.app.notices import Notice, Remedy, describe_error
from svmstudio.kernels import RBF
from svmstudio.scene import Recipe, Scene
from svmstudio.scene.edits import reason_to_standardize, standardized, with_model
from svmstudio.scene.generators import generated
from svmstudio.scene.settings import with_settings
from svmstudio.solver import (
    MACHINES,
    BeyondPrecision,
    Indefinite,
    NoPoints,
    NotSeparable,
    OneClass,
    TooMuchMemory,
    Untestable,
    UnworkableNu,
    ValuesTooLarge,
)


def explain(answer: Answer, document: Document, choose_class: Callable[[int], None]) -> Notice | None:
    scene, error = answer.scene, answer.error
    model = MACHINES[scene.model.machine].as_read(scene.model)

    def offer(text: str, change: Callable[[Scene], Scene], reframe: bool = False) -> Remedy:
        return Remedy(text, partial(document.edit, text, change, reframe=reframe))

    gaussian = offer("Use the Gaussian kernel", partial(with_model, kernel=RBF()))
    soft = offer("Use a soft margin", partial(with_model, hard_margin=False))
    clip = offer("Train with clip", _clipped)
    match error:
        case None:
            flaw = (
                answer.solution
                and describe(answer.solution, scene.class_names, document.scene.view.pair).flaw()
            )
            return Notice(flaw, () if model.kernel.universal else (gaussian,)) if flaw else None
        case NoPoints():
            sample = offer(
                "Generate points", partial(generated, recipe=Recipe(kind_of(scene).shape)), reframe=True
            )
            other = ", and right-click for another class" if kind_of(scene).labelled else ""
            return Notice(f"No points yet. Click to add one{other}.", (sample,))
        case OneClass():
            missing = scene.class_sizes.index(0)
            text = f"Every point is in one class. Add a point of class {scene.class_names[missing]} too."
            return Notice(text, (Remedy("Switch to that class", partial(choose_class, missing)),))
        case UnworkableNu(workable=(least, most)):
            nu = _nearest_workable(model.nu, least, most)
            remedies = [offer(f"Use ν = {nu:g}", partial(with_model, nu=nu))]
        case UnworkableNu():
            remedies = [] if model.kernel.universal else [gaussian]
            remedies.append(offer("Use the C-SVM", partial(with_model, machine="c")))
        case NotSeparable() | BeyondPrecision():
            remedies = [soft]
        case ValuesTooLarge():
            remedies = [offer("Standardize", partial(standardized, on=True))]
            if standardized(scene, True).model == scene.model:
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
    if not (text := reason_to_standardize(document.scene)):
        return None
    run = partial(document.edit, "Standardize", partial(standardized, on=True))
    return Notice(text, (Remedy("Standardize", run),))


def _nearest_workable(nu: float, least: float, most: float) -> float:
    """A little inside the range, since at its very end the next edit would leave it again."""
    inset = (most - least) / 10
    nearest = min(max(nu, least + inset), most - inset)
    return next(
        (short for digits in (1, 2, 3) if abs((short := round(nearest, digits)) - nearest) <= inset / 2),
        least,
    )


def _clipped(scene: Scene) -> Scene:
    return with_settings(scene, kernel=f"clip({scene.model.kernel})")


def _thinned(scene: Scene) -> Scene:
    return replace(scene, points=scene.points[::2], classes=scene.classes[::2])
