"""Every colour, line width and type size of a figure, as one value."""

from dataclasses import dataclass, replace

from PySide6.QtGui import QColor, QFont

from svmstudio.machines import MAX_CLASSES


@dataclass(frozen=True)
class Theme:
    """Colours are "#rrggbb", sizes are in pixels, and tuples go by class: negative, positive, the rest."""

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
    """For the margins and their labels: dark enough to read on the class's own region."""
    accents: tuple[str, ...] = ("#00855f", "#9c3f96")
    """For curves that belong to neither class."""
    region_opacities: tuple[float, ...] = (0.17,) * MAX_CLASSES
    band_opacities: tuple[float, ...] = (0.06,) * MAX_CLASSES
    field_opacities: tuple[float, ...] = (0.55,) * MAX_CLASSES

    text_size: int = 13
    tick_size: int = 12
    title_size: int = 18
    marker_radius: float = 5.7
    boundary_width: float = 2.4
    line_width: float = 1.5
    hairline_width: float = 1.0

    def font(self, size: int | None = None, bold: bool = False) -> QFont:
        font = QFont()
        font.setPixelSize(size or self.text_size)
        font.setBold(bold)
        # Without sideways hinting, text keeps its width at every scale, so one layout serves every export.
        font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
        return font

    def sized_like(self, other: "Theme") -> "Theme":
        """These colours with the sizes of `other`."""
        sizes = {name: value for name, value in vars(other).items() if isinstance(value, int | float)}
        return replace(self, **sizes)  # type: ignore[arg-type]


def tint(colour: str, opacity: float) -> QColor:
    tinted = QColor(colour)
    tinted.setAlphaF(opacity)
    return tinted


LIGHT = Theme()
GREYSCALE = replace(
    LIGHT,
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
