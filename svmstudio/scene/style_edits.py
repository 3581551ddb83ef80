"""Edits of a figure's names and looks. None of them changes the solution."""

from dataclasses import replace
from typing import Any

from svmstudio.common.dates import looks_like_date, read_date
from svmstudio.common.errors import Refusal
from svmstudio.scene.scene import Scene
from svmstudio.scene.style import LONGEST_NAME, ClassLook, Limits


def _with_item(items: tuple[Any, ...], index: int, item: object) -> Any:
    return (*items[:index], item, *items[index + 1 :])


def restyled(scene: Scene, **changes: Any) -> Scene:
    return replace(scene, style=replace(scene.style, **changes))


def with_axis_name(scene: Scene, axis: int, name: str) -> Scene:
    return replace(scene, axis_names=_with_item(scene.axis_names, axis, name[:LONGEST_NAME]))


def with_class_name(scene: Scene, class_index: int, name: str) -> Scene:
    if not (name := name.strip()[:LONGEST_NAME]):
        raise Refusal("A class needs a name.")
    if name != scene.class_names[class_index] and name in scene.class_names:
        raise Refusal(f"Another class is already named {name}.")
    return replace(scene, class_names=_with_item(scene.class_names, class_index, name))


def with_class_look(scene: Scene, class_index: int, **changes: str) -> Scene:
    looks = [scene.style.look(index) for index in range(max(len(scene.class_names), class_index + 1))]
    looks[class_index] = replace(looks[class_index], **changes)
    return restyled(scene, classes=tuple(looks) if set(looks) != {ClassLook()} else ())


def with_legend_name(scene: Scene, usual: str, name: str) -> Scene:
    """Rename the legend's entry whose own text is `usual`. An empty name brings that text back."""
    names = dict(scene.style.legend_names) | {usual: name or usual}
    return restyled(scene, legend_names=tuple((old, new) for old, new in names.items() if old != new))


def with_limits(scene: Scene, axis: int, limits: Limits | None) -> Scene:
    return restyled(scene, limits=_with_item(scene.style.limits, axis, limits))


def with_grid_step(scene: Scene, axis: int, step: float | None) -> Scene:
    return restyled(scene, grid_steps=_with_item(scene.style.grid_steps, axis, step))


def read_coordinate(text: str, dates: bool = False) -> float:
    """A limit or a step as the user typed it. On an axis of `dates`, a year alone is its first day."""
    text = text.strip().replace("−", "-")
    if dates and (looks_like_date(text) or (text.isdigit() and len(text) == 4)):
        return read_date(f"{text}-01-01" if text.isdigit() else text)
    try:
        return float(text)
    except ValueError:
        example = "a date such as 2021-03-25" if dates else "a number such as -2.5"
        raise Refusal(f"Cannot read {text[:30]!r}. Write {example}.") from None
