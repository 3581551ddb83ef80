"""The look of the controls. Every colour comes from the figure's theme."""

from dataclasses import replace
from functools import cache
from string import Template

from PySide6.QtCore import QByteArray, QSettings, Qt
from PySide6.QtGui import QAction, QColor, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QApplication

from svmstudio.common.resources import RESOURCES
from svmstudio.figure.paint.looks import Looks, styled_theme
from svmstudio.figure.paint.markers import class_icon
from svmstudio.figure.paint.theme import DARK, HIGH_CONTRAST, THEMES, Theme, blend

ICONS = RESOURCES / "icons"
ICON_PIXELS = 72
THEME_SETTING = "appearance/theme"
# Each grey is the background colour mixed with this share of the text colour.
GREYS = {"panel": 0.035, "hover": 0.09, "line": 0.12, "edge": 0.26, "dim": 0.36}
STRONGER_GREYS = {
    DARK: {"panel": 0.04, "hover": 0.13, "line": 0.17, "edge": 0.32, "dim": 0.42},
    HIGH_CONTRAST: {"panel": 0.0, "hover": 0.16, "line": 0.55, "edge": 0.85, "dim": 0.5},
}

_icon_names: dict[int, str] = {}


def remembered_theme() -> str:
    name = str(QSettings().value(THEME_SETTING))
    return name if name in THEMES else next(iter(THEMES))


def apply_theme(theme: Theme) -> None:
    """Set the application's style, palette and style sheet from `theme`.

    Custom widgets use PlaceholderText for muted text, BrightText for warnings and Disabled for stale values.
    """
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    accent, warning = sorted(theme.classes[:2], key=lambda colour: QColor(colour).red())
    greys = STRONGER_GREYS.get(theme, GREYS)
    colours = {name: blend(theme.paper, theme.ink, share) for name, share in greys.items()} | {
        "paper": theme.paper,
        "ink": theme.ink,
        "muted": theme.muted,
        "accent": accent,
        "tint": blend(theme.paper, accent, 0.12),
        "soft": blend(theme.paper, accent, 0.4),
        "success": theme.accents[0],
        "success_tint": blend(theme.paper, theme.accents[0], 0.1),
        "behind_black": theme.muted if theme == DARK else "transparent",  # Qt's own icons are black.
        "warning": warning,
        "warning_ink": theme.class_inks[theme.classes.index(warning)],
        "warning_tint": blend(theme.paper, warning, 0.1),
    }
    sheet = Template((RESOURCES / "window.qss").read_text("utf-8")).substitute(
        colours, icons=ICONS.as_posix()
    )
    if app.styleSheet() == sheet:
        return
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours["panel"]), QColor(colours["panel"]))
    for name, roles in {
        "paper": (role.Base, role.ToolTipBase, role.HighlightedText),
        "panel": (role.AlternateBase,),
        "ink": (role.Text, role.WindowText, role.ButtonText, role.ToolTipText),
        "muted": (role.PlaceholderText,),
        "accent": (role.Highlight, role.Accent, role.Link),
        "tint": (role.Midlight,),
        "warning_ink": (role.BrightText,),
    }.items():
        for each in roles:
            palette.setColor(each, QColor(colours[name]))
    for each in (role.Text, role.WindowText, role.ButtonText, role.PlaceholderText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours["dim"]))
    # The colour scheme applies to what the system draws, such as title bars and native file dialogs.
    app.styleHints().setColorScheme(Qt.ColorScheme.Dark if theme == DARK else Qt.ColorScheme.Light)
    app.setStyle("Fusion")
    app.setPalette(palette)
    app.setStyleSheet(sheet)
    for window in app.topLevelWidgets():
        holders: list[QAction | QAbstractButton] = list(window.findChildren(QAction))
        holders += window.findChildren(QAbstractButton)
        for holder in holders:
            if name := _icon_names.get(holder.icon().cacheKey(), ""):
                holder.setIcon(icon(name))


def icon(name: str) -> QIcon:
    """A line drawing from resources/icons, in the colour of the text."""
    return _icon(name, QApplication.palette().text().color().name())


def class_marker(class_index: int, looks: Looks) -> QIcon:
    """A class's marker as the canvas draws it in the current theme. Call again when the theme changes."""
    return class_icon(class_index, styled_theme(THEMES[remembered_theme()], replace(looks, marker_size=1.0)))


@cache
def _icon(name: str, ink: str) -> QIcon:
    drawing = (ICONS / f"{name}.svg").read_bytes().replace(b"currentColor", ink.encode())
    pixmap = QPixmap(ICON_PIXELS, ICON_PIXELS)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(drawing)).render(painter)
    drawn = QIcon(pixmap)
    _icon_names[drawn.cacheKey()] = name
    return drawn
