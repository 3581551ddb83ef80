"""The themes that a user can choose, all derived from the light one."""

from dataclasses import replace

from PySide6.QtGui import QColor

from svmstudio.figure.theme import LIGHT, Theme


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


def _standing_out(colours: tuple[str, ...], paper: str, ratio: float) -> tuple[str, ...]:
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
    classes = _standing_out(LIGHT.classes, paper, marks)
    return replace(
        LIGHT,
        paper=paper,
        classes=classes,
        marker_fills=classes,
        marker_edges=(paper,) * len(classes),
        class_inks=_standing_out(LIGHT.class_inks, paper, text),
        accents=_standing_out(LIGHT.accents, paper, marks),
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
    sizes = {name: value for name, value in vars(theme).items() if isinstance(value, int | float)}
    grown = {
        name: round(factor * size) if isinstance(size, int) else factor * size for name, size in sizes.items()
    }
    return replace(theme, **grown)  # type: ignore[arg-type]
