"""Every colour, line width and type size of a figure as one value, and the themes that a user can choose."""

from dataclasses import dataclass, replace
from functools import lru_cache

from PySide6.QtGui import QColor, QFont

from svmstudio.machines import MAX_CLASSES
from svmstudio.scene.style import CLASS_SHAPES

SERIF_FAMILIES = ["Times New Roman", "Liberation Serif", "Times", "DejaVu Serif"]
SERIF_SCALE = 1.2
"""The letters of Times are small for its size."""
SIZES = (
    "text_size",
    "tick_size",
    "title_size",
    "marker_radius",
    "boundary_width",
    "line_width",
    "hairline_width",
)


@dataclass(frozen=True)
class Theme:
    """Colours are "#rrggbb" and sizes are in pixels. Tuples are indexed by class, the negative one first."""

    paper: str = "#ffffff"
    ink: str = "#1c2430"
    muted: str = "#5c6675"
    faint: str = "#ccd2da"
    selection: str = "#f2b600"
    badge: str = "#ffd83d"
    classes: tuple[str, ...] = (
        "#d55e00",
        "#0072b2",
        "#009e73",
        "#c2569b",
        "#d9a400",
        "#5b3fb0",
        "#35a9dc",
        "#6b4a2b",
    )
    marker_fills: tuple[str, ...] = classes
    marker_edges: tuple[str, ...] = ("#ffffff",) * MAX_CLASSES
    class_inks: tuple[str, ...] = (
        "#b04a00",
        "#005f96",
        "#00714f",
        "#9c3577",
        "#806000",
        "#4c329c",
        "#14709b",
        "#5c3e22",
    )
    """The colours of margins and their labels, which are dark enough to read on the class's region."""
    accents: tuple[str, ...] = ("#00855f", "#9c3f96")
    """The colours of curves that belong to neither class."""
    region_opacities: tuple[float, ...] = (0.17,) * MAX_CLASSES
    band_opacities: tuple[float, ...] = (0.06,) * MAX_CLASSES
    field_opacities: tuple[float, ...] = (0.55,) * MAX_CLASSES
    shapes: tuple[str, ...] = CLASS_SHAPES
    monochrome: bool = False
    """Whether it ignores the colours that a scene chooses."""
    serif: bool = False
    marker_size: float = 1.0
    """The scene's own factor, which `marker_radius` includes."""

    text_size: int = 13
    tick_size: int = 12
    title_size: int = 18
    marker_radius: float = 5.7
    boundary_width: float = 2.4
    line_width: float = 1.5
    hairline_width: float = 1.0

    def font(self, size: int | None = None, bold: bool = False) -> QFont:
        font = QFont()
        if self.serif:
            font.setFamilies(SERIF_FAMILIES)
            font.setStyleHint(QFont.StyleHint.Serif)
        font.setPixelSize(round((size or self.text_size) * (SERIF_SCALE if self.serif else 1)))
        font.setBold(bold)
        # Without sideways hinting, text keeps its width at every scale, so one layout serves every export.
        font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
        return font

    def sized_like(self, other: "Theme") -> "Theme":
        """These colours with the sizes of `other`."""
        return replace(self, marker_size=other.marker_size, **{name: getattr(other, name) for name in SIZES})


def tint(colour: str, opacity: float) -> QColor:
    tinted = QColor(colour)
    tinted.setAlphaF(opacity)
    return tinted


LIGHT = Theme()
GREYSCALE = replace(
    LIGHT,
    monochrome=True,
    ink="#000000",
    muted="#404040",
    faint="#b8b8b8",
    selection="#808080",
    badge="#ffffff",
    classes=("#9a9a9a",) + ("#262626",) * 7,
    marker_fills=("#ffffff", "#262626", "#a6a6a6", "#262626", "#ffffff", "#262626", "#a6a6a6", "#262626"),
    marker_edges=("#000000", "#ffffff") * 4,
    class_inks=("#333333",) * MAX_CLASSES,
    accents=("#4d4d4d", "#8c8c8c"),
    region_opacities=(0.0, 0.2, 0.08, 0.3, 0.04, 0.25, 0.12, 0.16),
    band_opacities=(0.1, 0.11) * 4,
    field_opacities=(0.0, 0.5, 0.2, 0.7, 0.1, 0.6, 0.3, 0.4),
)


@lru_cache(maxsize=256)
def blend(under: str, over: str, share: float) -> str:
    pairs = zip(QColor(under).getRgbF(), QColor(over).getRgbF(), strict=True)  # type: ignore[call-overload]
    return QColor.fromRgbF(*(a + share * (b - a) for a, b in pairs)).name()


def _luminance(colour: str) -> float:
    channels = QColor(colour).redF(), QColor(colour).greenF(), QColor(colour).blueF()
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: str, other: str) -> float:
    """The WCAG contrast ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def standing_out(colours: tuple[str, ...], paper: str, ratio: float) -> tuple[str, ...]:
    """Each colour in its own hue, made lighter or darker until it has that contrast with `paper`."""
    step = 0.01 if _luminance(paper) < 0.5 else -0.01

    def adjusted(name: str) -> str:
        colour = QColor(name)
        hue, saturation, lightness = colour.hslHueF(), min(colour.hslSaturationF(), 0.85), colour.lightnessF()
        while contrast(name, paper) < ratio:
            lightness += step
            name = QColor.fromHslF(hue, saturation, min(max(lightness, 0), 1)).name()
        return name

    return tuple(map(adjusted, colours))


def _on_paper(paper: str, marks: float, text: float) -> Theme:
    """The light theme's hues, with at least these contrast ratios."""
    classes = standing_out(LIGHT.classes, paper, marks)
    return replace(
        LIGHT,
        paper=paper,
        classes=classes,
        marker_fills=classes,
        marker_edges=(paper,) * len(classes),
        class_inks=standing_out(LIGHT.class_inks, paper, text),
        accents=standing_out(LIGHT.accents, paper, marks),
    )


DARK = replace(
    _on_paper("#14181f", marks=5.5, text=8),
    ink="#eef1f5",
    muted="#a7b0bd",
    faint="#3c4553",
    selection="#c79a12",
    badge="#8a6a00",
    region_opacities=(0.27,) * len(LIGHT.region_opacities),
    band_opacities=(0.13,) * len(LIGHT.band_opacities),
)
# Black on white, since a projector in a lit room has no black to speak of.
HIGH_CONTRAST = replace(
    _on_paper("#ffffff", marks=5, text=10),
    ink="#000000",
    muted="#1f1f1f",
    faint="#767676",
    marker_edges=("#000000",) * len(LIGHT.classes),
    region_opacities=(0.2,) * len(LIGHT.region_opacities),
    band_opacities=(0.1,) * len(LIGHT.band_opacities),
    marker_radius=6.3,
    boundary_width=3.4,
    line_width=2.1,
    hairline_width=1.3,
)

THEMES = {"light": LIGHT, "dark": DARK, "high-contrast": HIGH_CONTRAST}


def theme_title(name: str) -> str:
    return name.replace("-", " ").title()


def enlarged(theme: Theme, factor: float) -> Theme:
    """`theme` with all type, markers and lines `factor` times as large."""
    sizes = {name: getattr(theme, name) for name in SIZES}
    grown = {
        name: round(factor * size) if isinstance(size, int) else factor * size for name, size in sizes.items()
    }
    return replace(theme, **grown)  # type: ignore[arg-type]
