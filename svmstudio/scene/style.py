"""How a scene's figure looks, where the user has chosen something other than the default."""

import re
from dataclasses import dataclass

from svmstudio.common.errors import Refusal
from svmstudio.machines import MAX_CLASSES

CLASS_SHAPES = ("square", "circle", "triangle", "plus", "wedge", "star", "cross", "hourglass")
"""Each class's usual shape."""
QUOTABLE = ("loo", "test", "bayes")
LONGEST_NAME, MOST_LEGEND_NAMES = 1000, 50
MARKER_SIZES = (0.3, 3.0)
FARTHEST = 1e300
# A view keeps enough digits for every pixel to have coordinates of its own.
NARROWEST, NARROWEST_SHARE = 1e-290, 1e-11

Limits = tuple[float, float]


@dataclass(frozen=True)
class ClassLook:
    """An empty colour or shape leaves the choice to the program."""

    colour: str = ""
    shape: str = ""

    def __post_init__(self) -> None:
        if not re.fullmatch("(#[0-9a-fA-F]{6})?", self.colour):
            raise Refusal(f"A class's colour is written like #0072b2, not {self.colour[:30]!r}.")
        if self.shape and self.shape not in CLASS_SHAPES:
            raise Refusal(f"Unknown marker {self.shape[:30]!r}. The markers are {', '.join(CLASS_SHAPES)}.")


@dataclass(frozen=True)
class Style:
    heading: str = ""
    """The title above the plot."""
    classes: tuple[ClassLook, ...] = ()
    """By class index. It may stop short of the last class."""
    marker_size: float = 1.0
    serif: bool = False
    limits: tuple[Limits | None, Limits | None] = (None, None)
    """The exact range of the horizontal axis and of the vertical axis."""
    grid_steps: tuple[float | None, float | None] = (None, None)
    legend_names: tuple[tuple[str, str], ...] = ()
    """The usual text and the user's own, for entries of the legend other than the classes."""
    errors: tuple[str, ...] = ()
    """Which of `QUOTABLE` an export's caption quotes."""

    def __post_init__(self) -> None:
        if (
            max(map(len, [self.heading, *(name for pair in self.legend_names for name in pair)]))
            > LONGEST_NAME
        ):
            raise Refusal(f"A title or a name has at most {LONGEST_NAME:,} characters.")
        if len(self.classes) > MAX_CLASSES or len(self.legend_names) > MOST_LEGEND_NAMES:
            raise Refusal(f"A style has at most {MAX_CLASSES} classes and {MOST_LEGEND_NAMES} legend names.")
        if not MARKER_SIZES[0] <= self.marker_size <= MARKER_SIZES[1]:
            raise Refusal(f"The marker size is from {MARKER_SIZES[0]:.0%} to {MARKER_SIZES[1]:.0%}.")
        for low, high in filter(None, self.limits):
            if not -FARTHEST <= low < high <= FARTHEST:
                raise Refusal(f"An axis runs from a number to a larger one, not from {low:g} to {high:g}.")
            if high - low < max(NARROWEST, NARROWEST_SHARE * abs(low)):
                raise Refusal(f"The limits {low!r} and {high!r} are too close together to draw.")
        for step in self.grid_steps:
            if step is not None and not (NARROWEST <= step <= FARTHEST and float(f"{step:.3g}") == step):
                raise Refusal(f"A grid step is a number above 0 with at most three digits, not {step:g}.")
        for name in self.errors:
            if name not in QUOTABLE:
                raise Refusal(f"A caption cannot quote {name[:30]!r}. The errors are {', '.join(QUOTABLE)}.")

    def look(self, class_index: int) -> ClassLook:
        return self.classes[class_index] if class_index < len(self.classes) else ClassLook()
