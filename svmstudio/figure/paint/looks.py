"""Puts a scene's choice of colours, shapes and type into a theme, and keeps them legible there."""

from dataclasses import dataclass, replace
from functools import lru_cache

from PySide6.QtGui import QColor

from svmstudio.figure.paint.theme import Theme, contrast, standing_out
from svmstudio.scene import Scene
from svmstudio.scene.style import CLASS_SHAPES, Style

NAMED_COLOURS = {
    "red": "#d62728",
    "orange": "#e87d0d",
    "yellow": "#e0b000",
    "green": "#1a9850",
    "cyan": "#17b0cf",
    "blue": "#1768c2",
    "purple": "#7140b0",
    "magenta": "#c4269b",
    "pink": "#e878b0",
    "brown": "#7a4f28",
    "grey": "#808080",
    "black": "#111111",
    "white": "#ffffff",
}
OTHER_SPELLINGS = {"gray": "grey", "violet": "purple"}
LEAST_HUE_GAP = 30
"""Two colours whose hues differ by fewer degrees are too alike for two classes."""
LEAST_CONTRAST = 2.0


@dataclass(frozen=True)
class Looks:
    """The colours and shapes are by class index, and empty where the theme decides."""

    colours: tuple[str, ...] = ()
    shapes: tuple[str, ...] = ()
    marker_size: float = 1.0
    serif: bool = False

    @staticmethod
    def of(scene: Scene) -> "Looks":
        return _looks(scene.style, scene.class_names)


@lru_cache(maxsize=4)  # Several parts of the window ask at every edit.
def _looks(style: Style, class_names: tuple[str, ...]) -> Looks:
    looks = [style.look(index) for index in range(len(class_names))]
    colours = (look.colour or _named(name) for look, name in zip(looks, class_names, strict=True))
    return Looks(tuple(colours), tuple(look.shape for look in looks), style.marker_size, style.serif)


def _named(name: str) -> str:
    name = name.strip().lower()
    return NAMED_COLOURS.get(OTHER_SPELLINGS.get(name, name), "")


@lru_cache(maxsize=32)
def styled_theme(theme: Theme, looks: Looks) -> Theme:
    theme = replace(
        theme,
        serif=looks.serif,
        marker_radius=theme.marker_radius * (looks.marker_size / theme.marker_size),
        marker_size=looks.marker_size,
        shapes=_shapes(looks.shapes),
    )
    return _recoloured(theme, looks.colours) if any(looks.colours) and not theme.monochrome else theme


def _shapes(chosen: tuple[str, ...]) -> tuple[str, ...]:
    """A class whose usual shape was chosen for another takes one that is free."""
    chosen += ("",) * (len(CLASS_SHAPES) - len(chosen))
    shapes = [
        own or (usual if usual not in chosen else "") for own, usual in zip(chosen, CLASS_SHAPES, strict=True)
    ]
    free = (shape for shape in CLASS_SHAPES if shape not in shapes)
    return tuple(shape or next(free) for shape in shapes)


def _alike(one: str, other: str) -> bool:
    first, second = QColor(one).hslHue(), QColor(other).hslHue()
    return min(first, second) >= 0 and abs((first - second + 180) % 360 - 180) < LEAST_HUE_GAP


def _recoloured(theme: Theme, chosen: tuple[str, ...]) -> Theme:
    """A class whose usual colour is like a chosen one takes one that is free."""
    paper = theme.paper
    # A chosen colour is to stand out as well as the weakest of the theme's own.
    marks, text = (min(contrast(each, paper) for each in kind) for kind in (theme.classes, theme.class_inks))
    usual = list(zip(theme.classes, theme.class_inks, theme.marker_fills, theme.marker_edges, strict=True))
    clear = [not any(own and _alike(own, row[0]) for own in chosen) for row in usual]
    unused = [index for index in range(len(usual)) if index >= len(chosen) or chosen[index]]
    free = (usual[index] for index in unused if clear[index])
    rows = usual.copy()
    for index, own in enumerate(chosen):
        if own:
            colour, ink = (standing_out((own,), paper, ratio)[0] for ratio in (marks, text))
            fill = own if QColor(paper).lightnessF() > 0.5 else colour
            edge = theme.ink if contrast(fill, paper) < LEAST_CONTRAST else theme.marker_edges[index]
            rows[index] = (colour, ink, fill, edge)
        elif not clear[index]:
            rows[index] = next(free, usual[index])
    colours, inks, fills, edges = zip(*rows, strict=True)
    return replace(theme, classes=colours, class_inks=inks, marker_fills=fills, marker_edges=edges)
