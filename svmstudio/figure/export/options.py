"""How a figure is to be exported."""

import math
from dataclasses import dataclass
from pathlib import Path

from svmstudio.common.errors import Refusal

FORMATS = ("png", "svg", "pdf")
SCENE_FORMATS = ("png", "svg")
"""The formats that can carry a scene."""
SIDES = range(32, 16_384 + 1)
DPIS = range(10, 4800 + 1)
USUAL_AREA = 760 * 520
"""At a text size of 1, a figure looks like a magnified plot of this many screen pixels."""
LEAST_LAYOUT = (220, 130)


def format_of(path: Path) -> str:
    extension = path.suffix.lower().removeprefix(".")
    if extension not in FORMATS:
        raise Refusal(f"Cannot tell the format of {path.name or path}: end its name with .png, .svg or .pdf.")
    return extension


@dataclass(frozen=True)
class ExportOptions:
    width: int = 1600
    height: int = 1200
    """The size is in pixels. With `dpi` it also gives the printed size, and the page size of SVG and PDF."""
    dpi: int = 200
    text_size: float = 1.0
    """Magnifies text, pens, markers and legend together."""
    greyscale: bool = False
    transparent: bool = False
    legend: bool = True
    title: str | None = None
    """None takes the plot's own heading."""
    caption: bool = False
    theme: str | None = None
    """The name of a theme to take the colours from. None keeps the plot's own."""
    answer: bool = True
    """Without it the figure is a question, which shows only the points."""
    exact: bool = True
    """Whether to show exactly the scene's axis limits, if it has any, wherever the view has moved."""

    def __post_init__(self) -> None:
        if self.width not in SIDES or self.height not in SIDES:
            raise Refusal(
                f"An image is {SIDES[0]} to {SIDES[-1]:,} pixels a side, not {self.width}×{self.height}."
            )
        if self.dpi not in DPIS:
            raise Refusal(f"The resolution must be {DPIS[0]} to {DPIS[-1]:,} DPI, not {self.dpi}.")

    @property
    def scale(self) -> float:
        """The number of output pixels for each pixel of the layout."""
        wanted = self.text_size * math.sqrt(self.width * self.height / USUAL_AREA)
        return min(wanted, self.width / LEAST_LAYOUT[0], self.height / LEAST_LAYOUT[1])


def as_on_screen(width: int, height: int) -> ExportOptions:
    """Return options that export a plot of this size as it looks on screen, at twice the resolution."""
    width, height = (min(max(2 * side, SIDES[0]), SIDES[-1]) for side in (width, height))
    return ExportOptions(width, height, dpi=192, text_size=2 * math.sqrt(USUAL_AREA / (width * height)))


@dataclass(frozen=True)
class Preset:
    title: str
    options: ExportOptions


PRESETS = {
    "slide": Preset("Slide (16:9)", ExportOptions(1920, 1080, dpi=144)),
    # This is 3.4 inches wide, with 7-point text.
    "column": Preset("Paper column", ExportOptions(2040, 1740, dpi=600, text_size=1.5, theme="light")),
    "print": Preset("Greyscale print", ExportOptions(1800, 1350, dpi=300, text_size=1.15, greyscale=True)),
}
