"""The edits that set machines side by side: panels, and pinned boundaries."""

from collections.abc import Sequence
from dataclasses import replace

from svmstudio.common.errors import Refusal
from svmstudio.common.wording import shortened
from svmstudio.machines import Description
from svmstudio.scene.edits import with_settings
from svmstudio.scene.panels import KERNEL, Panels, Varied, comparable, kernel_words, value_of
from svmstudio.scene.scene import Pin, Scene


def compared(scene: Scene, requests: Sequence[str]) -> Scene:
    """Split `scene` into panels. Each request reads "NAME=A,B,C", and two give rows and columns."""
    varied = []
    for request in requests:
        name, equals, values = request.partition("=")
        if not equals:
            raise Refusal(
                f"Cannot read {shortened(request, 60)!r}. Write a setting and its values: C=0.1,1,10."
            )
        varied.append(Varied(name.strip(), split_values(values)))
    return with_panels(scene, varied)


def split_values(text: str) -> tuple[str, ...]:
    """Split `text` at its commas. A comma inside brackets belongs to its value."""
    values, depth = [""], 0
    for character in text:
        depth += (character in "([{") - (character in ")]}")
        if character == "," and depth <= 0:
            values.append("")
        else:
            values[-1] += character
    return tuple(value.strip() for value in values if value.strip())


def with_panels(scene: Scene, varied: Sequence[Varied]) -> Scene:
    """Split `scene` into panels, and choose the one that has its present model, or else the first."""
    Panels(tuple(varied))  # Too many values are refused before any is read.
    kernels = {
        text: with_settings(scene, kernel=text).model
        for each in varied
        if each.name.lower() == KERNEL
        for text in each.values
    }
    offered = comparable(next(iter(kernels.values()), scene.model))
    names = {spelling.lower(): name for name, symbol in offered.items() for spelling in (symbol, name)}
    names |= {symbol: name for name, symbol in offered.items()}  # The polynomial's c is not C.

    def tidied(each: Varied) -> Varied:
        name = names.get(each.name) or names.get(each.name.lower(), each.name)
        # A kernel that is fitted to the points, such as rbf(gamma=scale), is fixed as it is now.
        values = (value_of(kernels[text], KERNEL) if name == KERNEL else text for text in each.values)
        return Varied(name, tuple(values))

    panels = Panels(tuple(map(tidied, varied)))
    models = panels.models(scene.model)
    chosen = models.index(scene.model) if scene.model in models else 0
    return replace(scene, model=models[chosen], panels=replace(panels, chosen=chosen))


def choose_panel(scene: Scene, index: int) -> Scene:
    assert scene.panels
    return replace(scene, model=scene.panel_models[index], panels=replace(scene.panels, chosen=index))


def without_panels(scene: Scene) -> Scene:
    """Keep only the chosen panel."""
    return replace(scene, panels=None)


def pinned(scene: Scene, solved: Description) -> Scene:
    """Pin the boundary of `scene`, which `solved` describes."""
    if any(pin.keeps(scene) for pin in scene.pins):
        raise Refusal("This boundary is pinned already.")
    words = [kernel_words(scene.model.kernel), *solved.settings()]
    if solved.pair:
        words.insert(0, " against ".join(scene.class_names[index] for index in solved.pair))
    label = shortened(", ".join(words), Pin.LONGEST_LABEL - len(" (9)"))
    if any(pin.label == label for pin in scene.pins):  # The points have changed.
        label = f"{label} ({len(scene.pins) + 1})"
    margins = any(pin.margins for pin in scene.pins)
    pin = Pin(label, scene.points, scene.classes, scene.model, len(scene.class_names), solved.pair, margins)
    return replace(scene, pins=(*scene.pins, pin))


def with_pinned_margins(scene: Scene, shown: bool) -> Scene:
    return replace(scene, pins=tuple(replace(pin, margins=shown) for pin in scene.pins))


def without_pins(scene: Scene) -> Scene:
    return replace(scene, pins=())
